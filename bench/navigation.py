"""Times building a navigation mesh, and a crowd that walks on it."""

import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "support"))
from mazes import CHURN, Maze  # type: ignore[import]

BUILD = """
class MainScene < SceneScript
  def setup = %s
  def update = Time.steps == 3 && Navigation.build([0, 0, 0], 100)
end
"""

HILLS = """begin
  hills = Terrain.create(size: 200, height: 30, samples: 201) { |x, z| 10 + 6 * Math.sin(x / 14) * Math.cos(z / 19) }
  Scatter.place("Rock", ground: hills, count: 1000, scale: 1..3, collide: true)
end"""

STEPS = 12000


def time_navigation(play: Callable[..., dict[str, Any]], rounds: int) -> None:
    """Builds use every core; `taskset -c 0` times them on one."""
    for name, maze, setup in [("a maze", Maze(50, 4), "nil"), ("hills with 1,000 rocks", Maze(0, 4), HILLS)]:
        with tempfile.TemporaryDirectory() as folder:
            game = maze.write(folder, BUILD % setup)
            best = min(play(game, 4, "--no-render")["frame_ms"][2] for _ in range(rounds))
        print(f"the mesh of {name}, 200 m across: {best:.0f} ms", flush=True)

    maze = Maze(20, 5)
    with tempfile.TemporaryDirectory() as folder:
        game, dump = maze.write(folder, maze.crossing(1000)), Path(folder) / "dump.json"
        times = play(game, STEPS, "--no-render", "--dump", dump)["frame_ms"]
        walkers = [item for item in json.loads(dump.read_text())["objects"] if item["name"] == "Walker"]
    arrivals = sorted(walker["props"]["arrived"] for walker in walkers if "arrived" in walker["props"])
    busy = sorted(times[: arrivals[0] if arrivals else STEPS])
    print(
        f"1,000 agents cross a maze of 100 m: until the first arrives, {sum(busy) / len(busy):.2f} ms a step and "
        f"{busy[len(busy) * 99 // 100]:.2f} ms at the 99th percentile; {len(arrivals)} arrive, the last in step "
        f"{max(arrivals, default=0)}; {sum(maze.is_in_a_wall(walker['position']) for walker in walkers)} end in a wall"
    )

    with tempfile.TemporaryDirectory() as folder:
        game = Maze(8, 4).write(folder, CHURN % "Rock")
        before, after = (play(game, spawns // 10, "--no-render")["peak_rss_mb"] for spawns in (3000, 13000))
    print(f"10,000 more spawns and despawns of agents take the peak memory from {before:.1f} to {after:.1f} MB\n")
