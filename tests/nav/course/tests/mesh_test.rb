require_relative "helpers"

WEST = Vector3[-8, 0, 9]
EAST = Vector3[8, 0, 9]

test "a path over open ground is straight, across tiles" do
  floor
  path = Navigation.path([-25, 0, -21], [27, 0, 13])
  assert_near 62.13, Navigation.length_of(path), 0.05
  assert_near Vector3[-25, 0, -21], path.first, 0.01
  assert_near Vector3[27, 0, 13], path.last, 0.01
  assert_equal 2, Navigation.path(WEST, WEST).size
end

test "a path goes through the gap, and is the same far from the origin" do
  far = Vector3[130_560, 0, 130_560]
  paths = [Vector3::ZERO, far].map do |origin|
    floor(origin)
    wall_with_gap(2, origin)
    Navigation.path(WEST + origin, EAST + origin).map { |point| point - origin }
  end
  assert_near 23.9, Navigation.length_of(paths[0]), 0.8
  paths[0].zip(paths[1]) { |near, other| assert_near near, other, 1e-4 }
end

test "an unreachable goal gives nil, or the nearest place when asked" do
  floor
  wall_with_gap(0)
  assert_nil Navigation.path(WEST, EAST)
  assert_nil Navigation.path(WEST, [-100, 0, 0])
  assert_nil Navigation.path([-100, 0, 0], WEST)
  assert_nil Navigation.path(WEST, [1e12, 0, 0], partial: true)
  assert_near Vector3[-1, 0, 9], Navigation.path(WEST, EAST, partial: true).last, 0.4
end

test "a gap lets through only those who fit" do
  floor
  wall_with_gap(1.2)
  assert Navigation.path(WEST, EAST)
  assert_nil Navigation.path(WEST, EAST, agent: 0.8)
  block([0, 2, 0], [1, 1, 2])
  assert_nil Navigation.path(WEST, EAST)
  assert Navigation.path(WEST, EAST, agent: walker(WEST, agent_height: 1.2))
end

test "a door counts at once, and only its own tiles are built again" do
  floor
  wall_with_gap(2)
  door = block([0, 1.5, 0], [1, 3, 2], body: "kinematic")
  assert_equal 25, Navigation.build([8, 0, 8], 32)
  built = Navigation.stats[:tiles_built]
  assert_nil Navigation.path(WEST, EAST)
  door.transform.position += Vector3[0, 3, 0]
  assert Navigation.path(WEST, EAST)
  assert_equal built + 4, Navigation.stats[:tiles_built]
  wait 1
  door.transform.position -= Vector3[0, 3, 0]
  assert_nil Navigation.path(WEST, EAST)
  door.enabled = false
  assert Navigation.path(WEST, EAST)
  door.enabled = true
  assert_nil Navigation.path(WEST, EAST)
  door.props[:navigation] = "ignore"
  assert Navigation.path(WEST, EAST)
end

test "a crate counts once it has landed, and a thing that keeps moving builds nothing" do
  floor
  wall_with_gap(2)
  fan = block([-4, 0.5, 0], [1, 1, 1], body: "kinematic")
  assert Navigation.path(WEST, EAST)
  crate = block([0, 4, 0], [1.5, 1.5, 1.5], body: "dynamic")
  step(5) { fan.transform.rotate(0, 10, 0) }
  assert Navigation.path(WEST, EAST)
  built = Navigation.stats[:tiles_built]
  step(20) { fan.transform.rotate(0, 10, 0) && Navigation.path(WEST, EAST) }
  assert_equal built, Navigation.stats[:tiles_built]
  wait 2
  assert_nil Navigation.path(WEST, EAST)
  crate.destroy
  step
  assert Navigation.path(WEST, EAST)
end

test "every kind of collider is in the way, and a trigger only if it is an obstacle" do
  floor
  %w[box sphere capsule convex mesh].each do |kind|
    thing = Scene.spawn("Ball", position: [0, 1, 9], scale: 4, props: { collider: kind })
    refute Navigation.clear?(WEST, EAST), kind
    assert_near Vector3[-2.5, 0, 9], Navigation.walk_line(WEST, EAST), 0.4, kind
    thing.enabled = false
    assert Navigation.clear?(WEST, EAST), kind
  end
  lava = block([0, 0, 9], [4, 0.1, 4], trigger: true)
  assert Navigation.clear?(WEST, EAST)
  lava.props[:navigation] = "obstacle"
  refute Navigation.clear?(WEST, EAST)
end

test "there is no floor inside a thick wall" do
  floor
  block([0, 5, 0], [8, 10, 8])
  assert_nil Navigation.nearest([0, 0, 0], within: 3)
  assert_near Vector3[4.5, 0, 0], Navigation.nearest([3, 0, 0]), 0.3
end

test "random points can be walked to, and cover the circle" do
  floor
  wall_with_gap(0)
  points = Array.new(200) { Navigation.random_point([-4, 0, 0], 10) }
  assert(points.all? { |point| point.x < -0.8 && point.distance_to([-4, 0, 0]) <= 10.01 && point.y.abs < 0.01 })
  assert_near 100, points.count { |point| point.z > 0 }, 25
  assert(points.any? { |point| point.x < -12 })
  assert_nil Navigation.random_point([200, 0, 0], 10)
end

test "terrain is walked on, and its edits and scatter are followed" do
  hills = Terrain.create("Hills", size: 64, height: 30, samples: 65) { |x, z| 5 + Math.sin(x / 5) + Math.cos(z / 7) }
  from, to = [-20, 20].map { |x| Vector3[x, hills.height_at(x, 0), 0] }
  assert Navigation.clear?(from, to)
  assert_near to, Navigation.path(from, to).last, 0.02
  hills.raise([0, 0], radius: 5, strength: 15)
  refute Navigation.clear?(from, to)
  assert Navigation.distance(from, to) > 40.5

  from, to = [-20, 20].map { |x| Vector3[x, hills.height_at(x, 20), 20] }
  rock = Scene.spawn("Block", scale: 2, props: { prefab: true })
  rocks = Scatter.place(rock, count: 40, ground: hills.game_object, area: [[-3, 0, 15], [3, 30, 25]], collide: true)
  refute Navigation.clear?(from, to)
  rocks.remove
  assert Navigation.clear?(from, to)
end

test "it does nothing until it is asked, and drops what is long unused" do
  floor
  walker(WEST)
  step 5
  assert_equal 0, Navigation.stats[:agents]
  Navigation.path(WEST, EAST)
  assert Navigation.stats[:tiles] > 0
  wait 135
  assert_equal 0, Navigation.stats[:tiles]
  assert Navigation.path(WEST, EAST)
  load_scene Scene.name
  assert_nil Navigation.path(WEST, EAST)
end

test "bad arguments say what is wrong" do
  assert_includes assert_raises(ArgumentError) { Navigation.random_point(WEST, -1) }.message, "radius is -1"
  assert_includes assert_raises(ArgumentError) { Navigation.path(WEST, EAST, agent: 0) }.message, "agent is 0"
  assert_raises(ArgumentError) { Navigation.path(WEST, [0.0 / 0, 0, 0]) }
  assert_raises(TypeError) { Navigation.path(WEST, nil) }
end
