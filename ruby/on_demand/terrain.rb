# One object's terrain. The class itself answers the same questions, and takes the same brushes, for all of them.
# See docs/terrain.md.
class Terrain
  module Surface
    def height_at(x, z) = Scene.__terrain_height(@game_object, x, z)
    def normal_at(x, z) = Scene.__terrain_normal(@game_object, x, z)
    def layer_at(x, z) = Scene.__terrain_layer(@game_object, x, z)

    def lower(center, radius:, strength: 1) = __dab(1, center, radius, strength)
    def smooth(center, radius:, strength: 1) = __dab(2, center, radius, strength)
    def flatten(center, radius:, strength: 1, height: nil) = __dab(3, center, radius, strength, 1, height)
    def paint(center, layer:, radius:, strength: 1) = __dab(4, center, radius, strength, layer)
    def raise(center, radius:, strength: 1) = __dab(0, center, radius, strength)

    # `kind` is an RgBrushKind.
    def __dab(kind, center, radius, strength, layer = 1, height = nil)
      center = [center[0], 0, center[1]] if center.is_a?(Array) && center.size == 2
      Scene.__terrain_brush(@game_object, kind, center, radius, strength, layer, height)
      self
    end
  end

  include Surface
  extend Surface

  SETTINGS = %i[size height color roughness detail paint cliff_layer cliff_slope].freeze
  LAYER_SETTINGS = { picture: "", size: "_size", color: "_color", roughness: "_roughness" }.freeze

  class << self
    def create(name = "Terrain", heights: nil, samples: 129, position: nil, parent: nil, layers: [], **settings, &shape)
      props = __layer_props(layers)
      settings.each do |key, value|
        SETTINGS.include?(key) or Kernel.raise ArgumentError, "a terrain has no setting #{key}; use #{SETTINGS.join(', ')}"
        props["terrain_#{key}"] = value
      end
      props[heights ? "terrain" : "terrain_samples"] = heights || samples
      object = Scene.create(name, position: position, parent: parent,
                                  props: props.transform_values { |value| value.is_a?(Color) ? value.to_s : value })
      terrain = of(object) or Kernel.raise ArgumentError, "#{name} could not be made from #{(heights || samples).inspect}"
      shape ? terrain.shape(&shape) : terrain
    rescue StandardError => e
      object&.destroy
      Kernel.raise e
    end

    def of(object) = Scene.__terrain_samples(object) && new(object)
    def all = Scene.__terrains.map { |object| new(object) }

    def __layer_props(layers)
      Kernel.raise ArgumentError, "layers is a list of up to four" unless layers.is_a?(Array) && layers.size <= 4
      props = {}
      layers.each_with_index do |layer, index|
        (layer.is_a?(Hash) ? layer : { picture: layer }).each do |key, value|
          ending = LAYER_SETTINGS[key] or
            Kernel.raise ArgumentError, "a layer has no setting #{key}; use #{LAYER_SETTINGS.keys.join(', ')}"
          props["terrain_layer_#{index + 1}#{ending}"] = value
        end
      end
      props
    end
  end

  attr_reader :game_object

  def initialize(object) = @game_object = object
  def samples = Scene.__terrain_samples(@game_object)
  def destroy = @game_object.destroy
  def ==(other) = other.is_a?(Terrain) && other.game_object == @game_object
  def inspect = "#<Terrain #{@game_object.inspect}>"

  def shape(&height)
    Scene.__terrain_shape(@game_object, &height)
    self
  end
end
