require "common"

# Chooses the fox's clip, and turns and squashes its armature. Angles are in degrees.
class HeroRig < Behaviour
  include Common

  GAITS = { idle: 0, walk: 1.8, run: 6.8 }.freeze # Meters a second.
  FOOTFALLS = { walk: [0.13, 0.4], run: [0.09, 0.28] }.freeze # Seconds into each clip.
  PATIENCE = 4.0 # Seconds of standing before it turns to look at the player.

  def start
    @root = game_object.child("Pip").transform
    @heading = 155.0
    @stretch = @stretch_speed = @bank = @idle = 0.0
    FOOTFALLS.each do |clip, times|
      times.each { |seconds| animator.on(clip, at: seconds) { Sound.play("step", pitch: rand(0.85..1.15)) } }
    end
  end

  def stretch(amount) = @stretch = amount
  def flip = animator.play(:flip, loop: false, fade: 0.05)

  def update(dt)
    choose_clip
    turn(player.run_velocity.length / Player::RUN_SPEED, dt)
    wobble(dt)
  end

  private

  def choose_clip
    if player.knocked_out?
      animator.play(:flip)
    elsif character.grounded?
      course.finished? ? animator.play(:cheer) : animator.blend(player.run_velocity.length, GAITS, fade: 0.1)
    elsif !animator.playing?(:flip)
      character.velocity.y > 0 ? animator.play(:jump, loop: false, fade: 0.08) : animator.play(:fall, fade: 0.25)
    end
  end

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
    @root.local_scale = squashed(@stretch)
  end
end
