test "the first camera is active until another is chosen" do
  assert_equal "Camera", Scene.camera.name
  Scene.camera = find("Top")
  assert_equal "Top", Scene.camera.name
  assert_raises(ArgumentError) { Scene.camera = find("Gem") }
  Scene.camera = find("Gem").add_component(Lens, field_of_view: 30)
  assert_equal 30, Scene.camera.lens.field_of_view
end

test "a lens maps between pixels and the world" do
  lens = Scene.camera.lens
  assert_equal [90, 0.1, 100], [lens.field_of_view, lens.near, lens.far]
  assert_near [150, 0, 10], lens.project([10, 10, 0])
  assert_nil lens.project([0, 0, 11])
  point_at 150, 0
  step
  assert_near Vector3[1, 1, -1].normalized, lens.ray[1]
  lens.orthographic = true
  lens.height = 4
  assert_near [2, 2, 10], lens.ray[0]
  assert_raises(ArgumentError) { lens.field_of_view = 180 }
  assert_raises(ArgumentError) { lens.near = 200 }
end

test "a light's values can be changed" do
  light = find("Lamp").light
  assert_equal [:spot, 800, 60, 0.5], [light.kind, light.intensity, light.spot_size, light.spot_blend]
  light.color = "#ff0000"
  light.intensity = -1
  light.range = 12
  light.spot_size = 90
  assert_equal [Color[1, 0, 0], 0, 12, 0.5], [light.color, light.intensity, light.range, light.spot_blend]
  assert_nil find("Gem").light
  assert_equal :point, Scene.create("Torch").add_component(Light, intensity: 50).kind
end

test "a material is shared until one object changes its own" do
  gem, other = find("Gem").material, find("OtherGem").material
  assert_equal ["Gold", 0.3, 18], [gem.name, gem.roughness, gem[:carats]]
  Material.find("Gold").color = "#0000ff"
  gem.roughness = 0.9
  gem.emission = [1, 0, 0]
  gem[:carats] = 24
  Material.find("Gold").metallic = 0.25
  assert_equal [Color[0, 0, 1], 0.9, 1, 24], [gem.color, gem.roughness, gem.metallic, gem[:carats]]
  assert_equal Color[1, 0, 0], gem.emission
  assert_equal [Color[0, 0, 1], 0.3, 0.25, 18], [other.color, other.roughness, other.metallic, other[:carats]]
  assert_equal [nil, nil], [Material.find("Tin"), find("Parent").material]
end

test "every environment property can be read and written back" do
  environment = Scene.environment
  before = environment.to_h
  before.each { |key, value| environment.send("#{key}=", value) unless value.nil? }
  assert_equal before, environment.to_h
  environment.exposure = 2
  environment[:sky_top] = "#102030"
  assert_equal [2, "#102030"], [environment[:exposure], environment.sky_top.to_s]
  assert_includes assert_raises(ArgumentError) { environment[:exposur] }.message, "exposure"
  assert_raises(ArgumentError) { environment.exposure = "bright" }
end
