# Hands the keys to the moods, effects and views, and keeps the legend true.
class MainScene < SceneScript
  attr_reader :moods, :views

  def setup
    Scene.camera = find("Camera")
    @tour = Scene.camera.get_component(TourCamera)
    @moods = Moods.new
    @views = Views.new
    @effects = Effects.new
    @legend = Legend.new
  end

  def update
    @moods.advance if Input.pressed?(:mood)
    @views.toggle_minimap if Input.pressed?(:minimap)
    @views.toggle_split if Input.pressed?(:split)
    @legend.toggle if Input.pressed?(:legend)
    @effects.read_keys
    @views.follow(@tour)
    @legend.show(@tour, @moods, @effects)
  end
end
