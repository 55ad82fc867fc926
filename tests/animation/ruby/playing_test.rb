require_relative "helpers"

test "idle loops by default, beside a clip that moves something else" do
  wait 2.5
  assert_equal "Idle_Rig", animator.clip
  assert_turned [0, 0, -5], :arm_r
  assert_turned [0, 0, 0], :thigh_l
  assert_near 0.5, hero.shape_keys[:blink]
  animator.play(:walk)
  wait 0.25
  assert_near 0.75, hero.shape_keys[:blink]
end

test "one animator is found from the parent, the armature, a bone and the mesh" do
  [find("HeroRig"), animator.bone(:head), find("HeroBody")].each { |object| assert animator.equal?(object.animator) }
  assert animator.equal?(hero.get_component(Animator))
  assert_nil find("Floor").animator
end

test "names forgive case, prefixes and suffixes, and errors offer the nearest" do
  { "WALK" => "Armature|Walk", punch: "PunchAction", take_001: "Take 001", 2 => "Run" }.each do |typed, name|
    assert_equal name, animator.play(typed).clip
  end
  assert_refused('has no clip "wlak"; did you mean "Armature|Walk"?') { animator.play(:wlak) }
  assert_refused('did you mean "PunchAction"?') { animator.play(:punc) }
  assert_refused('it has "Armature|Walk", "Idle_Rig"') { animator.play(:somersault) }
  assert_refused('did you mean "mixamorig:Spine"?') { animator.bone(:spinne) }
  assert_refused('"Wave_Left" or "Wave_Right"') { find("Twin1").animator.play(:wave) }
  assert_refused("fade is -1") { animator.play(:walk, fade: -1) }
  assert_refused("no clip number 99") { animator.play(99) }
end

test "a cross-fade mixes both clips while both run" do
  animator.play(:walk)
  wait 0.25
  animator.play(:run, fade: 0.5)
  wait 0.25
  assert_turned [30, 0, 0], :thigh_l
  assert_turned [0, 5, 0], :spine
end

test "a bone that the new clip does not move returns to rest, and is then the script's" do
  animator.play(:walk)
  wait 0.5
  animator.play(:run)
  wait 0.2
  assert_turned [0, 0, 0], :spine
  animator.bone(:spine).transform.local_rotation = [0, 0, 7]
  wait 0.2
  assert_turned [0, 0, 7], :spine
end

test "changing clips in every step stays between their poses" do
  step
  step(200) { animator.play(%i[walk run idle].sample, fade: 2, restart: true) }
  assert animator.bone(:thigh_l).transform.local_rotation.to_euler.x.between?(0, 80)
  animator.play(:punch, loop: false)
  wait 1
  assert_turned [-30, 0, 0], :thigh_l
end

test "a loop whose first key is late runs from first key to last with no pause" do
  animator.play(:take)
  wait 2
  assert_turned [53, 0, 0], :head
  step
  assert_turned [5.4, 0, 0], :head
end

test "playing again goes on, unless told to restart" do
  step(30) { animator.play(:walk) }
  assert_near 0.5, animator.time
  assert_near 0, animator.play(:walk, restart: true).time
end

test "a clip played once holds its end and says so once" do
  ends = 0
  animator.play(:walk, loop: false, speed: 2) { ends += 1 }
  step 29
  assert_equal [0, true], [ends, animator.playing?(:walk)]
  step
  assert_equal [1, false], [ends, animator.playing?]
  wait 1
  assert_equal 1, ends
  assert_turned [40, 0, 0], :thigh_l
end

test "a replaced clip's block never runs" do
  ended = false
  animator.play(:run, loop: false) { ended = true }
  wait 0.4
  animator.play(:walk, fade: 1)
  wait 2
  refute ended
end

test "pausing, seeking and stopping" do
  animator.play(:walk).speed = 0
  animator.time = 0.75
  assert_turned [30, 0, 0], :thigh_l
  wait 0.5
  assert_turned [30, 0, 0], :thigh_l
  animator.speed = 1
  animator.stop
  wait 0.2
  assert_nil animator.clip
  assert_turned [0, 0, 0], :thigh_l
  assert_equal 0, hero.shape_keys[:blink]
end

test "blended clips of different lengths keep in step" do
  step(20) { animator.blend(2, { run: 3, walk: 1, idle: 0 }) } # Half of one and of two cycles a second.
  assert_turned [30, 0, 0], :thigh_l
  assert_equal "Run", animator.blend(9, { run: 3, walk: 1, idle: 0 }).clip
  assert_near 0.25, animator.time
  assert_refused("1 to 8 clips") { animator.blend(0, {}) }
end

test "a layer's mask and weight limit it" do
  animator.play(:walk)
  layer = animator.layer(:upper, except: :thigh_l)
  layer.play(:punch, loop: false, hold: true).weight = 0.5
  wait 0.75
  assert_turned [0, 45, 0], :arm_r
  assert_turned [30, 0, 0], :thigh_l
  assert_turned [0, 10, 0], :spine
  assert layer.equal?(animator.layer("upper"))
end

test "events come once a pass, forward or backward, until cancelled" do
  log = []
  animator.on(:walk, at: 0) { log << :start }
  middle = animator.on(:walk, frame: 12) { log << :middle }
  animator.on_end(:walk) { log << :end }
  animator.play(:walk)
  wait 1.6
  assert_equal %i[start middle start end middle], log
  log.clear
  animator.play(:walk, speed: -1)
  wait 0.4
  assert_equal [:middle], log
  middle.cancel
  wait 1
  assert_equal %i[middle start end], log
  assert_refused("never gets to 3") { animator.on(:walk, at: 3) { nil } }
end

test "a cut must lie within its take" do
  assert_near 0.5, animator.cut(:part, from: :take, seconds: 1..1.5).duration(:part)
  assert_refused("check the frame rate") { animator.cut(:late, from: :take, frames: 30..60) }
  assert_refused("has a clip") { animator.cut("Run", from: :take, frames: 5..6) }
end

test "a spawned copy has its own animator, and outlives its original" do
  animator.cut(:nod, from: :take, frames: 5..17).play(:walk)
  wait 0.5
  copy = Scene.spawn(hero).animator
  assert_turned [0, 0, 0], :thigh_l, copy
  copy.play(:nod)
  wait 0.25
  assert_turned [30, 0, 0], :thigh_l
  kept = animator
  hero.destroy
  wait 0.25
  assert_turned [17, 0, 0], :head, copy
  assert_raises(DestroyedObjectError) { kept.play(:run) }
end

test "two skeletons that share a clip play apart" do
  first, second = %w[Twin1 Twin2].map { |name| find(name).animator }
  second.play(:right)
  wait 0.5
  assert_turned [30, 0, 0], :bone, first
  assert_turned [-30, 0, 0], :bone, second
end

test "a skeleton of 1,024 bones" do
  wait 0.5
  assert_near Vector3[511.5, 5, 0], find("Snake").animator.bones[1023].transform.position
end
