class Driver < Behaviour
  def fixed_update(_dt)
    vehicle.drive(throttle: Input.axis(:vertical), steer: Input.axis(:horizontal), brake: Input.down?(:space))
  end
end
