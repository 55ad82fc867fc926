# A lamp is a loose body, and goes out when a car knocks it over.
class StreetLamp < Behaviour
  def on_collision_enter(other)
    bulb = game_object.children.first
    return unless other.vehicle && bulb.enabled?

    bulb.enabled = false
    game_object.materials.each { |part| part.emission_strength = 0 }
    Particles.burst(:sparks, at: bulb, count: 40, spread: 120)
  end
end
