require_relative "pilot"

def shows?(text) = UI.labels.any? { |label| label.shown? && label.text.to_s.include?(text) }

test "a whole race with the gamepad saves its times, which the main menu then shows" do
  press :gamepad_a
  drive_until(50) { race.lap == 2 }
  step
  assert shows?("Best lap!") && shows?("LAP 2 / 3")
  drive_until(100) { race.phase == :finished }
  assert shows?("New record!")
  assert_equal [race.clock, race.lap_times.min], [Save[:best_race], Save[:best_lap]]
  assert_near race.clock, race.lap_times.inject(:+)
  best = Records.format(race.clock)
  click "Main menu"
  step 2
  assert_equal :waiting, race.phase
  assert shows?(best)
end

test "only a better time replaces a record" do
  assert_equal [true, false, true], [61.5, 62, 59.996].map { |time| Records.offer(:best_lap, time) }
  assert_equal "1:00.00", Records.format(Save[:best_lap])
end

test "the speedometer shows the speed" do
  start_race
  hold(:w) { wait 2 }
  speed = (player.vehicle.speed * 3.6).round
  assert speed > 50 && UI.labels.any? { |label| label.text.to_s == speed.to_s }
end

test "a pause stops the clock and the engine's sound, and can restart the race" do
  start_race
  hold(:w) { wait 1 }
  press :escape
  clock = race.clock
  wait 1
  assert_equal clock, race.clock
  assert_equal 0, player.get_component(CarSounds).engine.volume
  click "Restart"
  step 2
  assert_equal :countdown, race.phase
end

test "a missed checkpoint is pointed out, and recovering goes back to it" do
  start_race
  gate = route.nearest(race.next_checkpoint.transform.position)
  route.put_back(player, gate + 8, LANE)
  step 2
  assert shows?("Missed a checkpoint")
  press :r
  drive_until(5) { race.next_checkpoint == find("Checkpoint 2") }
end

test "the options open from the main menu, which works again once they close" do
  press :down
  press :enter
  assert UI.top_menu
  press :escape
  step
  assert_nil UI.top_menu
  click "Race"
  assert_equal :countdown, race.phase
end
