def events(name) = $log.fetch(name, [])
def contacts(name) = events(name).select { |event| event.is_a?(String) }

test "hooks run in order, after the scene's setup" do
  assert_nil Scene.script.log_at_setup
  step
  find("Logged").destroy
  step 2
  assert_equal %i[start fixed_update update late_update on_destroy], events("Logged")
  assert_equal [], events("Bullet")
end

test "a disabled object or behaviour gets no hooks and no timers" do
  logged = find("Logged")
  logger = logged.get_component(Logger)
  rang = nil
  logger.after(0.05) { rang = Time.steps }
  logged.enabled = false
  step 5
  logged.enabled = true
  logger.enabled = false
  step 5
  assert_equal [:start], events("Logged")
  logger.enabled = true
  step 5
  assert_equal 13, rang
end

test "timers keep exact time, and end with their behaviour" do
  logger = find("Logged").get_component(Logger)
  rings = []
  logger.after(1) { rings << [:after, Time.now] }
  repeating = logger.every(0.4) { rings << [:every, Time.steps] }
  logger.after(0.1) { flunk "cancelled" }.cancel
  wait 1.3
  assert repeating.pending?
  logger.destroy
  wait 1
  assert_equal [[:every, 24], [:every, 48], [:after, 1.0], [:every, 72]], rings
  refute repeating.pending?
end

test "a spawned copy has its children, its own properties and fresh behaviours" do
  first = Scene.spawn("Bullet", position: Vector3[1, 2, 3], rotation: Quaternion.euler(0, 90, 0), props: { damage: 5 })
  assert_near [1, 2, 3], first.child("Trail").transform.position
  logger = first.get_component(Logger)
  step
  assert_equal [5, :start], [logger.damage_at_start, events("Trail").first]
  assert_equal [6, 5], [Scene.spawn(first).tap { |copy| copy.props[:damage] += 1 }.props[:damage], first.props[:damage]]
  find_all("bullet").each(&:destroy)
  step
  second = Scene.spawn("Bullet", parent: find("Parent"))
  assert_equal [1, nil], [second.props[:damage], second.get_component(Logger).damage_at_start]
  assert_equal find("Parent"), second.parent
  assert_includes assert_raises(ArgumentError) { Scene.spawn("Bulet") }.message, "Bullet"
end

test "a spawn that fails leaves nothing behind" do
  assert_raises(TypeError) { Scene.spawn("Bullet", position: 3) }
  assert_equal [], find_all("bullet")
end

test "a copy takes what a script wrote on its prefab, and is no prefab" do
  find("Bullet").props[:path] = [Vector3::UP]
  copy = Scene.spawn("Bullet")
  copy.props[:path] << Vector3::DOWN
  assert_equal [true, 2, 1], [copy.active?, copy.props[:path].size, Scene.spawn("Bullet").props[:path].size]
end

test "many objects come and go under the collector" do
  30.times do
    20.times { Scene.spawn("Bullet").get_component(Logger).then { |logger| logger.after(0.03) { logger.destroy } } }
    step
    GC.start
  end
  step 3
  assert_equal [[], 600], [find_all("bullet"), events("Trail").count(:on_destroy)]
end

test "components are added, found and removed" do
  gem = find("Gem")
  logger = gem.add_component(Logger, damage: 2)
  assert_equal [logger, logger, gem.transform], [Logger, Behaviour, Transform].map { |kind| gem.get_component(kind) }
  step
  gem.remove_component(Logger)
  step
  assert_equal [2, nil], [logger.damage_at_start, gem.get_component(Logger)]
  assert_equal %i[start fixed_update update late_update on_destroy], events("Gem")
  assert_raises(TypeError) { gem.add_component(String) }
end

test "both sides hear of a trigger" do
  Scene.spawn("Ball", position: [100, 3, 0])
  wait 1.5
  assert_equal [["enter Ball", "exit Ball"], ["enter Zone", "exit Zone"]], [contacts("Zone"), contacts("Ball")]
end

test "what is destroyed inside a trigger exits once, while it can be read" do
  ball = Scene.spawn("Ball", position: [100, 0, 0])
  step 2
  ball.destroy
  step 3
  assert_equal ["enter Ball", "exit Ball (dead)"], contacts("Zone")
end

test "a collision has a point, an impulse and a normal toward the listener" do
  ball = Scene.spawn("Ball", position: [200, 2, 0]).get_component(Logger)
  hit = wait_until { ball.hit }
  assert_near Vector3::UP, hit.normal, 0.01
  assert_near Vector3::DOWN, find("Floor").get_component(Logger).hit.normal, 0.01
  assert_near 0.5, hit.point.y, 0.1
  assert_near 2 * Math.sqrt(2 * 9.81), hit.impulse, 2
end

test "loading a level ends the old one and keeps the state" do
  logged = find("Logged")
  gold = Material.find("Gold")
  Scene.load("cave")
  assert_equal "main", Scene.name
  step
  assert_equal ["cave", :on_destroy, [:start], false], [Scene.name, events("Logged").last, events("Bat"), logged.alive?]
  assert_raises(DestroyedObjectError) { gold.color }
  Scene.reload
  step 3
  assert_equal [2, 4], [Scene.state[:visits], Time.steps]
  assert_near 2 * Time.dt, Time.since_load
  assert_includes assert_raises(ArgumentError) { Scene.load("caev") }.message, '"cave"'
end

test "a test can begin in another level", scene: "cave" do
  assert_equal [["Bat"], 1], [$log.keys, Scene.state[:visits]]
  load_scene "main"
  assert find("Gem")
  refute quit?
  quit
  assert quit?
end
