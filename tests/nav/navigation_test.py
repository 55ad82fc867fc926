"""Navigation and picking as a game uses them. Most of it is in the Ruby tests of course/."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from engine import REDGEM, ROOT, redgem
from mazes import Maze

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


CHURN = """
class MainScene < SceneScript
  def update
    (@walkers ||= []).shift(10).each(&:destroy) if Time.steps > 20
    10.times do
      start = Vector3[rand(-25.0..-20.0), 0, rand(-10.0..10.0)]
      walker = Scene.spawn("%s", position: start, props: { agent: true, tag: "walker", script: "" })
      walker.agent.follow(Scene.nearest("walker", walker) || walker) if rand < 0.3
      walker.agent.move_to(start * -1) unless walker.agent.moving?
      (@walkers ||= []) << walker
    end
  end
end
"""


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
