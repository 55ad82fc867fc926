# Keeps ferns and grass on the nine squares around the camera.
class Undergrowth < Behaviour
  SIDE = 48 # Meters.
  GRASS = 1 # The terrain's layers.
  LITTER = 2
  PLANTS = [["Tuft", GRASS, 4200], ["Bells", GRASS, 170], ["Fern", LITTER, 520], ["Toadstools", LITTER, 30]].freeze
  PROBES = [-0.4, -0.2, 0, 0.2, 0.4].product([-0.4, -0.2, 0, 0.2, 0.4]).freeze

  def start
    @squares = {}
    @ground = find("Ground")
  end

  def late_update
    here = [transform.position.x, transform.position.z].map { |meters| (meters / SIDE).round }
    return if here == @here

    @here = here
    wanted = [-1, 0, 1].product([-1, 0, 1]).map { |x, z| [here[0] + x, here[1] + z] }
    (@squares.keys - wanted).each { |square| @squares.delete(square).each(&:remove) }
    wanted.each { |square| @squares[square] ||= sow(*square) }
  end

  private

  def sow(column, row)
    middle = Vector3[column, 0, row] * SIDE
    half = Vector3[SIDE / 2, 0, SIDE / 2]
    layers = PROBES.map { |x, z| Terrain.layer_at(middle.x + (x * SIDE), middle.z + (z * SIDE)) }
    PLANTS.select { |_, layer| layers.count(layer) > 1 }.map do |plant, layer, most|
      Scatter.place(plant, count: (most * layers.count(layer)).div(layers.size), ground: @ground, layer: layer,
                           area: [middle - half, middle + half], seed: (column * 7919) + row + most, scale: 0.6..1.2,
                           align: true, fade: 10, normals_up: layer == GRASS ? 0.9 : 0.3, tint_variation: 0.18,
                           tints: [[0.55, 0.8, 0.7], [1, 1, 0.8]])
    end
  end
end
