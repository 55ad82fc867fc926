# Whatever is in the way. The server and each client plant the same from the same seeds, so none of it is sent.
class Woods < Behaviour
  def start
    plant("Redwood", 520, 1, scale: 0.65..1.35, lods: [["RedwoodMid", 75], ["RedwoodFar", 190]])
    plant("Fir", 420, 2, scale: 0.45..1.2, normals_up: 0.3, lods: [["FirFar", 80]])
    plant("Larch", 200, 3, scale: 0.5..1.1, normals_up: 0.3, lods: [["LarchFar", 80]])
    plant("Boulder", 350, 4, scale: 0.5..1.9, align: true)
  end

  private

  def plant(kind, count, seed, **look)
    Scatter.place(kind, count: count, seed: seed, ground: game_object, density: "woods.png", collide: true,
                        tint_variation: 0.14, fade: 10, **look)
  end
end
