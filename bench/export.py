"""The size of the exported platformer, and how soon it shows its first frame."""

import json
import os
import subprocess
import tempfile
from pathlib import Path


def first_frame_ms(program: Path, cache: Path, size: str) -> float:
    stats = cache.parent / "stats.json"
    command = [str(program), "--headless", "--frames", "1", "--size", size, "--stats", str(stats)]
    subprocess.run(command, env=os.environ | {"MESA_SHADER_CACHE_DIR": str(cache)}, capture_output=True, check=True)
    return float(json.loads(stats.read_text())["first_frame_ms"])


def time_export(redgem: Path, game: Path, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, cache = Path(scratch, "exported game"), Path(scratch, "cache")
        subprocess.run([str(redgem), "export", str(game), str(folder), "--archive"], capture_output=True, check=True)
        size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
        packed = Path(f"{folder}.tar.gz").stat().st_size
        print(f"{game.name}, exported: {size / 1e6:.1f} MB, or {packed / 1e6:.1f} MB packed")
        cold = first_frame_ms(folder / game.name, cache, "1280x720")
        print(f"first frame at 1280x720, with an empty shader cache: {cold:.0f} ms", flush=True)
        for picture in ("1280x720", "960x540", "320x180"):
            warm = min(first_frame_ms(folder / game.name, cache, picture) for _ in range(rounds + 1))
            print(f"first frame at {picture}: {warm:.0f} ms", flush=True)
    print()
