# Runs, jumps and punches. It runs on the server, which decides, and on its own player's client, which predicts.
class Player < Behaviour
  SPEED = 6.5 # Meters a second.
  GAITS = { idle: 0, walk: 2, run: SPEED }.freeze
  FLIGHT = { fall: -3, rise: 3 }.freeze
  PUNCH_SECONDS = 0.42
  LANDS_AFTER = 0.13
  REACH = 1.4 # Meters, to a boar's snout.

  def start
    @vitals = get_component(Vitals)
    @character = character
    @animator = animator
    @arms = animator.layer(:arms, bones: :chest)
    @transform = transform
    @speed = @heading = 0.0
    @since_punch = PUNCH_SECONDS
  end

  def fixed_update(dt)
    return collapse if @vitals.down?

    run(dt)
    @character.jump(5.6) if Input.pressed?(:jump) && @character.grounded?
    @since_punch += dt
    swing if @since_punch >= PUNCH_SECONDS && Input.down?(:punch)
    land_punch if @swinging && @since_punch >= LANDS_AFTER
    @character.grounded? ? animate(@speed, GAITS) : animate(@character.velocity.y.round, FLIGHT)
  end

  private

  # In plain numbers, since a full server runs this 15,000 times a second.
  def run(dt)
    aside = Input.axis(:horizontal)
    ahead = Input.axis(:vertical)
    push = Math.hypot(aside, ahead)
    wanted = push < 1 ? push * SPEED : SPEED
    @speed = Math.move_toward(@speed, wanted, 40 * dt) if @speed != wanted
    @heading = camera_heading - Math.atan2(aside, ahead) if push > 0
    way = Vector3[-Math.sin(@heading), 0, -Math.cos(@heading)]
    @character.move(way * @speed)
    @transform.rotation = @transform.rotation.slerp(Quaternion.look(way), 16 * dt) if push > 0
  end

  # On the server too, Scene.camera is this player's own.
  def camera_heading
    right = Scene.camera.transform.right
    Math.atan2(-right.z, right.x)
  end

  def animate(value, marks)
    return if value == @blended && marks.equal?(@marks)

    @animator.blend(@blended = value, @marks = marks)
  end

  def collapse
    @character.move(Vector3::ZERO)
    @speed = 0.0
    @marks = nil
    @animator.play(:collapse, loop: false)
    @swinging = false
  end

  def swing
    @since_punch = 0
    @swinging = true
    @hand = @hand == :jab ? :cross : :jab
    @arms.play(@hand, loop: false, restart: true, fade: 0.05)
    Sound.play("swish", pitch: rand(0.9..1.15)) if mine?
  end

  # Judged against where this player saw each boar, which may since have run a few meters.
  def land_punch
    @swinging = false
    return unless Network.server?

    boar = Scene.nearest("boar", self, within: REACH + 5) { |object| hits?(object.get_component(Boar)) }
    boar&.get_component(Boar)&.hurt(@vitals.strength, @vitals)
  end

  def hits?(boar)
    toward = Network.seen_position(boar) - transform.position
    toward.length <= REACH + boar.radius && toward.dot(transform.forward) > -0.3
  end
end
