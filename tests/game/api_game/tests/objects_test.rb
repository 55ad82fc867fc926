test "a transform works in the world and in its parent" do
  child = find("Child").transform
  assert_equal [Vector3[12, 0, 0], Vector3[1, 0, 0]], [child.position, child.local_position]
  assert_equal Vector3[2, 2, 2], child.scale
  child.position += Vector3[0, 4, 0]
  assert_near [1, 2, 0], child.local_position
  find("Parent").transform.rotate(Vector3[0, 90, 0])
  assert_near [10, 4, -2], child.position
  assert_near Vector3::LEFT, child.forward
  assert_near [1, 2, 3], child.to_local(child.to_world([1, 2, 3]))
  child.look_at([10, 4, 50])
  assert_near Vector3::BACK, child.forward
  child.local_scale = 3
  assert_near [6, 6, 6], child.scale
  child.teleport([130_560.125, 0, 0], Quaternion::IDENTITY)
  assert_near 130_560.125, child.position.x, 0.1
end

test "rotate turns about the object's own axes" do
  gem = find("Gem").transform
  gem.rotation = Vector3[90, 0, 0]
  gem.rotate(0, 90, 0)
  assert_near Vector3::BACK, gem.up
  gem.rotate_around([1, 0, 0], Vector3::UP, 180)
  assert_near [2, 0, 0], gem.position
end

test "many small turns do not drift" do
  gem = find("Gem").transform
  36_000.times { gem.rotate(0, 1, 0) }
  assert_near 1, gem.forward.length, 1e-5
  assert_near Quaternion::IDENTITY, gem.rotation, 0.05
end

test "a number that is not finite never reaches the world" do
  gem = find("Gem").transform
  assert_raises(ArgumentError) { gem.position = Vector3::ZERO / 0 }
  assert_raises(ArgumentError) { gem.rotate(Vector3::ONE / 0) }
  assert_equal Vector3::ZERO, gem.position
end

test "objects are found by name, tag and family" do
  assert find("Child").equal?(find("Parent").children.first)
  assert_equal find("Child"), find("Parent").child("Child")
  assert_equal %w[Child Gem], find_all("red").map(&:name)
  assert_equal ["small", true, false], [find("Child").tag, find("Child").tag?(:red), find("Gem").tag?("small")]
  assert_equal [nil, []], [find("gem"), find_all("bullet")]
  find("Gem").tag = "blue"
  assert_equal [find("Gem")], find_all(:blue)
end

test "a new parent keeps the place in the world unless told not to" do
  gem = find("Gem")
  gem.parent = find("Parent")
  assert_near [0, 0, 0], gem.transform.position
  find("OtherGem").reparent(find("Parent"), stay: false)
  assert_near [10, 0, 0], find("OtherGem").transform.position
  assert_raises(ArgumentError) { find("Parent").parent = gem }
  gem.parent = nil
  assert_nil gem.parent
end

test "a destroyed object lasts to the end of the step, and then raises" do
  child = find("Child")
  transform = child.transform
  find("Parent").destroy
  assert_equal [false, nil, "Child"], [child.alive?, find("Child"), child.name]
  step
  Scene.create("Newcomer")
  Scene.create("Newcomer")
  assert_includes assert_raises(DestroyedObjectError) { child.name }.message, "Child"
  assert_includes assert_raises(DestroyedObjectError) { transform.position }.message, "Child"
  assert_nil child.destroy
end

test "props is a Hash with symbol keys that also takes strings" do
  props = find("Gem").props
  assert props.is_a?(Hash)
  assert_equal({ gold: [1, 2], none: {} }, props[:loot])
  assert_equal ["north", "north", true, nil], [props["label"], props.fetch("label"), props.key?("label"), props["no"]]
  props["score"] = 3
  props[:score] += 1
  assert_equal 4, find("Gem").props[:score]
  assert_equal [5, 4], [props.merge(score: 5)[:score], props[:score]]
end

test "prop converts to its default's type" do
  gem = find("Gem")
  assert_equal [false, true], [gem.prop(:locked, true), gem.prop(:open, false)]
  assert_equal [2.5, 2.5], [gem.prop(:speed, 1.0), gem.prop(:speed, 1)]
  assert_equal "[4, 4.0]", [gem.prop(:count, 1), gem.prop(:count, 1.0)].inspect
  assert_equal ["0", :north], [gem.prop(:locked, ""), gem.prop(:label, :south)]
  assert_equal [3, 7], [gem.prop(:max_health), gem.prop(:absent, 7)]
  assert_equal [Color["#ff8800"], Vector3[1, 2, 3]], [gem.prop(:glow, Color::WHITE), gem.prop(:aim, Vector3::ZERO)]
  assert_equal 1.5, gem.prop(:label, 1.5)
end

test "writing one of the engine's properties takes effect" do
  gem = find("Gem")
  gem.props[:visible] = 0
  assert_equal [false, false], [gem.visible, gem.props[:visible]]
  gem.tint = "#ff8800"
  assert_equal ["#ff8800", Color["#ff8800"]], [gem.props[:tint], gem.tint]
  gem.tint = Color::WHITE * 2
  assert_equal Color::WHITE, gem.tint
  assert_includes assert_raises(ArgumentError) { gem.props[:mass] = -1 }.message, "mass"
  gem.props.update(body: "Dynamic ", script: "logger.rb")
  wait 0.5
  assert gem.transform.position.y < -1
  assert_equal :start, $log["Gem"].first
end
