"""`redgem scene`, and what Blender and the renderer make of the files that it writes."""

import json
import shutil
import subprocess

import pytest
from engine import ROOT, SHARED, needs_shared, redgem
from levels import png

HERO_LEVEL = ROOT / "games" / "platformer" / "scene.glb"

REPORT = """
import bpy, json, numpy, sys
vars(numpy).setdefault("bool", bool)  # Blender 3.4 needs this name, which NumPy 1.24 dropped.
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=sys.argv[-1])
def surface(item):
    node = item.active_material and item.active_material.node_tree.nodes.get("Principled BSDF")
    return node and {"rough": node.inputs["Roughness"].default_value, "textured": node.inputs["Base Color"].is_linked}
print("REPORT", json.dumps({item.name: {
    "type": item.type, "at": list(item.matrix_world.translation), "parent": item.parent and item.parent.name,
    "health": item.get("health"), "surface": surface(item),
    "rigs": [each.object.name for each in item.modifiers if each.type == "ARMATURE"],
} for item in bpy.data.objects}))
"""


def scene(*words, **options):
    return redgem("scene", *words, **options)


def objects(path):
    return {each["path"]: each for each in json.loads(scene("list", path, "--json").stdout)["objects"]}


def document(path):
    data = path.read_bytes()
    return json.loads(data[20 : 20 + int.from_bytes(data[12:16], "little")] if data[:4] == b"glTF" else data)


def facts(path):
    return json.loads(redgem("info", path, "--json").stdout)


def picture(path, out):
    redgem("run", path, "--headless", "--frames", 1, "--size", "96x72", "--screenshot", out)
    return out.read_bytes()


@pytest.mark.parametrize("name", ["level.glb", "level.gltf", "level.json"])
def test_a_level_is_built_from_nothing(tmp_path, name):
    level = tmp_path / name
    top = "Scene/" if name.endswith(".json") else ""
    assert scene("add", level, "cube", "name=Wall", "position=[1, 2, 3]").stdout == f"{top}Wall\n"
    scene("add", level, "point_light", "parent=Wall", "Light.intensity=900")
    scene("add", level, '{"name": "Spare", "children": [{"name": "Inner"}]}', "sibling_index=0")
    scene("set", level, "wall", "rotation=0,90,0", "scale=2", "health=7", "motto=a=b c", 'code="7"', "loot=[1, 2.5]")
    scene("set", level, "Wall", "collider=null", "props.name=Bob", "enabled=false")
    assert list(objects(level))[-4:] == [top + each for each in ("Spare", "Spare/Inner", "Wall", "Wall/Point Light")]
    scene("remove", level, "Spare")
    wall, light = list(objects(level).values())[-2:]
    assert (wall["position"], wall["rotation"], wall["scale"]) == ([1, 2, 3], [0, 90, 0], [2, 2, 2])
    assert wall["props"] == {"health": 7, "motto": "a=b c", "code": "7", "loot": [1, 2.5], "name": "Bob"}
    assert (wall["enabled"], light["position"], light["components"]) == (False, [0, 0, 0], ["Light"])
    assert facts(level)["objects"] == (3 if top else 2)


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["set", "Crat", "a=1"], 1, 'did you mean "Crate"'),
        (["set", "Crate", "a=1", "mass=heavy"], 1, '"Crate": mass is "heavy"'),
        (["set", "Crate", "position=[1, 2]"], 1, "three numbers"),
        (["set", "Crate", "parent=Crate"], 1, "under itself"),
        (["set", "Crate", "Light.colour=red"], 1, 'no field "colour"'),
        (["set", "Crate", "mass"], 2, "not KEY=VALUE"),
        (["add", "cub"], 1, "choose one of empty, cube"),
        (["add", "prefabs/none.glb"], 1, "the game has no prefabs/none.glb"),
        (["add", "scene.glb"], 1, "scene.glb"),
        (["remove", "Crate", "Nobody"], 1, 'no object "Nobody"'),
        (["import", "none.glb"], 1, "none.glb: cannot be opened"),
        (["remove"], 2, "redgem scene remove FILE OBJECT..."),
        (["paint"], 2, "not an action"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(tmp_path, words, status, message):
    level = tmp_path / "scene.glb"
    shutil.copy(ROOT / "games" / "starter" / "scene.glb", level)
    before = level.read_bytes()
    assert message in scene(words[0], level, *words[1:], status=status, cwd=tmp_path).stderr
    assert level.read_bytes() == before
    assert list(tmp_path.iterdir()) == [level]


def test_the_file_that_is_named_is_the_one_that_changes(tmp_path):
    level, overlay = tmp_path / "scene.glb", tmp_path / "scene.json"
    shutil.copy(ROOT / "games" / "starter" / "scene.glb", level)
    (tmp_path / "game.blend").touch()
    scene("set", level, "Crate", "health=1")
    assert not overlay.exists()
    before = level.read_bytes()
    overlay.write_text('\ufeff{"comment": "mine",\r\n"Change": {"Gone": {"scale": 2}, "Crate": {"Props": {"a": 1}}}}')
    scene("set", tmp_path, "Crate", "health=2")
    scene("remove", overlay, "Coin")
    assert level.read_bytes() == before
    assert json.loads(overlay.read_text()) == {
        "version": 1,
        "comment": "mine",
        "change": {"Gone": {"scale": 2}, "Crate": {"Props": {"a": 1, "health": 2}}},
        "remove": ["Coin"],
    }


def test_what_the_engine_does_not_understand_follows_its_object(tmp_path):
    level, link = tmp_path / "real.gltf", tmp_path / "link.gltf"
    scene("add", level, "cube", "name=Gone")
    scene("add", level, "sphere", "name=Kept", "Mesh.coat=0.5")
    written = document(level)
    coat = written["materials"][0]["extensions"]["KHR_materials_clearcoat"]
    coat["clearcoatNormalTexture"] = {"index": 0, "scale": 0.3}
    written["textures"] = [{}]
    written["nodes"][1] |= {"extensions": {"ACME_glow": {"mesh": 1}}, "extras": {"deep": [None, {"x": 0.1}]}}
    written["extensionsUsed"] += ["ACME_glow", "KHR_animation_pointer"]
    pointers = [{"KHR_animation_pointer": {"pointer": f"/nodes/{node}/scale"}} for node in (0, 1)]
    channels = [{"sampler": 0, "target": {"path": "pointer", "extensions": each}} for each in pointers]
    written["animations"] = [{"samplers": [{"input": 0, "output": 0}], "channels": channels}]
    level.write_text(json.dumps(written | {"extras": {"mine": 1}}))
    level.chmod(0o640)
    link.symlink_to(level)
    scene("remove", link, "Gone")
    scene("set", link, "Kept", "Mesh.coat_roughness=0.25", "health=1")
    saved = document(level)
    assert link.is_symlink() and level.stat().st_mode & 0o777 == 0o640
    [node] = saved["nodes"]
    assert node["extensions"] == {"ACME_glow": {"mesh": 1}} and saved["meshes"][1]["name"] == "sphere"
    assert node["extras"] == {"deep": [None, {"x": 0.1}], "health": 1} and saved["extras"] == {"mine": 1}
    assert saved["materials"][0]["extensions"]["KHR_materials_clearcoat"] == coat | {"clearcoatRoughnessFactor": 0.25}
    assert [each["target"]["extensions"] for each in saved["animations"][0]["channels"]] == pointers[:1]


@needs_shared
def test_shared_models_import_with_their_facts_and_leave_without_a_trace(tmp_path):
    models = sorted((SHARED / "gltf").rglob("*.gl*"))
    host = tmp_path / "host.glb"
    shutil.copy(next(path for path in models if facts(path)["skins"]), host)
    before, size = facts(host), host.stat().st_size
    for index, model in enumerate(models[::4]):
        level = shutil.copy(host, tmp_path / "joined.glb")
        tops, own = scene("import", level, model).stdout.splitlines(), facts(model)
        joined = facts(level)
        for name in ("objects", "triangles", "animations", "skins", "lights", "cameras"):
            assert joined[name] == before[name] + own[name], (model, name)
        if index % 6 == 0:
            scene("remove", level, *objects(host).keys())
            assert picture(level, tmp_path / "a.png") == picture(model, tmp_path / "b.png"), model
        elif index % 6 == 1:
            scene("remove", level, *tops)
            assert facts(level)["objects"] == before["objects"] and level.stat().st_size < size + 4000, model


@pytest.mark.skipif(not shutil.which("blender"), reason="Blender is not installed")
def test_blender_opens_what_was_reordered_deleted_and_imported(tmp_path):
    level = tmp_path / "scene.glb"
    shutil.copy(ROOT / "games" / "starter" / "scene.glb", level)
    (tmp_path / "images").mkdir()
    (tmp_path / "images" / "dots.png").write_bytes(png([[(255, 0, 0, 255), (0, 255, 0, 255)]] * 2))
    scene("import", level, HERO_LEVEL)
    scene("remove", level, "Ground", "Sun")
    scene("add", level, "cone", "name=Hat", "position=1,2,3", "health=7", "Mesh.roughness=0.25", "Mesh.texture=dots")
    scene("add", level, "spot_light", "name=Beam", "parent=Hat", "enabled=false")
    scene("set", level, "Hat", "sibling_index=0")
    done = subprocess.run(
        ["blender", "-b", "--factory-startup", "--python-exit-code", "1", "--python-expr", REPORT, "--", level],
        capture_output=True,
        text=True,
        check=True,
    )
    seen = json.loads(done.stdout.split("REPORT")[1].splitlines()[0])
    assert (seen["Hat"]["at"], seen["Hat"]["health"]) == ([1, -3, 2], 7)
    assert seen["Hat"]["surface"] == {"rough": 0.25, "textured": True}
    assert (seen["Beam"]["type"], seen["Beam"]["parent"]) == ("LIGHT", "Hat")
    assert any(each["rigs"] for each in seen.values())
    assert facts(level)["animations"] == facts(HERO_LEVEL)["animations"]
