"""Rigidbody, Character and Physics, as a game's scripts use them."""

import json

import pytest
from engine import redgem
from levels import Level, write_game

HELPERS = """
def near(actual, expected, tolerance = 0.01)
  apart = actual.is_a?(Vector3) ? (actual - Vector3.new(expected)).length : (actual - expected).abs
  assert apart <= tolerance, "#{actual.inspect} is not near #{expected.inspect}"
end
"""


def yard():
    level = Level()
    level.block("Floor", (0, -0.5, 0), (100, 1, 100), {"collider": "box"})
    level.block("Crate", (5, 0.5, 0), props={"body": "dynamic", "mass": 4, "layer": "cargo"})
    level.block("Hero", (0, 0.9, 0), (0.8, 1.8, 0.8), {"body": "character"})
    level.node("Zone", (5, 4, 0), {"trigger": 1})
    level.camera()
    return level


def check(folder, ruby, level=None, files=None):
    """Runs `ruby` as a game's test, with `hero`, `crate` and `floor` at hand."""
    names = "hero, crate, floor = %w[Hero Crate Floor].map { |name| Scene.find(name) }"
    test = f'{HELPERS}\ntest "it" do\n{names}\n{ruby}\nputs "reached the end"\nend\n'
    layers = json.dumps({"layers": {"cargo": ["default", "cargo"]}})
    game = write_game(folder, level or yard(), {"game.json": layers, "tests/it_test.rb": test, **(files or {})})
    assert "reached the end" in redgem("test", game).stdout


def test_an_object_has_only_the_component_of_its_body(tmp_path):
    check(
        tmp_path,
        """
        assert [floor.rigidbody, floor.character, hero.rigidbody, crate.character].all?(&:nil?)
        assert_equal crate, crate.rigidbody.game_object
        assert_equal hero.character, hero.get_component(Character)
        assert_equal 3, floor.add_component(Rigidbody, mass: 3).mass
        """,
    )


def test_a_rigidbody_is_pushed_weighed_held_and_let_go(tmp_path):
    check(
        tmp_path,
        """
        Physics.gravity = Vector3::ZERO
        crate.transform.position = Vector3[5, 10, 0]
        body = crate.rigidbody
        body.add_impulse(Vector3[8, 0, 0])
        near body.velocity, [2, 0, 0]
        body.mass = 2
        body.add_force([0, 120, 0])
        step
        near body.velocity, [2, 1, 0]
        body.add_impulse([0, 0, 1], at: crate.transform.position + Vector3[-0.5, 0, 0])
        near body.angular_velocity, [0, Math.degrees(1.5), 0], 0.1

        body.kinematic = true
        assert body.kinematic && crate.props[:body] == "kinematic"
        body.angular_velocity = Vector3[0, 90, 0]
        step 60
        near crate.transform.forward, [-1, 0, 0]
        body.kinematic = false
        assert_equal 2, body.mass
        """,
    )


def test_a_character_walks_and_jumps(tmp_path):
    check(
        tmp_path,
        """
        assert_equal floor, hero.character.ground
        hero.character.move(Vector3[0, 0, -2])
        step 30
        near hero.transform.position, [0, 0.9, -1]
        near hero.character.velocity, [0, 0, -2]
        hero.character.jump(5)
        step
        assert !hero.character.grounded? && hero.character.ground.nil?
        step 70
        assert hero.character.grounded?
        """,
    )


def test_casts_and_overlaps_take_filters(tmp_path):
    check(
        tmp_path,
        """
        above = Vector3[5, 10, 0]
        hit = Physics.raycast(above, Vector3::DOWN, 20)
        assert_equal crate, hit.object
        near hit.point, [5, 1, 0]
        near hit.normal, [0, 1, 0]
        near hit.distance, 9
        assert_equal nil, Physics.raycast(above, Vector3::DOWN, 8)
        assert_equal floor, Physics.raycast(above, Vector3::DOWN, Float::INFINITY, ignore: crate).object
        assert_equal floor, Physics.raycast(above, Vector3::DOWN, layers: :default).object
        assert_equal "Zone", Physics.raycast(above, Vector3::DOWN, triggers: true).object.name
        assert_equal floor, Physics.raycast(hero.transform.position, Vector3::DOWN, 2).object
        near Physics.sphere_cast(above, 0.5, Vector3::DOWN, 20).distance, 8.5
        assert_equal [floor, crate, hero], Physics.overlap_sphere([2, 0, 0], 4)
        assert_equal [crate], Physics.overlap_sphere([2, 0, 0], 4, layers: ["cargo"])
        assert_equal [], Physics.overlap_box([2, 0.7, 0], [0.1, 0.1, 4])
        assert_equal [crate, hero], Physics.overlap_box([2, 0.7, 0], [0.1, 0.1, 4], rotation: [0, 90, 0])
        crate.destroy
        step
        assert_equal floor, Physics.raycast(above, Vector3::DOWN, ignore: crate).object
        """,
    )


def test_hooks_hear_of_triggers_and_collisions(tmp_path):
    level = yard()
    level.block("Stone", (5, 8, 0), props={"body": "dynamic", "mass": 1, "script": "stone.rb"})
    stone = """
        class Stone < Behaviour
          def heard = @heard ||= []
          def on_trigger_enter(other) = heard << "in #{other.name}"
          def on_trigger_exit(other) = heard << "out #{other.name}"
          def on_collision_enter(other, hit) = heard << "#{other.name} #{hit.normal.y.round} #{hit.impulse > 5}"
        end
    """
    ruby = """
        step 90
        assert_equal ["in Zone", "out Zone", "Crate 1 true"], Scene.find("Stone").get_component(Stone).heard.first(3)
    """
    check(tmp_path, ruby, level, {"scripts/stone.rb": stone})


@pytest.mark.parametrize("mover", ["animation", "update", "fixed_update"])
def test_a_rider_is_on_its_lift_whenever_a_camera_would_look(tmp_path, mover):
    level = Level()
    scripted = {} if mover == "animation" else {"script": "lift.rb"}
    lift = level.block("Floor", (0, -0.5, 0), (4, 1, 4), {"body": "kinematic", **scripted})
    if not scripted:
        level.animation(lift, "translation", [0, 0.5, 1], [(0, -0.5, 0), (1.2, 0.7, 0), (0, -0.5, 0)])
    level.block("Hero", (0, 0.9, 0), (0.8, 1.8, 0.8), {"body": "character", "script": "rider.rb"})
    files = {
        "scripts/lift.rb": f"""
            class Lift < Behaviour
              def start = @steps = 0
              def speed = (@steps += 1) % 60 < 30 ? 2.4 : -2.4
              def {mover}(dt) = transform.position += Vector3[1, 1, 0] * speed * dt
            end""",
        "scripts/rider.rb": """
            class Rider < Behaviour
              def late_update(_dt)
                slip = (transform.position - find("Floor").transform.position - Vector3[0, 1.4, 0]).length
                raise "slipped #{slip}" if slip > 0.005 || !character.grounded?
              end
            end""",
    }
    check(tmp_path, "step 150\nassert hero.transform.position.y > 1.9", level, files)


def test_a_clip_that_jumps_back_to_its_start_flings_nothing(tmp_path):
    level = Level()
    level.block("Floor", (0, -0.5, 0), (100, 1, 100), {"collider": "box"})
    level.block("Crate", (-1.2, 0.5, 0), props={"body": "dynamic"})
    belt = level.block("Belt", (0, 0.5, 0), props={"body": "kinematic"})
    level.animation(belt, "translation", [0, 1], [(0, 0.5, 0), (3, 0.5, 0)])
    ruby = """
        step 60
        crate.transform.position = Vector3[1.99, 0.5, 0]
        step(10) { near crate.rigidbody.velocity, [0, 0, 0], 0.5 }
        assert Scene.find("Belt").transform.position.x < 1
    """
    check(tmp_path, ruby, level)


def test_each_level_starts_with_the_usual_gravity_and_its_own_origin(tmp_path):
    far = Level()
    far.block("Floor", (130560, -0.5, 130560), (10, 1, 10), {"collider": "box"})
    far.block("Hero", (130560, 3, 130560), (0.8, 1.8, 0.8), {"body": "character"})
    ruby = """
        Physics.gravity = Vector3[0, 3, 0]
        Scene.load("far")
        step 60
        assert_equal "-9.81", Physics.gravity.y.round(9).to_s
        Scene.find("Hero").character.move([0.06, 0, 0])
        step 10
        near Scene.find("Hero").transform.position, [130560.01, 0.9, 130560], 0.001
    """
    check(tmp_path, ruby, files={"scenes/far.glb": far})


@pytest.mark.parametrize(
    ("ruby", "message"),
    [
        ('find("Crate").rigidbody.velocity = Vector3[0.0 / 0, 0, 0]', "division by zero"),
        ('find("Crate").rigidbody.mass = -1', "mass is -1"),
        ('find("Crate").rigidbody.add_force(3)', "Vector3"),
        ('find("Hero").character.jump("high")', "expected a number"),
        ('body = find("Crate").rigidbody; find("Crate").props[:body] = "static"; body.mass', "no longer a rigid body"),
        ("Physics.raycast(Vector3::ZERO, Vector3::DOWN, -1)", "distance is -1"),
        ("Physics.raycast(Vector3::ZERO, Vector3::DOWN, 1, layers: :crago)", 'did you mean "cargo"'),
        ('Physics.overlap_sphere(Vector3::ZERO, 1, ignore: "Hero")', "GameObject"),
    ],
)
def test_a_wrong_argument_is_an_error_at_the_script_s_line(tmp_path, ruby, message):
    script = f"class MainScene < SceneScript\n  def setup\n    {ruby}\n  end\nend\n"
    files = {"scripts/main_scene.rb": script, "game.json": json.dumps({"layers": {"cargo": ["default"]}})}
    errors = redgem("run", write_game(tmp_path, yard(), files), "--no-render", "--frames", 2, status=1).stderr
    assert message in errors
    assert "main_scene.rb:3" in errors


def test_check_reports_hulls_and_unknown_layers_in_prefabs_too(tmp_path):
    level = Level()
    level.block("Rock", props={"body": "dynamic", "collider": "mesh"})
    level.block("Shot", props={"body": "dynamic", "collider": "mesh", "layer": "defualt", "prefab": 1})
    done = redgem("check", write_game(tmp_path, level), status=1)
    lines = (done.stdout + done.stderr).splitlines()
    for name, message in (("Rock", "convex hull"), ("Shot", "convex hull"), ("Shot", 'did you mean "default"')):
        assert [line for line in lines if name in line and message in line]
