class Vector3
  ZERO = new(0, 0, 0)
  ONE = new(1, 1, 1)
  RIGHT = new(1, 0, 0)
  LEFT = new(-1, 0, 0)
  UP = new(0, 1, 0)
  DOWN = new(0, -1, 0)
  BACK = new(0, 0, 1)
  FORWARD = new(0, 0, -1)

  def self.blender(x, y, z) = new(x, z, 0 - y)

  def to_a = [x, y, z]
  def [](index) = to_a[index]
  def hash = to_a.hash
  def to_s = "Vector3[#{x}, #{y}, #{z}]"
  alias inspect to_s

  def with(x: nil, y: nil, z: nil) = Vector3[x || self.x, y || self.y, z || self.z]
  def zero? = self == ZERO
  def length_squared = dot(self)
  def distance_to(other) = (self - other).length
  def angle_to(other) = Math.degrees(Math.atan2(cross(other).length, dot(other)))
  def reflect(normal) = self - (Vector3.new(normal) * (2 * dot(normal)))
  def limit(max_length) = length > max_length ? normalized * max_length : self

  def move_toward(target, max_distance)
    offset = Vector3.new(target) - self
    offset.length > max_distance ? self + (offset.normalized * max_distance) : Vector3.new(target)
  end
end

# For `2 * vector`. The VM multiplies two numbers itself, so this slows no arithmetic.
[Integer, Float].each do |number|
  number.class_eval do
    alias_method :__times, :*
    def *(other) = other.is_a?(Vector3) ? other * self : __times(other)
  end
end
