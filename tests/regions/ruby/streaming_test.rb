def player = find("Player")
def village = Region.find("Village")
def loaded = Region.loaded.map(&:name)
def coins = village.objects.select { |object| object.name == "Coin" }

def go(x, z = 0)
  player.transform.position = Vector3[x, 0, z]
  wait 1
end

test "the start is there before the first step, and behaviours start before the hook" do
  assert_equal ["Village"], loaded
  assert_equal ["start Village on Floor", "start Village on Floor", "+Village"], LOG
  assert_equal ["Top/Coin", "Top/Coin#2"], coins.map(&:key)
  assert_equal [village], Region.at([49, 500, -49])
  assert_equal [find("Crate")], village.find_all("loot")
  assert_near 5, village.distance_to([53, 0, 54])
  assert_nil player.region
end

test "a region leaves farther out than it arrives" do
  go 9
  assert_equal ["Village"], loaded
  go 11
  assert_equal %w[Village Field1], loaded
  go 0
  assert_equal %w[Village Field1], loaded
  go(-10)
  assert_equal ["Village"], loaded
end

test "leaving runs the hook, then on_destroy, and keeps the state" do
  count = Scene.objects.size
  LOG.clear
  go 500
  assert_equal ["-Village", "end Top/Coin unloading", "end Top/Coin#2 unloading", "+Field5"], LOG
  assert_near Vector3[9, 0.5, 9], village.state[:crate], 0.02
  assert_nil find("Post")
  assert_nil village.root
  go 0
  assert_equal 2, village.state[:visits]
  assert_equal count, Scene.objects.size
end

test "nothing falls after a teleport" do
  player.transform.position = Vector3[700, 0, 0]
  step
  refute Region.ready?(player.transform.position)
  wait(1) { assert player.transform.position.y > -0.05 }
  assert player.character.grounded?
end

test "a walker never outruns the ground" do
  wait 8 do
    player.character.move(Vector3[player.transform.position.x < 900 ? 200 : 0, 0, 0])
    assert player.transform.position.y > -0.05
  end
  assert player.transform.position.x >= 900
end

test "a crate that is left behind waits for its ground, and a thrown one flies on" do
  crate = Scene.spawn("Crate", position: [20, 0.5, 20])
  ball = Scene.spawn("Crate", position: [300, 5, 0])
  ball.rigidbody.velocity = Vector3[2, 0, 0]
  wait 2
  go 700
  wait 2
  assert_near Vector3[20, 0.5, 20], crate.transform.position, 0.02
  assert_near Vector3[300, 5, 0], ball.transform.position
  go 300, 20
  wait 2
  assert ball.transform.position.x > 301.5
  assert_near 0.5, ball.transform.position.y, 0.02
  go 0
  assert_near Vector3[20, 0.5, 20], crate.transform.position, 0.02
end

test "what was destroyed stays gone, unless it respawns or is revived" do
  coins.each(&:destroy)
  assert_equal ["Top/Coin"], village.gone
  go 500
  go 0
  assert_equal ["Top/Coin#2"], coins.map(&:key)
  village.revive
  go 500
  go 0
  assert_equal 2, coins.size
end

test "state and what is gone go through a save and another level" do
  coins.first.destroy
  village.state[:mayor] = :elected
  Save[:world] = Region.snapshot
  load_scene "cave"
  load_scene "main"
  assert_equal 1, coins.size
  Region.restore(nil)
  load_scene "main"
  assert_equal [2, { visits: 1 }], [coins.size, village.state.reject { |key, _| key == :crate }]
  Region.restore(Save[:world])
  step
  assert_equal [1, :elected], [coins.size, village.state[:mayor]]
  assert_raises(ArgumentError) { Region.restore({ version: 1, levels: { "main" => 3 } }) }
  assert_equal :elected, village.state[:mayor]
end

test "what is carried off stays, and has no double" do
  crate = find("Crate")
  crate.props[:body] = "none"
  crate.parent = player
  go 500
  assert_equal ["Top/Crate", "Top/Crate/Lid", village], [crate.key, crate.child("Lid").key, crate.region]
  go 0
  assert_equal [crate], find_all("loot")
  crate.destroy
  go 500
  go 0
  assert_equal [], find_all("loot")
end

test "what wanders along stays while a player is near, and then goes home" do
  crate = find("Crate")
  crate.transform.position = Vector3[500, 0.5, 5]
  go 500
  refute village.loaded?
  assert_near Vector3[500, 0.5, 5], crate.transform.position, 0.02
  go 900
  refute crate.alive?
  go 0
  assert_near Vector3[9, 0.5, 9], find("Crate").transform.position, 0.02
end

test "pins, followers, other players, and loading at once" do
  Region.find("Field3").pin
  Region.follow(scout = Scene.create("Scout", position: [500, 0, 0]))
  Scene.create("Guest", position: [700, 0, 0]).tag = "player"
  Region.load_now
  step
  assert_equal %w[Village Field3 Field5 Field7], loaded
  Region.find("Field3").unpin
  Region.unfollow(scout)
  find("Guest").tag = "ghost"
  wait 1
  assert_equal ["Village"], loaded
end

test "regions nest, and come and go with their objects" do
  go 2030
  wait 1
  assert_equal %w[Keep Cellar], loaded
  LOG.clear
  go 500
  assert_equal ["-Cellar", "-Keep", "+Field5"], LOG
  made = Scene.create("Made", position: [500, 0, 100], props: { region: "village", region_distance: 60 })
  wait 1
  assert_equal 2, made.region.objects.count { |object| object.name == "Coin" }
  made.props[:region] = "field"
  wait 1
  assert_equal %w[Top Floor], made.region.objects.map(&:name)
  made.destroy
  wait 1
  assert_equal 1, Scene.objects.count { |object| object.name == "Floor" }
end

test "changing one's mind at any step leaves nothing behind" do
  count = Scene.objects.size
  60.times do
    player.transform.position = Vector3[[0, 500, 2030].sample, 0, 0]
    step(1 + rand(24)) { assert player.transform.position.y > -0.05 }
  end
  go 0
  wait 1
  assert_equal [["Village"], count, []], [loaded, Scene.objects.size, village.gone]
end

test "the fog decides the usual distance" do
  made = Scene.create("Made", position: [0, 0, 300], props: { region: "field" })
  Scene.environment.fog_density = 0.02
  wait 1
  refute made.region.loaded?
  Scene.environment.fog_density = 0.015
  wait 1
  assert made.region.loaded?
end
