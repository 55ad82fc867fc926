"""Draws test levels and reads the pictures back."""

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from engine import redgem
from levels import LUX, Level, quad, turn, write_game
from PIL import Image

# Every effect off, so that a test sees only what it turns on, and most tests share their compiled programs.
PLAIN = {
    "environment": True,
    "antialias": "none",
    "light_units": "physical",
    **dict.fromkeys(("bloom", "vignette", "sun_glow", "ambient_occlusion", "reflections", "wind"), 0),
}
WHITE_SKY = dict.fromkeys(("sky_top", "sky_horizon", "ground_color"), "#ffffff")
BLACK_SKY = dict.fromkeys(WHITE_SKY, "#000000")
DOWN = turn(x=-90)
SIDE = 96


@dataclass
class Shot:
    pixels: np.ndarray  # rows from the top; linear light, or 0 to 255 as shown
    messages: str
    stats: dict

    def at(self, x, y=0.5, reach=1):
        """The mean color around a place, given in shares of the picture from its top left."""
        row, column = int(y * len(self.pixels)), int(x * self.pixels.shape[1])
        return self.pixels[max(row - reach, 0) : row + reach + 1, max(column - reach, 0) : column + reach + 1].mean(
            (0, 1)
        )

    def gray(self, x=0.5, y=0.5, reach=1):
        return self.at(x, y, reach).mean()

    def differs(self, other):
        return np.abs(self.pixels - other.pixels).max()


def stage(**look):
    level = Level()
    level.node("Environment", props=PLAIN | look)
    return level


def plan_camera(level, half_width=5, at=(0, 20, 0), name="Camera", **fields):
    """Looks straight down with no perspective: +X is to the right and +Z is down the picture."""
    lens = {"xmag": half_width, "ymag": half_width, "znear": 0.1, "zfar": 60}
    return level.node(
        name, at, rotation=DOWN, camera=level.add("cameras", type="orthographic", orthographic=lens), **fields
    )


def sheet(level, name, at=(0, 0, 0), size=40, material=None, **fields):
    """A square that faces up."""
    material = level.material() if material is None else material
    return level.node(name, at, mesh=level.mesh(quad(size, size), material), rotation=DOWN, **fields)


def sun(level, strength=3, tilt=0, **fields):
    """Shines down, leaning `tilt` degrees so that shadows fall toward +X."""
    return level.light("Sun", "directional", strength * LUX, rotation=turn(x=tilt - 90, y=-90), **fields)


def read(path):
    if path.suffix == ".png":
        return np.array(Image.open(path).convert("RGB"), float)
    _, size, _, data = path.read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    return np.frombuffer(data, "<f4").reshape(height, width, 3)[::-1].astype(float)


def run(game, folder, frames=1, shown=False, size=(SIDE, SIDE), options=(), **look):
    picture, stats = Path(folder, "shot.png" if shown else "shot.pfm"), Path(folder, "stats.json")
    settings = [word for name, value in look.items() for word in ("--set", f"{name}={value}")]
    outputs = ["--size", f"{size[0]}x{size[1]}", "--screenshot", picture, "--stats", stats]
    done = redgem("run", game, "--headless", "--frames", frames, *outputs, *settings, *options)
    messages = "".join(line for line in done.stderr.splitlines(True) if not line.startswith("note:"))
    shot = Shot(read(picture), messages, json.loads(stats.read_text()))
    assert np.isfinite(shot.pixels).all()
    return shot


def shoot(level, files=None, script=None, complains=False, **options):
    """Runs a level and returns its last frame. `script` is the body of its scene script's `update`."""
    files = dict(files or {})
    if script:
        files["scripts/main_scene.rb"] = f"class MainScene < SceneScript\ndef update(dt)\n{script}\nend\nend\n"
    with tempfile.TemporaryDirectory() as folder:
        shot = run(write_game(Path(folder, "game"), level, files), folder, **options)
    assert bool(shot.messages) == complains, shot.messages
    return shot


def hdr(light):
    """A Radiance file of rows of linear colors."""
    light = np.array(light, float)
    _, exponent = np.frexp(light.max(axis=2, keepdims=True))
    texels = np.concatenate(
        [light * 2.0 ** (8 - exponent), np.where(light.any(2, keepdims=True), exponent + 128, 0)], 2
    )
    header = f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {light.shape[0]} +X {light.shape[1]}\n"
    return header.encode() + texels.astype(np.uint8).tobytes()
