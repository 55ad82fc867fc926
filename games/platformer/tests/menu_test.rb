def course = find("Course").get_component(Course)

test "the menu stops the clock, and Start opens and closes it" do
  press :gamepad_start
  time = course.time
  wait 1
  assert_equal time, course.time
  press :gamepad_start
  wait 1
  assert_near time + 1, course.time
end

test "a rebound key jumps" do
  wait 0.5
  press :escape
  %w[Options Controls Space].each { |text| click text }
  press :j
  %w[Done Done Resume].each { |text| click text }
  hold(:j) { step 10 }
  refute find("Player").character.grounded?
end

test "only a better time is saved, and the menu shows it" do
  [2.5, 3.5].each do |seconds|
    load_scene "main"
    wait seconds
    course.finish
  end
  assert_near 2.5, Save[:best_times]["main"]
  press :escape
  assert widget("Best time 0:02")
end
