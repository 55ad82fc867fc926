class GameObject
  # The engine's components, and the method that gives each.
  ENGINE_COMPONENTS = {
    "Transform" => :transform, "Light" => :light, "Lens" => :lens, "Material" => :material,
    "ParticleEmitter" => :particles, "Rigidbody" => :rigidbody, "Character" => :character, "Animator" => :animator,
    "Vehicle" => :vehicle, "Joint" => :joint, "NavAgent" => :agent
  }.freeze

  alias enabled enabled?
  alias to_s inspect

  %i[visible tint outline cast_shadow visible_from visible_to variant layer].each do |setting|
    define_method(setting) { __setting(setting) }
    define_method("#{setting}=") { |value| __set_prop(setting, value) }
  end
  alias visible? visible

  def game_object = self
  def tag = tags.first
  def material = materials.first
  def widget = get_component(UIElement)&.widget
  def terrain = Scene.__terrain_samples(self) && Terrain.of(self)

  def tag=(tags)
    __set_prop(:tag, Array(tags).join(", "))
  end

  def parent=(parent)
    __reparent(parent, true)
  end

  # With `stay: false` it keeps its local position, rotation and scale, and so moves to the new parent.
  def reparent(parent, stay: true) = __reparent(parent, stay)

  # The first descendant with this name, nearest first.
  def child(name)
    level = children
    until level.empty?
      found = level.find { |object| object.name == name.to_s }
      return found if found

      level = level.flat_map(&:children)
    end
  end

  def get_component(kind)
    reader = ENGINE_COMPONENTS[kind.to_s]
    reader ? __send__(reader) : behaviours.find { |behaviour| behaviour.is_a?(kind) }
  end

  def add_component(kind, **values)
    case kind.to_s
    when "Light" then __assign(__add_light, values)
    when "ParticleEmitter" then __add_particles(**values)
    when "Lens" then __assign(__add_lens, values)
    when "Rigidbody" then props.update({ body: "dynamic" }, values) && rigidbody
    when "Character" then props.update({ body: "character" }, values) && character
    when "NavAgent" then props.update({ agent: true }, values) && agent
    when "Vehicle" then props.update({ body: "vehicle" }, values) && vehicle
    else props.update(values) && __add_behaviour(kind)
    end
  end

  # Takes a behaviour, or the class of one.
  def remove_component(kind)
    behaviours.find { |behaviour| kind === behaviour }&.__remove
  end

  def __assign(component, values)
    values.each { |name, value| component.__send__("#{name}=", value) }
    component
  end
end
