class CarSounds < Behaviour
  RECORDED_RPM = 3000.0

  attr_reader :engine, :skid

  def start
    @driver = get_component(Player)
    @engine = Sound.play("engine", loop: true, volume: 0.3, pitch: 0.4)
    @skid = Sound.play("skid", loop: true, volume: 0)
  end

  def update(dt)
    # On the grid the clutch is out, so the pedal only revs the engine.
    rpm = Scene.script.race.racing? ? vehicle.rpm : [vehicle.rpm, @driver.throttle.abs * 5000].max
    engine.pitch = Math.lerp(engine.pitch, 0.15 + (rpm / RECORDED_RPM * 0.85), 14 * dt)
    engine.volume = Math.lerp(engine.volume, 0.35 + (0.35 * @driver.throttle.abs), 8 * dt)
    skid.volume = Math.lerp(skid.volume, ((vehicle.slip - 3) / 8).clamp(0, 0.8), 12 * dt)
  end

  def paused_update = engine.volume = skid.volume = 0

  def on_collision_enter(_other, hit)
    return if hit.impulse < 40

    Sound.play("crash", volume: Math.sqrt(hit.impulse / 12_000).clamp(0.15, 1), pitch: rand(0.85..1.15))
  end
end
