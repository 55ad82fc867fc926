"""A terrain's stand-in, made in real Blender, lies where the engine puts the ground."""

import json
import shutil
import subprocess

import numpy as np
import pytest
from engine import ROOT, redgem
from PIL import Image

pytestmark = pytest.mark.skipif(not shutil.which("blender"), reason="Blender is not installed")

LEVEL = """
import json, sys
from pathlib import Path
sys.path.append(sys.argv[-2])
import bpy
from export_scene import export
from terrain_stand_in import make_stand_in

game = Path(sys.argv[-1])
empty = bpy.data.objects.new("Hills", None)
bpy.context.scene.collection.objects.link(empty)
empty.location, empty.rotation_euler.z = (5, 7, 1), 0.4
empty["terrain"], empty["Terrain_Size"], empty["terrain_height"] = "hills", "40", 9
bpy.data.objects["Cube"].parent = empty
hills = make_stand_in(make_stand_in(empty, game), game)
assert hills.name == "Hills" and bpy.data.objects["Cube"].parent == hills and hills.name in bpy.context.scene.objects
bpy.context.view_layer.update()
hills.data.calc_loop_triangles()
points = [hills.matrix_world @ face.center for face in hills.data.loop_triangles]
(game / "points.json").write_text(json.dumps([list(point) for point in points]))
export(game / "scene.glb")
assert len(hills.data.vertices) == 40
"""

SCRIPT = """
class MainScene < SceneScript
  def setup = puts(%s.map { |x, y, z| (Terrain.height_at(x, -y) - z).abs }.max)
end
"""


def test_the_stand_in_matches_the_terrain(tmp_path):
    (tmp_path / "images").mkdir()
    (tmp_path / "scripts").mkdir()
    Image.fromarray(np.random.default_rng(1).integers(0, 65536, (5, 8), np.uint16)).save(tmp_path / "images/Hills.png")
    options = ["-b", "--factory-startup", "--python-exit-code", "1", "--python-expr", LEVEL]
    done = subprocess.run(["blender", *options, "--", ROOT / "tools/blender", tmp_path], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    points = json.loads((tmp_path / "points.json").read_text())
    (tmp_path / "scripts/main_scene.rb").write_text(SCRIPT % points)
    assert len(points) == 4 * 7 * 2
    assert json.loads(redgem("info", tmp_path, "--json").stdout)["triangles"] == 12  # Blender's cube alone.
    assert float(redgem("run", tmp_path, "--no-render", "--frames", 1).stdout) < 0.001
