# Runs for scene.glb, and shows the score.
class MainScene < SceneScript
  def setup
    @total = find_all("coin").size
    @score = UI.text("", anchor: :top_left, offset: [24, 20], size: 32)
    UI.text("WASD to run, Space to jump", anchor: :bottom, offset: [0, 24], size: 22)
  end

  def update(_dt)
    left = find_all("coin").size
    @score.text = left == 0 ? "You found them all!" : "Coins: #{@total - left} / #{@total}"
  end
end
