"""Animator, ShapeKeys and Tween as scripts use them: runs the Ruby tests in ruby/ on a level made here."""

import re
from pathlib import Path

import pytest
from engine import ROOT, redgem
from levels import Level, quad, turn, write_game

RUBY = Path(__file__).parent / "ruby"
RECIPES = dict(
    re.findall(r"```ruby\n# (scripts/\w+\.rb)\n(.*?)```", (ROOT / "docs/animation.md").read_text(), re.DOTALL)
)
BONES = [
    ("Hips", None, (0, 1, 0)),
    ("Spine", "Hips", (0, 0.3, 0)),
    ("Head", "Spine", (0, 0.4, 0)),
    ("Arm.R", "Spine", (0.2, 0.2, 0)),
    ("Forearm.R", "Arm.R", (0.3, 0, 0)),
    ("Hand.R", "Forearm.R", (0.3, 0, 0)),
    ("Thigh.L", "Hips", (-0.1, 0, 0)),
    ("Shin.L", "Thigh.L", (0, -0.45, -0.02)),
    ("Foot.L", "Shin.L", (0, -0.45, 0.02)),
]


def clip(level, name, times, *channels):
    """Each channel is a node, a path and its values."""
    keys = level.accessor(times)
    level.add(
        "animations",
        name=name,
        samplers=[{"input": keys, "output": level.accessor(values)} for _, _, values in channels],
        channels=[{"sampler": i, "target": {"node": node, "path": path}} for i, (node, path, _) in enumerate(channels)],
    )


def face(level, name, keys, parent, joint_count=0, **fields):
    shape = quad()
    if joint_count:
        shape |= {"JOINTS_0": level.accessor([(joint_count - 1, 0, 0, 0)] * 4, "u2"), "WEIGHTS_0": [(1, 0, 0, 0)] * 4}
    mesh = level.mesh(shape, targets=[{"POSITION": level.accessor([(0, 0, 1)] * 4)} for _ in keys])
    level.doc["meshes"][mesh]["extras"] = {"targetNames": keys}
    return level.node(name, parent=parent, mesh=mesh, **fields)


def add_person(level, name, at, scale=1):
    """Every clip changes at a steady rate, so that a test can tell each one's time and weight from an angle."""
    top = level.node(name, at)
    armature = level.node(f"{name}Rig", parent=top, scale=[scale] * 3)
    bone = {None: armature}
    for label, parent, offset in BONES:
        bone[label] = level.node(f"mixamorig:{label}", [part / scale for part in offset], parent=bone[parent])
    skin = level.add("skins", joints=[bone[label] for label, _, _ in BONES])
    face(level, f"{name}Body", ["Smile", "Frown"], armature, len(BONES), skin=skin)
    face(level, f"{name}Beard", ["Smile"], armature, len(BONES), skin=skin)
    eyes = face(level, f"{name}Eyes", ["Blink"], armature, len(BONES), skin=skin)

    def turning(label, start, end):
        return bone[label], "rotation", [turn(*start), turn(*end)]

    clip(level, "Armature|Walk", [0, 1], turning("Thigh.L", [0], [40]), turning("Spine", [0, 10], [0, 10]))
    clip(level, "Idle_Rig", [0, 2], turning("Arm.R", [0], [0, 0, -20]))
    clip(level, "Run", [0, 0.5], turning("Thigh.L", [0], [80]))
    clip(level, "PunchAction", [0, 0.5], turning("Arm.R", [0], [0, 90]), turning("Thigh.L", [-30], [-30]))
    clip(level, "Take 001", [5 / 24, 53 / 24], turning("Head", [5], [53]))
    clip(level, "Dash", [0, 1], (bone["Hips"], "translation", [(0, 1 / scale, 0), (0, 1.2 / scale, -3 / scale)]))
    clip(level, "KeyAction", [0, 1], (eyes, "weights", [0, 1]))
    return top


def stage():
    level = Level()
    level.block("Floor", (0, -0.5, 0), (100, 1, 100), {"collider": "box"})
    level.block("Wall", (10, 1, -5), (4, 2, 1), {"collider": "box"})
    add_person(level, "Hero", (0, 0, 0))
    add_person(level, "Tiny", (-10, 0, 0), scale=0.01)
    walker = level.doc["nodes"][add_person(level, "Walker", (10, 0, 0))]
    walker["extras"] = {"body": "character"}
    level.block("Sword", (0, 0, 9), props={"prefab": True})
    level.block("Box", (3, 0, 3))
    level.light("Lamp", "point", 100, (-2, 1.7, -2))
    level.animation(level.node("Door", (5, 0, 5)), "rotation", [0, 1], [turn(), turn(0, 90)], "DoorAction")

    room = level.node("Room")
    twins = [level.node(f"Twin{side}", (side, 0, 20), parent=room) for side in (1, 2)]
    bones = [level.node("Bone", parent=twin) for twin in twins]
    for twin, bone in zip(twins, bones, strict=True):
        face(level, "Skin", ["Key"], twin, 1, skin=level.add("skins", joints=[bone]))
    for name, degrees in (("Wave_Left", 60), ("Wave_Right", -60)):
        clip(level, name, [0, 1], *((bone, "rotation", [turn(), turn(degrees)]) for bone in bones))

    snake = level.node("Snake", (0, 5, 0))
    links = [level.node("Link", parent=snake) for _ in range(1024)]
    face(level, "SnakeSkin", ["Key"], snake, 1024, skin=level.add("skins", joints=links))
    clip(level, "Fan", [0, 1], *((link, "translation", [(0, 0, 0), (i, 0, 0)]) for i, link in enumerate(links)))
    level.camera()
    return level


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    tests = {f"tests/{path.name}": path.read_text() for path in RUBY.glob("*.rb")}
    return write_game(tmp_path_factory.mktemp("game"), stage(), tests | RECIPES)


@pytest.mark.parametrize("name", sorted(path.name for path in RUBY.glob("*_test.rb")))
def test_ruby(game, name):
    count = len(re.findall(r"^test ", (RUBY / name).read_text(), re.MULTILINE))
    assert f"{count} passed, 0 failed" in redgem("test", game, "--only", name).stdout


def test_every_recipe_of_the_manual_has_a_test():
    assert len(RECIPES) == (ROOT / "docs/animation.md").read_text().count("```ruby")
    for source in RECIPES.values():
        name = re.search(r"class (\w+)", source)[1]
        assert f"add_component({name})" in (RUBY / "recipes_test.rb").read_text()


def test_an_error_in_a_block_names_its_line_and_spares_the_rest(tmp_path):
    script = """class MainScene < SceneScript
      def setup
        Tween.wait(0.1).then { raise "late" }
        Tween.wait(0.3).then { puts "tween went on" }
        find("Hero").animator.on(:idle, at: 0.2) { raise "later" }
      end
    end"""
    game = write_game(tmp_path, stage(), {"scripts/main_scene.rb": script})
    done = redgem("run", game, "--no-render", "--frames", 30, status=1)
    assert "main_scene.rb:3: late " in done.stderr
    assert "main_scene.rb:5: later " in done.stderr
    assert done.stdout == "tween went on\n"
