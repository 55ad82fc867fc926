require_relative "helpers"

test "alone, the same scripts play and messages arrive at once" do
  hero = Network.player.object.get_component(Hero)
  assert Network.server? && Network.client? && !Network.online?
  hero.say("hello")
  assert_equal ["Player: hello"], hero.heard
  hold(:w) { wait 1 }
  assert_near(-5, at(hero).z, 0.2)
  assert_equal ["+Player"], Scene.script.diary
end

test "fields follow the server, whatever a client writes", server: true do
  bad_line
  ann, bob = %w[Ann Bob].map { |name| join(name) }
  dummy.health = 7.5
  dummy.rival = ann.player
  dummy.notes << { at: Vector3[1, 2, 3], by: :fate, text: "Zoë" }
  Scene.script.round = 4
  hero_of(ann).gold = 12
  wait 1
  seen = bob.find("Dummy").behaviours.first
  assert_equal [7.5, "Ann", dummy.notes], [seen.health, seen.rival.name, seen.notes]
  assert_equal 4, bob.run("Scene.script.round")
  assert_equal 0, seen_by(bob, ann).behaviours.first.gold, "gold is for its owner alone"
  own_hero(ann).gold = 999
  seen.health = 1
  wait 0.5
  assert_equal [12, 12, 7.5], [hero_of(ann).gold, own_hero(ann).gold, seen.health]
  assert_nil seen.steps, "its behaviour runs on the server alone"
end

test "a late joiner gets the present state", server: true do
  find("Crate").destroy
  dummy.health = 3
  dummy.transform.position = Vector3[7, 1, 7]
  dummy.transform.scale = Vector3[2, 2, 2]
  Scene.spawn("Dummy", position: Vector3[-4, 1, 4]).get_component(Dummy).health = 55
  wait 1
  ann = join("Ann")
  wait 0.5
  refute shows?(ann, "Crate")
  seen = ann.find_all("dummy").map { |each| [at(each), each.transform.scale.x, each.behaviours.first.health] }
  assert_equal [[Vector3[7, 1, 7], 2, 3], [Vector3[-4, 1, 4], 2, 55]], seen.sort_by(&:last)
  assert_equal Scene.script.lucky, ann.run("Scene.script.lucky")
end

test "a client hears only of what is in range", server: true do
  bad_line
  ann = join("Ann")
  wait 0.5
  assert shows?(ann, "Dummy") && shows?(ann, "Beacon")
  put(ann, Vector3[200, 0, 0])
  dummy.health = 1
  dummy.ring(1)
  wait 1
  refute shows?(ann, "Dummy")
  assert shows?(ann, "Beacon")
  seen = ann.find("Dummy").behaviours.first
  assert_equal [100, nil], [seen.health, seen.rung]
  put(ann, Vector3[0, 0, 0])
  assert shows?(ann, "Dummy")
  assert_equal 1, ann.find("Dummy").behaviours.first.health
end

test "a crowd stays within the budget, the nearest are freshest, and the farthest still move evenly", server: true do
  crowd = Array.new(900) do |i|
    made = Scene.spawn("Dummy", position: Vector3[((i % 30) * 2.5) - 37, 1, ((i / 30) * 2.5) - 37])
    walker = made.get_component(Dummy)
    walker.velocity, walker.circle, walker.health = Vector3[1, 0, 0], 20, 1000 + i
    made
  end
  ann = join("Ann")
  wait 10
  before = ann.stats
  wait 2
  after = ann.stats
  assert after[:objects] > 900
  assert_equal 60, after[:updates] - before[:updates]
  assert ((after[:bytes_received] - before[:bytes_received]) / 2) + (30 * 40) <= 7500 * 1.02
  near, far = ann.run("Scene.find_all('dummy').minmax_by { |each| each.transform.position.length }")
  lag = ->(seen, pool) { pool.map { |each| at(each).distance_to(at(seen)) }.min }
  assert_near 0, lag.call(near, crowd), 0.5
  strides(far, 120).each { |stride| assert_near 1 / 60.0, stride, 0.006 }
  crowd.each { |each| each.get_component(Dummy).then { |it| it.velocity = it.circle = nil } }
  wait 8
  places = "find_all('dummy').sort_by { |each| each.behaviours.first.health }.map { |each| each.transform.position }"
  instance_eval(places).zip(ann.run(places)) { |truth, seen| assert_near truth, seen, 0.005 }
end

test "requests are typed, owned and limited, and events reach those in range", server: true do
  bad_line
  ann, bob = %w[Ann Bob].map { |name| join(name) }
  wait 0.5
  own_hero(ann).buy(:shield, 3)
  assert_includes assert_raises { own_hero(ann).buy(:axe, 3) }.message, "takes [:sword, :shield]"
  seen_by(bob, ann).behaviours.first.buy(:sword, 1)
  bob.find("Dummy").behaviours.first.poke
  assert_equal [true, true, false], Array.new(3) { |i| own_hero(ann).say("hi #{i}") }
  wait 2
  assert_equal [[:shield, 3]], hero_of(ann).bag
  assert_equal 1, dummy.pokes
  assert_equal ["Ann: hi 0", "Ann: hi 1"], seen_by(bob, ann).behaviours.first.heard
  dummy.ring(5, to: bob.player)
  wait 2
  assert_equal [nil, 5], [ann, bob].map { |client| client.find("Dummy").behaviours.first.rung }
end

test "a request about what has just gone is dropped, and costs nothing", server: true do
  network round_trip: 0.4
  ann, bob = %w[Ann Bob].map { |name| join(name) }
  wait 1
  ann.run("Scene.script.vote(Network.players.last)")
  wait 1
  ann.run("Scene.script.vote(Network.players.last)")
  ann.find("Dummy").behaviours.first.poke
  own_hero(ann).strike(ann.find("Crate"))
  bob.player.kick
  find("Crate").destroy
  hidden = dummy
  hidden.game_object.enabled = false
  wait 1
  assert_equal [["Bob"], nil, true], [Scene.script.votes, hidden.pokes, ann.playing?]
end

test "names and chat stay text", server: true do
  ann = join("\e[2J'); DROP\n\#{exit}\u202e")
  assert_equal "[2J'); DROP\#{exit}", ann.player.name
  own_hero(ann).say("<b>%s\r\n\0\xff#{'é' * 40}")
  wait 0.5
  assert_equal ["#{ann.player.name}: <b>%s#{'é' * 17}"], own_hero(ann).heard
end

test "a hit is judged where the attacker saw the target, within a bounded rewind", server: true do
  { 0.3 => 1, 1.6 => 0 }.each do |round_trip, hits|
    network round_trip: round_trip
    ann = join("Ann #{round_trip}")
    put(ann, Vector3[0, 0, 0])
    dummy.transform.position = Vector3[-58, 1, 0.5]
    dummy.velocity = Vector3[12, 0, 0]
    wait 2
    seen = ann.find("Dummy")
    wait_until { at(seen).x > 0 }
    assert at(dummy).x > 2, "it has already left her reach"
    own_hero(ann).strike(seen)
    wait 2
    own_hero(ann).strike(seen)
    wait 2
    assert_equal hits, hero_of(ann).hits
    ann.leave
  end
end

test "a rewind moves what a ray can hit, and puts it back", server: true do
  network round_trip: 0.3
  ann = join("Ann")
  lift = find("Lift")
  lift.get_component(Dummy).velocity = Vector3[0, 0, 12]
  wait 2
  now = at(lift)
  from = Network.seen_position(lift, by: ann.player) + Vector3[0, 5, 0]
  ray = -> { Physics.raycast(from, Vector3[0, -1, 0], 9).object.name }
  assert_equal %w[Floor Lift Floor], [ray.call, Network.rewind(60, by: ann.player) { ray.call }, ray.call]
  assert_equal now, at(lift)
end

test "a player who comes back resumes, and one who joins twice replaces themselves", server: true do
  ann = join("Ann")
  bob = join("Bob")
  put(ann, Vector3[12, 0, 34])
  hero_of(ann).gold = 40
  ann.player.data[:quests] = [:boar]
  ann.leave
  wait 1
  assert_equal [1, 1], [bob.run("Network.players.size"), bob.find_all("player").size]
  again = join("Annie", key: "Ann")
  assert again.player.resumed?
  assert_equal [40, { quests: [:boar] }], [own_hero(again).gold, again.player.data]
  assert_near Vector3[12, 0, 34], at(again.object), 0.05
  hero_of(again).gold = 41
  third = join("Ann")
  assert_equal 41, own_hero(third).gold
  assert again.reason
  assert_equal %w[+Ann +Bob -Ann +Annie -Annie +Ann], Scene.script.diary
end

test "a kick gives its reason", server: true do
  ann = join("Ann")
  ann.player.kick("no running")
  wait 0.5
  assert_includes ann.run("Scene.script.farewell"), "no running"
  assert_equal [], Network.players
end

test "clients follow the server to another level", server: true do
  bad_line
  ann, bob = %w[Ann Bob].map { |name| join(name) }
  hero_of(ann).gold = 5
  ann.run("Scene.load('cave')")
  wait 0.5
  assert_equal "main", ann.run("Scene.name")
  load_scene "cave"
  wait 2
  assert_equal ["cave", 5, 2], [ann.run("Scene.name"), own_hero(ann).gold, bob.find_all("player").size]
  ann.hold(:w) { wait 1 }
  wait 1
  assert_near at(ann.player.object), at(seen_by(bob, ann)), 0.005
  assert at(ann.object).z < -4
end

test "clips, blends and layers play everywhere, and a late joiner finds them under way", server: true do
  network round_trip: 0.15
  mill = Scene.spawn("prefabs/mill.gltf")
  ann = join("Ann")
  angle = ->(side, bone) { side.find(bone).transform.local_rotation.angle_to(Quaternion.euler(0, 0, 0)) }
  mill.animator.play("Slow", loop: false)
  wait 2
  bob = join("Bob")
  wait 0.5
  [ann, bob].each { |client| assert_near angle.call(self, "Arm") - 1.5, angle.call(client, "Arm"), 1.5 }
  wait 2
  [self, ann, bob].each { |side| assert_near 40, angle.call(side, "Arm"), 0.1 }
  mill.animator.blend(4, { "Slow" => 0, "Fast" => 5 })
  mill.animator.layer(:tip, bones: "Tip").play("Nod", loop: false)
  wait 1.5
  assert_equal "Fast", ann.find("Mill").animator.clip
  assert_near 45, angle.call(self, "Tip"), 1
  assert_near 40, angle.call(ann, "Tip"), 3
  assert_near angle.call(self, "Arm") - 5, angle.call(ann, "Arm"), 5
end
