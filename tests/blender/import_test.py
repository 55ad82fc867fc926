"""`redgem import`, with a real Blender and without one."""

import json
import shutil
import subprocess

import pytest
from engine import redgem

needs_blender = pytest.mark.skipif(not shutil.which("blender"), reason="Blender is not installed")

TRIANGLE = "o Shard\nv 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n"

HERO = """
import bpy, sys
bpy.ops.object.armature_add()
rig, cube = bpy.context.object, bpy.data.objects["Cube"]
cube.parent = rig
cube.vertex_groups.new(name="Bone").add(range(8), 1, "REPLACE")
cube.modifiers.new("Skin", "ARMATURE").object = rig
cube["tag"] = "hero"
rig.animation_data_create()
for length, name in enumerate(("Idle", "Run", "Jump high"), 1):
    rig.animation_data.action = bpy.data.actions.new(name)
    rig.animation_data.action.use_fake_user = True
    for frame in (0, 24 * length):
        rig.pose.bones[0].location.x = frame / 24
        rig.pose.bones[0].keyframe_insert("location", frame=frame)
bpy.ops.export_scene.fbx(filepath=sys.argv[-1] + "/hero.fbx")
bpy.ops.wm.save_as_mainfile(filepath=sys.argv[-1] + "/whole.blend")
"""


def document(path):
    data = path.read_bytes()
    return json.loads(data[20 : 20 + int.from_bytes(data[12:16], "little")])


@needs_blender
def test_an_fbx_keeps_every_clip_and_a_blend_its_properties(tmp_path):
    command = ["blender", "-b", "--factory-startup", "--python-exit-code", "1", "--python-expr", HERO, "--", tmp_path]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    assert redgem("import", "hero.fbx", cwd=tmp_path).stdout == "wrote prefabs/hero.glb\n"
    hero = document(tmp_path / "prefabs" / "hero.glb")
    seconds = {clip["name"]: hero["accessors"][clip["samplers"][0]["input"]]["max"][0] for clip in hero["animations"]}
    assert seconds == pytest.approx({"Idle": 1, "Run": 2, "Jump high": 3}, abs=0.05)
    assert json.loads(redgem("info", tmp_path / "prefabs" / "hero.glb", "--json").stdout)["skins"] == 1

    redgem("import", tmp_path / "whole.blend", "--game", tmp_path)
    extras = [node["extras"] for node in document(tmp_path / "prefabs" / "whole.glb")["nodes"] if "extras" in node]
    assert extras == [{"tag": "hero"}]  # And no environment.


@needs_blender
def test_an_odd_name_is_only_a_name_and_a_failure_keeps_the_prefab(tmp_path):
    source, prefab = tmp_path / "-é $(touch x); %s.OBJ", tmp_path / "prefabs" / "-é $(touch x); %s.glb"
    source.write_text(TRIANGLE)
    redgem("import", "--", source.name, cwd=tmp_path, env={"TMPDIR": str(tmp_path)})
    assert json.loads(redgem("info", prefab, "--json").stdout)["triangles"] == 1
    good = prefab.read_bytes()
    assert "--replace" in redgem("import", source, cwd=tmp_path, status=1).stderr
    broken = source.rename(source.with_suffix(".fbx"))
    assert "Blender could not import it: " in redgem("import", broken, "--replace", cwd=tmp_path, status=1).stderr
    assert prefab.read_bytes() == good
    assert set(tmp_path.rglob("*")) == {broken, prefab, prefab.parent}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("rock.obj", 'importing needs Blender, and "blender" was not found'),
        ("rock.stl", "is not a .blend, .fbx or .obj"),
        ("rock.glb", "needs no importing"),
    ],
)
def test_what_cannot_be_imported_is_said_plainly(tmp_path, name, words):
    (tmp_path / name).write_text(TRIANGLE)
    assert words in redgem("import", name, cwd=tmp_path, env={"PATH": str(tmp_path), "BLENDER": ""}, status=1).stderr
    assert not (tmp_path / "prefabs").exists()
