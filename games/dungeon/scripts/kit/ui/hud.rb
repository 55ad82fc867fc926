# What is always on the screen: health, experience, the bag, the quest, and passing messages.
class Hud
  attr_writer :boss

  def initialize(game)
    @game = game
    @curtain = UI.column(width: :fill, height: :fill, background: "#000000", radius: 0)
    @bag = BagPanel.new(game.hero)
    @parts = [@bag.panel, vitals, quest_card, menu_button]
    @boss_card = UI.column(anchor: :top, offset: [0, 16], gap: 4, align: :center, visible: false) do
      @boss_name = UI.text("", size: 22, outline: 2)
      @boss_health = Theme.meter("#c8281e", width: 440, height: 18)
    end
    @banner = UI.text("", anchor: :top, offset: [0, 66], size: 42, color: Theme::GOLD, outline: 4)
    @message = UI.text("", anchor: :bottom, offset: [0, 222], size: 21, outline: 3, max_width: 700, align: :center)
    self.visible = false
    fade_in
  end

  def visible=(shown)
    @parts.each { |part| part.visible = shown }
    update
  end

  def update
    show_vitals(@game.hero)
    show_quests(@game.journal)
    show_boss
    name_thing(nil) if @named && !@named.clickable?
  end

  def show_bag = @bag.refresh
  def announce(text) = flash(@banner, text, 2)

  def say(text, seconds: 4, color: Theme::TEXT)
    @message.color = color
    flash(@message, text, seconds)
  end

  def refuse(text)
    Sound.play("refuse")
    say(text, seconds: 2.5, color: "#ffb09a")
  end

  # Labels what the pointer is on.
  def name_thing(thing)
    @label&.remove
    @named = thing
    @label = thing && UI.text(thing.title, over: thing.game_object, lift: thing.label_height, size: 18,
                                           color: thing.color, outline: 3)
  end

  def fade_out(&dark) = Tween.to(@curtain, 0.25, opacity: 1).then(&dark)
  def fade_in = Tween.to(@curtain, 0.5, opacity: 0)

  private

  def vitals
    UI.panel(anchor: :bottom_left, offset: [14, 14], padding: 12, gap: 6, width: 290) do
      UI.row do
        @level = UI.text("", size: 20, color: Theme::GOLD, width: :fill)
        @stats = UI.text("", size: 14, color: Theme::FAINT)
      end
      @health = Theme.meter("#c8281e", height: 26, size: 16, tooltip: "Health. Q takes a cure from the bag")
      @experience = Theme.meter("#9a62e8", height: 9, tooltip: "Experience toward the next level")
    end
  end

  def quest_card = @quests = UI.column(anchor: :top_right, offset: [18, 14], gap: 2, align: :right)

  def menu_button
    UI.button("Menu", anchor: :top_left, offset: [14, 14], size: 16, padding: [14, 6], background: Theme::CARD,
                      border: 2, border_color: Theme::EDGE) { Menus.pause(@game) }
  end

  def show_vitals(hero)
    now = [hero.health, hero.max_health, hero.experience, hero.damage, hero.armor]
    return if now == @vitals_shown

    @vitals_shown = now
    @level.text = "Level #{hero.level}"
    @stats.text = "Damage #{hero.damage.join("–")}   Armor #{hero.armor}"
    @health.text = "#{hero.health} / #{hero.max_health}"
    Tween.to(@health, 0.2, value: hero.health.fdiv(hero.max_health))
    Tween.to(@experience, 0.3, value: hero.way_to_next_level)
  end

  def show_quests(journal)
    lines = journal.active.map { |quest| [Content.fetch(:quests, quest)[:title], journal.hint(quest)] }
    lines = [[nil, @game.first_goal]] if journal.empty? && @game.first_goal
    return if lines == @quests_shown

    @quests_shown = lines
    @quests.clear.add do
      lines.each do |title, hint|
        UI.text(title, size: 20, color: Theme::GOLD, outline: 3) if title
        UI.text(hint, size: 18, outline: 3)
      end
    end
  end

  def show_boss
    @boss = nil unless @boss&.alive? && @boss.hostile?
    @boss_card.visible = !@boss.nil?
    return unless @boss

    @boss_name.text = @boss.title
    @boss_health.value = @boss.health.fdiv(@boss.max_health)
  end

  def flash(label, text, seconds)
    Tween.cancel(label)
    label.text = text
    label.opacity = 1
    Tween.to(label, seconds, opacity: 1).to(label, 0.6, opacity: 0).then { label.text = "" }
  end
end
