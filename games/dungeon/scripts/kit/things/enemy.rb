# Someone from data/enemies.json. It patrols within its `patrol` property's meters of where it was placed, chases a hero
# that it notices, and gives up when it is led too far from home.
class Enemy < Thing
  include Fighter

  STROLL = 0.4       # Its share of full speed on patrol.
  SLAM_LANDS_AT = 0.75

  def start
    return destroy if memory[:health] == 0

    game_object.tag = "enemy"
    @figure = Figure.new(self, data)
    @home = position
    @health = memory.fetch(:health, max_health)
    transform.teleport(memory[:position], memory[:rotation]) if memory[:position]
    add_component(NavAgent, agent_radius: data.fetch(:radius, 0.4), agent_yields: false)
    @bar = Theme.meter(Theme::HARM, over: game_object, lift: figure.height + 0.15, width: 54, height: 8, visible: false)
    @mind = StateMachine.new(self, :resting)
    super
    engage if memory[:hostile]
  end

  def update(dt)
    @mind.update(dt)
    @bar.visible = !dead? && !data[:boss] && (hostile? || health < max_health)
    @bar.value = health.fdiv(max_health)
  end

  def data = Content.fetch(:enemies, kind)
  def color = Theme::HARM
  def label_height = figure.height + 0.4
  def actions = health.nil? || dead? ? [] : [:attack, *super]
  def remember = memory.update(health: health, position: position, rotation: transform.rotation, hostile: hostile?)
  def max_health = data[:health]
  def armor = data.fetch(:armor, 0)
  def hostile? = @mind.in?(:startled, :chasing, :swinging, :slamming)

  def on_arrive
    @health = max_health if @mind.in?(:returning)
    @mind.go(:resting) if @mind.in?(:patrolling, :returning)
  end

  def on_path_failed = hostile? ? give_up : (dead? || @mind.go(:resting))

  private

  def hero = game.hero

  def enter_resting
    agent.stop
    @rest = rand(1.0..3.5)
  end

  def while_resting
    figure.move(0)
    return engage if notices_hero?

    @mind.go(:patrolling) if @mind.time > @rest && prop(:patrol, 0.0) > 0
  end

  def enter_patrolling = walk(Navigation.random_point(@home, prop(:patrol, 0.0), agent: agent) || @home, STROLL)
  def while_patrolling = notices_hero? ? engage : figure.move(agent.velocity.length)

  def enter_startled
    agent.stop
    agent.face(hero)
    figure.move(0)
    Effects.float(self, "!", color: Theme::GOLD, size: 36)
    Sound.play("growl", pitch: figure.voice_pitch)
  end

  def while_startled = @mind.time > 0.35 && @mind.go(:chasing)

  def enter_chasing
    agent.speed = data[:speed]
    agent.follow(hero, within: data[:reach] * 0.8)
  end

  def while_chasing
    figure.move(agent.velocity.length)
    if hero.dead? then give_up
    elsif in_reach?(hero) then @mind.go(data[:slam] && Time.now >= (@next_slam || 0) ? :slamming : :swinging)
    elsif [position.distance_to(@home), distance_to(hero)].max > data[:gives_up] then give_up
    end
  end

  def enter_swinging = begin_swing(hero)
  def while_swinging = carry_swing(hero) && @mind.go(:chasing)

  # A slow blow on all the ground around it, which the player can run from.
  def enter_slamming
    agent.stop
    figure.act(:slam, data[:slam][:seconds])
    @warning = Effects.warning(position, data[:slam][:radius], data[:slam][:seconds] * SLAM_LANDS_AT)
    @landed = false
  end

  def while_slamming
    share = @mind.time / data[:slam][:seconds]
    land_slam(data[:slam]) if !@landed && share >= SLAM_LANDS_AT
    @mind.go(:chasing) if share >= 1
  end

  def exit_slamming
    @warning.each(&:destroy)
    @next_slam = Time.now + data[:slam][:every]
  end

  def enter_returning = walk(@home, 1)
  def while_returning = figure.move(agent.velocity.length)

  def enter_dead
    agent.stop
    agent.asleep = true
    props[:pick] = "none"
    figure.act(:die, 0.6)
    Sound.play("fall", pitch: figure.voice_pitch)
    Tween.wait(2).by(figure.model, 1.2, position: [0, -0.5 * figure.height, 0], ease: :in).then { destroy }
  end

  def walk(point, pace)
    agent.speed = data[:speed] * pace
    agent.move_to(point, partial: true)
  end

  def notices_hero? = distance_to(hero) < data[:notices] && !hero.dead? && Navigation.clear?(self, hero)

  def engage
    @next_slam = Time.now + (data[:slam][:every] / 2.0) if data[:slam]
    game.hud.boss = self if data[:boss]
    Music.play(data[:music], fade: 0.6, volume: 0.7) if data[:music]
    @mind.go(:startled)
  end

  def give_up
    game.play_area_music if data[:music]
    @mind.go(:returning)
  end

  def land_slam(slam)
    @landed = true
    Sound.play("slam")
    Effects.dust(position, slam[:radius])
    Effects.shake(0.45)
    hero.hurt(Content.roll(slam[:damage]), self) if distance_to(hero) <= slam[:radius]
  end

  def roll_blow = Content.roll(data[:damage])
  def on_hurt(_attacker) = hostile? || engage

  def die(hero)
    @mind.go(:dead)
    remember
    game.play_area_music if data[:music]
    game.journal.note(:defeat, kind)
    hero.gain_experience(data[:experience]) if data[:experience]
    Pickup.scatter(Loot.roll(data[:loot]), position) if data[:loot]
  end
end
