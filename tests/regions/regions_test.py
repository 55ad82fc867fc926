"""Regions, as a game meets them."""

import json
from pathlib import Path

import numpy as np
from engine import redgem
from levels import png
from PIL import Image
from running import Running
from worlds import SIDE, floor, player, region, scene, thing, write

SCRIPTS = {
    "scripts/main_scene.rb": """
LOG = []
class MainScene < SceneScript
  def on_region_load(region) = LOG << "+#{region.name}"
  def on_region_unload(region) = LOG << "-#{region.name}"
end""",
    "scripts/coin.rb": """
class Coin < Behaviour
  def start = LOG << "start #{region.name} on #{Physics.raycast(transform.position, [0, -1, 0], 5)&.object&.name}"
  def on_destroy = LOG << "end #{game_object.key}#{' unloading' if region.unloading?}"
end""",
    "scripts/keeper.rb": """
class Keeper < Behaviour
  def on_region_load = region.state[:visits] = region.state.fetch(:visits, 0) + 1
  def on_region_unload(region) = region.state[:crate] = region.find("Crate")&.transform&.position
end""",
}

VILLAGE = scene(
    floor(),
    thing("Coin", (3, 1, 3), script="coin.rb"),
    thing("Coin", (6, 1, 3), script="coin.rb", region_respawn=True),
    thing("Crate", (9, 0.5, 9), body="dynamic", tag="loot", children=[thing("Lid", (0, 0.5, 0), 0.1)]),
    *(thing("Post", (i % 20 - 40, 0.5, i // 20 - 40), 0.5, collider="box") for i in range(300)),
)


def world(folder, **files):
    village = region("Village", 0, "regions/village.json") | {"props": {"script": "keeper.rb"}}
    fields = [region(f"Field{i}", i * SIDE) for i in range(1, 10)]
    level = scene(player(), village, *fields, region("Keep", 2000, "keep"))
    keep = scene(floor(), region("Cellar", 30, size=10, distance=8))
    regions = {"regions/village.json": VILLAGE, "regions/field.json": scene(floor()), "regions/keep.json": keep}
    return write(folder, {"scene.json": level, "scenes/cave.json": scene(player())} | regions | SCRIPTS | files)


def test_in_ruby(tmp_path):
    tests = {f"tests/{path.name}": path.read_text() for path in (Path(__file__).parent / "ruby").iterdir()}
    done = redgem("test", world(tmp_path, **tests))
    assert " 0 failed" in done.stdout
    assert "error" not in done.stderr and "warning" not in done.stderr


WALKER = """
class MainScene < SceneScript
  def update(dt)
    @steps = (@steps || 0) + 1
    find("Player").character.move(Vector3[150, 0, 0])
    quit if @steps == %d
  end

  def on_region_load(region) = puts("#{region.name} #{@steps} #{find('Player').transform.position}")
end"""


def test_a_missing_or_broken_region_is_reported_and_the_rest_plays(tmp_path):
    level = scene(player(), region("A", 0), region("B", 100, "feild"), region("C", 200, "torn"), region("D", 300))
    files = {"scene.json": level, "regions/torn.glb": b"glTF....", "scripts/main_scene.rb": WALKER % 0}
    done = redgem("run", world(tmp_path, **files), "--no-render", "--frames", 180, "--dump", tmp_path / "dump.json")
    assert '"B"' in done.stderr and "feild" in done.stderr and "torn.glb" in done.stderr
    assert done.stderr.count("error:") == 2
    assert [line.split()[0] for line in done.stdout.splitlines()] == ["A", "D"]


def test_bodies_in_a_missing_region_fall_only_where_other_ground_is(tmp_path):
    crates = [thing(name, (x, 5, 9), body="dynamic") for name, x in (("Landed", 9), ("Held", 90))]
    level = scene(player((0, 5, 0)), floor(), *crates, region("Flowers", 50, "nothing", size=200))
    script = """
class MainScene < SceneScript
  def height(name) = find(name).transform.position.y.round(1).abs
  def setup = after(2) { puts %w[Player Landed Held].map { |name| height(name) }.inspect }
end"""
    game = write(tmp_path, {"scene.json": level, "scripts/main_scene.rb": script})
    assert redgem("run", game, "--no-render", "--frames", 130).stdout.strip() == "[0.0, 0.5, 5.0]"


def test_a_replay_has_regions_arrive_in_the_steps_that_they_did(tmp_path):
    game, tape = world(tmp_path, **{"scripts/main_scene.rb": "LOG = []\n" + WALKER % 60}), tmp_path / "play.jsonl"
    played = redgem("run", game, "--no-render", "--record-input", tape).stdout
    assert "Field1" in played
    assert redgem("run", game, "--no-render", "--replay", tape, "--frames", 60).stdout == played

    # The same play on a machine whose disk kept it waiting until step 50.
    header = tape.read_text().splitlines()[0]
    steps = [{"loading": True}, *[{}] * 48, {"loading": False}, *[{}] * 10]
    tape.write_text("\n".join([header, *map(json.dumps, steps)]))
    slow = redgem("run", game, "--no-render", "--replay", tape, "--frames", 60).stdout.splitlines()
    assert slow[1].startswith("Field1 50 ")


def test_check_reads_every_region(tmp_path):
    assert "warning" not in redgem("check", world(tmp_path)).stderr
    files = {
        "regions/field.json": scene(thing("Plain", size=[300, 1, 100], collider="box", script="absent.rb")),
        "regions/keep.json": scene(region("Cellar", 0, "cellar"), region("Mirror", 0, "keep")),
        "regions/cellar.json": scene(thing("Cask", mass="heavy")),
    }
    done = redgem("check", world(tmp_path, **files), status=1)
    said = done.stdout + done.stderr
    for words in ('reaches 100 m outside the region "Field1"', "absent.rb", 'mass is "heavy"', '"keep" holds itself'):
        assert words in said


def test_a_saved_region_reloads_and_a_mended_one_arrives(tmp_path):
    teller = 'class Teller < Behaviour\n  def start = puts("#{name} in #{region.name}")\nend'
    level = scene(player(), region("Here", 0), region("Next", 60, "later"))
    with Running(world(tmp_path / "game", **{"scene.json": level, "scripts/teller.rb": teller})) as game:
        game.expect("later")
        added = json.dumps(scene(floor(), thing("Well", script="teller.rb")))
        game.save("regions/field.json", added, then="Well in Here")
        game.save("regions/later.json", added, then="Well in Next")
        game.stop()


def room_world(folder, distance):
    """A red-lit room that the camera stands in, 5 km out and turned, with a textured terrain under it."""
    glow = {"type": "MeshRenderer", "mesh": "cube", "emission": "#ff2000", "emission_strength": 4}
    wall = {"type": "MeshRenderer", "mesh": "cube", "texture": "bricks"}
    room = scene(
        thing(
            "Ground",
            (0, -2, 0),
            mesh=None,
            terrain="bricks",
            terrain_size=12,
            terrain_height=1,
            terrain_layer_1="bricks",
        ),
        {"name": "Wall", "position": [-3, 1, 0], "scale": [1, 4, 8], "components": [wall]},
        {"name": "Glow", "position": [1, 1, 3], "scale": 2, "components": [glow]},
    )
    look = {"props": {"environment": True, "bake_probes": 1500, "bake_quality": 0.25, "reflections": 0, "bloom": 0}}
    eye = {"name": "Eye", "position": [0, 1, 0], "rotation": [-15, 0, 0], "components": [{"type": "Camera"}]}
    level = scene(look, eye, region("Room", 5000, "room", distance=distance) | {"rotation": [0, -90, 0]})
    jump = "class MainScene < SceneScript\n  def update = find('Eye').transform.position = Vector3[5000, 1, 3]\nend"
    bricks = png(np.random.default_rng(1).integers(120, 255, (16, 16, 1)).repeat(48, 0).repeat(48, 1).repeat(3, 2))
    files = {"scene.json": level, "regions/room.json": room, "images/bricks.png": bricks}
    return write(folder, files | {"scripts/main_scene.rb": jump})


def shot(game):
    redgem("run", game, "--headless", "--frames", 24, "--size", "64x48", "--screenshot", game / "shot.png")
    return np.array(Image.open(game / "shot.png").convert("RGB"), float)


def test_a_streamed_region_looks_as_one_that_was_there_and_brings_its_baked_light(tmp_path):
    game = room_world(tmp_path / "streamed", 50)
    plain = shot(game)
    assert np.abs(plain - shot(room_world(tmp_path / "there", 9000))).max() <= 1
    assert "room.json: baked" in redgem("bake", game).stdout
    assert "room.json: is up to date" in redgem("bake", game, "--if-needed").stdout
    assert "bake" not in redgem("check", game).stderr
    redness = [picture[24, 32, 0] - picture[24, 32, 2] for picture in (plain, shot(game))]
    assert redness[1] > redness[0] + 20
    room = game / "regions/room.json"
    room.write_text(room.read_text().replace("-3", "-4"))
    assert "run `redgem bake` again" in redgem("check", game).stderr


LAWN = """
class MainScene < SceneScript
  def update
    find("Eye").transform.position = Vector3[5000, 20, 0]
    puts "#{Scatter.count} #{@lawn.count} #{@lawn.positions.last}" if (@steps = (@steps || 0) + 1) == 40
  end

  def on_region_load(region)
    look = { ground: region.find("Ground"), seed: 3, slope: 20, tints: [[1, 0, 0], [0, 0, 1]] }
    Scatter.place("Tuft", count: 9_000, **look).remove
    @lawn = Scatter.place("Tuft", count: 20_000, **look)
  end
end"""


def test_what_a_hook_scatters_comes_over_several_steps_and_is_the_same(tmp_path):
    def play(distance, frames):
        eye = {"name": "Eye", "rotation": [-90, 0, 0], "components": [{"type": "Camera"}]}
        look = {"props": {"environment": True, "reflections": 0, "bloom": 0, "shadows": 0, "ambient_occlusion": 0}}
        tuft = thing("Tuft", size=0.6, mesh="plane", prefab=True)
        ground = scene(thing("Ground", mesh=None, terrain="hills", terrain_size=90, terrain_height=2))
        hills = png(np.random.default_rng(1).integers(0, 255, (33, 33, 1)).repeat(3, 2))
        files = {"regions/field.json": ground, "images/hills.png": hills, "scripts/main_scene.rb": LAWN}
        game = write(tmp_path, files | {"scene.json": scene(look, eye, tuft, region("Lawn", 5000, distance=distance))})
        shot = ["--size", "48x48", "--screenshot", game / "shot.png"]
        said = redgem("run", game, "--headless", "--frames", frames, *shot).stdout
        return said, np.array(Image.open(game / "shot.png").convert("RGB"), float)

    said, at_once = play(9000, 40)
    assert said.startswith("20000 20000 ")
    said_streamed, streamed = play(50, 40)
    assert said_streamed == said
    assert np.abs(streamed - at_once).max() <= 1
    bare = play(50, 19)[1]
    assert np.abs(bare - at_once).mean() > 5
