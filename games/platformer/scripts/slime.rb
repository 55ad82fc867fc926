require "common"

# Bounces along the way that its Shuttle takes it. Landing on it pops it; any other touch hurts.
class Slime < Behaviour
  include Common

  BOUNCE_SPEED = 12.0

  def start
    @jelly = game_object.children.find { |part| part.tag?("jelly") }.transform
    @last = transform.position
    @clock = 0.0
  end

  def update(dt)
    @clock += dt
    step = transform.position - @last
    @last = transform.position
    facing = turned(0, heading_of(step), 0)
    @jelly.local_rotation = @jelly.local_rotation.rotate_toward(facing, 500 * dt) unless step.zero?
    @jelly.local_scale = squashed(0.16 * Math.sin(@clock * 9))
  end

  def touch
    return player.hurt unless player.falling?

    player.launch(BOUNCE_SPEED)
    Sound.play("pop")
    burst(transform.position + Vector3[0, 0.4, 0], "#b85cff", count: 12, speed: 4.0)
    destroy
  end
end
