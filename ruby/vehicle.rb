class Vehicle
  def drive(throttle: 0, steer: 0, brake: 0, hand_brake: 0) = __drive(throttle, steer, brake, hand_brake)
  def grounded? = wheels.any?(&:grounded?)
  def slip = wheels.map(&:slip).max || 0.0

  %i[top_speed acceleration grip steering tilt_limit suspension_travel suspension_stiffness
     suspension_damping].each do |setting|
    property = :"vehicle_#{setting}"
    define_method(setting) { game_object.__setting(property) }
    define_method("#{setting}=") { |value| game_object.__set_prop(property, value) }
  end
end

class VehicleWheel
  def grounded? = !ground.nil?
end

class Behaviour
  def vehicle = game_object.vehicle
end
