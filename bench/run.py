"""Times redgem on its own games, and then against other engines and Cycles where the yardsticks are at hand."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from baking import time_baking
from editing import time_editing
from export import time_export
from navigation import time_navigation
from network import time_network
from regions import time_regions
from reload import time_reloads
from soak import soak_games
from terrain import time_terrain
from water import time_water

ROOT = Path(__file__).resolve().parents[1]
REDGEM = ROOT / "build" / "redgem"
YARDSTICKS = ROOT.parent / "shared"
WARM_UP = 10  # frames: shaders compile, and the surroundings are captured


def play(game: Path, frames: int, *options: str, cache: str | None = None) -> dict[str, Any]:
    """Returns a run's statistics. `cache` is a folder for Mesa's compiled shaders."""
    with tempfile.TemporaryDirectory() as folder:
        stats = Path(folder, "stats.json")
        command = [str(REDGEM), "run", str(game), "--headless", "--frames", str(frames), "--stats", str(stats)]
        env = os.environ | ({"MESA_SHADER_CACHE_DIR": cache} if cache else {})
        done = subprocess.run([*command, *options], env=env, capture_output=True, text=True, check=False)
        if done.returncode:
            sys.exit(f"{game} did not run:\n{done.stderr}")
        result: dict[str, Any] = json.loads(stats.read_text())
        return result


def time_games(rounds: int) -> None:
    print(f"{'game':<12}{'first frame, cold':>19}{'warm':>9}{'frame':>10}{'draws':>7}{'triangles':>11}")
    renderer = ""
    for game in sorted(path.parent for path in ROOT.glob("games/*/game.json")):
        cold, warm = [], []
        for _ in range(rounds):
            with tempfile.TemporaryDirectory() as cache:
                cold.append(play(game, 1, "--size", "960x540", cache=cache)["first_frame_ms"])
                warm.append(play(game, WARM_UP + 15, "--size", "960x540", cache=cache))
        first = min(run["first_frame_ms"] for run in warm)
        frame = min(statistics.median(run["frame_ms"][WARM_UP:]) for run in warm)
        counts = f"{warm[0]['draw_calls']:>7}{warm[0]['triangles']:>11,}"
        print(f"{game.name:<12}{min(cold):>16.0f} ms{first:>6.0f} ms{frame:>7.1f} ms{counts}", flush=True)
        renderer = warm[0]["renderer"]
    print(f"960x540 on {renderer}; the best of {rounds}\n")


def time_particles(rounds: int) -> None:
    emitter = {"particles": "sparks", "particle_rate": 100_000, "particle_lifetime": 1, "particle_prewarm": True}
    level = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"extras": emitter}]}
    with tempfile.TemporaryDirectory() as folder:
        scene = Path(folder, "fountain.gltf")
        scene.write_text(json.dumps(level))
        step = min(statistics.median(play(scene, 300, "--no-render")["frame_ms"]) for _ in range(rounds))
    print(f"100,000 particles: {step:.2f} ms a step\n", flush=True)


def run_yardstick(script: str, *options: str) -> None:
    if not (YARDSTICKS / script).is_file():
        print(f"../shared/{script} is absent, so it is skipped\n")
    elif subprocess.run([sys.executable, str(YARDSTICKS / script), "--redgem", str(REDGEM), *options]).returncode:
        sys.exit(f"../shared/{script} failed")


def main() -> None:
    parts: dict[str, Callable[[int], None]] = {
        "games": time_games,
        "particles": time_particles,
        "water": lambda rounds: time_water(play, rounds),
        "terrain": lambda rounds: time_terrain(play, rounds),
        "navigation": lambda rounds: time_navigation(play, rounds),
        "regions": lambda rounds: time_regions(play, rounds),
        "network": lambda _: time_network(REDGEM),
        "reload": lambda rounds: time_reloads(REDGEM, rounds),
        "editing": lambda _: time_editing(REDGEM),
        "bake": lambda rounds: time_baking(REDGEM, play, rounds),
        "export": lambda rounds: time_export(REDGEM, ROOT / "games" / "platformer", rounds),
        "soak": lambda _: soak_games(REDGEM.parent, ROOT / "games"),
        "peers": lambda rounds: run_yardstick("speed/compare.py", "--rounds", str(rounds)),
        "fidelity": lambda _: run_yardstick("fidelity/score.py"),
        "baked-fidelity": lambda _: run_yardstick("fidelity/score.py", "--bake"),
    }
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(parts)}; by default the first two")
    parser.add_argument("--rounds", type=int, default=3, metavar="N", help="repeat, and keep the best (3)")
    arguments = parser.parse_args()
    if arguments.rounds < 1 or not set(arguments.parts) <= set(parts):
        parser.error(f"give at least 1 round, and parts among {', '.join(parts)}")
    for part in arguments.parts or ["games", "particles"]:
        parts[part](arguments.rounds)


if __name__ == "__main__":
    main()
