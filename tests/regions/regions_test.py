"""Regions, as a game meets them."""

import json
from pathlib import Path

from engine import redgem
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
