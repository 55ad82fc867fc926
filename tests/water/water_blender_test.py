"""scene_kit.water_material, in real Blender."""

import json
import re
import shutil
import subprocess

import numpy as np
import pytest
from engine import ROOT, redgem

pytestmark = pytest.mark.skipif(not shutil.which("blender"), reason="Blender is not installed")

LEVEL = """
import json

import bpy
import numpy as np
import scene_kit as kit
import water_nodes
from export_scene import export

folder = kit.game_folder()
kit.new_level()
scene = bpy.context.scene
scene.world = bpy.data.worlds.new("World")
scene.world.color = (0, 0, 0)
kit.sun((0, 0.3, -1), strength=3)
kit.camera((0, -3, 4), (0, 0, 0), degrees=20)
bpy.ops.mesh.primitive_plane_add(size=40, location=(0, 0, -1.5))
sand = bpy.data.materials.new("Sand")
sand.diffuse_color, sand.roughness = (0.2, 0.2, 0.2, 1), 1
bpy.context.object.data.materials.append(sand)
bpy.ops.mesh.primitive_grid_add(x_subdivisions=70, y_subdivisions=70, size=16)
bpy.context.object.data.materials.append(kit.water_material("Pond", wave_height=0.004, absorption_blue=0.2))
export(folder / "scene.gltf")

refusals = []
for keywords in ({"wave_hight": 1}, {"refraction": 1.333}):
    try:
        kit.water_material("Bad", **keywords)
    except (TypeError, ValueError) as problem:
        refusals.append(str(problem))
(folder / "facts.json").write_text(json.dumps({"refusals": refusals, "properties": water_nodes.PROPERTIES}))

scene.render.engine = "CYCLES"
scene.cycles.samples, scene.cycles.use_denoising = 16, False
scene.render.resolution_x = scene.render.resolution_y = 24
scene.render.image_settings.file_format = "OPEN_EXR"
scene.render.filepath = str(folder / "cycles.exr")
bpy.ops.render.render(write_still=True)
np.save(folder / "cycles.npy", np.array(bpy.data.images.load(scene.render.filepath).pixels))
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pond")
    (folder / "level.py").write_text(LEVEL)
    command = [ROOT / "tools/blender/run.sh", folder / "level.py", folder]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0 and "warning:" not in done.stderr, done.stdout + done.stderr
    return folder


def test_it_exports_as_water_with_its_deep_color(built):
    [material] = [
        item for item in json.loads((built / "scene.gltf").read_text())["materials"] if item["name"] == "Pond"
    ]
    assert material["extras"]["water"] and material["extras"]["wave_height"] == pytest.approx(0.004)
    assert material["pbrMetallicRoughness"]["baseColorFactor"][:3] == pytest.approx([0.006, 0.045, 0.065], abs=0.001)
    assert material["pbrMetallicRoughness"]["roughnessFactor"] == pytest.approx(0.04)
    assert redgem("check", built).stderr == ""


def test_cycles_shows_the_bottom_through_it_in_the_engines_colors(built):
    shot = built / "shot.pfm"
    redgem("run", built, "--headless", "--frames", 1, "--size", "24x24", "--screenshot", shot)
    ours = np.frombuffer(shot.read_bytes()[-24 * 24 * 12 :], "<f4").reshape(-1, 3).mean(0)
    assert ours == pytest.approx(np.load(built / "cycles.npy").reshape(-1, 4).mean(0)[:3], rel=0.2)


def test_a_wrong_keyword_is_named_with_the_remedy(built):
    misspelt, too_large = json.loads((built / "facts.json").read_text())["refusals"]
    assert "wave_hight" in misspelt and "wave_height" in misspelt
    assert "refraction is 1.333; set it from 0 to 0.1" in too_large


def test_its_defaults_and_ranges_are_the_engines(built):
    manual = (ROOT / "docs/properties.md").read_text()
    for name, (default, least, most) in json.loads((built / "facts.json").read_text())["properties"].items():
        [row] = re.findall(rf"^\| `{name}` \|(.*?\|.*?)\|", manual, re.M)
        assert {float(word) for word in re.findall(r"-?[\d.]+(?:e\+\d+)?", row.replace(",", ""))} <= {
            default,
            least,
            most,
        }
