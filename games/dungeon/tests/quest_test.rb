require_relative "playing"

def things = find_all("thing").map { |object| Thing.of(object) }.compact
def place_of(object) = object.transform.position.to_a.map { |meters| meters.round(1) }

# All that a save should bring back.
def world
  {
    area: game.area, place: place_of(hero), health: hero.health, experience: hero.experience,
    bag: bag.stacks.dup, worn: bag.worn.dup, hint: game.journal.hint(:sunstone),
    things: things.map { |thing| [thing.title, thing.actions] }.sort_by(&:inspect),
    pickups: find_all("pickup").map { |object| place_of(object) }.sort
  }
end

def prepare_in_the_village
  use "Elder"
  click "I will."
  assert_includes texts, "Find the gate key in the Hollow"
  use "Old chest"
  gather
  use "Shield"
  wear :sword, :shield
  use "Herbalist"
  click "Buy a potion for 10 coins"
  click "Goodbye."
end

def loot_the_cave
  use "Goblin hoard"
  gather
  wear :axe, :helm
  right_click slot(:sword)
  use "Crystal chest"
  gather
  wear :armor
  assert_includes texts, "Defeat Grumm"
end

def save_and_load
  wait 4 # The fallen fade away.
  through_menu "Save"
  saved = world
  right_click slot(:coins)
  click hero.position + Vector3[2, 0, 1]
  settle
  refute saved == world
  through_menu "Load"
  assert_equal saved, world
end

test "the quest is finished by clicks alone, with a save and a load in the middle" do
  new_game
  prepare_in_the_village
  travel_by "Cave mouth", "Cave"
  loot_the_cave
  save_and_load

  use "Gate"
  wait 1.5
  go_near find("Grumm")
  gather
  assert_includes texts, "Bring it to the Elder"
  travel_by "Way out", "Village"
  assert_equal [:examine], thing("Old chest").actions
  assert_nil game.region.find("Shield")
  refute find("Set stone").active?

  use "Elder"
  click "Here you are."
  wait_until { texts.include?("The beacon burns again") }
  assert find("Set stone").active?
  assert_equal [:done, 0], [game.journal.status(:sunstone), bag.count(:sunstone)]
  assert hero.level > 3
end
