# "Pond" is still, 20 m wide and 5 m deep, at the origin. "Sea" has waves, around x = 100.
def pond = find("Pond")
def rings = Water.ring_count(pond)
def spawn(name, *place) = Scene.spawn(name, position: Vector3[*place])
def height(object) = object.transform.position.y

test "a script can ask where water is" do
  assert_near 0, Water.height_at(3, 4)
  assert_nil Water.height_at(30, 4)
  assert_equal pond, Water.object_at([3, 9, 4])
  assert_near Vector3[0, 1, 0], Water.normal_at(3, 4)
  assert_near 2, Water.depth_at([0, -2, 0])
  assert_equal [true, false, false], [[0, -1, 0], [0, 1, 0], [0, -200, 0]].map { |point| Water.under?(point) }
  assert_raises(ArgumentError) { Water.ring([0, 0, 0], strength: 2) }
  refute Water.ring([30, 0, 0])
end

test "water moves, comes and goes with its object and its material" do
  upper = spawn("Pond", 0, 7, 0)
  assert_near 7, Water.height_at(0, 0)
  assert_near 0, Water.height_at([0, -1, 0])
  upper.transform.position = [0, 8, 0]
  assert_near 8, Water.height_at(0, 0)
  upper.destroy
  step
  assert_near 0, Water.height_at(0, 0)
  pond.materials.first[:water] = false
  assert_nil Water.height_at(0, 0)
  pond.materials.first[:water] = true
  assert_near 0, Water.height_at(0, 0)
end

test "a material that came later can turn into water" do
  step
  slab = spawn("Slab", 0, 0, 50)
  slab.materials.first.roughness = 0
  step
  assert_nil Water.height_at(0, 50)
  slab.materials.first[:water] = true
  assert_equal slab, Water.object_at(0, 50)
end

test "buoyancy sets how deep a body floats" do
  crates = [0, 0.5, 1.25, 4].each_with_index.map do |buoyancy, index|
    spawn("Raft", index * 4 - 6, 1, 0).tap { |crate| crate.props[:buoyancy] = buoyancy }
  end
  wait 10
  [-4.8, -4.8, -0.12, 0.1].zip(crates) { |expected, crate| assert_near expected, height(crate), 0.025 }
  assert_equal 0, rings
end

test "a raft rides the waves and rights itself" do
  raft = spawn("Raft", 100, 0, 0)
  raft.transform.rotation = Quaternion.euler([50, 0, 0])
  wait 6
  heights = []
  wait 8 do
    heights << height(raft)
    assert_near Water.height_at(raft.transform.position), height(raft), 0.1
    assert raft.transform.up.dot(Water.normal_at(raft.transform.position)) > 0.98
  end
  assert heights.max - heights.min > 0.3
end

test "a rising tide lifts a sleeping body, and draining drops it" do
  pond.transform.position = [0, -6, 0]
  raft = spawn("Raft", 0, -4.8, 0)
  wait 3
  pond.transform.position = [0, -3, 0]
  wait 8
  assert_near(-3, height(raft), 0.03)
  pond.destroy
  wait 2
  assert_near(-4.8, height(raft), 0.03)
end

test "a falling body rings the water, however fast, for three seconds" do
  [3, 100].each do |speed|
    stone = spawn("Stone", 0, 1, 0)
    stone.rigidbody.velocity = [0, -speed, 0]
    wait_until(1) { rings > 0 }
    stone.destroy
    wait 2.9
    assert_equal 1, rings
    wait 0.15
    assert_equal 0, rings
  end
  assert_equal 0, Water.ring_count(find("Sea"))
end

test "a wading character and a kinematic boat leave wakes, until they stop" do
  wader = spawn("Wader", 8, 0, 0)
  wait 4
  assert_equal 0, rings
  wader.character.move([0, 0, 2])
  wait 1
  assert rings > 2
  wader.destroy
  boat = spawn("Boat", -5, 0, 0)
  wait 3.1
  assert_equal 0, rings
  wait(1) { boat.transform.position += Vector3[0.05, 0, 0] }
  assert rings > 2
  wait 3.1
  assert_equal 0, rings
end

test "a body that is put in place makes no rings" do
  things = [spawn("Stone", 0, 3, 0), spawn("Wader", 0, 3, 3), spawn("Post", 0, 3, -3)]
  step
  30.times do |count|
    things.each_with_index { |thing, index| thing.transform.position = [count * 0.1, 0, index * 3] }
    step
  end
  assert_equal 0, rings
end

test "only the real triangles count" do
  wedge = find("Wedge")
  spawn("Stone", -47, 1, 3)
  wait 1
  assert_equal 0, Water.ring_count(wedge)
  spawn("Stone", -53, 1, -3)
  wait 1
  assert Water.ring_count(wedge) > 0
end

test "tilted water makes no rings" do
  pond.transform.rotation = Quaternion.euler([3, 0, 0])
  spawn("Stone", 0, 1, 0)
  wait 1
  assert_equal 0, rings
end

test "rings are many, freeze in a pause and clear with the level" do
  50.times { |index| Water.ring([index * 0.1, 0, 0]) }
  assert_equal 32, rings
  crest = Water.height_at(100, 0)
  Time.paused = true
  wait 4
  assert_equal [32, crest], [rings, Water.height_at(100, 0)]
  Time.paused = false
  load_scene "next"
  assert_equal 0, rings
end
