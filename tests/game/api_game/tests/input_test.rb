def state(name) = [Input.pressed?(name), Input.down?(name), Input.released?(name)]

test "a key is pressed for one step, and down until it is released" do
  hold :space
  seen = Array.new(4) do |index|
    release :space if index == 2
    step
    state(:jump)
  end
  assert_equal [[true, true, false], [false, true, false], [false, false, true], [false, false, false]], seen
end

test "a tap between two steps is not lost" do
  hold "Left Shift"
  release "Left Shift"
  step
  assert_equal [[true, true, true]] * 2, [state(:dash), state(:shift)]
end

test "axes join keys, sticks and the mouse" do
  hold :d
  set_axis :horizontal, 0.5
  set_axis :right_stick_y, 0.75
  move_mouse 3, 10
  step
  assert_equal [1, 1, 9.25], [Input.axis(:horizontal), Input.axis(:a, :d), Input.axis(:look)]
  assert_equal [Vector3[3, 10, 0], true], [Input.mouse_movement, Input.pressed?(:right_stick_up)]
  release :d
  step
  assert_equal [0.5, -0.75], [Input.axis(:horizontal), Input.axis(:look)]
end

test "an unknown name offers the nearest one" do
  assert_includes assert_raises(ArgumentError) { Input.down?(:jmup) }.message, '"jump"'
  assert_includes assert_raises(ArgumentError) { Input.axis(:horisontal) }.message, '"horizontal"'
end
