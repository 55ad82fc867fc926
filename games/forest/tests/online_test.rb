require_relative "helpers"

def vitals_of(client) = client.player.object.get_component(Vitals)
def other_on(client) = client.find_all("player").find { |object| !object.mine? }

setup { network(round_trip: 0.15, jitter: 0.01, loss: 0.05) }

test "two players see each other run, by name, and talk", server: true do
  ada, ben = join("Ada"), join("Ben")
  wait 1
  ada.hold(:d)
  before = ada.object.transform.position
  step
  assert ada.object.transform.position.x > before.x
  wait 0.8
  assert_equal "Run", other_on(ben).animator.clip
  ada.release(:d)
  wait 1.2
  [ada.object, other_on(ben)].each { |seen| assert_near ada.player.object.transform.position, seen.transform.position, 0.02 }
  assert ben.widget("Ada · 1")

  words = '<b>wasd</b> #{1 + 1} %s\'; DROP TABLE players'
  ada.press(:enter)
  ada.type(words)
  ada.press(:enter)
  wait_until(2) { ben.run("Chat.here.lines").include?("Ada: #{words}") }
  assert ben.widget(words)
  ada.leave
  wait_until(5) { ben.run("Chat.here.lines.last") == "Ada has left" && !other_on(ben) }
end

test "a player who runs, turns and jumps is corrected by under 5 cm", server: true do
  ada = join("Ada")
  ada.hold(:s) do
    wait 3
    ada.hold(:e) { 3.times { ada.press(:space); wait 0.8 } }
  end
  assert from_camp(ada.player.object) > 15
  assert ada.stats[:largest_correction] < 0.05
  ada.player.object.transform.translate([0.5, 0.5, 0]) # One that must show.
  wait_until(1) { ada.stats[:largest_correction] > 0.2 }
end

test "the server judges a fight, and the winner's level is there when they return", server: true do
  ada = join("Ada")
  vitals_of(ada).experience = 35
  boar = face_off(ada.player.object)
  boar.agent.speed = 0
  wait 0.5
  ada.hold(:f) { wait_until(4) { boar.dead? } }
  wait_until(2) { ada.run('Scene.objects.any? { |object| object.name == "BoarModel" && object.animator.clip == "Die" }') }
  assert ada.widget("Ada, level 2") && ada.widget("Boars felled: 1")
  place = ada.player.object.transform.position
  ada.leave
  wait_until(5) { Network.players.empty? }

  again = join("Ada")
  assert_equal [2, 5, 1], vitals_of(again).then { |vitals| [vitals.level, vitals.experience, vitals.felled] }
  assert_near place, again.player.object.transform.position, 0.1
end

test "a client that heals itself, kills the boars or leaps ahead changes nothing", server: true do
  eve = join("Eve")
  vitals_of(eve).hurt(40)
  wait 1
  place = eve.player.object.transform.position
  eve.run(<<~RUBY)
    me = Network.player.object
    me.get_component(Vitals).health = me.get_component(Vitals).level = 99
    me.transform.position += Vector3[0, 0, -25]
    Scene.objects.map { |object| object.get_component(Boar) }.compact.each { |boar| boar.health = 0 }.size
  RUBY
  eve.hold(:f) { wait 1 }
  assert_equal [60, 1], [vitals_of(eve).health, vitals_of(eve).level]
  [eve.player.object, eve.object].each { |object| assert_near place, object.transform.position, 0.05 }
  assert(herd.boars.all? { |boar| boar.health == boar.breed[:health] })
end
