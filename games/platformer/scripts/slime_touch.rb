# On the trigger under a slime.
class SlimeTouch < Behaviour
  def on_trigger_enter(other)
    game_object.parent.get_component(Slime).touch if other.tag?("player")
  end
end
