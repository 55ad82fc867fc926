class MainScene < SceneScript
  def setup
    hint = UI.text("WASD walks, Shift runs, and a click throws a crate", anchor: :bottom, offset: [0, 20], size: 20)
    hint.visible = false
    after(1) { hint.visible = true }
    after(7) { hint.remove }
  end
end
