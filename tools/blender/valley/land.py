"""Sculpts the land, and cuts it into regions. Rows run from north (-Z) to south, and lengths are in meters."""

import json
import struct
import zlib
from pathlib import Path

import numpy as np
from showroom.pictures import Field, noise, smoothstep

TILES, TILE_CELLS, TILE_SIZE = 3, 256, 600
SIDE, SPACING = TILES * TILE_CELLS + 1, TILE_SIZE / TILE_CELLS
TALLEST, LAKE_LEVEL, TREES = 520, 20, 2000
# Each has its x, z, height and radius.
PEAKS = [(40, -700, 400, 540), (-370, -640, 290, 420), (430, -560, 300, 420), (-680, -260, 190, 420)]
PEAKS += [
    (690, -110, 270, 460),
    (-720, 230, 130, 420),
    (650, 400, 240, 420),
    (-380, 700, 220, 420),
    (170, 730, 260, 440),
]
X, Z = np.meshgrid(*[(np.arange(SIDE) - SIDE // 2) * SPACING] * 2)


def rolling(seed: int, slope: float, largest: float) -> Field:
    return noise(1024, seed, slope, largest)[:SIDE, :SIDE]


def from_shore() -> Field:
    """Roughly: negative in the lake."""
    return (np.hypot((X - 5) / 105, (Z + 5) / 140) - 1) * 115 + 11 * rolling(1, 3.2, 9)


def peak(x: Field, z: Field, radius: float) -> Field:
    """1 at the top of a horn with five spurs, and 0 beyond its foot."""
    spurs = 1 + 0.3 * np.abs(np.sin(2.5 * np.arctan2(z, x) + radius))
    return np.maximum(1 - np.hypot(x, z) * spurs / (1.15 * radius), 0) ** 1.3


def sculpt() -> Field:
    shore = from_shore()
    x, z = X + 16 * rolling(2, 3, 8), Z + 16 * rolling(3, 3, 8)
    mountains = sum(peak(x - px, z - pz, radius) ** 4 * tall**4 for px, pz, tall, radius in PEAKS) ** (1 / 4)
    mountains = mountains + 70 * smoothstep(30, 480, shore)
    ridges = sum((0.8 - np.abs(rolling(10 + i, 6, 11 * 2**i))) * 24 / 2**i for i in range(5))
    floor = np.where(shore < 0, 14 * np.tanh(shore / 75), 13 * np.tanh(shore / 70))
    hummocks = rolling(4, 3, 20) * 1.3 * smoothstep(0, 50, shore)
    return LAKE_LEVEL + floor + hummocks + mountains + ridges * smoothstep(0, 200, mountains)


def blur(field: Field) -> Field:
    padded = np.pad(field, 1, mode="edge")
    across = padded[:, :-2] + 2 * padded[:, 1:-1] + padded[:, 2:]
    return (across[:-2] + 2 * across[1:-1] + across[2:]) / 16


def erode(heights: Field, storms: int = 5, drops: int = 40000) -> Field:
    """Each drop runs downhill, takes soil where it is fast and leaves it where it slows."""
    chance = np.random.default_rng(5)
    for _ in range(storms):
        place, way, load = chance.uniform(1, SIDE - 2, (2, drops)), np.zeros((2, drops)), np.zeros(drops)
        slopes, moved = np.array(np.gradient(blur(heights))), np.zeros(SIDE * SIDE)
        for _ in range(70):
            row, column = np.round(place).astype(int)
            slope = slopes[:, row, column]
            way = 0.45 * way - slope / (np.hypot(*slope) + 1e-6)
            way /= np.hypot(*way) + 1e-6
            taken = (0.5 * np.hypot(*slope) - load) * 0.09 + 0.012 * np.hypot(*slope) ** 2
            load += taken
            moved -= np.bincount(row * SIDE + column, taken, SIDE * SIDE)
            place = np.clip(place + way, 1, SIDE - 2)
        heights = heights + 1.6 * np.tanh(blur(moved.reshape(SIDE, SIDE)) * 2) * smoothstep(24, 60, heights)
    return heights


def paint(heights: Field) -> Field:
    """The shares of forest floor, rock and snow. Grass has the rest."""
    steep = np.degrees(np.arctan(np.hypot(*np.gradient(heights, SPACING))))
    hollow = blur(blur(heights)) - heights
    patchy, shore = rolling(6, 1.6, 25), from_shore()
    snow = smoothstep(0, 22, heights - 215 + 14 * patchy + 45 * hollow) * smoothstep(
        60, 48, steep - 8 * hollow - (heights - 215) * 0.04
    )
    bare = smoothstep(39, 48, steep + 2.5 * patchy + np.maximum(heights - 125, 0) * 0.2)
    rock = np.maximum(bare, smoothstep(0.45, 0.05, heights - LAKE_LEVEL + 0.15 * patchy)) * (1 - snow)
    clearing = smoothstep(45, 70, np.hypot(X - 15, (Z - 165) * 1.1))
    wooded = (
        smoothstep(
            -0.1,
            0.5,
            rolling(7, 2.6, 16)
            + 0.45
            - np.abs(shore - 60) / 150
            + 0.9 * smoothstep(-60, -220, Z) * smoothstep(330, 150, np.abs(X)),
        )
        * clearing
    )
    forest = wooded * smoothstep(1.5, 3, heights - LAKE_LEVEL) * smoothstep(135, 85, heights) * (1 - rock - snow)
    return np.dstack([forest, rock, snow])


def write_png(path: Path, pixels: Field) -> None:
    """16-bit gray or 8-bit color. Each byte is stored as its change from the row above."""
    rows = pixels.astype(">u2" if pixels.ndim == 2 else "u1", order="C").reshape(len(pixels), -1).view(np.uint8)
    filtered = np.hstack([np.full((len(rows), 1), 2, np.uint8), np.diff(rows, axis=0, prepend=np.uint8(0))])
    header = struct.pack(">IIBBBBB", len(rows), len(rows), *((16, 0) if pixels.ndim == 2 else (8, 2)), 0, 0, 0)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(filtered.tobytes(), 9), b"IEND"]
    framed = [struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks]
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))


def write_region(path: Path, trees: int) -> None:
    pictures = {"terrain": f"{path.stem}.png", "terrain_paint": f"{path.stem}_paint.png", "trees": trees}
    ground = {"prefab": "prefabs/ground.json", "props": pictures}
    path.write_text(json.dumps({"version": 1, "root": "Ground", "objects": {"Ground": ground}}, indent=2) + "\n")


def build(game: Path) -> None:
    heights = np.clip(erode(sculpt()), 0, TALLEST)
    shares = paint(heights)
    (game / "regions").mkdir(exist_ok=True)
    forest_so_far, trees_so_far = 0.0, 0
    for row, column in np.ndindex(TILES, TILES):
        name = "_".join(filter(None, [("north", "", "south")[row], ("west", "", "east")[column]])) or "middle"
        cut = tuple(slice(index * TILE_CELLS, (index + 1) * TILE_CELLS + 1) for index in (row, column))
        write_png(game / "images" / f"{name}.png", np.round(heights[cut] / TALLEST * 65535))
        write_png(game / "images" / f"{name}_paint.png", np.floor(shares[cut] * 15) * 17)
        forest_so_far += shares[cut][:-1, :-1, 0].sum()
        trees = round(TREES * forest_so_far / shares[:-1, :-1, 0].sum()) - trees_so_far
        write_region(game / "regions" / f"{name}.json", trees)
        trees_so_far += trees
