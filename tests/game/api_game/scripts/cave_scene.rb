class CaveScene < SceneScript
  def setup = Scene.state[:visits] = Scene.state.fetch(:visits, 0) + 1
end
