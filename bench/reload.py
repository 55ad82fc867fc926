"""Times each kind of live reload in the platformer's level: from the save to the end of the frame that shows it."""

import json
import os
import shutil
import statistics
import struct
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

GAMES = Path(__file__).resolve().parents[1] / "games"
SAVES_A_ROUND = 3
SETTLING = 0.8  # Seconds between saves.

PROBE = """
class Probe < Behaviour
  def start = UI.image("badge") && UI.text("Probe", font: "face") && Sound.play("meadows", loop: true)
  def update = Time.steps == 30 ? puts("ready") : props[:seen] = Data[:tuning][:speed]
end
"""


def png(side: int, shade: int) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    row = bytes([0, *((shade * 40 + x * 7) % 256 for x in range(side * 3))])
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(row * side)) + chunk(b"IEND", b"")


def edited(glb: bytes, edit: Callable[[dict[str, Any]], None]) -> bytes:
    end = 20 + int.from_bytes(glb[12:16], "little")
    document = json.loads(glb[20:end])
    edit(document)
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    return struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text) + len(glb) - end, len(text), b"JSON") + text + glb[end:]


def with_every_kind(document: dict[str, Any]) -> None:
    """The platformer has no shader, texture or sky picture of its own."""
    document.setdefault("images", []).append({"uri": "images/ground.png"})
    document.setdefault("textures", []).append({"source": len(document["images"]) - 1})
    material = document["materials"][0]
    material.setdefault("extras", {})["shader"] = "tint.glsl"
    material["pbrMetallicRoughness"]["baseColorTexture"] = {"index": len(document["textures"]) - 1}
    document["scenes"][0]["nodes"].append(len(document["nodes"]))
    document["nodes"].append({"name": "Probe", "extras": {"script": "probe.rb"}})


def crowded(document: dict[str, Any]) -> None:
    """Fills the level up to 10,000 objects with solid copies of one, under the ground."""
    nodes = document["nodes"]
    mesh = next(node["mesh"] for node in nodes if "mesh" in node and "collider" in node.get("extras", {}))
    for index in range(len(nodes), 10_000):
        document["scenes"][0]["nodes"].append(index)
        place = [index % 100 * 30, -500, index // 100 * 30]
        nodes.append({"name": f"Copy.{index}", "mesh": mesh, "translation": place, "extras": {"collider": "box"}})


def savers(game: Path, large: bool) -> dict[str, tuple[str, Callable[[int], bytes]]]:
    """For each row, its file and that file's numbered version."""
    level = edited((game / "scene.glb").read_bytes(), with_every_kind)
    level = edited(level, crowded) if large else level
    player, config = (game / "scripts/player.rb").read_text(), json.loads((game / "game.json").read_text())
    sounds = [(game / "sounds" / name).read_bytes() for name in ("meadows.ogg", "lanterns.ogg")]
    skies = [(GAMES / "showroom/images" / name).read_bytes() for name in ("dusk.jpg", "night.jpg")]
    fonts = [path.read_bytes() for path in sorted(Path("/usr/share/fonts").rglob("OpenSans-*.ttf"))[:2]]

    def moved(number: int) -> bytes:
        def move(document: dict[str, Any]) -> None:
            solid = next(node for node in document["nodes"] if "collider" in node.get("extras", {}))
            solid.setdefault("translation", [0, 0, 0])[0] += number / 10

        return edited(level, move)

    shader = "void surface(inout Surface s) { s.color *= %.4f; }"
    return {
        "script": ("scripts/player.rb", lambda n: f"{player}\nVERSION = {n}\n".encode()),
        "data": ("data/tuning.json", lambda n: json.dumps({"speed": n}).encode()),
        "shader": ("shaders/tint.glsl", lambda n: (shader % (1 - n / 1000)).encode()),
        "texture": ("images/ground.png", lambda n: png(1024, n)),
        "sky": ("images/sky.jpg", lambda n: skies[n % 2]),
        "sound": ("sounds/meadows.ogg", lambda n: sounds[n % 2]),
        "UI picture": ("images/badge.png", lambda n: png(128, n)),
        "font": ("fonts/face.ttf", lambda n: fonts[n % len(fonts)]),
        "game.json": ("game.json", lambda n: json.dumps(config | {"title": f"Take {n}"}).encode()),
        "scene": ("scene.glb", moved),
    }


def measure(redgem: Path, folder: Path, saves: int, size: str, large: bool) -> None:
    game, stats = Path(shutil.copytree(GAMES / "platformer", folder / "game")), folder / "stats.json"
    rows = savers(game, large)
    for file, version in [*rows.values(), ("scripts/probe.rb", lambda _: PROBE.encode())]:
        (game / file).parent.mkdir(exist_ok=True)
        (game / file).write_bytes(version(0))
    rows = {"scene, large": rows["scene"]} if large else rows
    options = ["--headless", "--watch", "--size", size, "--set", "sky_image=sky", "--stats", str(stats)]
    # An empty cache, since an edited shader is never one that was compiled before.
    env = os.environ | dict.fromkeys(("MESA_SHADER_CACHE_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    command = [str(redgem), "run", str(game), *options]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as run:

        def wait_for(words: str) -> None:
            for line in run.stdout or []:
                if words in line:
                    return
                if line.startswith("error"):
                    run.terminate()
                    sys.exit(line)
            sys.exit(f"the game ended before it said: {words}")

        wait_for("ready")
        for file, version in rows.values():
            for number in range(1, saves + 1):
                content = version(number)
                time.sleep(SETTLING)
                (game / file).write_bytes(content)
                wait_for(f"reloaded {file}")
        time.sleep(SETTLING)
        run.terminate()
    result = json.loads(stats.read_text())
    print(f"{'saved':<12}{'median':>9}{'worst':>9}")
    for name, (file, _) in rows.items():
        times = [reload["ms"] for reload in result["reloads"] if reload["file"] == file]
        print(f"{name:<12}{statistics.median(times):>6.0f} ms{max(times):>6.0f} ms")
    frame = statistics.median(result["frame_ms"])
    print(f"{size} on {result['renderer']}, where a frame takes {frame:.0f} ms; {saves} saves of each\n", flush=True)


def time_reloads(redgem: Path, rounds: int) -> None:
    for large in (False, True):
        with tempfile.TemporaryDirectory() as folder:
            measure(redgem, Path(folder), SAVES_A_ROUND * rounds, os.environ.get("BENCH_SIZE", "960x540"), large)
