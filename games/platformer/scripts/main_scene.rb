class MainScene < SceneScript
  def setup = Music.play("meadows", fade: 1.5)
end
