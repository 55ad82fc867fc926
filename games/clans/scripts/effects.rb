# What is only seen and heard.
module Effects
  MOST_VOICES = 14

  class << self
    def sound(name, at)
      # Drawn either way, so that what is heard cannot change the battle.
      pitch = rand(0.88..1.15)
      Sound.play(name, at: at, range: 400, pitch: pitch, volume: 3) if Sound.playing.size < MOST_VOICES
    end

    def sparks(at) = Particles.burst(:sparks, at: at, count: 6, size: 0.12, lifetime: 0.3)

    def quake(at, radius)
      Particles.burst(:dust, at: at, count: 12, size: 1.1, lifetime: 0.7, speed: 3, color: "#d8c39a")
      ripple(at, "#ffe9b8", radius * 1.5)
    end

    def ripple(at, color, size = 2)
      ring = Scene.spawn("Marker", position: at + Vector3[0, 0.12, 0], scale: 0.4, props: { tint: color })
      Tween.to(ring, 0.35, scale: [size, 0.1, size], ease: :out).then { ring.destroy }
    end
  end
end
