# Plays the classes of docs/recipes.md and other pages, on a floor with a player at its middle.
def player = find("Player")
def put(name, at, **props) = Scene.create(name, position: at, props: props)
def trigger(script, at, **props) = put("Trigger", at, trigger: true, **props).tap { _1.add_component(script) }
def go(to) = player.transform.teleport(to).then { step 3 }

test "lava burns until the player leaves it, and to the end if they stay" do
  health = player.add_component(Health)
  trigger(Lava, [5, 0, 0])
  go [5, 0, 0]
  wait 1.1
  go [0, 0, 0]
  wait 1
  assert_equal 80, health.points
  burnt = player
  go [5, 0, 0]
  wait_until { !burnt.alive? }
end

test "four shots fell what has health" do
  player.add_component(Gun)
  target = put("Target", [0, 1, -6], collider: "box")
  target.add_component(Health)
  3.times { press(:mouse_left).then { step } }
  assert target.alive?
  press :mouse_left
  refute target.alive?
end

test "the door opens only with the key" do
  door = put("Door", [0, 1, -3], body: "kinematic").tap { _1.add_component(Door) }
  key = trigger(DoorKey, [9, 0, 0])
  wait 1
  assert_near 1, door.transform.position.y
  go [9, 0, 0]
  refute key.alive?
  go [0, 0, 0]
  wait 1
  assert_near 4, door.transform.position.y
end

test "the platform carries the player" do
  put("Platform", [0, 2, 0], body: "kinematic").add_component(Shuttle)
  go [0, 3, 0]
  wait 3
  assert_near 8, player.transform.position.x, 0.2
end

test "each wave is larger, and comes for the player" do
  put("Nest", [10, 0, 0]).add_component(Waves)
  wait_until { find_all("enemy").size == 2 }
  wait_until { Scene.nearest("enemy", player, within: 2) }
  find_all("enemy").each(&:destroy)
  wait_until { find_all("enemy").size == 4 }
end

test "a fall returns the player to the checkpoint, as does a new start" do
  player.add_component(Respawn)
  trigger(Checkpoint, [6, 0, 0])
  go [6, 0, 0]
  go [0, -20, 0]
  assert_near 6, player.transform.position.x
  load_scene "main"
  player.add_component(Respawn)
  step
  assert_near 6, player.transform.position.x
end

test "the way out leads to the next level" do
  trigger(WayOut, [4, 0, 0], level: "cave")
  go [4, 0, 0]
  assert_equal "cave", Scene.name
end

test "a guard patrols, and follows a player who comes near" do
  go [40, 0, 40]
  guard = Scene.spawn("Slime", position: [0, 0, 0])
  guard.add_component(Patrol)
  wait_until { guard.transform.position.length > 0.5 }
  go guard.transform.position + Vector3[5, 0, 0]
  assert_equal player, guard.agent.target
end

test "a wolf hunts a sheep, and tires" do
  wolf = Scene.spawn("Slime", position: [5, 0, 0])
  wolf.add_component(Wolf)
  sheep = put("Sheep", [12, 0, 0], tag: "sheep")
  wait_until { wolf.agent.target == sheep }
  sheep.tag = "safe"
  wait_until { wolf.agent.target.nil? }
end

test "a guard sees by the light" do
  watch = put("Watch", [3, 0, 0]).add_component(Watch)
  assert watch.sees?(player)
  Scene.environment.ambient = 0
  put("Roof", [0, 5, 0], collider: "box").transform.scale = [40, 1, 40]
  step
  refute watch.sees?(player)
end

test "a wasp flies as its data says" do
  wasp = put("Wasp", [0, 5, 0])
  wasp.add_component(Wasp)
  wait 1
  assert_near(-3, wasp.transform.position.z, 0.1)
  assert_equal "#ffcc00", wasp.tint.to_s
end

test "the keys walk and jump" do
  player.add_component(Walker)
  hold(:d) { wait 1 }
  assert_near 6, player.transform.position.x, 0.2
  press :space
  wait_until { player.transform.position.y > 2 }
end
