# Environment properties that a function key steps through, starting from the first value.
class Effects
  ALL = {
    f1: [:antialias, %w[temporal smooth none]],
    f2: [:msaa, [0, 2, 4, 8]],
    b: [:bloom, [0.1, 0.5, 0]], # F3 is the engine's debug overlay.
    f4: [:grain, [0, 0.3]],
    f5: [:aberration, [0, 1.5]],
    f6: [:vignette, [0.2, 0.7, 0]],
    f7: [:saturation, [1, 1.4, 0]],
    f8: [:contrast, [1.1, 1.4, 0.8]],
    f9: [:ambient_occlusion, [1, 0]],
    f10: [:reflections, [1, 0]],
    f11: [:shadow_softness, [1.5, 6, 0]],
    f12: [:wind, [0.4, 1.5, 0]]
  }.freeze

  def initialize
    @values = {}
    ALL.each_value { |property, values| set(property, values.first) }
    Scene.environment.shadow_distance = 60
  end

  def read_keys
    ALL.each do |key, (property, values)|
      set(property, values[(values.index(@values[property]) + 1) % values.size]) if Input.pressed?(key)
    end
  end

  def lines = ALL.map { |key, (property, _)| "#{key.upcase}  #{property}: #{@values[property]}" }

  private

  def set(property, value)
    Scene.environment[property] = @values[property] = value
  end
end
