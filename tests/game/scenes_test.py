"""Prefab files, text scenes and overlays, as they load."""

import json
import re

import numpy as np
import pictures
import pytest
from engine import ROOT, redgem
from jsonschema import Draft7Validator
from levels import Level, png, turn, write_game
from recipes import scene_script

STREET, SCORE, OVERLAY = map(json.loads, re.findall(r"```json\n(.*?)```", (ROOT / "docs/scenes.md").read_text(), re.S))


def props_file():
    level = Level()
    level.block("Pole", at=(7, 0, 0), size=(0.2, 3, 0.2))
    level.block("Bench", at=(9, 0, 0))
    return level


def crate(**fields):
    level = Level()
    root = level.block("Crate", props={"body": "dynamic", "mass": 5, "loot": "coin"}, **fields)
    level.node("Lid", at=(0, 0.5, 0), parent=root)
    return level


def text(*children, **table):
    return {"root": "level", "objects": {"level": {"children": list(children)}, **table}}


def write(folder, scene, files=None):
    files = {name: json.dumps(body) if isinstance(body, dict) else body for name, body in (files or {}).items()}
    files = {"prefabs/props.glb": props_file(), "prefabs/crate.glb": crate(), **files}
    if isinstance(scene, Level):
        return write_game(folder, scene, files)
    write_game(folder, b"", files | {"scene.json": scene if isinstance(scene, str) else json.dumps(scene)})
    (folder / "scene.glb").unlink()
    return folder


def play(folder, scene, files=None, frames=0, says=""):
    """Returns the objects by name."""
    dump = folder / "dump.json"
    done = redgem("run", write(folder, scene, files), "--no-render", "--frames", frames, "--dump", dump, status=None)
    messages = "".join(line for line in done.stderr.splitlines(True) if not line.startswith("note:"))
    assert says in messages if says else (messages, done.returncode) == ("", 0)
    objects = {}
    for each in json.loads(dump.read_text())["objects"]:
        objects.setdefault(each["name"], []).append(each)
    return objects


def printed(folder, scene, setup, files=None):
    game = write(folder, scene, scene_script(setup) | (files or {}))
    return redgem("run", game, "--no-render", "--frames", 2).stdout.splitlines()


def places(objects):
    return np.round([each["position"] for each in objects], 4).tolist()


def test_the_manuals_street(tmp_path):
    objects = play(tmp_path, STREET)
    assert places(objects["Bulb"]) == [[-4, 3, 0], [4, 4, 0]]
    assert objects["Left"][0]["props"] == {"collider": "box"}
    assert np.abs(objects["Right"][0]["rotation"]) == pytest.approx([0, 1, 0, 0], abs=1e-6)
    facts = json.loads(redgem("info", tmp_path, "--json").stdout)
    assert (facts["objects"], facts["triangles"], facts["lights"]) == (5, 24, 2)
    lights = 'Scene.objects.map(&:light).compact.each { |light| puts "#{light.color} #{light.intensity}" }'
    assert printed(tmp_path, STREET, lights) == ["#ffd9a0 800.0", "#a0c8ff 800.0"]


def test_an_empty_becomes_its_prefab_and_overrides_its_root(tmp_path):
    level = Level()
    level.block("Floor", at=(0, -0.5, 0), size=(50, 1, 50), props={"collider": "box"})
    level.node("Heavy", at=(3, 4, 0), props={"prefab_file": "prefabs/crate.glb", "Mass ": 80})
    level.node("Fixed", at=(-3, 4, 0), props={"Prefab_File": " CRATE", "body": "static"})
    objects = play(tmp_path, level, frames=150)
    assert objects["Heavy"][0]["position"] == pytest.approx([3, 0.5, 0], abs=0.03)
    assert {"mass": 80, "loot": "coin"}.items() <= objects["Heavy"][0]["props"].items()
    assert places(objects["Fixed"] + objects["Lid"][1:]) == [[-3, 4, 0], [-3, 4.5, 0]]
    assert "Crate" not in objects


def test_a_root_keeps_its_own_pose_and_the_emptys_children_their_places(tmp_path):
    level = Level()
    empty = level.node("Big", at=(10, 0, 0), rotation=turn(y=90), props={"prefab_file": "big.glb", "body": "none"})
    level.node("Label", at=(0, 3, 0), parent=empty)
    objects = play(tmp_path, level, {"prefabs/big.glb": crate(at=(0, 1, 2), scale=[2, 2, 2])})
    assert places(objects["Big"] + objects["Lid"] + objects["Label"]) == [[12, 1, 0], [12, 2, 0], [10, 3, 0]]


def test_each_copy_of_an_animated_prefab_plays_where_it_stands(tmp_path):
    lift = Level()
    lift.animation(lift.block("Lift", props={"floor": 1}), "translation", [0, 1], [(0, 0, 0), (0, 6, 0)])
    scene = text(*({"prefab": "prefabs/lift.glb", "position": [x, 0, 0], "props": {"floor": x}} for x in (2, 5)))
    lifts = [each for each in play(tmp_path, scene, {"prefabs/lift.glb": lift}, 30)["Lift"] if "floor" in each["props"]]
    assert places(lifts) == [[2, 3, 0], [5, 3, 0]]
    assert [each["props"]["floor"] for each in lifts] == [2, 5]


def test_prefabs_nest_and_overrides_reach_through_files(tmp_path):
    stack = Level()
    for height in (0, 1):
        stack.node("Box", at=(0, height, 0), props={"prefab_file": "crate.glb", "body": "none"})
    yard = text({"prefab": "prefabs/stack.glb", "name": "Stack"}, {"prefab": "props.glb#Bench"})
    changes = {
        "Stack/Box#2/Lid": {"position": [0, 9, 0]},
        "stack/Box": {"props": {"loot": None}},
        "Bench": {"removed": 1},
    }
    scene = text({"prefab": "prefabs/yard.json", "position": [5, 0, 0], "overrides": changes}, "prefabs/yard.json")
    objects = play(tmp_path, scene, {"prefabs/stack.glb": stack, "prefabs/yard.json": yard})
    assert places(objects["Lid"]) == [[5, 0.5, 0], [5, 10, 0], [0, 0.5, 0], [0, 1.5, 0]]
    assert ["loot" in each["props"] for each in objects["Box"]] == [False, True, True, True]
    assert places(objects["Bench"]) == [[0, 0, 0]]


def test_scripts_spawn_files(tmp_path):
    setup = """
    a, b = [1, 2].map { |x| Scene.spawn("prefabs/crate.glb", position: Vector3[x, 0, 0], props: { loot: x }) }
    puts a.name, b.rigidbody.mass, b.props[:loot], b.child("Lid").transform.position.x, Scene.spawn(b).children.size
    puts Scene.spawn("prefabs/kit.json#bell").get_component(Bell).class
    begin
      Scene.spawn("prefabs/crat.glb")
    rescue StandardError => e
      puts e.message
    end"""
    kit = {"root": "bell", "objects": {"bell": {"components": [{"type": "Script", "script": "bell.rb"}]}}}
    files = {"prefabs/kit.json": kit, "scripts/bell.rb": "class Bell < Behaviour\nend"}
    *values, message = printed(tmp_path, text(), setup, files)
    assert values == ["Crate", "5.0", "2", "2.0", "1", "Bell"]
    assert message.endswith('the game has no prefabs/crat.glb; did you mean "crate.glb"?')


def test_components_are_rows_of_the_schema(tmp_path):
    components = [
        {"type": "Body", "mass": 3},
        {"type": "Collider", "kind": "sphere"},
        {"type": "Script", "script": "a.rb"},
        {"type": "Script", "script": "b.rb"},
        {"type": "Emitter", "kind": "fire", "rate": 7},
        {"type": "Camera", "field_of_view": 30, "order": 2},
    ]
    files = {f"scripts/{name}.rb": f"class {name.upper()} < Behaviour\nend" for name in "ab"}
    plain = {"prefab": "thing", "name": "Plain", "components": [{"type": "Emitter", "removed": True}]}
    objects = play(tmp_path, text("thing", plain, thing={"components": components}), files)
    common = {"body": "dynamic", "mass": 3, "collider": "sphere", "script": "a.rb, b.rb", "camera_order": 2}
    assert objects["thing"][0]["props"] == common | {"particles": "fire", "particle_rate": 7}
    assert objects["Plain"][0]["props"] == common


def test_ui_elements_nest_and_take_clicks(tmp_path):
    button = {"name": "Go", "components": [{"type": "UIElement", "kind": "button", "text": "Go"}, "script"]}
    menu = {"name": "Menu", "components": [{"type": "UI", "kind": "panel", "anchor": "center"}], "children": [button]}
    go = 'class Go < Behaviour\ndef on_ui_click = find("Score").widget.text = "clicked"\nend'
    test = """test "a click reaches the behaviour" do
        assert_equal ["0", :top_right, [24, 16]], find("Score").widget.then { |w| [w.text, w.anchor, w.offset] }
        assert_equal find("Menu").widget, find("Go").widget.parent
        click "Go"
        assert_equal "clicked", find("Score").widget.text
        find("Menu").destroy
        step
        assert_equal 1, UI.widgets.size
    end"""
    scene = text(SCORE, menu, script={"type": "Script", "script": "go.rb"})
    redgem("test", write(tmp_path, scene, {"scripts/go.rb": go, "tests/menu_test.rb": test}))


def test_mesh_components_change_materials_and_copies_share_draws(tmp_path):
    def tile(x, **look):
        return {"position": [x, 0, 0], "components": [{"type": "MeshRenderer", "mesh": "plane", **look}]}

    view = {
        "position": [0, 9, 0],
        "rotation": [-90, 0, 0],
        "components": [{"type": "Camera", "orthographic": 1, "height": 5}],
    }
    tiles = [tile(-2, color=[1, 0, 0], lit=0), tile(-1, color=[1, 0, 0], lit=0.75), tile(0, color=[1, 0, 0])]
    tiles += [tile(1, texture="blue", lit=0)] + [tile(2 + i / 100, color=[0, 1, 0], lit=0) for i in range(30)]
    scene = text(view, *tiles, {"props": pictures.PLAIN | pictures.BLACK_SKY})
    shot = pictures.run(write(tmp_path, scene, {"images/blue.png": png([[[0, 0, 255]]])}), tmp_path)
    colors = [shot.at(x) for x in (0.1, 0.3, 0.5, 0.7, 0.9)]
    assert np.allclose(colors, [(1, 0, 0), (0.25, 0, 0), (0, 0, 0), (0, 0, 1), (0, 1, 0)], atol=0.01)
    assert shot.stats["draw_calls"] < 15


@pytest.mark.parametrize("shape", ["cube", "sphere", "capsule", "cylinder", "cone"])
def test_shapes_face_outward(tmp_path, shape):
    view = {"position": [0, 0, 4], "components": [{"type": "Camera"}, {"type": "Light", "kind": "sun"}]}
    look = {"props": pictures.PLAIN | pictures.BLACK_SKY}
    scene = text(view, look, {"components": [{"type": "Mesh", "mesh": shape, "color": "#fff", "roughness": 1}]})
    assert pictures.run(write(tmp_path, scene), tmp_path).gray() > 0.75


def bridge(plank_parent=True):
    level = Level()
    root = level.node("Bridge", at=(100, 0, 0))
    for _ in range(2):
        level.block("Plank", parent=root)
    level.node("Sign", at=(0, 2, 0), parent=None if plank_parent else level.node("Signs"))
    level.node("Branch", parent=level.node("Old Tree"))
    return level


@pytest.mark.parametrize("as_exported", [True, False])
def test_the_manuals_overlay_survives_a_new_parent(tmp_path, as_exported):
    objects = play(tmp_path, bridge(as_exported), {"scene.json": OVERLAY})
    assert places(objects["Plank"] + objects["Warning"] + objects["Supplies"]) == [
        [100, 0, 0],
        [100, 1, 4],
        [100, 2, 0],
        [102, 0, 0],
    ]
    assert list(objects)[:3] == ["Bridge", "Supplies", "Lid"]
    assert not {"Sign", "Old Tree", "Branch"} & set(objects)


def test_an_entry_whose_object_is_gone_is_reported_and_kept(tmp_path):
    overlay = json.dumps({"change": {"Brigde/Plank": {"scale": 2}, "Sign": {"position": [1, 1, 1]}}})
    objects = play(tmp_path, bridge(), {"scene.json": overlay}, says='did you mean "Bridge/Plank"?')
    assert places(objects["Sign"]) == [[1, 1, 1]]
    assert (tmp_path / "scene.json").read_text() == overlay


def test_names_with_slashes_and_marks_have_keys(tmp_path):
    level = Level()
    names = {"A/B": r"A\/B", "A#2": r"A\#2", "": "#1", "Ünï\\": "Ünï\\\\"}
    for name in names:
        level.node(name)
    objects = play(tmp_path, level, {"scene.json": {"change": {key: {"scale": 3} for key in names.values()}}})
    assert [objects[name][0]["scale"] for name in names] == [[3, 3, 3]] * 4


def test_a_file_as_people_save_it_is_the_same_scene(tmp_path):
    messy = json.dumps(STREET, indent=1).replace('"children"', '"Children "').replace('["bulb"]', '[" Bulb"]')
    messy = "\ufeff" + messy.replace('"Light"', '"light"').replace("800", '"800"').replace("\n", "\r\n")
    assert play(tmp_path / "a", messy) == play(tmp_path / "b", STREET)


def doubling(levels):
    table = {f"n{i}": {"children": [f"n{i + 1}"] * 10} for i in range(levels)}
    return text("n0", **table, **{f"n{levels}": {}})


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (text("a", a={"children": ["b"]}, b={"prefab": "a"}), 'cycle: "a" > "b" > "a"'),
        (text("scene.json"), "contains itself"),
        (text("lmap", lamp={}), '"objects.level.children[0].prefab": "lmap" is an unknown key; did you mean "lamp"?'),
        (text({"postion": [0, 0, 0]}), 'children[0].postion": is an unknown key; did you mean "position"?'),
        (text({"position": [0, 0]}), 'position": is [0, 0]; set it to three numbers'),
        (text(x={"type": "Ligth"}), '"objects.x": "Ligth" is an unknown type; did you mean "Light"?'),
        (text(x={"type": "Light", "intensty": 1}), 'did you mean "intensity"?'),
        (text(x={"type": "Light", "kind": "pont"}), 'did you mean "point"?'),
        (text("x", x={"type": "Light"}), "is a component, not an object"),
        (text({"components": ["level"]}), "is an object, not a component"),
        (text({"props": {"mass": "heavy"}}), 'children[0].props": mass is "heavy"; set it to a number'),
        (text({"components": [{"type": "Mesh", "mesh": "props.glb#Poel"}]}), 'did you mean "Pole"?'),
        (text({"prefab": "crate.glb", "overrides": {"Lit": {}}}), 'no child "Lit" to override; did you mean "Lid"?'),
        (text() | {"future": 1, "version": 2}, "newer redgem"),
        (text() | {"change": {}}, "is for an overlay"),
        ({"objects": {}}, 'has no "root"'),
        ('{"root": "a",\n"objects": {"a": {},\n"a": {}}}', "scene.json:3: "),
        (doubling(12), "multiply into 1.11e+12 objects"),
        (text("n0", **{f"n{i}": {"prefab": f"n{i + 1}"} for i in range(999)}, n999={}), "nest at most 256"),
    ],
)
def test_a_mistake_names_its_file_its_place_and_the_remedy(tmp_path, scene, words):
    message = redgem("check", write(tmp_path, scene), status=1).stderr
    assert "scene.json" in message and words in message


def test_gltf_prefabs_cannot_loop_or_multiply_either(tmp_path):
    def naming(file, count):
        level = Level()
        for _ in range(count):
            level.node("Copy", props={"prefab_file": file})
        return level

    files = {f"prefabs/{i}.glb": naming(f"{i + 1}.glb", 40) for i in range(7)}
    game = write(tmp_path, naming("0.glb", 1), files | {"prefabs/7.glb": crate()})
    assert "multiply into" in redgem("run", game, "--no-render", status=1).stderr
    write(tmp_path, naming("0.glb", 1), {"prefabs/7.glb": naming("6.glb", 1)})
    assert re.search(r"6\.glb.*7\.glb.*6\.glb", redgem("run", game, "--no-render", status=1).stderr)


def test_a_level_plays_without_a_missing_prefab(tmp_path):
    assert "Rest" in play(tmp_path, text("prefabs/gone.glb", {"name": "Rest"}), says="has no prefabs/gone.glb")


def test_the_json_schema_agrees_with_the_loader():
    schema = json.loads(redgem("schema").stdout)
    Draft7Validator.check_schema(schema)
    validator = Draft7Validator(schema)
    shipped = [
        path
        for pattern in ("scene.json", "scenes/*.json", "prefabs/*.json")
        for path in ROOT.glob(f"games/*/{pattern}")
    ]
    for scene in [STREET, text(SCORE), OVERLAY, *(json.loads(path.read_text()) for path in shipped)]:
        validator.validate(scene)
    for wrong in [{"postion": []}, {"props": {"mass": -1}}, {"components": [{"type": "Light", "kind": "pont"}]}]:
        assert not validator.is_valid(text(wrong))
