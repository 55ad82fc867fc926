require_relative "pilot"

def place(position, rotation) = player.transform.teleport(position.with(y: 0.05), rotation)

test "a lap with the keyboard takes both ramps and keeps to the road" do
  start_race
  ramps = []
  widest = 0
  drive_until(50, :use_keys) do
    ramps |= player.vehicle.wheels.map(&:ground) & find_all("ramp") if player.transform.position.y > 0.3
    widest = [widest, route.lane_of(player.transform.position, player.get_component(Player).waypoint).abs].max
    race.lap == 2
  end
  assert_equal 2, ramps.size
  assert widest < 7, "it strayed #{widest} m from the center line"
  assert_near 39, race.lap_times.first, 5
end

test "the car waits for the countdown, though its engine revs" do
  grid = player.transform.position
  engine = player.get_component(CarSounds).engine
  press :enter
  idle = engine.pitch
  hold(:w) { wait 2.5 }
  assert_near grid, player.transform.position, 0.05
  assert engine.pitch > idle * 2
end

test "the finish line does not count before the checkpoints" do
  start_race
  hold(:w) { wait 2 }
  assert player.transform.position.z < find("Checkpoint 6").transform.position.z - 3
  assert_equal [], race.lap_times
  assert_equal [find("Checkpoint 1")], find_all("checkpoint").select(&:visible?)
end

test "a hand brake turn smokes and squeals" do
  start_race
  hold(:w) { wait 2 }
  skid = player.get_component(CarSounds).skid
  assert skid.volume < 0.05
  hold(:d, :space) { wait 0.4 }
  assert skid.volume > 0.3 && Particles.count > 20
end

test "a lamp that is hit falls and goes out, and the car can be put back on the road" do
  start_race
  lamp = find_all("lamp")[2]
  place(lamp.transform.position + Vector3[0, 0, 12], Quaternion::IDENTITY)
  hold(:w) { wait_until { Sound.playing.include?("crash") } }
  wait 2
  assert lamp.transform.up.y < 0.7
  refute lamp.children.first.enabled?
  press :r
  wait 1
  assert_near 0, route.lane_of(player.transform.position, route.nearest(player.transform.position)), 1
end

test "traffic is of many colors, keeps its lane, and waits behind a stopped car" do
  start_race
  cars = find_all("traffic")
  assert_equal cars.size, cars.map { |car| car.tint.to_s }.uniq.size
  ahead = route.nearest(cars.first.transform.position) + 8
  place(route.point(ahead, 4.2), route.rotation(ahead))
  wait 9
  assert_near 0, cars.first.vehicle.speed, 0.1
  assert_near 7.5, cars.first.transform.position.distance_to(player.transform.position), 3
  cars[1..4].each do |car|
    assert car.vehicle.speed > 8
    assert_near 4.2, route.lane_of(car.transform.position, route.nearest(car.transform.position)), 2.5
  end
end
