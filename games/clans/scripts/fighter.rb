# Marches where its clan wants it, and fights whatever enemy it meets. Its numbers are in data/fighters.json.
class Fighter < Behaviour
  THINK_SECONDS = 0.3
  attr_reader :health, :mind

  def self.size_of(kind) = { agent_radius: kind[:radius], agent_height: kind[:height], agent_speed: kind[:speed] }

  def initialize
    @kind_name = prop(:kind, "warrior").to_sym
    @health = kind[:health]
  end

  def kind = Data[:fighters][@kind_name]
  def clan = @clan ||= MainScene.round.clan(prop(:clan))
  def title = "#{clan.title} #{kind[:title].downcase}"
  def health_share = health.fdiv(kind[:health])
  def standing? = health > 0
  def position = transform.position
  def radius = kind[:radius]

  def start
    @colors = game_object.child("Colors")
    @colors.tint = clan.color
    @post = Navigation.random_point(clan.posts.sample, 2.5, agent: self)
    @gaits = { idle: 0, run: kind[:speed] * 0.7 }
    animator.on(:attack, at: animator.duration(:attack) / 2) { land_blow }
    Tween.from(self, 0.35, scale: 0.2, ease: :out_back)
    show_health if kind[:boss]
    @mind = StateMachine.new(self)
    @mind.go(MainScene.round.over? ? :cheering : :marching)
  end

  def update(dt) = @mind.update(dt)

  def hurt(points)
    return unless standing?

    @health = [health - points, 0].max
    return fall unless standing?

    show_health
    @colors.tint = "#ffffff"
    Tween.to(@colors, 0.2, tint: clan.color)
  end

  def celebrate = @mind&.go(:cheering)

  def enter_marching = think

  def while_marching(_dt)
    stride
    @mind.go(:marching) if @mind.time > THINK_SECONDS
  end

  def enter_chasing(foe)
    @foe = foe
    agent.follow(foe, within: range * 0.9, partial: true)
  end

  def while_chasing(_dt)
    stride
    if foe_within?(range) then @mind.go(:striking)
    elsif @mind.time > THINK_SECONDS then @mind.go(:marching)
    end
  end

  def enter_striking
    agent.stop.face(@foe)
    animator.play(:attack, loop: false, restart: true, fade: 0.08, speed: animator.duration(:attack) / kind[:attack_seconds])
  end

  def while_striking(_dt) = @mind.time >= kind[:attack_seconds] && @mind.go(:marching)

  def enter_cheering
    agent.stop.face(Scene.camera)
    animator.play(:cheer, speed: rand(0.8..1.1))
  end

  def enter_fallen
    animator.play(:die, loop: false, fade: 0.05)
    Tween.wait(2.2).by(self, 1, position: [0, -0.5 * kind[:height], 0], ease: :in).then { destroy }
  end

  private

  def think
    enemy = clan.enemy
    hunting = enemy.flag_lost?
    foe = Scene.nearest(enemy.tag, self, within: hunting ? nil : kind[:sight])&.get_component(Fighter)
    storming = clan.charging? && !hunting
    foe = enemy.flag if storming && (!foe || distance_to(enemy.flag) - 3 < distance_to(foe))
    foe ||= intruder
    return @mind.go(:chasing, foe) if foe

    agent.move_to(@post, within: 1, partial: true) if position.distance_to(@post) > 2.5
  end

  def intruder = Scene.nearest(clan.enemy.tag, clan.home, within: 16)&.get_component(Fighter)
  def stride = animator.blend(agent.velocity.length, @gaits, speed: kind[:boss] ? 0.65 : 1)
  def distance_to(other) = position.distance_to(other.position)
  def range = radius + @foe.radius + kind[:reach]
  def foe_within?(meters) = @foe.standing? && distance_to(@foe) <= meters

  def land_blow
    return unless @mind.in?(:striking) && foe_within?(range + 0.6)

    low, high = kind[:damage]
    points = (rand(low..high) * (clan.charging? ? Data[:battle][:charge_damage] : 1)).round
    Effects.sound(kind[:sound], position)
    if kind[:arrow_speed]
      Scene.spawn("Arrow", position: position + Vector3::UP).get_component(Arrow).loose(@foe, points, kind[:arrow_speed])
    elsif kind[:splash]
      Effects.quake(@foe.position, kind[:splash])
      around = Scene.nearby(clan.enemy.tag, @foe, kind[:splash]).map { |other| other.get_component(Fighter) }
      around.each { |other| other.hurt(points.div(2)) }
      @foe.hurt(points)
    else
      Effects.sparks(position.lerp(@foe.position, 0.6) + Vector3::UP)
      @foe.hurt(points)
    end
  end

  def show_health
    @bar ||= UI.bar(1, over: game_object, lift: kind[:height] + 0.35, width: kind[:boss] ? 64 : 24,
                       height: kind[:boss] ? 8 : 5, accent: clan.light, background: "#000000b0", radius: 2, padding: 0)
    @bar.value = health_share
  end

  def fall
    clan.fighters.delete(self)
    @bar&.remove
    props.update(tag: "", agent: false, pick: "none")
    Effects.sound(kind[:boss] ? "smash" : "fall", position)
    @mind ? @mind.go(:fallen) : destroy
  end
end
