"""Paints the flying game's ground and borders: python3 skyline_pictures.py games/skyline"""

import math
import random
import sys
from pathlib import Path

from PIL import Image, ImageDraw

SIDE = 2048  # Pixels, before it is halved to smooth its edges.
METER = SIDE / 90
CROPS = ["#7fb04a", "#93bd55", "#6aa044", "#d6bf62", "#c7a64e", "#a5c266", "#9a7a4c", "#5d9540"]
Point = tuple[float, float]


def between(a: Point, b: Point, share: float) -> Point:
    return (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)


def paint_fields(pen: ImageDraw.ImageDraw, cells: int = 9) -> None:
    """Rows are drawn past both ends from the same seeds, so that the bottom joins the top."""

    def corner(column: int, row: int) -> Point:
        dice = random.Random(column * 100 + row % cells)
        return ((column + dice.uniform(-0.25, 0.25)) * SIDE / cells, (row + dice.uniform(-0.25, 0.25)) * SIDE / cells)

    for row in range(-1, cells + 1):
        for column in range(-1, cells + 1):
            dice = random.Random(7000 + column * 100 + row % cells)
            ring = [corner(column, row), corner(column + 1, row), corner(column + 1, row + 1), corner(column, row + 1)]
            pen.polygon(ring, fill=dice.choice(CROPS))
            a, b, c, d = ring if dice.random() < 0.5 else [*ring[1:], ring[0]]
            furrows = dice.choice([0, 11, 15])
            for furrow in range(1, furrows):
                pen.line([between(a, b, furrow / furrows), between(d, c, furrow / furrows)], "#00000016", 6)
            pen.line([*ring, ring[0]], "#476f33", 8, joint="curve")


def paint_band(pen: ImageDraw.ImageDraw, middle: float, swing: float, width: float, color: str) -> None:
    """A river or a road from the top to the bottom. Lengths are in meters from the middle."""
    for y in range(SIDE):
        turn = math.tau * y / SIDE
        x = SIDE / 2 + METER * (middle + swing * (math.sin(turn) + 0.45 * math.sin(3 * turn + 1)))
        pen.line([(x - width * METER / 2, y), (x + width * METER / 2, y)], color)


def ground() -> Image.Image:
    picture = Image.new("RGB", (SIDE, SIDE))
    pen = ImageDraw.Draw(picture, "RGBA")
    paint_fields(pen)
    paint_band(pen, 14, 0.3, 1.3, "#dccfa6")
    for width, color in [(8.5, "#6aa044"), (5.8, "#d9cc9a"), (4.8, "#5aa9d6"), (3, "#4395cc")]:
        paint_band(pen, -9, 4, width, color)
    return picture.reduce(2)


def border(width: int = 3200, height: int = 1800) -> Image.Image:
    """Rays of a low sun over banks of cloud."""
    picture = Image.new("RGB", (width, height), "#1b2c4d")
    pen = ImageDraw.Draw(picture, "RGBA")
    for ray in range(0, 36, 2):
        angles = (math.pi * ray / 35, math.pi * (ray + 1) / 35)
        ends = [(width / 2 + width * math.cos(angle), height - width * math.sin(angle)) for angle in angles]
        pen.polygon([(width / 2, height), *ends], "#ffffff0c")
    dice = random.Random(3)
    for top, color in [(0.76, "#2b426e"), (0.86, "#3d5a8f"), (0.96, "#5878ad")]:
        for x in range(0, width + 200, 190):
            radius, y = dice.uniform(110, 190), height * top + dice.uniform(0, 70) + 100
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), color)
        pen.rectangle((0, height * top + 150, width, height), color)
    return picture.reduce(2)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: skyline_pictures.py GAME_FOLDER")
    images = Path(sys.argv[1], "images")
    images.mkdir(parents=True, exist_ok=True)
    ground().save(images / "fields.webp", quality=85)
    border().save(images / "border.webp", quality=90)
