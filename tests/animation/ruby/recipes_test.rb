# The classes here are those of docs/animation.md.
require_relative "helpers"

test "a punch interrupts a walk" do
  hero.add_component(Boxer)
  hold(:w)
  step
  assert animator.playing?(:walk)
  press(:space)
  wait 0.4
  assert animator.playing?(:punch)
  wait 0.2
  assert animator.playing?(:walk)
end

test "the gait follows the speed" do
  walker = find("Walker")
  walker.add_component(Runner)
  { 0 => :idle, 1.4 => :walk, 6 => :run }.each do |speed, gait|
    walker.character.move([speed, 0, 0])
    wait 0.2
    assert walker.animator.playing?(gait)
  end
end

test "clips cut from a take" do
  hero.add_component(Actor)
  step
  wait_until { animator.playing?(:bow) && animator.time >= 0.5 }
  assert_turned [41, 0, 0], :head
  wait 0.75
  assert_turned [11, 0, 0], :head
end

test "a door turns back halfway" do
  door = find("Door").add_component(Door)
  wait 0.5
  door.open
  wait 0.5
  door.close
  wait 0.25
  assert_near Quaternion.euler([0, 22.5, 0]), door.transform.rotation, 0.1
  wait 1
  assert_near Quaternion::IDENTITY, door.transform.rotation, 0.1
end

test "punching while running" do
  hero.add_component(Brawler)
  press(:space)
  wait 0.25
  assert_turned [0, 45, 0], :arm_r
  assert_turned [160 * animator.time, 0, 0], :thigh_l
  wait 0.5
  assert_turned [0, 0, 0], :arm_r
end

test "footsteps end with their behaviour" do
  counter = hero.add_component(Footsteps)
  wait 2.1
  assert_equal 4, counter.steps
  hero.remove_component(counter)
  wait 1
  assert_equal 4, counter.steps
end

test "root motion takes a character up to a wall" do
  walker = find("Walker")
  walker.add_component(Dasher)
  wait 4
  assert walker.transform.position.z.between?(-4.5, -3.5)
  assert_near walker.transform.position.z, place(:hips, walker.animator).z, 0.01
end

test "a guard holds a sword and watches the lamp" do
  hero.add_component(Guard)
  wait 1
  hand = animator.bone(:hand_r)
  assert_near hand.transform.to_world([0.1, 0, 0]), hand.child("Sword").transform.position
  assert_turned [0, 45, 0], :head
end

test "a foot rests on raised ground, with the knee forward" do
  hero.transform.position = [0, -0.2, 0]
  hero.add_component(PlantedFoot)
  wait 0.5
  assert_near Vector3[-0.1, 0.1, 0], place(:foot_l)
  assert place(:shin_l).z < -0.2
end

test "a smile grows" do
  hero.add_component(Greeter)
  wait 0.6
  assert_equal 1, hero.shape_keys[:smile]
end

test "a prize pops in, spins and goes" do
  prize = find("Box").add_component(Prize)
  step
  assert_near Vector3::ZERO, prize.transform.scale
  wait 2.5
  assert_near Quaternion.euler([0, 90, 0]), prize.transform.rotation, 0.1
  prize.collect
  wait 0.5
  assert_near Vector3[3, 1, 3], prize.transform.position
  assert prize.game_object.tint.b < 0.9
  wait 0.2
  refute prize.alive?
end
