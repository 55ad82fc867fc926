require_relative "helpers"

setup do
  @floor = floor
  @chest = Scene.create("Chest", position: [3, 0, 0], props: { script: "diary.rb", hover_outline: "#ff0000" })
  @lid = Scene.spawn("Ball", position: [3, 1, 0], scale: 2, parent: @chest)
  step
end

test "the pointer finds the point on the ground" do
  hover Vector3[-7, 0, 4]
  assert_equal @floor, Pointer.object
  assert_near Vector3[-7, 0, 4], Pointer.point, 0.01
  assert_near Vector3::UP, Pointer.hit.normal
end

test "a mesh with no collider is hit on its faces, and its owner hears" do
  click @chest
  assert_equal [@chest, @lid], [Pointer.object, Pointer.hit.part]
  assert_near 1, Pointer.point.distance_to([3, 1, 0]), 0.03
  assert_equal Color.new(1, 0, 0), @chest.outline
  right_click @chest
  hover Vector3[3.95, 1.95, 0]
  assert_equal [:enter, [:click, "Ball"], :right_click, :exit], heard(@chest)
  assert_nil @chest.outline
  @chest.props[:pick] = "box"
  assert_equal @chest, Pointer.object
end

test "it goes through what is hidden or says so" do
  hover @chest
  @lid.visible = false
  assert_equal @floor, Pointer.object
  @lid.visible = true
  @chest.props[:pick] = "none"
  assert_equal @floor, Pointer.object
end

test "it yields to the UI" do
  UI.button("Cover", anchor: :center, width: 900, height: 600)
  click @chest
  assert Pointer.over_ui?
  assert_nil Pointer.hit
  assert(heard(@chest).none? { |entry| entry.is_a?(Array) })
end

test "a terrain is hit, far from the origin too" do
  far = Vector3[130_560, 0, 130_560]
  hills = Terrain.create("Hills", size: 64, position: far) { |x, _z| 2 + Math.sin(x / 3) }
  Scene.camera.transform.position += far
  spot = Vector3[far.x + 5, hills.height_at(far.x + 5, far.z), far.z]
  hover spot
  assert_near spot, Pointer.point, 0.01
end
