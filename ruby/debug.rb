module Debug
  def self.line(from, to, color: Color::WHITE, seconds: 0) = __line(from, to, color, seconds)

  def self.ray(origin, offset, color: Color::WHITE, seconds: 0)
    __line(origin, Vector3.new(origin) + offset, color, seconds)
  end
end
