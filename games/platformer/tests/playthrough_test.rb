# Both levels from start to goal, with every gem and no fall.
require_relative "pilot"

setup do
  @pilot = Pilot.new(self)
  wait 0.3
end

class GameTest
  def hop(*names) = names.each { |name| @pilot.go(name) }

  def raise_the_bridge
    plate = find("Plate")
    tint = plate.tint
    @pilot.go("Crate", 0, -1.6)
    @pilot.push("Crate", "Plate") { plate.tint != tint }
    wait_until { find("Drawbridge").get_component(Drawbridge).in_place? }
  end

  # Outside the reach of the sweeper's bar, through these degrees counter-clockwise from +X.
  def skirt(*bearings)
    bearings.map { |degrees| Math.radians(degrees) }.each do |angle|
      @pilot.go("Ring", 5.7 * Math.cos(angle), 5.7 * Math.sin(angle))
    end
  end

  def finish_and_go_on
    @pilot.go("Goal", 0, -3.6)
    @pilot.go("Goal")
    @pilot.go("Goal", jump: true)
    assert @pilot.course.finished?
    assert_equal 3, @pilot.course.found["gem"]
    assert @pilot.course.found["coin"] >= 20
    release :gamepad_a
    wait Course::VICTORY_PAUSE + 0.2
    press :space
    step 2
  end
end

test "Sunny Meadows can be won, and leads to Lantern Heights" do
  @pilot.go("Footbridge", 0, -4)
  @pilot.go("Footbridge", 0, 4)
  @pilot.go("Orchard", -3, 4.6)
  hop "Stone1", "Stone2", "Nook", "Stone2", "Stone3"
  @pilot.go("Mill", -3, -6)
  @pilot.bounce_on("MillSpring")
  hop "Perch"
  @pilot.go("Mill", 4, -5.5)
  @pilot.go("Mill", -3, -2)
  @pilot.go("Terrace", 0, 1.3)
  @pilot.await("Ferry", "Terrace", 5.5)
  hop "Ferry"
  @pilot.await("Ferry", "Yard", 12)
  @pilot.go("Yard", 0, -6)
  raise_the_bridge
  @pilot.go("Yard", 0, 3)
  @pilot.go("Yard", 0, 7)
  @pilot.go("Thorns", 0, -4.5)
  @pilot.go("Thorns", 0, 2.4)
  @pilot.bounce_on("ThornsSpring")
  @pilot.go("Lookout", 0, -1)
  @pilot.go("Lookout", 2.5, 2.5)
  hop "Slab1", "Slab2", "Slab3"
  skirt(-95, -60, -30, 0)
  hop "SideSlab1", "SideSlab2", "Hideout"
  wait Crumbling::RETURN_TIME
  hop "SideSlab2", "SideSlab1"
  skirt(0, 30, 60, 90)
  @pilot.await("Lift", "Summit", 12)
  @pilot.await("Lift", "Ring", 11)
  hop "Lift"
  @pilot.await("Lift", "Summit", 12)
  @pilot.go("Summit", 0, -6.5)
  finish_and_go_on
  assert_equal "lantern_heights", Scene.name
end

test "Lantern Heights can be won, and leads back to the start", scene: "lantern_heights" do
  @pilot.go("Camp", 0, 7)
  hop "Slab1", "Slab2", "Slab3"
  @pilot.go("Green", 0, -4.5)
  @pilot.go("Green", 0, 5.6)
  @pilot.await("Carousel1", "Green", 10)
  hop "Carousel1"
  @pilot.go("Hub", jump: true)
  @pilot.await("Carousel1", "Traps", 10.5)
  hop "Carousel1"
  @pilot.go("Traps", 0, -4.5)
  @pilot.go("Traps", 0, 2.6)
  %w[Spring1 Spring2 Spring3].each { |spring| @pilot.bounce_on(spring) }
  hop "Eyrie"
  @pilot.bounce_on("Spring3")
  @pilot.go("Depot", 0, -6.5)
  raise_the_bridge
  @pilot.go("Depot", 1.2, 3)
  @pilot.go("Depot", 0, 7)
  skirt(-90, -60, -30, 0, 30, 60, 90)
  @pilot.await("Slider1", "Ring", 10.1)
  hop "Slider1"
  @pilot.await("Slider2", "Slider1", 6)
  hop "Slider2"
  @pilot.go("Rest", 0, -2.5)
  @pilot.go("Rest", 3, 0.5)
  hop "SideSlab1", "SideSlab2", "SideSlab3", "Grotto"
  wait Crumbling::RETURN_TIME
  hop "SideSlab3", "SideSlab2", "SideSlab1"
  @pilot.go("Rest", 0, 3.5)
  @pilot.await("Lift", "HighSlab1", 6)
  @pilot.await("Lift", "Rest", 8)
  hop "Lift"
  @pilot.await("Lift", "HighSlab1", 6)
  hop "HighSlab1", "HighSlab2"
  @pilot.go("Beacon", 1, -6.5)
  finish_and_go_on
  assert_equal "main", Scene.name
end
