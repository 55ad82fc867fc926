require_relative "helpers"

def me = Network.player.object
def vitals = me.get_component(Vitals)

setup { step 20 }

test "a player runs where the camera looks, jumps, and punches while running" do
  assert_equal "Idle", me.animator.clip
  start = me.transform.position
  find("Camera").get_component(Orbit).yaw = 180
  hold :w
  wait 1
  assert_near start + Vector3[0, 0, 6], me.transform.position, 0.5
  press :punch
  assert_equal %w[Run Jab], [me.animator.clip, me.animator.layer(:arms).clip]
  press :jump
  step 3
  assert_equal "Rise", me.animator.clip
  wait_until(1) { me.animator.clip == "Fall" }
end

test "the cliffs stop a player who runs and jumps at them" do
  orbit = find("Camera").get_component(Orbit)
  hold :w
  [10, 100, 190, 280].each do |yaw|
    way = Quaternion.euler(0, orbit.yaw = yaw, 0) * Vector3::FORWARD
    foot = (320..400).find { |out| Terrain.normal_at(*(MainScene::CAMP + (way * out)).to_a.values_at(0, 2)).y < 0.5 }
    me.transform.teleport(ground(way.x * (foot - 4), way.z * (foot - 4)))
    floor = me.transform.position.y
    25.times { press :jump; step 9 }
    assert_near foot, from_camp(me), 4
    assert me.transform.position.y < floor + 7
  end
end

test "a boar fights back, dies, gives experience and returns" do
  boar = face_off(me)
  press :punch
  wait_until(1) { boar.health == 20 }
  wait_until(2) { vitals.health == 95 }
  hold(:punch) { wait_until(2) { boar.dead? } }
  assert_equal [1, 10], [vitals.felled, vitals.experience]
  assert_equal 1, Save.slot("player")[:state][:kept][:Vitals][:felled]
  step 2
  assert_equal "Die", boar.get_component(BoarLook).model.animator.clip
  wait_until(21) { boar.health == 30 }
  assert_near boar.home, boar.transform.position, 0.3
  wait 0.6
  assert boar.get_component(BoarLook).model.active?
  assert_equal 100, vitals.health
end

test "a punch misses what is behind or out of reach" do
  boars = [face_off(me, :boar, 2.8), face_off(me, :boar, -1.5)].each { |boar| boar.agent.stop }
  press :punch
  step 12
  assert_equal [30, 30], boars.map(&:health)
end

test "a tusker attacks unprovoked, and its victim comes back at the fire" do
  tusker = face_off(me, :tusker, 5)
  wait_until(12) { vitals.down? }
  fallen = me.transform.position
  hold(:w) { wait 1 }
  assert_near fallen, me.transform.position, 0.05
  assert_nil tusker.foe
  wait_until(4) { vitals.health == 100 }
  assert from_camp(me) < 10
end

test "boars wander near a player, think less farther off, and sleep beyond" do
  near, far, beyond = [20, 70, 150].map { |z| herd.add(ground(0, -z), :boar) }
  wait 13
  assert near.thoughts.between?(8, 9) && far.thoughts.between?(2, 3)
  assert_equal [0, beyond.home], [beyond.thoughts, beyond.transform.position]
  awake = herd.boars.select(&:awake)
  assert awake.size < herd.boars.size / 4
  assert awake.count { |boar| boar.transform.position.distance_to(boar.home) > 1 } > awake.size * 0.7
  awake.map { |boar| boar.transform.position }.each { |at| assert_near Terrain.height_at(at.x, at.z), at.y, 0.45 }
  me.transform.teleport(ground(0, -150))
  wait_until(3) { beyond.thoughts > 0 }
  assert near.agent.asleep?
end
