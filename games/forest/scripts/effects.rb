# Seen and heard on one screen, and never sent.
module Effects
  def self.wound(place, points, color)
    return if place.distance_to(Scene.camera.transform.position) > 35

    Sound.play("thump", at: place, pitch: rand(0.9..1.2))
    Particles.burst(:sparks, at: place, count: 10, lifetime: 0.3)
    anchor = Scene.create("Damage", position: place + Vector3[rand(-0.3..0.3), 0.3, rand(-0.3..0.3)])
    number = UI.text(points, over: anchor, size: 28, color: color, outline: true)
    Tween.to(number, 0.8, opacity: 0, ease: :in_cubic)
    Tween.by(anchor, 0.85, position: [0, 1.1, 0], ease: :out).then { anchor.destroy }
  end

  def self.level_up(place)
    Sound.play("level", at: place)
    Particles.burst(:custom, at: place, count: 90, shape: :disc, radius: 0.8, speed: 2.6, spread: 6, lifetime: 1.2,
                             size: 0.1, color: "#ffd870", blend: :glow, brightness: 4)
  end
end
