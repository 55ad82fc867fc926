# The round: who has the upper hand, when a boss comes, and who has won.
class MainScene < SceneScript
  attr_reader :clans, :winner, :hud

  def self.round = Scene.state[:round]
  def rules = Data[:battle]
  def clan(name) = @clans.find { |clan| clan.name == name.to_sym }
  def over? = @over

  def setup
    Scene.state[:round] = self
    @clans = rules[:clans].keys.map { |name| Clan.new(name, self) }
    @hud = Hud.new(self)
    Data[:fighters].each_value { |kind| Navigation.build(Vector3::ZERO, 31, agent: sample_of(kind)) }
    Music.play("theme", fade: 1)
    after(0) { @clans.each(&:muster) }
    every(0.5) { judge }
    await_boss
  end

  def update(_dt)
    @hud.update
    reset if Input.pressed?(:reset)
    @clans.zip(%i[add_left add_right]) { |clan, action| reinforce(clan) if Input.pressed?(action) }
    pause if Input.pressed?(:menu)
  end

  # A click adds to the clan whose thing it is on, or else to the one on that side of the river.
  def on_click(hit)
    clan = clan_under(hit)
    reinforce(clan, hit.object.prop(:clan) && !hit.object.tag?("fighter") ? hit.object : hit.point)
  end

  def clan_under(hit)
    name = hit.object.prop(:clan)
    name ? clan(name) : @clans.min_by { |clan| clan.home.distance_to(hit.point) }
  end

  def reinforce(clan, place = clan.home)
    return if over? || clan.fighters.size >= rules[:click_limit]

    # The nearest floor to a click may be a rock's top, or past the field's edge.
    spot = Navigation.path(clan.posts.first, place, partial: true).last
    clan.recruit(rules[:recruits].sample, spot)
    Effects.ripple(spot, clan.light)
    Sound.play("join", pitch: rand(0.95..1.1))
  end

  def reset = Scene.reload

  def announce(text, clan, sound)
    @hud.announce(text, clan.light)
    Sound.play(sound)
  end

  private

  # So that no tile is built in the middle of the battle.
  def sample_of(kind) = Scene.create("Sample", props: Fighter.size_of(kind)).tap(&:destroy)

  def pause
    UI.menu("Paused") do |menu|
      UI.button("Resume") { menu.remove }
      UI.button("Options") { Options.menu }
      UI.button("Quit") { quit }
    end
  end

  def await_boss
    low, high = rules[:boss_seconds]
    after(rand(low.to_f..high)) do
      clan = @clans.reject(&:flag_lost?).sample
      next if over? || !clan

      boss = clan.recruit(rules[:boss], clan.spawners.sample.door)
      announce("An #{boss.kind[:title].downcase} joins #{clan.title}!", clan, "roar")
      await_boss
    end
  end

  def judge
    return if over?

    @clans.each(&:take_stock)
    return if @clans.none?(&:beaten?)

    @over = true
    @winner = @clans.find { |clan| !clan.beaten? }
    wins = Scene.state[:wins] ||= Hash.new(0)
    wins[@winner.name] += 1 if @winner
    @winner&.fighters&.each(&:celebrate)
    @hud.show_result(@winner)
    Sound.play("victory")
  end
end
