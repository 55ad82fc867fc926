"""The scripts in tools/blender, run in real Blender."""

import json
import shutil
import subprocess

import numpy as np
import pytest
from engine import ROOT, redgem

TOOLS = ROOT / "tools" / "blender"
pytestmark = pytest.mark.skipif(not shutil.which("blender"), reason="Blender is not installed")

LEVEL = """
import bpy
import scene_kit as kit
from shape_kit import Shape

kit.new_level()
kit.environment(fog_density=0.02)
kit.sun((0, 0, -1), strength=3)
kit.lamp("Lamp", (0, 0, 3), 200)
kit.camera((0, -8, 2), (0, 0, 0), degrees=40)
cube = Shape().box((1, 1, 1), "#ff8000", bevel=0).mesh("Cube")
kit.add("Floor", cube, (0, 0, -0.5), scale=(8, 8, 1), collider="box")
kit.add("Caisse à vin", cube, (1, 2, 3), body="dynamic", locked=True, loot=[1, 2], lid={"open": 0.5})
kit.trigger("Zone", (0, 0, 1), (2, 4, 6))
kit.add("Row", cube.copy(), (-3, 0, 1)).modifiers.new("Repeat", "ARRAY").count = 3
kit.save(kit.game_folder() / "level.blend", kit.game_folder() / "scene.glb")
"""

PAINTED_CORNERS = """
import scene_kit as kit
from shape_kit import Shape

kit.new_level()
mesh = Shape().box((1, 1, 1), "#000000", bevel=0).mesh("Cube")
mesh.color_attributes.remove(mesh.color_attributes[0])
paint = mesh.color_attributes.new(kit.COLOR_LAYER, "BYTE_COLOR", "CORNER")
mesh.color_attributes.render_color_index = 0
for face in mesh.polygons:
    for corner in face.loop_indices:
        paint.data[corner].color = (face.normal.x > 0.5, 0, 0, 1)
kit.add("Cube", mesh)
kit.save(kit.game_folder() / "level.blend", kit.game_folder() / "scene.glb")
"""


def run(*command, status=0):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, timeout=120)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def export(blend, *arguments, status=0):
    script = TOOLS / "export_scene.py"
    return run("blender", "-b", "--factory-startup", blend, "--python", script, "--", *arguments, status=status)


def document(path):
    data = path.read_bytes()
    return json.loads(data[20 : 20 + int.from_bytes(data[12:16], "little")])


def facts(path):
    return json.loads(redgem("info", path, "--json").stdout)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mon jeu é")
    (folder / "build.py").write_text(LEVEL)
    run(TOOLS / "run.sh", folder / "build.py", folder)
    return folder


def test_a_level_keeps_its_lights_camera_and_modifiers(game):
    found = facts(game)
    assert (found["lights"], found["cameras"], found["triangles"]) == (2, 1, 5 * 12)
    level = document(game / "scene.glb")
    intensities = {light["type"]: light["intensity"] for light in level["extensions"]["KHR_lights_punctual"]["lights"]}
    assert intensities == pytest.approx({"directional": 2049, "point": 10870}, rel=0.01)
    assert level["cameras"][0]["perspective"]["yfov"] == pytest.approx(0.698, abs=0.001)


def test_custom_properties_work_in_the_engine(game, tmp_path):
    redgem("check", game)
    redgem("run", game, "--no-render", "--frames", 120, "--dump", tmp_path / "dump.json")
    objects = {item["name"]: item for item in json.loads((tmp_path / "dump.json").read_text())["objects"]}
    crate = objects["Caisse à vin"]
    assert crate["position"] == pytest.approx([1, 0.5, -2], abs=0.05)
    assert crate["props"]["locked"] and crate["props"]["loot"] == [1, 2] and crate["props"]["lid"] == {"open": 0.5}
    assert objects["Zone"]["scale"] == pytest.approx([1, 3, 2])


@pytest.mark.parametrize("name", ["new folder/again.glb", "again.gltf"])
def test_the_saved_blend_exports_to_the_same_level(game, tmp_path, name):
    export(game / "level.blend", tmp_path / name)
    assert facts(tmp_path / name) == facts(game)
    assert not list(tmp_path.rglob(".export*"))


def test_blenders_default_export_plays_with_a_note_on_the_boxes_to_tick(game, tmp_path):
    expression = f"import bpy; bpy.ops.export_scene.gltf(filepath={str(tmp_path / 'scene.glb')!r})"
    run("blender", "-b", "--factory-startup", game / "level.blend", "--python-expr", expression)
    assert facts(tmp_path)["cameras"] == 0
    assert "Custom Properties" in redgem("run", tmp_path, "--no-render", "--frames", 1).stderr


def test_paint_on_face_corners_stays_where_it_was_put(tmp_path):
    (tmp_path / "build.py").write_text(PAINTED_CORNERS)
    run(TOOLS / "run.sh", tmp_path / "build.py", tmp_path)
    level, data = document(tmp_path / "scene.glb"), (tmp_path / "scene.glb").read_bytes()

    def attribute(name):
        accessor = level["accessors"][level["meshes"][0]["primitives"][0]["attributes"][name]]
        start = (
            len(data) - level["buffers"][0]["byteLength"] + level["bufferViews"][accessor["bufferView"]]["byteOffset"]
        )
        shape = (accessor["count"], int(accessor["type"][-1]))
        return np.ndarray(shape, {5126: "f4", 5123: "u2", 5121: "u1"}[accessor["componentType"]], data, start)

    assert ((attribute("COLOR_0")[:, 0] > 0) == (attribute("NORMAL")[:, 0] > 0.5)).all()


def test_mistakes_give_a_message_and_a_failing_status(game, tmp_path):
    assert "usage" in export(game / "level.blend", status=2).stderr
    assert ".glb or .gltf" in export(game / "level.blend", tmp_path / "scene.fbx", status=1).stderr
    assert "absent.py" in run(TOOLS / "run.sh", "absent.py", status=2).stderr
    (tmp_path / "broken.py").write_text("raise KeyError('oops')")
    assert "oops" in (done := run(TOOLS / "run.sh", tmp_path / "broken.py", status=1)).stdout + done.stderr


@pytest.mark.parametrize("name", ["starter", "platformer", "showroom", "driving", "dungeon"])
def test_a_shipped_game_is_what_its_script_builds(name, tmp_path):
    def outline(path):
        nodes = document(path)["nodes"]
        return {n["name"]: (n.get("extras"), [round(x, 3) for x in n.get("translation", [])]) for n in nodes}

    run(TOOLS / "run.sh", f"build_{name}.py", tmp_path)
    built = sorted(path.relative_to(tmp_path) for path in tmp_path.rglob("*.glb"))
    assert built
    for level in built:
        assert outline(tmp_path / level) == outline(ROOT / "games" / name / level)
