module Water
  def self.under?(point) = depth_at(point) > 0
  def self.ring(point, radius: 0.1, strength: 0.5) = __ring(point, radius, strength)
end
