"""Loads a server of games/forest with bots, over UDP on loopback. The server has one core to itself."""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

FOREST = Path(__file__).resolve().parents[1] / "games" / "forest"
BOTS, BOARS, SECONDS = (16, 64, 256, 1000), 2000, 20
LONGEST_RUN = 300  # seconds, after which a server stops by itself


def load(redgem: Path, game: Path, bots: int, seconds: int) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """Returns the bots' results, and the server's record of each second in which it had them all."""
    cores = sorted(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w+") as log:
        stats = Path(folder, "stats.json")
        options = ["--port", "0", "--data", folder, "--max-players", str(bots), "--seconds", str(LONGEST_RUN)]
        pin = ["taskset", "--cpu-list"]
        serve = [*pin, str(cores[0]), str(redgem), "serve", str(game), *options, "--seed", "1", "--stats", str(stats)]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            found = next(filter(None, (re.search(r"listening at=(\S+)", line) for line in server.stdout)), None)
            if not found:
                sys.exit(f"{game} did not serve")
            with subprocess.Popen(["cat"], stdin=server.stdout, stdout=log):
                wanted = ["--connect", found[1], "--count", str(bots), "--seconds", str(seconds), "--json"]
                rest = ",".join(map(str, cores[1:] or cores))
                try:
                    done = subprocess.run([*pin, rest, str(redgem), "bots", str(game), *wanted], capture_output=True)
                finally:
                    server.terminate()
        if not done.stdout:
            sys.exit(f"the bots did not run:\n{done.stderr.decode()}")
        records = json.loads(stats.read_text())["seconds"]
    most = max(record["players"] for record in records)
    return json.loads(done.stdout), [record for record in records if record["players"] == most]


def describe(bots: dict[str, Any], records: list[dict[str, Any]]) -> str:
    step, processor = (statistics.mean(record[key] for record in records) for key in ("step_ms", "processor_ms"))
    systems = {
        name: statistics.mean(record["system_ms"][name] for record in records) for name in records[0]["system_ms"]
    }
    shares = ", ".join(
        f"{name} {ms:.1f}" for ms, name in sorted(((ms, name) for name, ms in systems.items()), reverse=True)[:4]
    )
    return (
        f"{bots['bots']:>5}{bots['lasted']:>8}{bots['updates_a_second']:>11.1f}{bots['bytes_in_a_second'] / 1000:>9.2f}"
        f"{bots['bytes_out_a_second'] / 1000:>10.2f}{bots['objects']:>9.0f}{step:>9.1f}{processor:>11.1f}   {shares}"
    )


def time_network(redgem: Path, counts: tuple[int, ...] = BOTS, seconds: int = SECONDS, source: Path = FOREST) -> None:
    with tempfile.TemporaryDirectory() as folder:
        game = Path(shutil.copytree(source, Path(folder, "forest")))
        world = game / "data" / "world.json"
        world.write_text(json.dumps(json.loads(world.read_text()) | {"boars": BOARS}))
        print(" bots  lasted  updates/s  kB/s in  kB/s out  objects  step ms  processor   of which, in ms")
        for count in counts:
            print(describe(*load(redgem, game, count, seconds)), flush=True)
    print(f"{BOARS:,} boars, for {seconds} s once all have joined. Rates are for each bot; a step has 16.7 ms\n")
