# Turns at `speed` degrees a second about its `axis`, which is "x", "y" or "z" with Y up.
class Spinner < Behaviour
  AXES = { "x" => Vector3::RIGHT, "y" => Vector3::UP, "z" => Vector3::BACK }.freeze

  def start = @spin = AXES.fetch(prop(:axis, "y")) * prop(:speed, 90.0)
  def on_edit = start
  def fixed_update(dt) = transform.local_rotation *= Quaternion.euler(@spin * dt)
end
