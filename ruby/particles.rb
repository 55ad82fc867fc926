# Ruby leaves the prefix off an emitter's properties. `burst` is a method, so that property is `burst_count`.
module Particles
  PROPERTIES = __names.to_h { |key| [key == :particle_burst ? :burst_count : key.to_s.sub("particle_", "").to_sym, key] }.freeze

  def self.burst(preset, at:, count: 20, direction: Vector3::UP, **settings)
    turn = Quaternion.look(direction) * Quaternion.euler([-90, 0, 0])
    __burst(__props(preset, settings), at.respond_to?(:transform) ? at.transform.position : at, turn, count)
  end

  def self.__props(preset, settings)
    settings.each_with_object({ particles: preset.to_s }) do |(name, value), props|
      key = PROPERTIES[name] or raise ArgumentError, "particles have no setting #{name}; use #{PROPERTIES.keys.join(', ')}"
      props[key] = value.is_a?(Color) ? value.to_s : value
    end
  end
end

class ParticleEmitter
  Particles::PROPERTIES.each do |name, key|
    define_method(name) { __setting(key) }
    define_method("#{name}=") { |value| game_object.__set_prop(key, value) }
  end
  alias emitting? emitting
end

class GameObject
  def __add_particles(preset: :custom, **settings) = props.update(Particles.__props(preset, settings)) && particles
end

class Behaviour
  def particles = game_object.particles
end
