# One rule each, with the player put where it applies.

setup do
  @hero = find("Player")
  @course = find("Course").get_component(Course)
  wait 0.3
end

class GameTest
  def height = @hero.transform.position.y

  def drop_at(name, x = 0, y = 0, z = 0.1)
    @hero.transform.teleport(find(name).transform.position + Vector3.blender(x, y, z))
    step 2
  end

  def highest_during(seconds)
    top = height
    wait(seconds) { top = [top, height].max }
    top
  end
end

test "holding jump goes higher than tapping it" do
  press :space
  tapped = highest_during(1)
  hold :space
  assert_near 2.1, highest_during(1), 0.15
  assert tapped < 1.2
end

test "there is one more jump in the air, and no third" do
  2.times do
    hold(:space) { wait 0.38 }
    step
  end
  assert_near 3.6, height, 0.2
  press :space
  step
  assert @hero.character.velocity.y < 0
end

test "a jump just after running off an edge is a full one" do
  drop_at "Home", 0, -7
  wait 0.2
  hold :s
  wait_until { !@hero.character.grounded? }
  step 4
  hold(:space) { step 2 }
  assert @hero.character.velocity.y > Player::AIR_JUMP_SPEED
end

test "a press just before landing jumps on landing" do
  2.times do
    hold(:space) { wait 0.38 }
    step
  end
  wait_until { height < 0.8 }
  hold :space
  wait 0.25
  assert @hero.character.velocity.y > 3
end

test "coins are counted and vanish" do
  hold(:w) { wait 0.8 }
  assert @course.found["coin"] > 0
  assert_equal @course.totals["coin"] - @course.found["coin"], find_all("coin").size
end

test "a fall returns to the last checkpoint" do
  drop_at "MillFlag"
  wait 0.2
  drop_at "Mill", 30, 0
  wait_until { @course.falls == 1 }
  assert_near find("MillFlag").transform.position, @hero.transform.position, 1.5
end

%w[Spikes Sweeper Slime].each do |hazard|
  test "touching #{hazard} costs a fall" do
    drop_at hazard, hazard == "Sweeper" ? 2 : 0, 0, 0
    wait_until(4) { @course.falls == 1 }
  end
end

test "landing on a slime pops it" do
  slime = find("Slime")
  drop_at "Slime", 0, 0, 1.6
  wait_until(1) { !slime.alive? }
  step 2
  assert @hero.character.velocity.y > 8
end

test "a slab drops under the player and comes back" do
  slab = find("Slab1").transform
  home = slab.position
  drop_at "Slab1"
  wait 1.6
  assert slab.position.y < home.y - 3
  wait 2
  assert_near home, slab.position
end

test "the player alone does not work the plate" do
  drop_at "Plate"
  wait 4
  refute find("Drawbridge").get_component(Drawbridge).in_place?
  assert find("Drawbridge").transform.position.y < 0
end

test "a crate that falls off comes back" do
  crate = find("Crate").transform
  home = crate.position
  crate.teleport(home + Vector3[40, 0, 0])
  wait 4
  assert_near home, crate.position, 0.3
end

test "the mouse, keys and right stick turn the camera, and running follows it" do
  camera = Scene.camera.get_component(FollowCamera)
  press :mouse_left
  move_mouse(100, 0)
  step
  assert_near(-16, camera.yaw)
  hold(:e) { wait 0.3 }
  set_axis(:right_stick_x, 1)
  wait_until { camera.yaw < -90 }
  set_axis(:right_stick_x, 0)
  hold(:w) { wait 0.5 }
  assert @hero.transform.position.x > 2
end

test "the camera stays on the player's side of a wall" do
  drop_at "Cottage", 0, 3.6
  wait 1
  assert Scene.camera.transform.position.distance_to(@hero.transform.position) < 3
end

test "the hero's clip follows what it does" do
  seen = [@hero.animator.clip]
  note = -> { seen |= [@hero.animator.clip] }
  hold(:w) { wait(0.4, &note) }
  hold(:space) { wait(0.6, &note) }
  step
  hold(:space) { wait(0.2, &note) }
  assert_equal %w[Idle Walk Run Jump Fall Flip], seen
end
