"""Times water: a step at the scale that the manual states, and a frame that is half lake."""

import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "support"))
from levels import LUX, Level, turn, write_game  # type: ignore[import]
from ponds import grid  # type: ignore[import]

Play = Callable[..., dict[str, Any]]


def harbor(water: bool) -> Any:
    """128 surfaces of 2,048 triangles, and 256 crates that land near where four of them meet."""
    level = Level()
    mesh = level.mesh(grid(10, 32), level.material(extras={"water": water}))
    for index in range(128):
        level.node("Water", (index % 16 * 10, 0, index // 16 * 10), mesh=mesh)
    for index in range(256):
        corner, height = index % 105, 1 + index // 105 * 2
        at = (corner % 15 * 10 + 5, height, corner // 15 * 10 + 5)
        level.block("Crate", at, props={"body": "dynamic", "buoyancy": 2})
    return level


def lake(water: bool) -> Any:
    level = Level()
    level.camera(at=(0, 2, 100), far=2000)
    level.light("Sun", "directional", 3 * LUX, rotation=turn(x=-40, y=-115))
    level.block("Bottom", (0, -4, 0), (400, 1, 400))
    level.block("Cliff", (0, 20, -150), (400, 60, 10))
    level.node("Lake", mesh=level.mesh(grid(400, 100), level.material(roughness=0.04, extras={"water": water})))
    return level


def median_ms(play: Play, level: Any, rounds: int, frames: int, *options: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        game = write_game(folder, level)
        return float(min(statistics.median(play(game, frames, *options)["frame_ms"][10:]) for _ in range(rounds)))


def time_water(play: Play, rounds: int) -> None:
    wet, dry = (median_ms(play, harbor(water), rounds, 180, "--no-render") for water in (True, False))
    print(f"256 crates afloat on 128 surfaces of 262,144 triangles: {wet:.2f} ms a step ({dry:.2f} in free fall)")
    wet, dry = (median_ms(play, lake(water), rounds, 22, "--size", "960x540") for water in (True, False))
    print(f"a lake over half of 960x540: {wet:.0f} ms a frame ({dry:.0f} as plain ground)\n", flush=True)
