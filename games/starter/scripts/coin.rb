# Spins until the player takes it.
class Coin < Behaviour
  def start = @spin = prop(:spin, 180.0) # Degrees a second.
  def update(dt) = transform.rotate(Vector3[0, @spin * dt, 0])

  def on_trigger_enter(other)
    destroy if other.tag?("player")
  end
end
