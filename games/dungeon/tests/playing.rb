# A player who has only a mouse.
STRIDE = 4.0 # Meters. A click this far ahead is always in the picture, and clear of the bag.

def game = Scene.script
def hero = game.hero
def bag = hero.inventory
def thing(name) = find(name).get_component(Thing)
def texts = UI.labels.select(&:shown?).map(&:text)
def foes = find_all("enemy").map { |object| Thing.of(object) }.compact.select(&:hostile?)
def slot(item) = UI.widgets.find { |widget| widget.tooltip.start_with?(Data[:items][item][:name]) }

def settle
  wait_until(20) { hero.state == :idle }
  step
end

def new_game
  click "New game"
  wait 0.1
end

# Clicks along the way to something, and fights whatever attacks.
def go_near(object, meters = STRIDE)
  200.times do
    fight
    return wait(0.4) if !object.alive? || hero.distance_to(object) <= meters

    click ahead(Navigation.path(hero, object, partial: true))
    wait 0.3
  end
  flunk "#{object.inspect} was not reached"
end

def ahead(path)
  left = STRIDE * 0.7
  path.each_cons(2) do |from, to|
    return from.move_toward(to, left) if from.distance_to(to) >= left

    left -= from.distance_to(to)
  end
  path.last
end

def use(name)
  go_near(find(name))
  click find(name)
  settle
end

def fight
  until foes.empty?
    refute hero.dead?, "the hero fell"
    foe = foes.min_by { |enemy| hero.distance_to(enemy) }
    click slot(:potion) if hero.health < 25 && slot(:potion)
    if foe.state == :slamming then dodge(foe)
    elsif hero.distance_to(foe) < STRIDE && !foe.dead? then click foe
    end
    wait 0.3
  end
end

def dodge(boss)
  steps = Array.new(8) { |turn| Quaternion.euler([0, turn * 45, 0]) * Vector3[0, 0, 3] }
  away = steps.map { |offset| Navigation.walk_line(hero, hero.position + offset) }
  click away.max_by { |spot| spot.distance_to(boss.position) }
  wait_until { boss.state != :slamming }
  click boss
end

def gather
  wait 0.5
  Scene.nearby("pickup", hero, STRIDE).each do |pickup|
    go_near pickup
    click pickup
    settle
  end
end

def wear(*items) = items.each { |item| click slot(item) }

def travel_by(portal, area)
  use portal
  wait_until { game.area == area }
  wait 0.8
end

def through_menu(choice)
  click "Menu"
  click choice
  step 2
end
