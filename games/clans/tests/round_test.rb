def round = MainScene.round
def ember = round.clan(:ember)
def frost = round.clan(:frost)

setup { step 2 }

test "a battle left to itself is won", seed: 5 do
  wait_until(120) { round.clans.any?(&:charging?) }
  wait_until(300) { round.clans.any?(&:flag_lost?) }
  winner = wait_until(120) { round.winner }
  puts "#{winner.title} wins in step #{Time.steps}, with #{winner.fighters.sum(&:health)} health left"
  assert winner.enemy.flag_lost? && winner.enemy.fighters.empty?
  assert(winner.fighters.all? { |fighter| fighter.mind.in?(:cheering) })
  click "Fight again"
  step 2
  refute round.over?
  assert widget(winner.name == :ember ? "Rounds won   1 : 0" : "Rounds won   0 : 1")
end

test "a click adds a fighter to the clan on that side, where it was made" do
  click Vector3[10, 0, 8]
  assert_equal [12, 13], round.clans.map { |clan| clan.fighters.size }
  assert_near Vector3[10, 0, 8], frost.fighters.last.position, 0.3
  click ember.spawners.first
  click "Add to Ember"
  assert_equal [14, 13], round.clans.map { |clan| clan.fighters.size }
end

test "a click on the river or the woods adds one on the field" do
  [Vector3[1, -0.5, 5], Vector3[-8, 0, 16.5]].each { |point| click point }
  round.clans.each do |clan|
    assert_equal 13, clan.fighters.size
    assert Navigation.path(clan.fighters.last, clan.enemy.posts.first)
    assert_near 0, clan.fighters.last.position.y, 0.5
  end
end

test "the button resets the round" do
  5.times { press :add_left }
  frost.flag.hurt(100)
  click "Reset round"
  step 2
  assert_equal [12, 12], round.clans.map { |clan| clan.fighters.size }
  assert_equal 1, frost.flag.health_share
end

test "a lost flag stops its spawners, and the round goes on while a fighter lives" do
  frost.flag.hurt(9999)
  veterans = frost.fighters.dup
  wait 6
  assert_equal [], frost.fighters - veterans
  assert ember.fighters.size > 12
  frost.fighters.drop(1).each { |fighter| fighter.hurt(9999) }
  step 31
  refute round.over?
  frost.fighters.first.hurt(9999)
  wait_until(1) { round.winner == ember }
end

test "the clan with the upper hand goes for the flag" do
  14.times { press :add_left }
  wait_until(1) { ember.charging? }
  refute frost.charging?
  wait_until(40) { frost.flag.health_share < 1 }
  assert_equal 1, ember.flag.health_share
end

test "a boss comes, and is tougher" do
  boss = wait_until(23) { round.clans.flat_map(&:fighters).find { |fighter| fighter.kind[:boss] } }
  assert boss.health > 5 * Data[:fighters][:warrior][:health]
  assert_includes Sound.playing, "roar"
end
