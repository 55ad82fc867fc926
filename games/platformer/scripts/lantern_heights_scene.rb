class LanternHeightsScene < SceneScript
  def setup = Music.play("lanterns", fade: 1.5)
end
