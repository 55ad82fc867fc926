# On the trigger under each checkpoint's arch.
class Checkpoint < Behaviour
  def on_trigger_enter(other)
    Scene.script.reach(game_object.parent) if other.tag?("player")
  end
end
