class Rigidbody
  def add_force(force, at: nil) = __add_force(force, at)
  def add_impulse(impulse, at: nil) = __add_impulse(impulse, at)
end
