require_relative "helpers"

def gaze = animator.bone(:head).transform.forward

test "root motion moves the armature across loops, whatever its scale and heading" do
  tiny = find("Tiny").animator
  find("Tiny").transform.rotation = [0, 90, 0]
  tiny.root_motion = :hips
  tiny.play(:dash)
  wait 2.5
  assert_near Vector3[-17.5, 0, 0], find("TinyRig").transform.position
  assert_near Vector3[-17.5, 1.1, 0], place(:hips, tiny)
  assert_refused("no clip moves that bone") { tiny.root_motion = :head }
end

test "a character stops when root motion is turned off" do
  walker = find("Walker")
  walker.animator.play(:dash).root_motion = true
  wait 0.5
  assert_near 3, walker.character.velocity.length, 0.01
  walker.animator.root_motion = false
  step
  assert_near 0, walker.character.velocity.length, 0.01
end

test "an attached object keeps its size under a scaled armature" do
  tiny = find("Tiny").animator
  box = tiny.attach(find("Box"), to: :hand_r, position: [0, 0.5, 0])
  assert_near Vector3::ONE, box.transform.scale
  assert_near Vector3[-9.2, 2, 0], box.transform.position
end

test "a look turns at its speed, within its limits, and lets go" do
  box = find("Box")
  box.transform.position = place(:head) + Vector3[1, 0, -1]
  animator.look(:head, at: box, speed: 60)
  wait 0.5
  assert_turned [0, -30, 0], :head
  wait 0.5
  assert_turned [0, -45, 0], :head
  box.transform.position = place(:head) + Vector3[1, 9, 1]
  wait 1
  assert_turned [45, -70, 0], :head
  box.destroy
  wait 2
  assert_turned [0, 0, 0], :head
end

test "a look holds its target while a clip turns the bone and its parent moves" do
  hero.transform.rotation = [0, 30, 0]
  animator.play(:take).look(:head, at: [-2, 2.5, -3])
  step(60) { hero.transform.translate([0.01, 0, 0]) }
  assert_near 0, gaze.angle_to(Vector3[-2, 2.5, -3] - place(:head)), 0.1
end

test "a model that faces backward looks with its back" do
  animator.look(:head, at: place(:head) + Vector3[1, 0, 2], facing: -hero.transform.forward)
  wait 0.5
  assert_near Vector3[1, 0, 2].normalized, -gaze
end

test "a limb reaches its target, bends toward its pole and keeps its length" do
  goal = Vector3[0.4, 1.5, -0.3]
  animator.reach(:hand_r, to: goal, pole: [0.3, -5, -0.15])
  wait 0.5
  assert_near goal, place(:hand_r)
  assert place(:forearm_r).y < 1.3
  assert_near 0.3, place(:forearm_r).distance_to(place(:hand_r))
  animator.reach(:hand_r, to: [0.2, 1.5, -9])
  step
  assert_near Vector3[0.2, 1.5, -0.6], place(:hand_r)
  animator.reach(:hand_r, to: nil).stop
  wait 0.5
  assert_near Vector3[0.8, 1.5, 0], place(:hand_r)
  assert_refused("needs two bones above it") { animator.reach(:spine, to: goal) }
end

test "destroying a bone in use harms nothing else" do
  animator.play(:walk).reach(:hand_r, to: [0, 1, -1]).look(:forearm_r, at: [0, 0, 0])
  step
  animator.bone(:arm_r).destroy
  step 29
  assert_turned [20, 0, 0], :thigh_l
end

test "a shape key is set on every mesh that has it" do
  hero.shape_keys[:smile] = 0.25
  assert_equal({ "Smile" => 0.25, "Frown" => 0.0, "Blink" => 0.0 }, hero.shape_keys.to_h)
  assert_equal 0.25, find("HeroBeard").shape_keys["Smile"]
  assert_equal 0, find("Tiny").shape_keys[:smile]
  assert_nil find("Box").shape_keys
  assert_refused('did you mean "Smile"?') { hero.shape_keys[:smiel] }
end
