"""Times bakes, and what their light adds to a frame."""

import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "support"))
from levels import LUX, Level, box, sphere, turn, write_game  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[1]
Play = Callable[..., dict[str, Any]]


def town() -> Any:
    """500 m across: 400 houses with a door and 20 cm walls, 100 of them with a lamp, and 2,000 trees."""
    level, chance = Level(), random.Random(1)
    level.light("Sun", "directional", 3 * LUX, rotation=turn(x=-40, y=-115))
    level.block("Ground", (0, -0.5, 0), (500, 1, 500), material=level.material((0.2, 0.3, 0.1)))
    plaster = level.material((0.7, 0.65, 0.6))
    parts = [((0, 4.1, 0), (10.2, 0.2, 10.2)), ((0, 2, -5), (10, 4, 0.2)), ((-1, 2, 5), (8, 4, 0.2))]
    parts += [((x, 2, 0), (0.2, 4, 10)) for x in (-5, 5)]
    meshes = [(at, level.mesh(box(*size), plaster)) for at, size in parts]
    for index in range(400):
        place = (index % 20 * 24 - 228, 0, index // 20 * 24 - 228)
        house = level.node("House", place, rotation=turn(y=chance.uniform(0, 360)))
        for at, mesh in meshes:
            level.node("Wall", at, mesh=mesh, parent=house)
        if index % 4 == 0:
            level.light("Lamp", "point", 5 * LUX, (0, 3, 0), {"range": 12}, parent=house)
    crown = level.mesh(sphere(1.5, 10), level.material((0.1, 0.3, 0.05)))
    for _ in range(2000):
        level.node("Tree", (chance.uniform(-245, 245), chance.uniform(3, 6), chance.uniform(-245, 245)), mesh=crown)
    return level


def time_bake(redgem: Path, game: Path, name: str) -> None:
    start = time.perf_counter()
    subprocess.run([redgem, "bake", game], capture_output=True, check=True)
    megabytes = (game / "scene.light").stat().st_size / 1e6
    print(f"{name:<12}{time.perf_counter() - start:>7.1f} s{megabytes:>7.1f} MB", flush=True)


def time_frames(play: Play, game: Path, rounds: int) -> None:
    times: dict[str, list[float]] = {"true": [], "false": []}
    for _ in range(rounds):
        for used, frames in times.items():
            stats = play(game, 25, "--size", "960x540", "--set", f"baked_light={used}")
            frames.append(statistics.median(stats["frame_ms"][10:]))
    lit, plain = min(times["true"]), min(times["false"])
    print(f"{game.name:<12}{lit:>7.1f} ms a frame, {lit / plain - 1:.0%} more than without baked light", flush=True)


def time_baking(redgem: Path, play: Play, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        copies = []
        for scene in sorted(ROOT.parent.glob("shared/fidelity/scenes/*/scene.glb")):
            copy = Path(shutil.copytree(scene.parent, Path(folder, scene.parent.name), copy_function=shutil.copyfile))
            copy.chmod(0o700)
            time_bake(redgem, copy, copy.name)
            copies.append(copy)
        time_bake(redgem, write_game(Path(folder, "town"), town()), "500 m town")
        for game in copies + sorted(path.parent for path in ROOT.glob("games/*/scene.light")):
            time_frames(play, game, rounds)
    print()
