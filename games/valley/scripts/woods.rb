# Plants a region's share of the trees where its forest floor is painted. They go when the region does.
class Woods < Behaviour
  LARCH_SHARE = 0.3

  def start
    count = prop(:trees, 0)
    larches = (count * LARCH_SHARE).round
    plant("Spruce", count - larches, 1, [[0.8, 0.95, 0.9], [1.15, 1.1, 0.8]])
    plant("Larch", larches, 2, [[0.85, 1, 0.7], [1.1, 0.85, 0.8]])
  end

  private

  def plant(kind, count, seed, tints)
    return if count.zero?

    Scatter.place(kind, count: count, ground: game_object, layer: 2, seed: seed + prop(:trees, 0), scale: 0.7..1.35,
                        tints: tints, tint_variation: 0.15, normals_up: 0.3, fade: 10, collide: true,
                        lods: [["#{kind}Mid", 70], ["#{kind}Far", 240]])
  end
end
