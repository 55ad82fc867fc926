require "common"

# Throws the player upward at `speed` meters a second.
class Spring < Behaviour
  include Common

  WOBBLE_TIME = 0.6

  def start = @wobble = 0.0

  def on_trigger_enter(other)
    return unless other.tag?("player")

    player.launch(prop(:speed, 19.0))
    Sound.play("spring")
    @wobble = 1.0
  end

  def update(dt)
    return if @wobble == 0

    @wobble = Math.move_toward(@wobble, 0, dt / WOBBLE_TIME)
    transform.local_scale = squashed(0.6 * @wobble * Math.sin((1 - @wobble) * 22))
  end
end
