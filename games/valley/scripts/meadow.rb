# Covers the grassy part of a square of `size` meters with tufts, flowers and boulders, for as long as its region lasts.
class Meadow < Behaviour
  GRASS = 1 # The terrain's layer.
  SHORE = 20.2 # Meters: just above the lake.
  PROBES = 8 # A side.

  def start
    @middle = transform.position
    @ground = Terrain.all.find { |terrain| terrain.height_at(@middle.x, @middle.z) }
    tufts = prop(:tufts, 10_000) * grassy_share
    return if tufts < 500

    look = { scale: 0.55..1.05, align: true, fade: 12, normals_up: 0.9, tint_variation: 0.12 }
    scatter("Tuft", tufts, 1, tints: [[0.6, 0.8, 0.7], [1.15, 1, 0.8]], **look)
    scatter("Daisies", tufts / 60, 2, **look)
    scatter("Asters", tufts / 90, 3, **look)
    scatter("Boulder", tufts / 1200, 4, scale: 0.4..1.5, align: true, collide: true)
  end

  private

  def size = prop(:size, 50.0)

  def grassy_share
    return 0 unless @ground

    offsets = Array.new(PROBES) { |index| (((index + 0.5) / PROBES) - 0.5) * size }
    offsets.sum { |x| offsets.count { |z| @ground.layer_at(@middle.x + x, @middle.z + z) == GRASS } }.fdiv(PROBES**2)
  end

  def scatter(template, count, seed, **look)
    half = Vector3[size / 2, 0, size / 2]
    Scatter.place(template, count: count.round, area: [@middle - half, @middle + half], ground: @ground.game_object,
                            owner: game_object, layer: GRASS, height: (SHORE..), seed: seed + (@middle.x * 7).to_i + (@middle.z * 131).to_i, **look)
  end
end
