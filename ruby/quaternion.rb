class Quaternion
  IDENTITY = new(0, 0, 0, 1)

  def self.axis_angle(axis, degrees)
    half = Math.radians(degrees) / 2
    part = Vector3.new(axis).normalized * Math.sin(half)
    new(part.x, part.y, part.z, Math.cos(half))
  end

  def x = to_a[0]
  def y = to_a[1]
  def z = to_a[2]
  def w = to_a[3]
  def ==(other) = other.is_a?(Quaternion) && to_a == other.to_a
  alias eql? ==
  def hash = to_a.hash
  def to_s = "Quaternion[#{to_a.map { |part| part.round(6) }.join(', ')}]"
  alias inspect to_s

  def angle_to(other)
    x, y, z, w = (inverse * other).to_a
    Math.degrees(2 * Math.atan2(Vector3[x, y, z].length, w.abs))
  end

  def rotate_toward(target, max_degrees)
    angle = angle_to(target)
    angle > max_degrees ? slerp(target, max_degrees / angle) : target
  end
end
