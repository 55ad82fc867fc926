module Physics
  # Where a cast met a body. The normal points out of its surface.
  class Hit
    attr_reader :object, :point, :normal, :distance

    def initialize(object, point, normal, distance)
      @object = object
      @point = point
      @normal = normal
      @distance = distance
    end

    def inspect = "#<Physics::Hit on #{object.inspect} at #{point.inspect}>"
  end

  def self.raycast(origin, direction, distance = 1000, layers: nil, ignore: nil, triggers: false)
    __cast(origin, 0, direction, distance, layers, ignore, triggers)
  end

  def self.sphere_cast(origin, radius, direction, distance = 1000, layers: nil, ignore: nil, triggers: false)
    __cast(origin, radius, direction, distance, layers, ignore, triggers)
  end

  def self.overlap_sphere(center, radius, layers: nil, ignore: nil, triggers: false)
    __overlap_sphere(center, radius, layers, ignore, triggers)
  end

  def self.overlap_box(center, half_size, rotation: nil, layers: nil, ignore: nil, triggers: false)
    __overlap_box(center, half_size, rotation, layers, ignore, triggers)
  end
end
