# What shows and sounds when something happens. Nothing here changes the game.
module Effects
  class << self
    # Text that rises from a fighter's head and fades.
    def float(fighter, text, color:, size: 22, delay: 0)
      @turn = ((@turn || 0) + 1) % 3 # Sets each a little aside from the last.
      above = Vector3[(@turn - 1) * 0.4, [fighter.figure.height, 2].min, 0]
      spot = Scene.create("Floating text", position: fighter.position + above)
      label = UI.text(text, over: spot, lift: 0.5, size: size, color: color, outline: 3, opacity: 0)
      Tween.wait(delay).then { label.opacity = 1 }.to(label, 0.7, lift: 1.7, ease: :out_cubic)
           .to(label, 0.25, opacity: 0).then { spot.destroy }
    end

    def blow(fighter, points, critical:, on_hero:)
      color = on_hero ? Theme::HARM : (critical ? Theme::GOLD : "#ffffff")
      float(fighter, critical ? "#{points}!" : points, color: color, size: critical ? 42 : 28)
      Particles.burst(:sparks, at: chest_of(fighter), count: critical ? 24 : 10, speed: 4, spread: 100, lifetime: 0.35)
      Sound.play(on_hero ? "hurt" : "hit", pitch: critical ? 0.75 : rand(0.9..1.15))
      shake(0.1) if critical || on_hero
    end

    def slash(fighter)
      turn = fighter.transform.rotation * Quaternion.euler([0, -30, 18])
      arc = Scene.spawn("prefabs/markers.glb#Slash", position: chest_of(fighter), rotation: turn,
                                                     scale: fighter.data[:reach] * 0.85)
      Tween.to(arc, 0.13, rotation: turn * Quaternion.euler([0, 60, 0]), ease: :out).then { arc.destroy }
      Sound.play("swing", pitch: rand(0.9..1.2))
    end

    def healing(fighter, points)
      float(fighter, "+#{points}", color: Theme::HEALING, size: 28)
      sparkle(fighter.position, Theme::HEALING, 24)
    end

    def level_up(fighter)
      Sound.play("level")
      sparkle(fighter.position, Theme::GOLD, 70)
      Tween.to(ring("Goal", fighter.position, 0.3, 0.4), 0.4, scale: [3, 1, 3], ease: :out)
    end

    def sparkle(position, color, count)
      Particles.burst(:custom, at: position, count: count, shape: :disc, radius: 0.6, speed: 2.6, spread: 12,
                               variation: 0.7, size: 0.13, color: color, brightness: 3, blend: :glow)
    end

    def dust(position, radius)
      Particles.burst(:dust, at: position, count: (radius * 12).round, shape: :disc, radius: radius, speed: 1.5,
                             lifetime: 0.8)
    end

    # Where a click sends the hero.
    def mark(point) = Tween.to(ring("Goal", point, 0.55, 0.35), 0.35, scale: [0.1, 1, 0.1], ease: :in)

    # An outline of where a blow will fall, and a ring that grows to meet it as it does.
    def warning(point, radius, seconds)
      rings = [ring("Danger", point, radius, seconds), ring("Danger", point, 0.3, seconds)]
      Tween.to(rings.last, seconds, scale: [radius, 1, radius], ease: :linear)
      rings
    end

    def shake(meters) = Scene.camera.get_component(FollowCamera).shake(meters)

    private

    def chest_of(fighter) = fighter.position + (Vector3::UP * (fighter.figure.height * 0.6))

    def ring(name, point, radius, seconds)
      object = Scene.spawn("prefabs/markers.glb##{name}", position: point, scale: [radius, 1, radius])
      Scene.script.after(seconds) { object.destroy }
      object
    end
  end
end
