require_relative "playing"

setup { new_game }

def stand_by(name, offset)
  hero.transform.teleport(find(name).transform.position + offset)
  wait 0.8
end

def enter_cave
  game.travel({ area: "Cave", marker: "Inside the cave" })
  wait 1
end

test "a click on the ground walks there, and a held button steers" do
  goal = hero.position + Vector3[2, 0, 0]
  click goal
  settle
  assert_near goal, hero.position, 0.2
  hover hero.position + Vector3[0, 0, 2]
  hold(:mouse_left) { wait 1 }
  assert hero.position.z > goal.z + 3
end

test "a right click lists what a thing offers, and a click elsewhere only closes the list" do
  right_click find("Elder")
  assert_equal %w[Elder Talk Examine], widget("Talk").parent.children.map(&:text)
  click "Examine"
  assert_includes texts, Data[:villagers][:elder][:about]
  right_click find("Shield")
  list = widget("Take").parent
  click hero.position + Vector3[-2, 0, 0]
  assert_equal [false, :idle], [list.alive?, hero.state]
  right_click find("Shield")
  click "Take"
  settle
  assert_equal 1, bag.count(:shield)
end

test "equipment shows on the hero, swaps, comes off and drops" do
  held = -> { hero.figure.bone("Hand.R").children.select(&:alive?).map(&:name) }
  %i[sword axe].each { |item| bag.add(item) }
  wear :sword
  assert_equal [["Sword"], [6, 8]], [held.call, hero.damage]
  assert_includes slot(:sword).tooltip, "Damage +4"
  wear :axe
  assert_equal [["Axe"], 1], [held.call, bag.count(:sword)]
  click slot(:axe)
  right_click slot(:axe)
  assert_equal [[], 0, :axe], [held.call, bag.count(:axe), thing("Axe").kind]
end

test "stacks fill up, and what a full bag cannot take stays on the ground" do
  bag.add(:apple, 9)
  assert_equal 1, bag.add(:sword, 10)
  use "Apples"
  assert_equal [10, 1], [bag.count(:apple), thing("Apples").count]
  through_menu "Save"
  through_menu "Load"
  assert_equal [10, 1], [bag.count(:apple), thing("Apples").count]
end

test "the herbalist trades only for what is still in the bag" do
  stand_by "Herbalist", Vector3[0, 0, 3]
  use "Herbalist"
  refute widget("Sell a bone for 5 coins").enabled?
  right_click slot(:coins)
  click "Buy a potion for 10 coins"
  assert_equal 1, bag.count(:potion)
  gather
  use "Herbalist"
  click "Buy a potion for 10 coins"
  assert_equal [2, 0], [bag.count(:potion), bag.count(:coins)]
end

test "a potion heals, and is not wasted on the healthy" do
  click slot(:potion)
  assert_equal 1, bag.count(:potion)
  hero.hurt(45, thing("Goblin scout"))
  hero.halt
  step
  assert_includes texts, "45"
  press :heal
  assert_equal [45, 0], [hero.health, bag.count(:potion)]
end

test "a goblin patrols, notices, chases, gives up and recovers" do
  goblin = thing("Goblin scout")
  wait_until { goblin.state == :patrolling }
  hero.transform.teleport(goblin.position + Vector3[1, 0, -3])
  wait_until { hero.health < hero.max_health && goblin.health < goblin.max_health }
  hero.walk_to(find("Start"))
  wait_until { goblin.state == :returning }
  wait_until { goblin.state == :resting }
  assert_equal goblin.max_health, goblin.health
end

test "a wounded enemy is saved where it stands, and a dead one stays dead" do
  thing("Goblin lookout").hurt(999, hero)
  thing("Goblin scout").hurt(5, hero)
  place = thing("Goblin scout").position
  game.save
  game.load
  step
  assert_equal thing("Goblin scout").max_health - 5, thing("Goblin scout").health
  assert_near place, thing("Goblin scout").position, 0.1
  step
  assert_nil find("Goblin lookout")
  assert_equal 1, find_all("pickup").count { |object| object.name == "Coins" }
end

test "the elder's eyes follow the hero" do
  eye = thing("Elder").figure.bone("Eye.L").transform
  [-2.5, 2.5].each do |side|
    stand_by "Elder", Vector3[side, 0, 3]
    assert eye.up.angle_to(find("Face").transform.position - eye.position) < 5
  end
end

test "the gate keeps out whoever has no key, and stays open for good" do
  enter_cave
  find_all("enemy").each { |enemy| enemy.destroy unless enemy.name == "Grumm" }
  stand_by "Gate", Vector3[0, 0, 3]
  use "Gate"
  assert_includes texts, "It is locked. I need the gate key."
  assert_nil Navigation.path(hero, find("Grumm"))
  bag.add(:key)
  right_click slot(:key)
  use "Gate"
  game.save
  game.load
  wait 0.5
  assert_equal [nil, 0], [find("Gate"), bag.count(:key)]
  assert Navigation.path(hero, find("Grumm"))
end

test "the boss's slam fells a hero who stands in it, who wakes at home" do
  enter_cave
  stand_by "Grumm", Vector3[0, 0, 3]
  assert_includes texts, Data[:enemies][:ogre][:name]
  wait_until { thing("Grumm").state == :slamming }
  wait_until(2) { hero.dead? }
  wait_until { UI.top_menu }
  click "Wake at home"
  wait 1
  assert_equal ["Village", hero.max_health, "village"], [game.area, hero.health, Music.current.name]
end

test "loot follows its table's chances and weights" do
  rolls = Array.new(1200) { Loot.roll(:goblin) }
  assert_equal (3..8).to_a, rolls.map { |loot| loot[:coins] }.uniq.sort
  assert_near 400, rolls.count { |loot| loot[:apple] }, 50
  assert_near 200, rolls.count { |loot| loot[:potion] }, 40
end

test "the data is sound, and a mistake in it is named" do
  assert_equal [], DataCheck.problems
  Data[:loot][:goblin].first[:item] = "coin"
  Data[:enemies][:goblin].delete(:speed)
  assert_equal ['data/enemies.json: "goblin" has no "speed"; add one',
                'data/loot.json: "goblin" names "coin", which is not in data/items.json; add it there'],
               DataCheck.problems
end
