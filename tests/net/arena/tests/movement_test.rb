require_relative "helpers"

def roam(client, seconds)
  (seconds * 2).times do
    client.hold(%i[w a s d].sample) do
      client.press(:space) if rand < 0.3
      wait 0.2 + (rand * 0.4)
    end
    wait rand * 0.2
  end
end

test "on a bad line, a player's own movement starts in the next step", server: true do
  bad_line
  ann = join("Ann")
  wait 1
  before = at(ann.object)
  ann.hold(:w)
  step 2 # One to read the key, as when playing alone, and one to move.
  assert_near before + Vector3[0, 0, -Hero::SPEED / 60.0], at(ann.object)
  assert_near before, at(ann.player.object), 0.001, "the server cannot have heard yet"
end

(1..4).each do |seed|
  test "on a bad line, corrections stay under 5 cm and all agree at rest (#{seed})", server: true, seed: seed do
    bad_line
    ann, bob = %w[Ann Bob].map { |name| join(name) }
    put(bob, Vector3[25, 0, 25])
    wait 2
    roam(ann, 15)
    wait 2
    assert ann.stats[:largest_correction] < 0.05, ann.stats.inspect
    truth = at(ann.player.object)
    assert truth.length > 1, "she never moved"
    assert_near truth, at(ann.object), 0.005
    assert_near truth, at(seen_by(bob, ann)), 0.005
    [ann, bob].each { |client| assert_near at(find("Crate")), at(client.find("Crate")), 0.005 }
  end
end

[20, 5].each do |rate|
  test "a client at #{rate} frames a second needs no correction either, and sees others move evenly", server: true do
    bad_line
    ann = join("Ann")
    ann.frame_rate = rate
    dummy.velocity = Vector3[4, 0, 0]
    dummy.circle = 20
    wait 5
    roam(ann, 8)
    assert ann.stats[:largest_correction] < 0.05, ann.stats.inspect
    strides(ann.find("Dummy"), 120).each_slice(60 / rate) { |frame| assert_near 4.0 / rate, frame.sum, 1.0 / rate }
  end
end

test "what the server does to a player overrides the prediction", server: true do
  bad_line
  ann = join("Ann")
  ann.hold(:w) do
    wait 1
    ann.player.object.transform.position = Vector3[50, 0, 50]
    wait 1
  end
  wait 1
  assert_near 45, at(ann.object).z, 1.5
  assert_near at(ann.player.object), at(ann.object), 0.005
end

test "a client that moves itself is put back", server: true do
  ann = join("Ann")
  wait 0.5
  truth = at(ann.player.object)
  ann.object.transform.position = Vector3[40, 0, 40]
  ann.find("Crate").transform.position = Vector3[0, 9, 0]
  wait 2
  assert_near truth, at(ann.player.object)
  assert_near truth, at(ann.object), 0.005
  assert_near at(find("Crate")), at(ann.find("Crate")), 0.005
end

test "each player's object reads only that player's input", server: true do
  ann, bob = %w[Ann Bob].map { |name| join(name) }
  ann.hold(:w) { bob.hold(:d) { wait 1 } }
  wait 1
  assert_near Vector3[0, 0, -5], at(ann.player.object), 0.1
  assert_near Vector3[10, 0, 0], at(bob.player.object), 0.1
end

test "a player who falls silent stops, and carries on afterwards", server: true do
  ann = join("Ann")
  ann.hold(:w) do
    wait 0.5
    ann.stall(3)
    assert at(ann.player.object).z > -5
    wait 2
  end
  wait 1
  assert at(ann.player.object).z < -11
  assert_near at(ann.player.object), at(ann.object), 0.005
end

test "a rider keeps their place on a moving platform", server: true do
  bad_line
  ann = join("Ann")
  put(ann, Vector3[-30, 0.6, 0])
  find("Lift").get_component(Dummy).velocity = Vector3[0, 0, 3]
  wait 1
  places = Array.new(120) do
    step
    at(ann.object) - at(ann.find("Lift"))
  end
  assert at(ann.object).z > 7
  places.each { |place| assert_near places[0], place, 0.05 }
end

test "a vehicle answers at once, and ends where the server has it", server: true do
  bad_line
  ann, bob = %w[Ann Bob].map { |name| join(name) }
  car = ann.player.spawn("Car", position: Vector3[30, 0.8, 20])
  wait 3
  ann.hold(:w)
  step 4
  assert ann.object.vehicle.speed > 0.05
  assert car.vehicle.speed.abs < 0.01
  before = ann.stats[:largest_correction]
  wait 1.5
  ann.hold(:a) { wait 1.5 }
  ann.release(:w)
  ann.hold(:space) { wait 4 }
  assert ann.stats[:largest_correction] <= [before, 0.05].max, ann.stats.inspect
  assert at(car).distance_to(Vector3[30, 0.8, 20]) > 20
  assert_near at(car), at(ann.object), 0.01
  assert_near at(car), at(seen_by(bob, ann)), 0.01
end

test "others move evenly through loss and jitter", server: true do
  bad_line
  ann = join("Ann")
  dummy.velocity = Vector3[4, 0, 0]
  dummy.circle = 40
  wait 2
  strides(ann.find("Dummy"), 300).each { |stride| assert_near 4 / 60.0, stride, 0.02 }
end

test "players 100 km apart each have their region, and exact physics", server: true do
  ann, bob, cat = %w[Ann Bob Cat].map { |name| join(name) }
  homes = { ann => Vector3[0, 0, 0], bob => Vector3[100_000, 0, 0], cat => Vector3[-30_000, 0, 0] }
  homes.each { |client, home| put(client, home) }
  wait 1
  ann.hold(:w, :d) { bob.hold(:w, :d) { cat.hold(:w, :d) { wait 1 } } }
  wait 1
  homes.each do |client, home|
    assert_near at(ann.player.object), at(client.player.object) - home, 0.005
    assert_near at(client.player.object), at(client.object), 0.005
  end
  assert_near Vector3[100_009, 0.5, 9], at(bob.find("Barrel")), 0.03
  assert_nil ann.find("Beach")
  assert_nil seen_by(ann, bob)
end

test "a player who gets out of a vehicle walks on, and the vehicle goes back to the server", server: true do
  bad_line
  ann = join("Ann")
  hero = ann.player.object
  car = Scene.spawn("Car", position: Vector3[30, 0.8, 20])
  hero.owner = nil
  ann.player.object = car
  wait 2
  ann.hold(:w) { wait 1.5 }
  ann.hold(:space) { wait 3 }
  assert_near Vector3[0, 0, 0], at(hero), 0.01
  car.owner = nil
  ann.player.object = hero
  wait 1
  ann.hold(:d) { wait 1 }
  wait 1
  assert at(car).z < 12
  assert_near Vector3[5, 0, 0], at(ann.object), 0.1
  assert_near at(car), at(ann.run("Scene.objects.find { |each| each.vehicle && each.active? }")), 0.01
end

test "a crate that a player pushes ends in the same place for all", server: true do
  bad_line
  ann, bob = %w[Ann Bob].map { |name| join(name) }
  find("Crate").rigidbody.mass = 10
  put(ann, Vector3[-10, 0, 23])
  ann.hold(:w) { wait 2 }
  wait 3
  assert at(find("Crate")).z < 18
  [ann, bob].each { |client| assert_near at(find("Crate")), at(client.find("Crate")), 0.005 }
  assert_near at(ann.player.object), at(ann.object), 0.005
end
