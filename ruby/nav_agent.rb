# See docs/navigation.md.
class NavAgent
  %i[speed radius height acceleration turn_speed].each do |setting|
    name = :"agent_#{setting}"
    define_method(setting) { game_object.__setting(name) }
    define_method("#{setting}=") { |value| game_object.__set_prop(name, value) }
  end

  def move_to(place, within: nil, partial: false) = __order(place, within, partial, false)
  def follow(object, within: nil, partial: false) = __order(object, within, partial, true)
  def remaining_distance = Navigation.length_of(path)
end

# What the pointer is on. `part` is the mesh itself, and `object` the thing that it belongs to.
class PointerHit
  attr_reader :object, :part, :point, :normal, :distance

  def initialize(object, part, point, normal, distance)
    @object = object
    @part = part
    @point = point
    @normal = normal
    @distance = distance
  end

  def inspect = "#<PointerHit on #{object.inspect} at #{point.inspect}>"
end

module Scene
  def self.nearest(tag, center, within: nil, &test)
    test ? __nearby(tag, center, within, false).find(&test) : __nearby(tag, center, within, true)
  end

  def self.nearby(tag, center, within) = __nearby(tag, center, within, false)
end
