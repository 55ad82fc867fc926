module Explosion
  def self.at(place, size)
    spread = { at: place, spread: 180, gravity: 0, drag: 3, shape: :sphere, radius: 0.5 * size }
    Particles.burst(:smoke, count: 8, speed: 3 * size, size: size, end_size: 2 * size, lifetime: 0.9, **spread)
    Particles.burst(:fire, count: 16, speed: 4 * size, size: 1.6 * size, end_size: 0.6 * size, lifetime: 0.5, **spread)
    Particles.burst(:sparks, count: 24, speed: 14 * size, size: 0.12, lifetime: 0.5, **spread)
    Sound.play("boom", pitch: rand(0.9..1.1) / Math.sqrt(size), volume: [0.7 * size, 1].min)
  end
end
