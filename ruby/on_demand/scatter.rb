# A group of copies of a template that are only drawn. See docs/scatter.md.
class Scatter
  class << self
    def place(template, count:, area: nil, ground: nil, owner: nil, seed: 0, scale: 1, align: false, tints: [[1, 1, 1]],
              tint_variation: 0, fade: 0, normals_up: 0, lods: [], slope: nil, height: nil, density: nil, layer: nil,
              collide: false)
      raise ArgumentError, "area is two opposite corners: [Vector3[...], Vector3[...]]" if area && !__list?(area, 2..2)
      raise ArgumentError, "tints is a list of one color, or of the two ends of a range" unless __list?(tints, 1..2)
      unless lods.is_a?(Array) && lods.all? { |level| __list?(level, 2..2) }
        raise ArgumentError, 'lods is a list of templates with distances: [["TreeMid", 40], ["TreeFar", 120]]'
      end

      levels = ([[template, 0]] + lods).map { |object, distance| [__object(object, "template"), distance] }
      new(Scene.__scatter({
        levels: levels, count: count, area: area, seed: seed, align: align, collide: collide, fade: fade,
        ground: ground && __object(ground, "ground"), owner: owner && __object(owner, "owner"),
        tints: [tints.first, tints.last], tint_variation: tint_variation, normals_up: normals_up,
        scale: __ends(scale, "scale") { [scale, scale] }, slope: __ends(slope, "slope") { [0, slope] },
        height: __ends(height, "height"), density: density, layer: layer
      }))
    end

    def count = Scene.__scatter_total

    def __list?(value, sizes) = value.is_a?(Array) && sizes.include?(value.size)

    def __object(value, role)
      raise ArgumentError, "the #{role} is nil; give an object or its name" if value.nil?
      return value.respond_to?(:game_object) ? value.game_object : value unless value.is_a?(String) || value.is_a?(Symbol)

      Scene.find(value.to_s) or raise ArgumentError, "the #{role} #{value.to_s.inspect} is not in the level; check its name"
    end

    # The block gives the ends that a lone number stands for.
    def __ends(value, name)
      return [value.begin, value.end].map { |limit| limit unless limit.is_a?(Float) && limit.infinite? } if value.is_a?(Range)
      return value.to_a if value.nil? || __list?(value, 2..2)
      return yield if value.is_a?(Numeric) && block_given?

      raise ArgumentError, "#{name} is a range, such as 2..30"
    end
  end

  def initialize(id) = @id = id
  def count = Scene.__scatter_count(@id) || 0
  def alive? = Scene.__scatter_alive(@id)
  def positions = Scene.__scatter_positions(@id)
  def remove = Scene.__scatter_remove(@id) && nil
  def inspect = "#<Scatter of #{count}>"
end
