# Sinks into the floor for whoever has its key, and is then gone for good.
class Gate < Thing
  def actions = memory[:open] ? [] : [:open, *super]

  def start
    super
    destroy if memory[:open]
  end

  def open(hero)
    key = data[:key]&.to_sym
    if key && !hero.inventory.index(key)
      return game.hud.refuse("It is locked. I need the #{Content.fetch(:items, key)[:name].downcase}.")
    end

    hero.inventory.remove(key) if key
    memory[:open] = true
    props.update(pick: "none", navigation: "ignore")
    Sound.play("gate")
    Effects.dust(transform.position, 1.5)
    Effects.shake(0.15)
    Tween.by(self, 1, position: [0, -2.7, 0], ease: :in).then { destroy }
  end
end
