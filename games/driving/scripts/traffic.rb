# Keeps its lane, waits behind whatever is in it, and finds its way back after a crash.
class Traffic < Behaviour
  PATIENCE = 6 # Seconds at a standstill before it is put back on the road.
  GAP = 9 # Meters that it keeps clear ahead.
  UNSEEN = 40 # Meters from the player.

  def start
    @route = Scene.script.route
    @waypoint = @route.nearest(transform.position)
    @lane = @route.lane_of(transform.position, @waypoint)
    @speed = rand(9.0..11.0)
    @stuck = 0
  end

  def fixed_update(dt)
    @waypoint = @route.nearest(transform.position, near: @waypoint)
    steer = @route.steering(game_object, @waypoint, @lane, 2)
    vehicle.drive(throttle: (@speed - vehicle.speed).clamp(0, 0.6), brake: blocked?, steer: steer)
    @stuck = vehicle.speed.abs < 1 ? @stuck + dt : 0
    recover if @stuck > PATIENCE && transform.position.distance_to(Scene.script.player.transform.position) > UNSEEN
  end

  def blocked?
    ahead = Physics.raycast(transform.to_world([0, 0.7, 0]), transform.forward, GAP, ignore: game_object)
    ahead ? !ahead.object.vehicle.nil? : false
  end

  def recover
    @stuck = 0
    @waypoint += 2
    @route.put_back(game_object, @waypoint, @lane)
  end
end
