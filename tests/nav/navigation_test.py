"""Navigation and picking as a game uses them. Most of it is in the Ruby tests of course/."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from engine import REDGEM, ROOT, redgem
from mazes import CHURN, Maze
from PIL import Image

COURSE = Path(__file__).parent / "course"


def test_the_course_is_passed():
    assert "error" not in redgem("test", COURSE).stderr


def test_a_crowd_crosses_a_maze_the_same_on_one_core_and_when_drawn(tmp_path):
    maze = Maze(8, 4)
    script = maze.crossing(150).replace("def setup", "def setup\nNavigation.build([0, 0, 0], 20)")
    game = maze.write(tmp_path, script)

    def walkers(frames, *options, cores=None):
        command = [REDGEM, "run", game, "--frames", str(frames), "--dump", tmp_path / "dump.json", *options]
        pin = ["taskset", "-c", str(min(os.sched_getaffinity(0)))] if cores == 1 else []
        subprocess.run([*pin, *command], check=True, capture_output=True, timeout=120)
        return [
            item for item in json.loads((tmp_path / "dump.json").read_text())["objects"] if item["name"] == "Walker"
        ]

    ended = walkers(6000, "--no-render")
    assert len(ended) == 150
    assert [walker for walker in ended if "arrived" not in walker["props"] or walker["position"][0] < maze.half] == []
    assert walkers(6000, "--no-render", cores=1) == ended
    midway = walkers(300, "--no-render")
    assert not any(maze.is_in_a_wall(walker["position"]) for walker in midway)
    assert walkers(300, "--headless", "--size", "16x16") == midway


@pytest.mark.parametrize("template", ["Rock", "prefabs/warrior.glb"])
def test_ten_thousand_spawns_and_despawns_leave_memory_flat(tmp_path, template):
    game = Path(Maze(8, 4).write(tmp_path, CHURN % template))
    (game / "prefabs").mkdir()
    (game / "prefabs/warrior.glb").write_bytes((ROOT / "games/clans/prefabs/warrior.glb").read_bytes())
    (game / "scripts/fighter.rb").write_text("class Fighter < Behaviour; end")

    def peak_mb(spawns):
        redgem("run", game, "--no-render", "--frames", spawns // 10, "--stats", tmp_path / "stats.json")
        return json.loads((tmp_path / "stats.json").read_text())["peak_rss_mb"]

    assert peak_mb(13_000) - peak_mb(3_000) < 0.75


OVERLOOK = """
class MainScene < SceneScript
  def setup
    Scene.camera.transform.position = [0, 30, 0.1]
    Scene.camera.transform.look_at([0, 0, 0])
    Navigation.build([0, 0, 0], 15)
    Scene.create("Walker", position: [-10, 0, 0], props: { agent: true }).agent.%s
  end
end
"""


def test_the_debug_overlay_shows_the_mesh_and_the_paths(tmp_path):
    def mesh_and_path_pixels(presses, order):
        game = Maze(3, 4).write(tmp_path / f"{presses}{order[0]}", OVERLOOK % order)
        header = '{"format":"redgem-input","version":1,"seed":0,"scene":"main","view":[240,135]}\n'
        (tmp_path / "keys.jsonl").write_text(header + '{"pressed":["f3"]}\n' * presses + "{}\n")
        redgem("run", game, "--headless", "--replay", tmp_path / "keys.jsonl", "--screenshot", tmp_path / "shot.png")
        red, green, blue = np.moveaxis(np.asarray(Image.open(tmp_path / "shot.png"))[..., :3].astype(int), 2, 0)
        return (np.minimum(green, blue) - red > 80).sum() > 100, (np.minimum(red, green) - blue > 80).sum() > 20

    assert mesh_and_path_pixels(1, "move_to([10, 0, 0])") == (False, False)
    assert mesh_and_path_pixels(3, "stop") == (True, False)
    assert mesh_and_path_pixels(3, "move_to([10, 0, 0])") == (True, True)


def test_a_seeded_clan_battle_has_the_same_winner_in_the_same_step():
    first, second = (redgem("test", ROOT / "games/clans", "--only", "left to itself").stdout for _ in range(2))
    assert " wins in step " in first
    assert first == second
