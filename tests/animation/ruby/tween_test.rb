require_relative "helpers"

def box = find("Box")

test "every kind of value arrives exactly and on time" do
  lamp = find("Lamp").light
  tween = Tween.to(box, 1, position: [5, 2, 3], rotation: [0, 90, 0], scale: 3, ease: :linear)
  Tween.to(lamp, 1, color: [1, 0, 0], intensity: 300, ease: :linear)
  wait 0.5
  assert_near Vector3[4, 1, 3], box.transform.position
  assert_near Quaternion.euler([0, 45, 0]), box.transform.rotation, 0.01
  assert_near Vector3[2, 2, 2], box.transform.scale
  assert_near 0.5, lamp.color.g
  assert_near 200, lamp.intensity
  wait 0.5
  assert_equal Vector3[5, 2, 3], box.transform.position
  refute tween.running?
end

test "stages follow one another without losing time" do
  state = { height: 0 }
  laps = 0
  Tween.by(state, 0.125, height: 1).wait(0.125).then { laps += 1 }.repeat(4)
  step 59
  assert_equal 3, laps
  step
  assert_equal [4, 4], [laps, state[:height]]
  wait 1
  assert_equal 4, laps
end

test "each easing runs from 0 to 1 without a jump" do
  %w[quad cubic quart sine expo circ back elastic bounce].product(%w[in out in_out]).each do |shape, side|
    points = (0..400).map { |index| Tween.ease("#{side}_#{shape}", index / 400.0) }
    assert_equal [0, 1], [points.first, points.last]
    assert points.each_cons(2).all? { |a, b| (a - b).abs < 0.08 }, "#{side}_#{shape} jumps"
  end
  assert_near 0.25, Tween.ease(:in, 0.5)
  assert Tween.ease(:out_back, 0.6) > 1.05
  assert_near 1, Tween.ease(:out_bounce, 1 / 2.75)
end

test "it ends quietly with its object" do
  kept = box
  ran = false
  tweens = [Tween.to(kept.transform, 1, position: [0, 9, 0]).then { ran = true },
            Tween.value(0, 1, 1) { |height| kept.transform.position = [0, height, 0] }]
  wait 0.5
  kept.destroy
  wait 1
  refute ran || tweens.any?(&:running?)
end

test "it ends with the level" do
  state = { count: 0 }
  tween = Tween.to(state, 1, count: 1)
  load_scene "main"
  wait 1
  assert_equal [0, false], [state[:count], tween.running?]
end

test "a later tween takes a value over" do
  Tween.to(box, 2, position: [9, 9, 9], scale: 2)
  wait 0.5
  Tween.to(box.transform, 0.5, position: [1, 1, 1])
  wait 2
  assert_near Vector3::ONE, box.transform.position
  assert_near Vector3[2, 2, 2], box.transform.scale
end

test "cancelling and finishing" do
  Tween.by(box.transform, 1, position: [0, 2, 0])
  wait 0.5
  Tween.cancel(box)
  wait 1
  assert_near 1, box.transform.position.y
  growing = Tween.to(box, 1, scale: 9)
  Tween.cancel(box.transform)
  refute growing.running?
  done = false
  Tween.to(box, 5, scale: 2).wait(5).then { done = true }.repeat.finish
  assert_equal [true, 2], [done, box.transform.scale.x]
end

test "an endless tween that takes no time does not hang" do
  count = 0
  Tween.wait(0).then { count += 1 }.repeat
  step 10
  assert count.between?(10, 20)
end

test "mistakes are raised where the tween is written" do
  assert_refused("did you mean :out_bounce?") { Tween.to(box, 1, scale: 2, ease: :out_bonce) }
  assert_refused("has no postion") { Tween.wait(1).to(box, 1, postion: [0, 0, 0]) }
  assert_refused("length in seconds is -1") { Tween.to(box, -1, scale: 2) }
  assert_raises(TypeError) { Tween.to(box, 1, visible: false) }
end

test "tweens and clips follow game time, but a tween begun in a pause runs through it" do
  state = { game: 0, menu: 0 }
  Tween.to(state, 1, game: 1, ease: :linear)
  Time.scale = 0.5
  step 30
  Time.paused = true
  Tween.to(state, 0.5, menu: 1)
  step 30
  assert_near 0.25, state[:game]
  assert_near 0.25, animator.time
  assert_equal 1, state[:menu]
end
