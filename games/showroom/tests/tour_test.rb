def camera = find("Camera")
def tour = camera.get_component(TourCamera)
def legend = UI.labels.select(&:visible).map(&:text).join("\n")
def look = Scene.environment

def tap_key(key)
  press(key)
  step
end

test "each number key brings its exhibit to the middle of the view, and names it" do
  find_all("exhibit").each do |exhibit|
    tap_key exhibit.props[:number].to_s
    wait 3
    assert_near Input.view_size / 2, camera.lens.project(exhibit.transform.position).with(z: 0), 2
    assert_includes legend, exhibit.props[:caption]
  end
end

test "the tour wraps around in both directions" do
  tap_key :previous_exhibit
  assert_equal "Cave", tour.exhibit.props[:title]
  tap_key :next_exhibit
  assert_equal "Terrace", tour.exhibit.props[:title]
end

test "orbiting keeps the distance, and forward comes nearer" do
  focus = tour.exhibit.transform.position
  before = camera.transform.position
  hold(:d) { wait 0.5 }
  wait 3
  assert camera.transform.position.distance_to(before) > 5
  assert_near before.distance_to(focus), camera.transform.position.distance_to(focus), 0.05
  hold(:w) { wait 1 }
  assert camera.transform.position.distance_to(focus) < before.distance_to(focus) - 3
end

test "the visitor walks with a lantern, and the wall keeps them out of the lake" do
  refute find("Hand view").enabled?
  tap_key :walk
  assert find("Hand view").enabled?
  hold(:s) { wait 4 }
  assert_near Vector3[0, 1.65, 12.4], camera.transform.position, 0.3
end

test "the visitor walks into the cave, where it grows dark" do
  find("Visitor").transform.position = Vector3.blender(-16, -6.2, 0.1)
  tap_key :walk
  light = Array.new(4) do
    Light.sample(camera.transform.position, direct: false).tap { hold(:a) { wait 1 } }
  end
  assert_near Vector3.blender(-30, -6.2, 1.65), camera.transform.position, 3
  assert_equal light.sort.reverse, light
  assert light.last < light.first / 10
end

test "the moods change the sky, light the lamps and come round to the day" do
  lit = -> { Scene.objects.count { |object| object.light && object.active? } }
  assert_equal ["day", 1], [look.sky_image, lit.call]
  2.times { tap_key :mood }
  assert_equal "night", look.sky_image
  assert lit.call > 150
  tap_key :mood
  assert look.fog_density > 0.02
  assert_includes legend, "mood: fog"
  tap_key :mood
  assert_equal ["day", 1], [look.sky_image, lit.call]
end

test "each function key steps its effect through every value" do
  Effects::ALL.each do |key, (property, values)|
    values.rotate.each do |value|
      tap_key key
      value.is_a?(String) ? assert_equal(value, look[property].to_s) : assert_near(value, look[property])
      assert_includes legend, "#{property}: #{value}"
    end
  end
end

test "the minimap's marker follows the camera, and a split screen halves its view" do
  tap_key :minimap
  assert find("Minimap").enabled?
  assert_near camera.transform.position.with(y: 0), find("Marker").transform.position.with(y: 0)
  tap_key :split
  assert find("Second view").enabled?
  assert_equal [0, 0, 0.5, 1], camera.props[:camera_viewport]
  assert_equal camera, Scene.camera
end

test "the legend can be hidden" do
  tap_key :legend
  assert_equal "", legend
end
