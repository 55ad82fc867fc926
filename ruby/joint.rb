class Joint
  SETTINGS = %i[min max length swing twist friction motor_speed motor_target motor_force break_force break_torque
                collide].freeze

  SETTINGS.each do |setting|
    property = :"joint_#{setting}"
    define_method(setting) { game_object.__setting(property) }
    define_method("#{setting}=") { |value| game_object.__set_prop(property, value) }
  end

  def kind = game_object.__setting(:joint).to_sym

  def remove
    game_object.__set_prop(:joint, "none")
    game_object.destroy if @owns_object
  end

  # A rotation that points up along `axis`.
  def self.__upright(axis)
    axis = Vector3.new(axis)
    raise ArgumentError, "a joint's axis cannot be zero; give it a direction" if axis.zero?

    across = axis.cross(axis.normalized.x.abs < 0.9 ? Vector3::RIGHT : Vector3::FORWARD)
    Quaternion.look(across, axis)
  end

  def __set_up(to, settings)
    @owns_object = true
    game_object.__assign(self, settings)
    to ? __connect(to) : holding? # Either one measures the joint now, before anything else is moved.
    self
  end
end

class GameObject
  def joints = [joint, *children.reject(&:rigidbody).select(&:alive?).map(&:joint)].compact

  # The joint is a child of this object, so that a body can have several and a copy of it has them too.
  def add_joint(kind, to: nil, at: transform.position, axis: transform.up, **settings)
    unknown = settings.keys - Joint::SETTINGS
    raise ArgumentError, "a joint has no #{unknown.first}; it has #{Joint::SETTINGS.join(", ")}" if unknown.any?

    pivot = Scene.create("Joint", position: at, rotation: Joint.__upright(axis), parent: self)
    pivot.__set_prop(:joint, kind.to_s)
    raise ArgumentError, "a joint is a :hinge, :slider, :ball, :rope or :fixed" unless pivot.joint

    pivot.joint.__set_up(to, settings)
  rescue StandardError => e
    pivot&.__set_prop(:joint, "none")
    pivot&.destroy
    raise e
  end
end

class Behaviour
  def joint = game_object.joint
  def joints = game_object.joints
  def add_joint(kind, **options) = game_object.add_joint(kind, **options)
end
