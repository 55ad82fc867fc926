class Player < Behaviour
  VICTORY_SPEED = 12 # m/s
  MIDDLE = 0.8 # The lane between the ramps and the traffic.

  attr_reader :throttle, :waypoint

  def start
    @route = Scene.script.route
    @race = Scene.script.race
    @throttle = 0
    @gates = {}
    @waypoint = @route.nearest(transform.position)
  end

  def fixed_update(_dt)
    @waypoint = @route.nearest(transform.position)
    return cruise if @race.phase == :finished

    @throttle = (Input.axis(:brake, :accelerate) + Input.axis(:pedals)).clamp(-1, 1)
    return vehicle.drive(brake: 1) unless @race.racing?

    steer = Input.axis(:steer_left, :steer_right) + Input.axis(:wheel)
    vehicle.drive(throttle: throttle, steer: steer, hand_brake: Input.down?(:hand_brake))
    recover if Input.pressed?(:recover)
  end

  def recover = @route.put_back(game_object, lost? ? waypoint_of(@race.next_checkpoint) - 3 : waypoint, MIDDLE)

  # Whether it has left the next checkpoint behind without passing through it.
  def lost?
    past = (waypoint - waypoint_of(@race.next_checkpoint)) % @route.size
    @race.racing? && past.between?(3, @route.size.div(3))
  end

  def waypoint_of(checkpoint) = (@gates[checkpoint] ||= @route.nearest(checkpoint.transform.position))

  # After the finish the car drives itself behind the results.
  def cruise
    @throttle = vehicle.speed < VICTORY_SPEED ? 0.4 : 0
    vehicle.drive(throttle: throttle, steer: @route.steering(game_object, waypoint, MIDDLE, 3))
  end
end
