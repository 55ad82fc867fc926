"""Plays each game for an hour of simulated time under random input, and fails if memory grows or an error occurs."""

import subprocess
import sys
from pathlib import Path

HOUR = 3600


def soak_games(build: Path, games: Path) -> None:
    subprocess.run(["cmake", "--build", build, "--target", "bench-soak"], check=True, stdout=subprocess.DEVNULL)
    print("The least and the most megabytes by which the heap was above its start, and the process's peak:")
    thirds = "".join(f"{f'to {minute} min':>17}" for minute in (20, 40, 60))
    print(f"{'game':<12}{thirds}{'growth':>9}{'resident':>10}{'steps':>9}{'levels':>8}{'CPU, s':>8}", flush=True)
    failed = [
        game.name
        for game in sorted(path for path in games.iterdir() if path.is_dir())
        if subprocess.run(["nice", build / "bench-soak", game, str(HOUR), "1"], check=False).returncode
    ]
    if failed:
        sys.exit(f"{', '.join(failed)} did not last the hour")
    print()
