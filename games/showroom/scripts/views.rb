# The cameras beside the main one: a minimap, the lantern in the visitor's hand, and a split screen.
class Views
  MARKER_HEIGHT = 12 # Above the trees.

  def initialize
    @minimap, @second, @hand, @marker = ["Minimap", "Second view", "Hand view", "Marker"].map { |name| Scene.find(name) }
    [@minimap, @second, @hand].each { |camera| camera.enabled = false }
  end

  def toggle_minimap = @minimap.enabled = !@minimap.enabled?

  def toggle_split
    @second.enabled = !@second.enabled?
    viewport = @second.enabled? ? "0, 0, 0.5, 1" : "0, 0, 1, 1"
    [Scene.camera, @hand].each { |camera| camera.props[:camera_viewport] = viewport }
  end

  def follow(tour)
    @hand.enabled = tour.walking?
    @marker.transform.position = tour.transform.position.with(y: MARKER_HEIGHT)
    @marker.transform.rotation = Vector3[0, tour.yaw, 0]
  end
end
