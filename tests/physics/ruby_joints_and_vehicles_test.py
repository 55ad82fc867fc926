"""Joint, Vehicle and crouching as a game's scripts use them, and the recipes of their pages in the manual."""

import re

import pytest
from engine import ROOT, redgem
from levels import Level, write_game


def recipes():
    """The scripts of the manual's pages, by file name."""
    pages = "".join((ROOT / "docs" / f"{page}.md").read_text() for page in ("joints", "vehicles", "physics"))
    blocks = re.findall(r"```ruby\n(.*?)```", pages, re.DOTALL)
    names = (re.sub(r"\B([A-Z])", r"_\1", re.search(r"class (\w+)", block)[1]).lower() for block in blocks)
    return {f"scripts/{name}.rb": block for name, block in zip(names, blocks, strict=True)}


def yard():
    level = Level()
    level.block("Floor", (0, -0.5, 0), (500, 1, 500), {"collider": "box"})
    level.block("Beam", (10, 6, 0), props={"collider": "box"})
    level.block("Lantern", (10, 4, 0), props={"body": "dynamic", "mass": 5, "script": "lantern.rb"})
    level.block("Gate", (20, 2, 0), (2, 2, 0.1), {"body": "dynamic", "joint": "hinge", "script": "gate.rb"})
    level.block("Hero", (30, 0.9, 0), (0.8, 1.8, 0.8), {"body": "character", "script": "sneak.rb"})
    level.block("Runner", (40, 0.9, 0), (0.8, 1.8, 0.8), {"body": "character", "script": "player.rb"})
    level.block("Crate", (-10, 3, 0), props={"body": "dynamic", "script": "crate.rb"})
    level.node("Lava", (-20, 1, 0), {"trigger": 1, "tag": "lava"})
    car = level.block("Car", (0, 0.8, 0), (1.8, 0.9, 4), {"body": "vehicle", "script": "driver.rb, skid_marks.rb"})
    for x in (-0.8, 0.8):
        for z in (-1.3, 1.3):
            level.block("Wheel", (x, -0.45, z), (0.25, 0.7, 0.7), {"wheel": 1}, parent=car)
    level.camera()
    return level


TESTS = """
test "the gate opens and closes" do
  gate = find("Gate")
  gate.get_component(Gate).open
  wait 1
  assert_near 60, gate.joint.position, 2
  wait 2
  assert_near Vector3::LEFT, gate.transform.forward, 0.01
  gate.get_component(Gate).close
  wait 3
  assert_near 0, gate.joint.position, 0.5
end

test "the lantern hangs until it is too heavy" do
  lantern = find("Lantern")
  rope = lantern.joints.first
  wait 1
  assert_equal [:rope, lantern, find("Beam"), 490], [rope.kind, rope.body, rope.other, rope.break_force]
  assert_near 49, rope.force, 1
  lantern.rigidbody.mass = 60
  wait 1
  assert rope.broken? && lantern.transform.position.y < 1
end

test "a joint from Ruby takes an axis, is copied, and can be removed" do
  box = Scene.spawn("Beam", position: [50, 5, 0], props: { body: "dynamic" })
  rail = box.add_joint(:slider, axis: [1, -1, 0], max: 2**0.5)
  copy = Scene.spawn(box, position: [60, 5, 0])
  wait 2
  assert_near Vector3[51, 4, 0], box.transform.position, 0.02
  assert_near Vector3[61, 4, 0], copy.transform.position, 0.02
  rail.remove
  wait 2
  assert box.joints.empty? && box.children.empty? && box.transform.position.y < 1
  assert_includes assert_raises(ArgumentError) { box.add_joint(:hinge, limit: 3) }.message, "no limit"
  assert_includes assert_raises(ArgumentError) { box.add_joint(:hing) }.message, "hinge"
  assert box.joints.empty?
end

test "the car is driven, skids, and is a vehicle again after it was held" do
  car = find("Car")
  hold(:w) { wait 3 }
  assert car.vehicle.speed > 15 && car.vehicle.rpm > 3000 && car.vehicle.gear > 1
  assert_equal [find("Floor")], car.vehicle.wheels.map(&:ground).uniq
  assert_equal [], car.get_component(SkidMarks).skidding
  hold(:d, :space) { wait 0.5 }
  assert car.transform.forward.x > 0.2 && car.get_component(SkidMarks).skidding.size >= 2
  car.rigidbody.kinematic = true
  step
  car.rigidbody.kinematic = false
  car.vehicle.top_speed = 5
  hold(:w) { wait 3 }
  assert_near 5, car.vehicle.speed, 0.3
end

test "the runner runs and jumps, and the crate thuds and burns" do
  wait 1
  press :space
  step 20
  assert find("Runner").transform.position.y > 2 && find("Runner").transform.position.z < -6
  crate = find("Crate")
  crate.transform.position = Vector3[-20, 1, 0]
  step 2
  refute crate.alive?
end

test "the hero crouches while the key is held" do
  hero = find("Hero").character
  hold(:ctrl) { step 2 }
  assert hero.crouching? && hero.height < 1
  step 2
  assert_near 1.8, hero.height
end
"""


def test_the_recipes_and_the_api(tmp_path):
    done = redgem("test", write_game(tmp_path, yard(), {**recipes(), "tests/it_test.rb": TESTS}))
    assert "6 passed" in done.stdout
    assert done.stdout.count("Lantern fell from Beam") == 1
    assert "thud at" in done.stdout
    assert done.stderr == ""


@pytest.mark.parametrize(
    ("props", "message"),
    [
        ({"body": "vehicle"}, "has no wheels"),
        ({"joint": "hinge"}, "no body to hold"),
        ({"body": "dynamic", "joint": "hinge", "joint_to": "Flor"}, 'did you mean "Floor"'),
        ({"body": "dynamic", "joint": "slider", "joint_min": 2, "joint_max": 1}, "swap them"),
    ],
)
def test_check_says_what_is_wrong(tmp_path, props, message):
    level = Level()
    level.block("Floor", props={"collider": "box"})
    level.block("Thing", (0, 3, 0), props=props)
    done = redgem("check", write_game(tmp_path, level), status=None)
    assert [line for line in (done.stdout + done.stderr).splitlines() if "Thing" in line and message in line]
