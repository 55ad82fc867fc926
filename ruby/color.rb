class Color
  WHITE = new(1, 1, 1)
  BLACK = new(0, 0, 0)

  def r = to_a[0]
  def g = to_a[1]
  def b = to_a[2]
  def a = to_a[3]
  def ==(other) = other.is_a?(Color) && to_a == other.to_a
  alias eql? ==
  def hash = to_a.hash
  def inspect = "Color[\"#{self}\"]"

  def with(r: nil, g: nil, b: nil, a: nil) = Color[r || self.r, g || self.g, b || self.b, a || self.a]
  def lerp(other, share) = Color[*to_a.zip(Color[other].to_a).map { |from, to| Math.lerp(from, to, share) }]

  # A number changes the brightness and leaves the alpha.
  def *(other)
    return Color[r * other, g * other, b * other, a] if other.is_a?(Numeric)

    Color[*to_a.zip(Color[other].to_a).map { |left, right| left * right }]
  end
end
