# Someone from data/villagers.json, who watches the hero, talks, trades and may give a quest.
class Villager < Thing
  WATCHES_WITHIN = 9 # Meters.

  attr_reader :figure

  def start
    super
    @figure = Figure.new(self, data)
    @figure.loop(:idle)
    add_component(NavAgent, agent_yields: false, agent_turn_speed: 300)
    @sign = UI.text("", over: game_object, lift: figure.height + 0.2, size: 40, color: Theme::GOLD, outline: 4)
    every(0.2) { look_around }
  end

  def data = Content.fetch(:villagers, kind)
  def color = Theme::FRIEND
  def label_height = figure.height + (@sign.text.empty? ? 0.2 : 1.4)
  def reach = 2.2
  def actions = [:talk, *super]

  def talk(hero)
    agent.face(hero.position)
    Sound.play("talk")
    case quest_stage
    when :offer then say(quest[:offer], { "I will." => -> { accept } }, "Not now.")
    when :under_way then say(quest[:reminder], trades(hero))
    when :achieved then say(quest[:thanks], { "Here you are." => -> { reward(hero) } }, nil)
    else say(data[:says], trades(hero))
    end
  end

  private

  def quest = Content.fetch(:quests, data[:quest])

  def say(text, answers, farewell = "Goodbye.")
    game.dialogue.open(title, text, answers, farewell) { figure.loop(:idle) }
    figure.loop(:talk)
  end

  def quest_stage
    status = data[:quest] && game.journal.status(data[:quest])
    return :offer if status == :new
    return unless status == :active

    game.journal.achieved?(data[:quest]) && game.hero.inventory.has?(quest.fetch(:takes, {})) ? :achieved : :under_way
  end

  def accept
    game.journal.accept(data[:quest])
    game.hud.announce(quest[:title])
    Sound.play("quest")
  end

  def reward(hero)
    game.journal.complete(data[:quest])
    game.hud.announce("Quest complete")
    Sound.play("quest")
    hero.exchange(quest.fetch(:takes, {}), quest.fetch(:gives, {}))
    hero.gain_experience(quest[:experience]) if quest[:experience]
    game.on_quest_done(data[:quest].to_sym)
  end

  # A trade that the hero cannot pay for shows, with nothing to do.
  def trades(hero)
    data.fetch(:trades, []).each_with_object({}) do |trade, answers|
      answers[trade[:text]] = hero.inventory.has?(trade[:takes]) ? -> { deal(hero, trade) } : nil
    end
  end

  def deal(hero, trade)
    return game.hud.refuse("I cannot pay for that.") unless hero.inventory.has?(trade[:takes])

    hero.exchange(trade[:takes], trade[:gives])
    Sound.play("coins")
    say(data[:says], trades(hero))
  end

  def look_around
    @sign.text = { offer: "!", achieved: "?" }.fetch(quest_stage, "")
    face = game.hero.game_object.child("Face") if game.hero.distance_to(self) < WATCHES_WITHIN
    return if face == @watched

    @watched = face
    head, *eyes = data.fetch(:watches_with, %w[Head Eye.L Eye.R]).map { |name| figure.bone(name) }
    gaze = { at: face, vertical: 20, facing: transform.forward }
    figure.animator.look(head, sideways: 50, speed: 140, **gaze) if head
    eyes.compact.each { |eye| figure.animator.look(eye, sideways: 35, **gaze) }
  end
end
