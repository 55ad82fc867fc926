# What games do to a shared world while players are in it.
require_relative "helpers"

def shown(side, tag) = side.find_all(tag).sort_by { |each| at(each).x }

def assert_agree(tag, *clients)
  truth = shown(self, tag)
  clients.each do |client|
    seen = shown(client, tag)
    assert_equal truth.size, seen.size, "objects tagged #{tag}"
    truth.zip(seen) do |real, copy|
      assert_near at(real), at(copy), 0.01
      assert_near real.transform.scale, copy.transform.scale, 0.001
    end
  end
end

test "an object that changes parent keeps its place and size for all", server: true do
  bad_line
  ann = join("Ann")
  carried, lift = find("Dummy"), find("Lift")
  carried.parent = lift
  Scene.spawn("Dummy", parent: lift, position: Vector3[-20, 1, 5])
  lift.transform.position += Vector3[3, 0, 4]
  wait 1
  bob = join("Bob")
  wait 1
  assert_agree "dummy", ann, bob
  carried.parent = ann.player.object
  ann.hold(:w) { wait 1 }
  wait 1
  assert_agree "dummy", ann, bob
end

{ "the level's" => -> { Scene.find("Totem") }, "a spawned" => -> { Scene.spawn("Totem", position: Vector3[9, 1, 20]) } }.each do |kind, make|
  test "a part taken off #{kind} object outlasts it", server: true do
    bad_line
    ann = join("Ann")
    totem = make.call
    head = totem.child("Head")
    wait 1
    head.parent = nil
    head.transform.position += Vector3[3, 0, 0]
    wait 1
    assert_agree "part", ann
    totem.destroy
    wait 1
    bob = join("Bob")
    put(ann, Vector3[200, 0, 0])
    put(ann, Vector3[0, 0, 0])
    assert_agree "part", ann, bob
  end
end

test "parts within parts are each where the server has them, in every step", server: true do
  ann = join("Ann")
  put(ann, Vector3[200, 0, 0])
  put(ann, Vector3[0, 0, 0])
  crown = ann.find("Crown")
  still = at(crown)
  head = find("Head")
  60.times do
    head.transform.position += Vector3[0.1, 0, 0]
    find("Crown").transform.position = still
    step
    assert_near still, at(crown), 0.01
  end
end

test "a driver who leaves lets go of the vehicle and its region, and comes back upright", server: true do
  bad_line
  ann = join("Ann")
  put(ann, Vector3[100_000, 0, 0])
  car = Scene.spawn("Car", position: Vector3[100_000, 3, 10], rotation: Quaternion.euler(0, 0, 180))
  ann.player.object = car
  wait 1
  ann.hold(:w)
  assert find("Beach")
  ann.leave
  wait 5
  assert_nil car.owner
  assert_nil find("Beach"), "nobody is there"
  again = join("Ann")
  wait 1
  assert_near Vector3::UP, again.object.transform.up, 0.01
  assert_near 100_000, at(again.object).x, 3
  assert_near 0, at(again.object).y, 2
end

test "a vehicle whose driver leaves at speed is the same for those who stay", server: true do
  bad_line
  ann, bob = %w[Ann Bob].map { |name| join(name) }
  car = Scene.spawn("Car", position: Vector3[30, 0.8, 20])
  car.tag = "car"
  ann.player.object = car
  wait 1
  ann.hold(:w)
  wait 1
  ann.leave
  wait 0.5
  speed = car.vehicle.speed
  wait 1
  assert car.vehicle.speed.between?(1, speed), "it coasts"
  bob.player.object = car
  bob.hold(:space) { wait 3 }
  assert_near at(car), at(bob.object), 0.01
  assert_equal 1, bob.find_all("player").size
end

test "objects that come and go quickly leave nothing behind", server: true do
  network round_trip: 0.15, jitter: 0.03, loss: 0.2, duplication: 0.1
  ann = join("Ann")
  wait 1
  before = ann.run("Scene.objects.size")
  living = []
  240.times do
    rand(4).times { living << Scene.spawn("Dummy", position: Vector3[rand * 40, 1, rand * 40]) }
    rand(4).times { living.delete_at(rand(living.size)).destroy unless living.empty? }
    step
  end
  wait 3
  assert_agree "dummy", ann
  living.each(&:destroy)
  wait 3
  assert_equal before, ann.run("Scene.objects.size")
end

test "levels change in quick succession while players drive, join, ask and leave", server: true do
  bad_line
  ann, bob = %w[Ann Bob].map { |name| join(name) }
  hero_of(ann).gold = 5
  hero_of(bob).gold = 6
  ann.player.object = Scene.spawn("Car", position: Vector3[30, 0.8, 20])
  wait 0.5
  cat = join("Cat", wait: false)
  own_hero(bob).buy(:sword, 1)
  load_scene "cave"
  bob.leave
  %w[main cave main].each { |level| load_scene(level).then { step 7 } }
  wait 3
  bob = join("Bob")
  wait 1
  assert_equal [5, 6, 0], [ann, bob, cat].map { |client| own_hero(client).gold }
  %w[player dummy].each { |tag| assert_agree tag, ann, bob, cat }
end

test "the same key twice at once leaves one player, with what they had", server: true do
  bad_line
  first = join("Ann")
  hero_of(first).gold = 9
  rivals = Array.new(3) { join("Ann", wait: false) }
  wait 4
  playing, replaced = [first, *rivals].partition(&:playing?)
  assert_equal [1, 1, 1], [playing.size, Network.players.size, find_all("player").size]
  assert_equal 9, own_hero(playing[0]).gold
  replaced.each { |client| assert_includes client.reason, "again" }
end

test "a save of several players is of none if one has left", server: true do
  ann, bob = %w[Ann Bob].map { |name| join(name) }
  seller, buyer = ann.player, bob.player
  bob.leave
  wait 0.5
  buyer.data[:sword] = true
  acknowledged = []
  answers = [Network.save(seller, buyer) { acknowledged << :both }, seller.save { acknowledged << :one }]
  wait_until { !acknowledged.empty? }
  assert_equal [[false, true], [:one]], [answers, acknowledged]
end
