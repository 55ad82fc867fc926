class Turntable < Behaviour
  def start = @degrees_a_second = prop(:spin, 6.0)
  def fixed_update(dt) = transform.rotate(Vector3[0, @degrees_a_second * dt, 0])
end
