def player = find("Player").get_component(Player)
def sortie = Scene.script

# Sidesteps the nearest thing that is about to hit, and otherwise lines up on the lowest enemy.
def steer
  here = player.transform.position
  threats = find_all("flak") + sortie.enemies.map(&:game_object)
  danger = threats.map { |each| each.transform.position - here }.select { |gap| gap.z.between?(-3.2, 1) && gap.x.abs < 1.5 }
  target = sortie.enemies.map { |each| each.transform.position }.select { |place| place.z < here.z - 3 }.max_by(&:z)
  wanted = target ? target.x - here.x : -here.x
  wanted = danger.min_by(&:length).x.positive? ? -1 : 1 unless danger.empty?
  set_axis(:horizontal, wanted.clamp(-1, 1))
end

test "a pilot who dodges and fires clears every wave" do
  hold :fire
  wait_until(180) { sortie.outcome || (steer && false) }
  assert_equal :won, sortie.outcome
  assert_equal sortie.score, Save[:best]
  assert_equal sortie.score.to_s, find("Score").widget.text
  wait 2
  click "Fly again"
  assert_equal [0, 0], [sortie.score, sortie.wave]
end

test "a pilot who does nothing is shot down" do
  wait_until(180) { sortie.outcome }
  assert_equal :lost, sortie.outcome
  assert_equal 0, find("Armor").widget.value
end

test "the plane stays in the field" do
  hold(:left, :down) { wait 2 }
  assert_near Vector3[-7.6, 0, 10], player.transform.position
end

test "enemies follow their data as they fly" do
  scout = wait_until { sortie.enemies.first }
  Data[:enemies][:scout][:speed] = 1
  before = scout.transform.position.z
  wait 1
  assert_near 1, scout.transform.position.z - before, 0.02
end

test "the pause menu stops the sortie and leads to the options" do
  press :menu
  assert Time.paused?
  click "Options"
  assert_equal 2, UI.widgets.count { |each| each.respond_to?(:modal?) && each.modal? }
end
