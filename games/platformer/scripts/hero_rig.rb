require "common"

# Animates the fox by turning and scaling its parts. Angles are in degrees.
class HeroRig < Behaviour
  include Common

  STRIDE = 2.6      # Radians of the leg cycle for each meter run.
  FLIP_TIME = 0.42  # Seconds.
  PATIENCE = 4.0    # Seconds of standing before it turns to look at the player.
  PARTS = %w[Middle Torso Head Tail Ear.L Ear.R Arm.L Arm.R Leg.L Leg.R].freeze

  def start
    @root = game_object.child("Pip").transform
    @parts = PARTS.map { |part| [part, game_object.child("Pip.#{part}").transform] }.to_h
    @heading = 155.0
    @cycle = @airborne = @stretch = @stretch_speed = @bank = @idle = @flip = @clock = 0.0
  end

  def stretch(amount) = @stretch = amount
  def flip = @flip = 1.0

  def update(dt)
    @clock += dt
    pace = player.run_velocity.length / Player::RUN_SPEED
    @cycle += player.run_velocity.length * STRIDE * dt
    @airborne += ((character.grounded? ? 0 : 1) - @airborne) * ease(16, dt)
    turn(pace, dt)
    wobble(dt)
    pose_body(pace, dt)
    pose_limbs(pace)
  end

  private

  def turn(pace, dt)
    @idle = pace > 0.1 ? 0.0 : @idle + dt
    posing = @idle > PATIENCE || course.finished?
    wanted = @heading
    wanted = heading_of(Scene.camera.transform.position - transform.position) - 25 if posing
    wanted = heading_of(player.run_velocity) if pace > 0.1
    remaining = ((wanted - @heading + 180) % 360) - 180
    @heading += remaining * ease(posing ? 4 : 14, dt)
    @bank += ((remaining * 0.4 * pace).clamp(-18, 18) - @bank) * ease(10, dt)
    @root.local_rotation = turned(0, @heading, @bank)
  end

  # A damped spring, so that a squash rebounds into a small stretch.
  def wobble(dt)
    @stretch_speed -= ((@stretch * 220) + (@stretch_speed * 15)) * dt
    @stretch += @stretch_speed * dt
    @root.local_scale = squashed(@stretch + (0.012 * Math.sin(@clock * 3)))
    @root.local_position = Vector3[0, Math.sin(@cycle).abs * 0.012 * player.run_velocity.length * (1 - @airborne), 0]
  end

  def pose_body(pace, dt)
    @flip = Math.move_toward(@flip, 0, dt / FLIP_TIME)
    tumble = player.knocked_out? ? @clock * 900 : 360 * @flip * @flip
    pose("Middle", tumble - (12 * pace), 0, 0)
    pose("Torso", 0, 9 * pace * Math.sin(@cycle), 0)
    pose("Head", (9 * pace) + (10 * (1 - pace)), (1 - pace) * 10 * Math.sin(@clock * 0.9), 0)
    droop = character.velocity.y.clamp(-10, 10) * 3
    pose("Tail", (20 * pace) - 25 + droop, 28 * Math.sin((@clock * 4) + (@cycle / 2)), 0)
  end

  def pose_limbs(pace)
    swing = Math.sin(@cycle) * pace * (1 - @airborne)
    raised = course.finished? ? 125 + (20 * Math.sin(@clock * 9)) : 22 + (85 * @airborne)
    { "L" => -1, "R" => 1 }.each do |name, side|
      pose("Leg.#{name}", side * ((58 * swing) + (28 * @airborne)), 0, 0)
      pose("Arm.#{name}", side * -65 * swing, 0, side * raised)
      pose("Ear.#{name}", (20 * pace) + (8 * swing), 0, -side * (20 + (14 * @airborne)))
    end
  end

  def pose(part, x, y, z) = @parts[part].local_rotation = turned(x, y, z)
end
