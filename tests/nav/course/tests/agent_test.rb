require_relative "helpers"

WEST = Vector3[-8, 0, 9]
EAST = Vector3[8, 0, 9]

%w[none kinematic character].each do |body|
  test "with body #{body}, it walks through the gap at its speed, facing its way" do
    floor
    wall_with_gap(2)
    hero = walker(WEST, body: body, agent_speed: 4)
    hero.agent.move_to(EAST)
    wait 1
    assert_near 4, hero.agent.velocity.length, 0.1
    assert hero.transform.forward.dot(hero.agent.velocity.normalized) > 0.99
    assert_near 20, hero.agent.remaining_distance, 1
    wait 5.5
    assert_equal [:arrived], heard(hero)
    assert_near EAST, at(hero), 0.12
    assert_equal Vector3::ZERO, hero.agent.velocity
  end

  test "with body #{body}, it climbs stairs, comes down a slope and takes a jump link" do
    floor
    8.times { |i| block([-10 + (i * 0.4), (i + 1) * 0.125, 0], [0.4, (i + 1) * 0.25, 3]) }
    block([-5, 1, 0], [4, 2, 3])
    block([3, 1.5, 0], [4, 3, 3])
    block([-5, 0.9, 3.16], [3, 0.2, 4], rotation: [30, 0, 0])
    hero = walker([-14, 0, 0], body: body)
    walk(hero, [-5, 2, 0])
    assert_near Vector3[-5, 2, 0], at(hero), 0.12
    walk(hero, [-5, 0, 8], 3)
    assert_near Vector3[-5, 0, 8], at(hero), 0.12
    walk(hero, [4, 3, 0])
    assert_equal %i[arrived arrived unreachable], heard(hero)

    Scene.create("Landing", position: [2, 3, 0])
    Scene.create("Ledge", position: [-3.6, 2, 0], props: { jump_to: "Landing", jump_back: false })
    walk(hero, [4, 3, 0])
    assert_near Vector3[4, 3, 0], at(hero), 0.12
    walk(hero, [-5, 2, 0])
    assert_equal %i[jumped arrived unreachable], heard(hero).last(3)
  end

  test "with body #{body}, two pass head on, and around one that stands" do
    floor
    a, b = [WEST, EAST].map { |start| walker(start, body: body) }
    post = walker([-4, 0, 9], body: body, agent_radius: 0.8)
    b.agent.move_to(WEST)
    walk(a, EAST, 6) { assert at(a).distance_to(at(b)) > 0.7 && at(a).distance_to(at(post)) > 1.1 }
    wait 1
    assert_equal [[:arrived]] * 2, [heard(a), heard(b)]
    assert_near Vector3[-4, 0, 9], at(post), 0.2
  end
end

test "it keeps its feet on a terrain, whether its origin is at them or not" do
  hills = Terrain.create("Hills", size: 64, height: 30, samples: 65) { |x, z| 5 + (2 * Math.sin(x / 4)) + Math.cos(z / 3) }
  ball = Scene.spawn("Ball", position: [-25, hills.height_at(-25, -20) + 0.5, -20], props: { agent: true })
  walk(ball, [25, hills.height_at(25, 20), 20]) { assert_near hills.height_at(at(ball).x, at(ball).z) + 0.5, at(ball).y, 0.15 }
  assert ball.agent.arrived?
end

test "it follows, stops beside, sets off again, and says when the other is gone" do
  floor
  wall_with_gap(2)
  dog = walker(WEST, agent_speed: 6)
  owner = walker(EAST)
  dog.agent.follow(owner)
  wait_until(6) { dog.agent.arrived? }
  assert_near 1, at(dog).distance_to(at(owner)), 0.1
  wait 1
  assert_equal [:arrived], heard(dog)
  walk(owner, [20, 0, -20])
  wait 1
  assert at(dog).distance_to(at(owner)) < 1.3
  assert_equal owner, dog.agent.target
  owner.destroy
  step 2
  assert_equal :lost, heard(dog).last
end

test "it comes up to the near side of a thing that has a collider" do
  floor
  chest = block([8, 0.6, 9], [3, 1.2, 3])
  hero = walker(WEST)
  hero.agent.follow(chest)
  wait 6
  assert_equal [:arrived], heard(hero)
  assert_near Vector3[5.6, 0, 9], at(hero), 0.6
end

test "a door that shuts sends it another way, or ends its walk" do
  floor
  wall_with_gap(2)
  hero = walker(WEST)
  hero.agent.move_to(EAST)
  wait 1
  block([0, 1.5, 0], [1, 3, 2])
  wait 1
  assert_equal [:unreachable], heard(hero)
  walk(hero, EAST, partial: true)
  assert_near Vector3[-1, 0, 9], at(hero), 0.4
end

test "it says when it is off the mesh, or stuck" do
  floor
  flier = walker([0, 30, 0])
  walk(flier, EAST)
  assert_equal [:off_mesh], heard(flier)
  block([0, 1.5, 0], [1, 3, 60], navigation: "ignore")
  hero = walker(WEST, body: "character")
  walk(hero, EAST)
  assert_equal [:stuck], heard(hero)
end

test "asleep it stays, and keeps its order; teleported, it goes on from there" do
  floor
  wall_with_gap(2)
  hero = walker(WEST)
  hero.agent.move_to(EAST)
  wait 1
  hero.agent.asleep = true
  before = at(hero)
  wait 1
  assert_equal before, at(hero)
  assert_equal 0, Navigation.stats[:walking]
  hero.agent.asleep = false
  step 10
  hero.transform.position = [8, 0, 15]
  wait 2.2
  assert_near EAST, at(hero), 0.05
end

test "an order in each step is as good as one" do
  floor
  hero = walker(WEST)
  wait(4) { hero.agent.move_to(EAST + Vector3[0, 0, rand * 0.1]) }
  assert_near 5.6, at(hero).x, 0.3
end

test "a crowd of two sizes squeezes through a gap and gathers, as does one 100 km away" do
  crowds = [Vector3::ZERO, Vector3[100_096, 0, 0]].map do |origin|
    floor(origin)
    wall_with_gap(3, origin)
    Array.new(40) do |i|
      start = origin + Vector3[-5 - (i % 5 * 1.5), 0, (i.div(5) * 1.5) - 6]
      walker(start, agent_radius: i % 8 == 0 ? 0.6 : 0.4).tap { |one| one.agent.move_to(origin + EAST) }
    end
  end
  wait_until(25) { crowds.flatten.none? { |one| one.agent.moving? } }
  crowds.each do |crowd|
    assert_equal [[:arrived]], crowd.map { |one| heard(one) }.uniq
    assert_near 0.75, crowd.combination(2).map { |a, b| at(a).distance_to(at(b)) }.min, 0.15
  end
  assert(crowds[0].all? { |one| at(one).x > 0 })
end

test "the nearest with a tag follows moves, tags and deaths" do
  near, far = [2, 5].map { |x| Scene.create("Sheep", position: [x, 0, 0], props: { tag: "sheep, woolly" }) }
  assert_equal near, Scene.nearest("sheep", [0, 0, 0])
  assert_equal far, Scene.nearest(:sheep, near)
  assert_nil Scene.nearest("sheep", [0, 0, 0], within: 1)
  assert_equal far, Scene.nearest("sheep", [0, 0, 0]) { |one| at(one).x > 3 }
  far.transform.position = [1, 0, 0]
  assert_equal [far, near], Scene.nearby("woolly", [0, 0, 0], 3)
  far.tag = "wolf"
  assert_equal [near], Scene.nearby("sheep", [0, 0, 0], 3)
  near.destroy
  assert_nil Scene.nearest("sheep", [0, 0, 0])
  100.times { |i| assert_nil Scene.nearest("tag #{i}", [0, 0, 0]) }
  assert_equal far, Scene.nearest("wolf", [0, 0, 0])
end

class Lamp
  def log = @log ||= []
  def enter_on(level) = log << level
  def while_on(dt) = log << dt
  def exit_on = log << :out
  def enter_off = log << :dark
end

test "a state may leave out dt, and take it after a reload" do
  lamp = Lamp.new
  def lamp.while_off = log << :ticked
  machine = StateMachine.new(lamp, :off)
  machine.update(0.5)
  def lamp.while_off(dt) = log << dt
  2.times { machine.update(0.25) }
  assert_equal [:dark, :ticked, 0.25], lamp.log
  def lamp.while_off(dt) = raise(ArgumentError, "its own")
  assert_equal "its own", assert_raises(ArgumentError) { machine.update(0.5) }.message
end

test "a state machine enters, steps and leaves" do
  lamp = Lamp.new
  machine = StateMachine.new(lamp, :on, 7)
  2.times { machine.update(0.5) }
  assert_equal 1, machine.time
  machine.go(:off).update(0.25)
  assert_equal [7, 0.5, 0.5, :out, :dark], lamp.log
  assert_equal [:off, :on, true], [machine.state, machine.previous, machine.in?(:off, :broken)]
  assert_includes assert_raises(ArgumentError) { machine.go(:of) }.message, "Lamp has no state :of"
end
