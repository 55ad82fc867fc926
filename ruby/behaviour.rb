class Behaviour
  def name = game_object.name
  def props = game_object.props
  def prop(name, default = nil) = game_object.prop(name, default)
  def tag = game_object.tag
  def tag?(tag) = game_object.tag?(tag)
  def alive? = game_object.alive?
  def destroy = game_object.destroy
  def rigidbody = game_object.rigidbody
  def character = game_object.character
  def animator = game_object.animator
  def shape_keys = game_object.shape_keys
  def light = game_object.light
  def lens = game_object.lens
  def material = game_object.material
  def widget = game_object.widget
  def get_component(kind) = game_object.get_component(kind)
  def add_component(kind, **values) = game_object.add_component(kind, **values)
  def find(name) = Scene.find(name)
  def find_all(tag) = Scene.find_all(tag)
  def inspect = "#<#{self.class} of #{game_object.inspect}>"
  alias to_s inspect
end

class SceneScript
  def find(name) = Scene.find(name)
  def find_all(tag) = Scene.find_all(tag)
  def inspect = "#<#{self.class}>"
  alias to_s inspect
end

# The second argument of on_collision_enter. The normal points from the other object toward this one.
class Collision
  attr_reader :point, :normal, :impulse

  def initialize(point, normal, impulse)
    @point = point
    @normal = normal
    @impulse = impulse
  end
end
