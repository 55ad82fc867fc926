# Heals all wounds.
class Fountain < Thing
  def actions = [:use, *super]
  def label_height = 2.6

  def use(hero)
    Sound.play("drink")
    hero.health < hero.max_health ? hero.heal(hero.max_health) : game.hud.say("Cold and clear.")
  end
end
