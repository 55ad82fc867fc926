"""The add-on, installed from its zip into a real Blender."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from engine import REDGEM, ROOT, redgem
from running import Running

TOOLS = ROOT / "tools" / "blender"
pytestmark = pytest.mark.skipif(not shutil.which("blender"), reason="Blender is not installed")

START = """
import bpy, json, sys
bpy.ops.preferences.addon_install(filepath=sys.argv[-2])
bpy.ops.preferences.addon_enable(module="redgem")
import redgem
game, cube = sys.argv[-1], bpy.data.objects["Cube"]
"""

FIELDS = """
tables = redgem.schema.load(redgem.project.program())
for table, rows in tables.items():
    owner = cube.active_material if table == "material" else cube
    for row in rows:
        shown = getattr(owner, redgem.fields.field_name(table, row))
        if row["default"] is not None and row["type"] in ("flag", "text", "choice"):
            assert shown == row["default"], (row, shown)
        assert owner.bl_rna.properties[redgem.fields.field_name(table, row)].description
assert not cube.keys(), "showing a field stores nothing"

cube["Body "], cube["mass"], cube["tint"], cube.data["trigger"], cube["bounce"] = " Dynamic", "2.5", "F00", "True", "?"
assert (cube.redgem_object_body, cube.redgem_object_mass, cube.redgem_object_trigger) == ("dynamic", 2.5, True)
assert (tuple(cube.redgem_object_tint), cube.redgem_object_bounce) == ((1, 0, 0), 0)
del cube.data["trigger"]
cube.redgem_object_body, cube.redgem_object_friction, cube.redgem_object_tint = "kinematic", 0.3, (0, 1, 0)
cube.redgem_object_cast_shadow, cube.redgem_object_particles, cube.redgem_emitter_particle_burst = False, "fire", 7
cube.active_material.redgem_material_transparency = "dithered"
bpy.ops.redgem.clear(table="object", row="mass")
assert bpy.types.REDGEM_PT_emitter.poll(bpy.context) and not bpy.types.REDGEM_PT_environment.poll(bpy.context)
assert [redgem.schema.folder_of(row) for row in tables["object"] if row["name"] == "prefab_file"] == ["prefabs"]
light = bpy.data.objects["Light"]
light.redgem_object_environment, light.redgem_environment_msaa, light["colider"] = True, "4", "box"

try:
    bpy.ops.redgem.export()
    raise AssertionError("an unsaved file has no game")
except RuntimeError as problem:
    assert "Save this file" in str(problem)
bpy.ops.wm.save_as_mainfile(filepath=game + "/level.blend")
for script in ("spin.rb", "lib/hop.rb", "spin.rb"):
    bpy.ops.redgem.pick_file(table="object", row="script", folder="scripts", file=script)
bpy.ops.redgem.export()
findings = {(it.name, it.severity): it.message for it in redgem.engine.state.findings()}
assert "bounce" in findings["Cube", "error"] and '"collider"' in findings["Light", "warning"], findings
bpy.ops.redgem.select(target="Light")
assert bpy.context.selected_objects == [light]

bpy.ops.redgem.play()
assert redgem.engine.state.game.wait(60) == 0

# A newer engine's rows appear as soon as the add-on is pointed at it.
bpy.context.preferences.addons["redgem"].preferences.program = game + "/newer"
cube.redgem_object_flavor = "sour"
assert cube["flavor"] == "sour" and not hasattr(cube, "redgem_object_mass")
bpy.ops.preferences.addon_disable(module="redgem")
assert not hasattr(cube, "redgem_object_flavor")
"""

MOVE_PLATFORM = """
cube.name, cube.scale, cube.redgem_object_collider = "Platform", (3, 3, 0.1), "box"
player = bpy.data.objects["Light"]
player.name, player.redgem_object_script = "Player", "player.rb"
bpy.context.scene.redgem_export_on_save = True
bpy.ops.wm.save_as_mainfile(filepath=game + "/level.blend")
print("saved", flush=True)
input()
cube.location.x = 7
bpy.ops.wm.save_mainfile()
"""

ADD_GOBLIN = """
bpy.ops.wm.open_mainfile(filepath=game + "/regions/village.blend")
bpy.ops.object.empty_add(location=(0, 15, 0))
goblin = bpy.context.object
goblin.name, goblin["script"], goblin["kind"] = "Newcomer", "enemy.rb", "goblin"
bpy.ops.redgem.export()
assert not [it for it in redgem.engine.state.findings() if it.severity == "error"], redgem.engine.state.findings()
"""

PLAYER = """
class Player < Behaviour
  def start
    @score = 0
    transform.position = Vector3[-20, 5, 0]
  end

  def update
    @score += 10 if @score < 50
    platform = find("Platform").transform.position
    puts "platform #{platform.x.round}, player #{transform.position.x.round}, score #{@score}"
  end
end
"""


@pytest.fixture(scope="module")
def addon(tmp_path_factory):
    path = tmp_path_factory.mktemp("addon") / "redgem.zip"
    subprocess.run([sys.executable, TOOLS / "build_addon.py", path, "--redgem", REDGEM], check=True)
    return path


def start_blender(addon, game, script):
    (game.parent / "drive.py").write_text(START + script)
    home = {name: str(game.parent / name) for name in ("BLENDER_USER_SCRIPTS", "XDG_CONFIG_HOME", "XDG_DATA_HOME")}
    os.makedirs(home["BLENDER_USER_SCRIPTS"])
    command = ["timeout", "200", "blender", "-b", "--factory-startup", "--python-exit-code", "1"]
    return subprocess.Popen(
        [*command, "--python", game.parent / "drive.py", "--", addon, game],
        env=os.environ | home | {"SDL_VIDEO_DRIVER": "offscreen"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def write_files(game, files):
    for name, text in files.items():
        (game / name).parent.mkdir(parents=True, exist_ok=True)
        (game / name).write_text(text)
    return game


def test_a_region_is_exported_over_its_own_file(tmp_path, addon):
    game = tmp_path / "game"
    redgem("new", game, "--template", "dungeon")
    blender = start_blender(addon, game, ADD_GOBLIN)
    blender.communicate()
    assert blender.returncode == 0
    assert not (game / "regions" / "scene.glb").exists()
    test = 'test("newcomer") { assert_equal "Goblin", Thing.of(find("Newcomer")).title }'
    write_files(game, {"tests/newcomer_test.rb": test})
    redgem("test", game, "--only", "newcomer")


def test_fields_picker_export_findings_and_play(tmp_path, addon):
    row = {"name": "flavor", "type": "choice", "choices": ["sweet", "sour"], "default": "sweet", "help": "Taste."}
    files = {
        "scripts/spin.rb": 'class Spin < Behaviour\ndef start = puts("playing") || quit\nend',
        "scripts/lib/hop.rb": "class Hop < Behaviour\nend",
        "game.json": '{"window": {"width": 32, "height": 32}}',
        "newer": f"#!/bin/sh\necho '{json.dumps({'version': 1, 'tables': {'object': [row]}})}'\n",
    }
    game = write_files(tmp_path / "my gâme; $x", files)
    (game / "newer").chmod(0o755)
    with start_blender(addon, game, FIELDS) as blender:
        assert "playing\n" in blender.communicate()[0]
    assert blender.returncode == 0
    redgem("run", game, "--no-render", "--frames", 0, "--dump", tmp_path / "dump.json")
    props = {item["name"]: item["props"] for item in json.loads((tmp_path / "dump.json").read_text())["objects"]}
    wanted = {"body": "kinematic", "friction": 0.3, "tint": "#00ff00", "cast_shadow": False, "particles": "fire"}
    assert props["Cube"] == wanted | {"particle_burst": 7, "script": "spin.rb, lib/hop.rb"}
    assert props["Light"]["msaa"] == 4
    assert not list(game.glob(".*"))


def test_a_platform_moved_in_blender_moves_in_the_running_game(tmp_path, addon):
    folder = write_files(tmp_path / "game", {"scripts/player.rb": PLAYER})
    with start_blender(addon, folder, MOVE_PLATFORM) as blender:
        assert "saved\n" in iter(blender.stdout.readline, "")
        with Running(folder) as game:
            game.expect("platform 0, player -20, score 50")
            blender.communicate("\n")
            assert game.expect("platform 7") == "platform 7, player -20, score 50"
            assert not [line for line in game.seen if line.startswith("error")]
