# Smoke from sliding tires, dust off the road and on landing, and sparks in a crash.
class TireDust < Behaviour
  SKID = 3.5 # m/s of slip
  SMOKE = "#f1ece6".freeze
  SAND = "#d8bd8c".freeze

  def start
    @wheels = vehicle.wheels
    @emitters = @wheels.map do |wheel|
      spot = Scene.create("Dust", position: wheel.game_object.transform.position.with(y: 0.15), parent: game_object)
      spot.add_component(ParticleEmitter, preset: :dust, rate: 70, size: 0.7, end_size: 2.2, opacity: 0.3,
                                          emitting: false)
    end
    @flight = 0
  end

  def update(dt)
    off_road = off_road?
    @wheels.zip(@emitters) do |wheel, emitter|
      emitting = wheel.grounded? && (wheel.slip > SKID || (off_road && vehicle.speed.abs > 4))
      emitter.color = off_road ? SAND : SMOKE if emitting
      emitter.emitting = emitting
    end
    @emitters.each { |emitter| emitter.burst(10) } if @flight > 0.4 && vehicle.grounded?
    @flight = vehicle.grounded? ? 0 : @flight + dt
  end

  def on_collision_enter(_other, hit)
    Particles.burst(:sparks, at: hit.point, count: 30, direction: hit.normal + Vector3::UP) if hit.impulse > 2500
  end

  def off_road?
    route = Scene.script.route
    route.lane_of(transform.position, get_component(Player).waypoint).abs > 7.5
  end
end
