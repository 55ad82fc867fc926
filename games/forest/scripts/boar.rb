# The server's side of a boar. It has no hook in each step: it thinks on a timer, and not at all while it sleeps.
class Boar < Behaviour
  THINK_SECONDS = { fighting: 0.25, near: 1.5, far: 6 }.freeze
  STROLL = 1.3 # Meters a second.
  PASTURE = 9.0 # Meters from its home.
  LEASH = 30
  GORE_SECONDS = 1.4
  GORE_LANDS_AFTER = 0.35

  shared kind: :boar, health: 1, gores: 0, awake: false, angry: false
  attr_reader :home, :foe, :thoughts

  def breed = Data[:boars][kind]
  def radius = breed[:size] # Meters, to its snout.
  def dead? = health <= 0

  def settle(kind, home, attention)
    @kind = kind
    @home = home
    @thoughts = @next_gore = @next_stroll = 0
    revive
    self.attention = attention
  end

  # How close the nearest player is: :near, :far, or nil.
  def attention=(attention)
    @attention = attention
    @awake = !attention.nil?
    agent.asleep = !@awake || dead?
    think_in(@foe ? 0 : attention && (rand * THINK_SECONDS[attention]))
  end

  def hurt(points, attacker)
    return if dead?

    @health = [health - points, 0].max
    return die(attacker) if dead?

    fight(attacker) unless @foe
  end

  private

  def think_in(seconds)
    @thinking&.cancel
    @thinking = seconds && !dead? ? after(seconds) { think } : nil
  end

  def think
    @thoughts += 1
    @foe ? press_on : graze
    think_in(THINK_SECONDS[@foe ? :fighting : @attention])
  end

  def graze
    prey = @attention == :near && breed[:notices] > 0 && Scene.nearest("player", self, within: breed[:notices])
    vitals = prey && prey.get_component(Vitals)
    return fight(vitals) if vitals && fair_game?(vitals)
    return if Time.now < @next_stroll

    @next_stroll = Time.now + rand(6.0..16.0)
    walk_to(home + Vector3[rand(-PASTURE..PASTURE), 0, rand(-PASTURE..PASTURE)], STROLL)
  end

  # A spot inside a tree fails, and it grazes where it is until the next stroll.
  def walk_to(spot, speed)
    agent.speed = speed
    agent.move_to(spot.with(y: Terrain.height_at(spot.x, spot.z)), within: 1)
  end

  def fair_game?(vitals)
    return false if !vitals.alive? || vitals.down?

    place = vitals.transform.position
    place.distance_to(home) < LEASH && place.distance_to(MainScene::CAMP) > Data[:world][:safe_radius] - 8
  end

  def fight(vitals)
    @foe = vitals
    @angry = true
    agent.speed = breed[:speed]
    think_in(THINK_SECONDS[:fighting])
  end

  def press_on
    return give_up unless fair_game?(@foe)

    agent.follow(@foe, within: radius + 0.7, partial: true)
    return if Time.now < @next_gore || !foe_within?(1.1)

    @next_gore = Time.now + GORE_SECONDS
    @gores = (gores + 1) % 16
    after(GORE_LANDS_AFTER) { @foe.hurt(breed[:damage]) if @foe&.alive? && foe_within?(1.7) }
  end

  def foe_within?(meters) = transform.position.distance_to(@foe.transform.position) < radius + meters

  def give_up
    @foe = nil
    @angry = false
    @health = breed[:health]
    @next_stroll = Time.now + 10
    walk_to(home, breed[:speed])
  end

  def die(killer)
    @foe = nil
    game_object.tag = ""
    agent.stop.asleep = true
    think_in(nil)
    killer.reward(breed[:experience])
    after(Data[:world][:return_seconds]) do
      transform.teleport(home)
      revive
      self.attention = @attention
    end
  end

  def revive
    @angry = false
    @health = breed[:health]
    game_object.tag = "boar"
  end
end
