# Sends the player back to the last checkpoint.
class Hazard < Behaviour
  def on_trigger_enter(other) = other.get_component(Player)&.hurt
end
