# The player's figure, as data/hero.json describes it. It carries out one order at a time.
class Hero < Behaviour
  include Fighter
  include Belongings

  STRIDE = 1.55 # Meters between footsteps.

  attr_reader :experience

  def data = Data[:hero]
  def game = Scene.script

  # Before `start`. With nil it is a new hero.
  def restore(saved)
    @figure = Figure.new(self, data)
    @mind = StateMachine.new(self, :idle)
    @experience = saved ? saved[:experience] : 0
    @health = saved ? saved[:health] : max_health
    @walked = 0
    unpack(saved && saved[:inventory])
    on_reload
  end

  def to_h = { health: health, experience: experience, inventory: inventory.to_h }
  def on_reload = agent.speed = data[:speed]

  def update(dt)
    @mind.update(dt)
    game_object.outline = hidden_from_camera? ? "#9fd0ff" : nil if Time.steps % 6 == 0
  end

  def level = 1 + data[:experience_for_levels].count { |needed| experience >= needed }
  def max_health = data[:health] + ((level - 1) * data[:each_level][:health])
  def armor = inventory.bonus(:armor)

  def damage
    bonus = ((level - 1) * data[:each_level][:damage]) + inventory.bonus(:damage)
    Array(data[:damage]).map { |points| points + bonus }
  end

  # From 0 to 1.
  def way_to_next_level
    from, to = [0, *data[:experience_for_levels]][level - 1, 2]
    to ? (experience - from).fdiv(to - from) : 1
  end

  def gain_experience(points)
    before = level
    @experience += points
    Effects.float(self, "+#{points} XP", color: Theme::EXPERIENCE, delay: 0.35)
    return if level == before || dead?

    @health = max_health
    Effects.level_up(self)
    game.hud.announce("Level #{level}")
  end

  def walk_to(point) = dead? || @mind.go(:walking, point)
  def halt = dead? || @mind.go(:idle)

  # `action` is one of the thing's `actions`.
  def order(thing, action)
    return if dead? || !thing.offers?(action)
    return thing.examine(self) if action == :examine
    return if action == :attack && @mind.in?(:swinging) && @target == thing

    @target = thing
    @action = action
    @mind.go(action == :attack ? :closing_in : :approaching)
  end

  def revive
    @health = max_health
    @mind.go(:idle)
  end

  def on_arrive
    cannot_reach if @mind.in?(:approaching) && !near_target?
    halt if @mind.in?(:walking)
  end

  def on_path_failed(reason)
    reason == :lost || @mind.in?(:walking) ? halt : cannot_reach
  end

  private

  def enter_idle = agent.stop
  def while_idle = figure.move(agent.velocity.length)

  def enter_walking(point) = agent.move_to(point, partial: true)
  def while_walking(dt) = stride(dt)

  def enter_approaching = agent.move_to(@target, within: @target.reach * 0.8, partial: true)

  def while_approaching(dt)
    return halt unless @target.offers?(@action)
    return stride(dt) unless near_target?

    halt
    agent.face(@target.transform.position)
    @target.send(@action, self)
  end

  def enter_closing_in = agent.follow(@target, within: data[:reach] * 0.8)

  def while_closing_in(dt)
    return fight_on unless @target.offers?(:attack)

    in_reach?(@target) && rested? ? @mind.go(:swinging) : stride(dt)
  end

  def enter_swinging = begin_swing(@target)

  def while_swinging
    return unless carry_swing(@target)

    @target.offers?(:attack) ? @mind.go(:closing_in) : fight_on
  end

  def enter_dead
    agent.stop
    figure.act(:die, 0.7)
    Sound.play("fall")
    after(1.5) { Menus.defeat(game) }
  end

  def stride(dt)
    speed = agent.velocity.length
    figure.move(speed)
    Sound.play("step", pitch: rand(0.85..1.15)) if (@walked / STRIDE).floor != ((@walked += speed * dt) / STRIDE).floor
  end

  # Turns on whoever else is at hand and attacking.
  def fight_on
    halt
    foe = Scene.nearest("enemy", self, within: 3.5) { |object| Thing.of(object)&.hostile? }
    order(Thing.of(foe), :attack) if foe
  end

  def cannot_reach
    halt
    game.hud.refuse("I cannot get there.")
  end

  def near_target? = @target.alive? && distance_to(@target) <= @target.reach
  def roll_blow = Content.roll(damage)
  def on_hurt(attacker) = @mind.in?(:idle) && order(attacker, :attack)
  def die(_attacker) = @mind.go(:dead)

  def hidden_from_camera?
    chest = position + Vector3::UP
    toward = Scene.camera.transform.position - chest
    Physics.raycast(chest, toward.normalized, toward.length)
  end
end
