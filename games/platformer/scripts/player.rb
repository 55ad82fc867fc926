require "common"

# Running and jumping. Meters and seconds.
class Player < Behaviour
  include Common

  GRAVITY = 26.0
  RUN_SPEED = 6.8
  GROUND_ACCELERATION = 48.0
  AIR_ACCELERATION = 28.0
  JUMP_SPEED = 10.5     # 2.1 m high.
  AIR_JUMP_SPEED = 9.0
  COYOTE_TIME = 0.12    # A jump still counts as from the ground this long after running off an edge.
  JUMP_BUFFER = 0.14    # A press this long before landing still jumps.
  DEADLY_DROP = 13.0    # Below the last ground stood on.
  KNOCKOUT_TIME = 0.65

  attr_accessor :respawn_point
  attr_reader :run_velocity, :ground_height

  def start
    Physics.gravity = Vector3[0, -GRAVITY, 0]
    @rig = get_component(HeroRig)
    @respawn_point = transform.position
    stand_ready
  end

  def fixed_update(dt)
    @air_time = character.grounded? ? 0.0 : @air_time + dt
    @since_press = Input.pressed?(:jump) ? 0.0 : @since_press + dt
    land if character.grounded?
    @fall_speed = -character.velocity.y
    run(dt)
    jump if in_control?
    fall_out if transform.position.y < @ground_height - DEADLY_DROP && !@knocked_out
  end

  def in_control? = !@knocked_out && !course.finished?
  def knocked_out? = @knocked_out
  def falling? = @fall_speed > 1 && @air_time > 0

  # Thrown upward by a spring or a slime, with the air jump in hand.
  def launch(speed)
    return if @knocked_out

    leave_ground(speed, can_cut: false)
    @air_jump = true
  end

  def hurt
    return unless in_control?

    @knocked_out = true
    Sound.play("hurt")
    character.jump(9)
    burst(transform.position + Vector3::UP, "#ff5040", count: 10, speed: 4.0)
    after(KNOCKOUT_TIME) { fall_out }
  end

  private

  def stand_ready
    @run_velocity = Vector3::ZERO
    @ground_height = @respawn_point.y
    @air_time = @fall_speed = 0.0
    @since_press = JUMP_BUFFER
    @knocked_out = @can_cut = false
  end

  def run(dt)
    stick = in_control? ? Vector3[Input.axis(:horizontal), 0, -Input.axis(:vertical)].limit(1) : Vector3::ZERO
    wanted = turned(0, heading_of(Scene.camera.transform.forward), 0) * stick * RUN_SPEED
    acceleration = character.grounded? ? GROUND_ACCELERATION : AIR_ACCELERATION
    @run_velocity = @run_velocity.move_toward(wanted, acceleration * dt)
    character.move(@run_velocity)
  end

  def jump
    rise = character.velocity.y
    if @since_press < JUMP_BUFFER && @air_time < COYOTE_TIME
      leave_ground(JUMP_SPEED)
      Sound.play("jump", pitch: rand(0.95..1.05))
    elsif @since_press == 0 && @air_jump && rise < AIR_JUMP_SPEED
      @air_jump = false
      leave_ground(AIR_JUMP_SPEED)
      @rig.flip
      puff(transform.position, 9)
      Sound.play("flip")
    elsif @can_cut && rise > 3 && !Input.down?(:jump)
      @can_cut = false # Letting go early makes a short hop.
      character.jump(rise * 0.6)
    end
  end

  def leave_ground(speed, can_cut: true)
    character.jump(speed)
    @air_time = COYOTE_TIME
    @since_press = JUMP_BUFFER
    @can_cut = can_cut
    @rig.stretch(0.25)
  end

  def land
    @air_jump = true
    @ground_height = transform.position.y
    return if @fall_speed < 6

    Sound.play("land", volume: [@fall_speed / 14, 1.3].min)
    @rig.stretch(-[@fall_speed * 0.025, 0.4].min)
    puff(transform.position, 14)
  end

  def fall_out
    course.count_fall
    Sound.play("respawn")
    transform.teleport(@respawn_point)
    character.jump(0)
    stand_ready
    Scene.camera.get_component(FollowCamera).cut
    burst(@respawn_point + Vector3::UP, "#8ff0ff", count: 12)
  end
end
