LAKE_LEVEL = 20

def walker = find("Walker").transform
def meadows = Region.loaded.select { |region| region.find("Meadow") }

test "it begins among 2,000 trees and over 50,000 tufts, far from the origin" do
  assert_equal 2000, find_all("ground").sum { |ground| ground.props[:trees] }
  assert Scatter.count > 53_000, "only #{Scatter.count} copies"
  wait 1
  assert find("Walker").character.grounded?
  assert_near Terrain.height_at(walker.position.x, walker.position.z), walker.position.y, 0.05
  assert walker.position.x > 130_000
end

test "mountains ring the lake" do
  0.step(350, 10) do |degrees|
    way = Quaternion.euler(Vector3[0, degrees, 0]) * Vector3::FORWARD
    places = (1..29).map { |step| Vector3[130_560, 0, 130_560] + (way * step * 30) }
    assert places.map { |place| Terrain.height_at(place.x, place.z) }.max > LAKE_LEVEL + 70, "a gap at #{degrees} degrees"
  end
end

test "crates float, and a thrown one does too" do
  walker.teleport(find("Jetty").transform.to_world(Vector3[0.5, 0.1, -11]))
  press :fire
  wait 8
  afloat = find_all("crate").count { |crate| (crate.transform.position.y - LAKE_LEVEL).abs < 0.4 }
  assert_equal 5, afloat
end

test "the walker swims across the lake, and meadows come and go on the way" do
  first = meadows
  lowest = 99
  hold(:w) { wait_until(90) { (lowest = [lowest, walker.position.y].min) && walker.position.z < 130_560 - 165 } }
  assert lowest > LAKE_LEVEL - 2, "it sank to #{lowest}"
  assert_equal [], meadows & first
  assert Scatter.count > 10_000
end
