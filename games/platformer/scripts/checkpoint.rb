require "common"

# On the trigger around a flagpole.
class Checkpoint < Behaviour
  include Common

  BESIDE_POLE = Vector3[-1, 0.05, 0]
  RAISED = Vector3[0, 2.3, 0]

  def start
    @pennant = game_object.parent.children.find { |part| part.tag?("pennant") }
    @clock = 0.0
  end

  def on_trigger_enter(other)
    return unless other.tag?("player")

    pole = game_object.parent.transform.position
    player.respawn_point = pole + BESIDE_POLE
    return if @reached

    @reached = true
    @pennant.tint = "#ff4a3c"
    burst(pole + RAISED, "#ffd23d", count: 10)
    Sound.play("checkpoint")
    course.say("Checkpoint", 1.2) unless course.message
  end

  def update(dt)
    return unless @reached

    @clock += dt
    cloth = @pennant.transform
    cloth.local_position = cloth.local_position.lerp(RAISED, ease(5, dt))
    cloth.local_rotation = turned(0, 16 * Math.sin(@clock * 4), 0)
  end
end
