"""Saves scenes and prefabs under a running game."""

import json
import subprocess

import pytest
from levels import Level, write_game
from recipes import recipe
from running import Running

# Saving data/ask.json has the scene script answer with what the question's method gives.
ASKING = """class MainScene < SceneScript
  def setup = puts("ready")
  def on_reload(_) = puts("answer #{JSON.generate(send(Data[:ask][:question]))}")
  def at(name) = find(name)&.transform&.position&.to_a&.map { |part| part.round(2) }
%s
end
"""
COUNTER = """class Counter < Behaviour
  attr_reader :count
  def start = (@count = 0; puts "start #{name}")
  def update = @count += 1
  def on_destroy = puts("destroy #{name}")
end
"""


class Asked(Running):
    def __init__(self, folder, level, questions, files=None):
        files = {"scripts/main_scene.rb": ASKING % questions, "scripts/counter.rb": COUNTER, **(files or {})}
        super().__init__(write_game(folder / "game", level, files))
        self.expect("ready")

    def ask(self, question):
        return json.loads(self.save("data/ask.json", json.dumps({"question": question}), then="answer ")[7:])


def yard(platform=(5, 0, 0), extra=None, without=None, color=(1, 0, 0), **props):
    level = Level()
    level.camera()
    things = {"Platform": platform, "Coin": (1, 0, 0), "Tree": (2, 0, 0), **(extra or {})}
    things.pop(without, None)
    paint = level.material(color, name="Paint")
    for name, at in sorted(things.items()):
        level.block(name, at, props={"collider": "box", "script": "counter.rb"}, material=paint)
    level.block("Player", (0, 9000, 0), props={"body": "dynamic", "script": "counter.rb", "speed": 1} | props)
    return level


def test_only_the_differences_are_applied(tmp_path):
    questions = """
    def play = (find("Coin").destroy; find("Player").props[:score] = 7; find("Player").rigidbody.velocity = [3, 0, 0])
    def player = find("Player").then { |p| [p.get_component(Counter).count, p.rigidbody.velocity.x, at("Player")[1]] }
    def props = find("Player").props.values_at(:score, :speed, :mass)
    def places = %w[Platform Coin Tree Bush].map { |name| at(name) }
    def solid = [5, 8].map { |x| Physics.raycast(Vector3[x, 5, 0], Vector3[0, -1, 0], 9)&.object&.name }"""
    with Asked(tmp_path, yard(), questions) as game:
        game.ask("play")
        count, speed, height = game.ask("player")
        game.seen.clear()
        game.save("scene.glb", yard((8, 0, 0), {"Bush": (3, 0, 0)}, "Tree", speed=4, mass=9))
        assert game.seen[:-1] == ["start Bush", "destroy Tree"]
        assert game.ask("places") == [[8, 0, 0], None, None, [3, 0, 0]]
        assert game.ask("solid") == [None, "Platform"]
        assert game.ask("props") == [7, 4, 9]
        later = game.ask("player")
        assert later[0] > count and later[1] == pytest.approx(speed, rel=0.3) and later[2] < height
        game.save("scene.glb", yard(script=""))
        assert "destroy Player" in game.seen
        assert game.ask("props") == [7, 1, None]


def test_what_scripts_changed_in_materials_stays_unless_the_artist_changed_it(tmp_path):
    questions = """
    def play = ((@paint = Material.find("Paint")).roughness = 0.25; find("Coin").material.metallic = 0.5; 0)
    def looks = [@paint, find("Coin").material].map { |m| [m.color.to_s, m.roughness, m.metallic] }"""
    with Asked(tmp_path, yard(), questions) as game:
        game.ask("play")
        game.save("scene.glb", yard(color=(0, 0, 1)))
        assert game.ask("looks") == [["#0000ff", 0.25, 0], ["#0000ff", 0.25, 0.5]]


def test_an_animation_plays_on_through_an_export(tmp_path):
    def lift(height):
        level = yard()
        node = level.block("Lift")
        level.animation(node, "translation", [0, 1], [(0, 0, 0), (0, 0, 0)], name="Idle")
        level.animation(node, "translation", [0, 1000], [(height, 0, 0), (height, 1000, 0)], name="Rise")
        return level

    questions = 'def play = (find("Lift").animator.play("Rise", fade: 0, speed: 50); 0)\ndef lift = at("Lift")'
    with Asked(tmp_path, lift(1), questions) as game:
        game.ask("play")
        before = game.ask("lift")
        game.save("scene.glb", lift(2))
        after = game.ask("lift")
        assert (before[0], after[0]) == (1, 2) and after[1] > before[1] > 0


def test_a_prefab_reaches_placed_and_spawned_copies_and_a_broken_one_does_not(tmp_path):
    def lamp(*children, **props):
        return json.dumps(
            {"root": "Lamp", "objects": {"Lamp": {"props": {"tag": "lamp", **props}, "children": children}}}
        )

    level = yard()
    level.node("Placed", (1, 0, 0), props={"prefab_file": "lamp.json", "watts": 60})
    questions = """
    def play = (Scene.spawn("prefabs/lamp.json", position: [2, 0, 0]); Scene.spawn("Placed", position: [3, 0, 0]); 0)
    def parts(lamp) = lamp.children.map { |part| [part.name, part.transform.position.to_a] }
    def lamps = find_all("lamp").map { |lamp| [lamp.props[:watts], parts(lamp)] }"""
    with Asked(tmp_path, level, questions, {"prefabs/lamp.json": lamp({"name": "Old"}, watts=1)}) as game:
        game.ask("play")
        game.save("prefabs/lamp.json", lamp({"name": "Bulb", "position": [0, 3, 0]}, watts=2))
        wanted = [[watts, [["Bulb", [x, 3, 0]]]] for x, watts in ((1, 60), (2, 2), (3, 60))]
        assert game.ask("lamps") == wanted
        game.save("prefabs/lamp.json", lamp()[:30], then="lamp.json:1: is not valid JSON")
        game.save("scene.glb", bytes(level)[:300], then="is cut off")
        assert game.ask("lamps") == wanted
        game.save("prefabs/lamp.json", lamp(), then="is cut off")
        game.save("scene.glb", level)
        assert game.ask("lamps") == [[60, []], [None, []], [60, []]]


def test_an_overlay_comes_and_goes(tmp_path):
    with Asked(tmp_path, yard(), "def places = %w[Tree Oak].map { |name| at(name) }") as game:
        game.ask("places")
        game.seen.clear()
        game.save("scene.json", json.dumps({"change": {"Tree": {"name": "Oak", "parent": "Platform"}}}))
        assert game.ask("places") == [None, [7, 0, 0]]
        (game.folder / "scene.json").unlink()
        game.expect("reloaded scene.json")
        assert game.ask("places") == [[2, 0, 0], None]
        assert not [line for line in game.seen if line.startswith(("start", "destroy"))]


def test_the_manuals_behaviour_follows_an_edit(tmp_path):
    def pond(x):
        level = yard()
        level.node("Duck", (x, 0, 0), props={"script": "bobber.rb"})
        return level

    with Asked(tmp_path, pond(1), 'def duck = at("Duck")', {"scripts/bobber.rb": recipe("scenes", "Bobber")}) as game:
        game.save("scene.glb", pond(4))
        assert game.ask("duck")[0] == 4


EXPORT = """
import sys, bpy
bpy.ops.wm.read_factory_settings(use_empty=True)
for name, at, props in [("Platform", (5, 0, 0), {{"collider": "box"}}), ("Ground", (0, 0, -1), {{"collider": "box"}}),
                        ("Player", (0, 0, 1), {{"body": "character", "script": "counter.rb"}})]:
    bpy.ops.mesh.primitive_cube_add(location=at)
    bpy.context.object.name = name
    for key, value in props.items():
        bpy.context.object[key] = value
for line in sys.stdin:
    bpy.data.objects["Platform"].location.z = float(line)
    bpy.ops.export_scene.gltf(filepath={path!r}, export_extras=True)
"""


def test_a_platform_moved_in_blender_moves_in_the_running_game(tmp_path):
    questions = """
    def play = (find("Player").transform.position = Vector3[0.5, 1, -0.5]; Scene.state[:score] = 12; 0)
    def state = [at("Platform"), at("Player").values_at(0, 2), Scene.state[:score]]"""
    with Asked(tmp_path, Level(), questions) as game:
        script = EXPORT.format(path=str(game.folder / "scene.glb"))
        command = ["blender", "--background", "--python-expr", script]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as blender:
            print(0, file=blender.stdin, flush=True)
            game.expect("reloaded scene.glb")
            game.ask("play")
            print(3, file=blender.stdin, flush=True)
            game.expect("reloaded scene.glb")
        assert game.ask("state") == [[5, 3, 0], [0.5, -0.5], 12]
        assert game.seen.count("start Player") == 1
