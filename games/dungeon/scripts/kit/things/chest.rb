# Spills a loot table, once. Its first child is the lid, with its origin on the hinge.
class Chest < Thing
  OPEN = [-105, 0, 0].freeze

  def start
    super
    lid&.local_rotation = OPEN if memory[:open]
  end

  def actions = memory[:open] ? super : [:open, *super]

  def open(hero)
    memory[:open] = true
    Sound.play("open")
    Tween.to(lid, 0.45, local_rotation: OPEN, ease: :out_back) if lid
    Effects.sparkle(transform.position + (Vector3::UP * 0.5), Theme::GOLD, 24)
    Pickup.scatter(Loot.roll(data[:loot]), hero.position, from: transform.position)
  end

  private

  def lid = game_object.children.first&.transform
end
