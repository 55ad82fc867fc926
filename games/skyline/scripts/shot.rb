class Shot < Behaviour
  attr_accessor :velocity

  def self.fire(kind, position, velocity)
    Scene.spawn("prefabs/shots.json##{kind}", position: position).get_component(Shot).velocity = velocity
  end

  def update(dt)
    place = transform.position += @velocity * dt
    destroy if place.z.abs > 14 || place.x.abs > 12 || (prop(:hostile, false) ? hit_player(place) : hit_enemy(place))
  end

  private

  def hit_player(place)
    player = Scene.script.player
    player.alive? && player.get_component(Player).strike(place, 0.2)
  end

  def hit_enemy(place)
    enemy = Scene.script.enemies.find { |each| each.alive? && each.transform.position.distance_to(place) < each.radius }
    return false unless enemy

    Particles.burst(:sparks, at: place, count: 6, lifetime: 0.25, gravity: 0, spread: 180, size: 0.1)
    enemy.hurt(1)
    true
  end
end
