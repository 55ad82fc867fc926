require "common"

# The star that ends a level.
class Goal < Behaviour
  include Common

  CONFETTI = %w[#ffd23d #ff5f7e #3fb0f0 #4de07a #c86bff].freeze

  def on_trigger_enter(other)
    return if course.finished? || !other.tag?("player")

    course.finish
    Music.stop(fade: 0.4)
    Sound.play("victory")
    @perch = transform.position + Vector3[0, 0.6, 0]
    every(0.3) { burst(transform.position, CONFETTI.sample, count: 12, speed: 6.0, rise: 4.0) }
  end

  def update(dt)
    transform.position = transform.position.lerp(@perch, ease(3, dt)) if @perch
  end
end
