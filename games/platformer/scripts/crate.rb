# Comes back when pushed over the edge, so that a puzzle can always be solved.
class Crate < Behaviour
  LOST_DEPTH = 15.0

  def start = @home = transform.position
  def on_edit(moved_by) = @home += moved_by

  def update(_dt)
    return if transform.position.y > @home.y - LOST_DEPTH

    transform.teleport(@home + Vector3[0, 4, 0], Quaternion::IDENTITY)
    rigidbody.velocity = rigidbody.angular_velocity = Vector3::ZERO
  end
end
