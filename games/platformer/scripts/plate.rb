require "common"

# On the trigger over a pressure plate. A crate on it lifts the drawbridge named by `raises`, for good.
class Plate < Behaviour
  include Common

  def on_trigger_enter(other)
    return if @pressed
    return course.say("It needs something heavier") if other.tag?("player")
    return unless other.tag?("crate")

    @pressed = true
    game_object.parent.tint = "#4de07a"
    burst(transform.position, "#4de07a", count: 14, speed: 4.0, rise: 5.0)
    Sound.play("bridge")
    course.say("The bridge is rising!")
    find(prop(:raises)).get_component(Drawbridge).lift
  end
end
