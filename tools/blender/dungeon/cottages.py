"""What the villagers built and grew. Fronts face -Y, toward the camera."""

import math
import random
from typing import Any

from shape_kit import Shape, shared

from dungeon.palette import DARK_WOOD, GOLD, IRON, PLASTER, RED, STONE, WOOD, glowing

WIDTH, DEPTH, EAVES, RIDGE = 4.6, 4.2, 2.5, 4.3
CHIMNEY = (1.3, 0.8, 4.6)


def window(shape: Shape, x: float, y: float, z: float, heading: float = 0) -> None:
    place: dict[str, Any] = {"at": (x, y, z), "bevel": 0, "turn": (0, 0, heading)}
    shape.box((0.8, 0.12, 0.85), DARK_WOOD, **place)
    shape.box((0.62, 0.16, 0.67), "#ffcf70", finish=glowing("#ffa53a", 1.4), **place)
    shape.box((0.06, 0.2, 0.7), DARK_WOOD, **place).box((0.65, 0.2, 0.06), DARK_WOOD, **place)


@shared
def cottage(dark: str, light: str) -> Shape:
    """Its gable is at the front. The colors are its roof's."""
    x, y, chance = WIDTH / 2, DEPTH / 2, random.Random(dark)
    shape = Shape().box((WIDTH + 0.2, DEPTH + 0.2, 0.6), STONE, (0, 0, 0.25))
    outline = [(-x, 0), (x, 0), (x, EAVES), (0, RIDGE), (-x, EAVES)]
    corners = [(across, end, up) for end in (-y, y) for across, up in outline]
    shape.solid(corners, [(0, 1, 2, 3, 4), (9, 8, 7, 6, 5), (1, 6, 7, 2), (5, 0, 4, 9)], PLASTER)
    pitch = math.degrees(math.atan2(RIDGE - EAVES, x))
    for side in (-1, 1):
        for row in range(5):
            out = 0.3 + row * 0.55
            for column in range(4):
                at = (side * out, (column - 1.5) * 1.25, RIDGE + 0.14 - out * (RIDGE - EAVES) / x)
                tilt = (0, side * (pitch - chance.uniform(5, 9)), 0)
                shape.box(
                    (0.85, 1.23, 0.1), chance.choice([(dark, light), (dark, dark), (light, light)]), at, 0, turn=tilt
                )
        for end in (-y, y):
            shape.box((0.24, 0.24, EAVES), DARK_WOOD, (side * x, end, EAVES / 2), bevel=0)
        shape.box((3.2, 0.16, 0.2), DARK_WOOD, (side * 1.25, -y - 0.35, 3.3), bevel=0, turn=(0, side * pitch, 0))
        window(shape, side * 1.45, -y, 1.5)
        window(shape, side * x, 0, 1.5, 90)
        shape.box((0.9, 0.25, 0.18), WOOD, (side * 1.45, -y - 0.16, 0.95), bevel=0)
        for step in (-0.28, 0, 0.28):
            bloom = ("#2f7a2c", chance.choice(["#ff5f7e", "#ffd23d"]))
            shape.lump(0.14, bloom, (side * 1.45 + step, -y - 0.18, 1.1), detail=1)
    shape.box((WIDTH + 0.1, DEPTH + 0.14, 0.18), DARK_WOOD, (0, 0, EAVES - 0.1), bevel=0)
    shape.box((0.26, DEPTH + 1, 0.2), DARK_WOOD, (0, 0, RIDGE + 0.16), bevel=0)
    window(shape, 0, -y, 3.1)
    shape.box((1.2, 0.26, 2.05), DARK_WOOD, (0, -y, 1.02), bevel=0).box((0.92, 0.32, 1.8), WOOD, (0, -y, 1), bevel=0)
    shape.ball(0.06, GOLD, (0.3, -y - 0.19, 1), sides=6).box((1.5, 0.6, 0.16), STONE, (0, -y - 0.35, 0.06))
    return shape.box((0.6, 0.6, 1.8), STONE, (CHIMNEY[0], CHIMNEY[1], CHIMNEY[2] - 0.9))


@shared
def well() -> Shape:
    shape = Shape().lathe([(0.95, 0), (0.9, 0.75), (0.66, 0.75), (0.66, 0.45)], STONE)
    shape.lathe([(0.67, 0.5), (0, 0.5)], "#2f8fc0", finish=glowing("#104a70", 0.6))
    for side in (-1, 1):
        shape.box((0.14, 0.14, 1.5), DARK_WOOD, (side * 0.8, 0, 1.4), bevel=0)
        shape.box((2.0, 0.62, 0.08), RED, (0, side * 0.24, 2.2), bevel=0, turn=(-side * 35, 0, 0))
    shape.cylinder(0.07, 1.8, WOOD, (-0.9, 0, 1.55), sides=6, turn=(0, 90, 0))
    return shape.cylinder(0.015, 0.5, PLASTER, (0, 0, 1.05), sides=4).cylinder(0.15, 0.22, WOOD, (0, 0, 0.88), sides=7)


@shared
def stall() -> Shape:
    shape = Shape().box((2.6, 0.9, 0.85), WOOD, (0, 0, 0.42))
    for stripe in range(7):
        cloth = "#f6ead0" if stripe % 2 else "#2f8f6a"
        shape.box((0.42, 1.5, 0.05), cloth, ((stripe - 3) * 0.42, 0.45, 2.3), bevel=0, turn=(14, 0, 0))
        color = ("#e02840", "#40b0f0", "#f0c030")[stripe % 3]
        flask = [(0.06, 0), (0.13, 0.12), (0.04, 0.25), (0.05, 0.34), (0, 0.34)]
        shape.lathe(flask, color, ((stripe - 3) * 0.33, -0.2 + 0.15 * (stripe % 2), 0.85), sides=6)
    for x, y in ((-1.3, -0.1), (1.3, -0.1), (-1.3, 0.9), (1.3, 0.9)):
        shape.box((0.1, 0.1, 2.2), DARK_WOOD, (x, y, 1.1), bevel=0)
    return shape


@shared
def beacon() -> Shape:
    shape = Shape().cylinder(1.3, 0.2, STONE, sides=8, bevel=0.05).cylinder(0.95, 0.4, STONE, sides=8, bevel=0.05)
    shape.lathe([(0.5, 0.4), (0.3, 0.7), (0.24, 1.5), (0.36, 1.65)], STONE, sides=8)
    return shape.lathe([(0.3, 1.6), (0.62, 1.95), (0.52, 1.95), (0, 1.75)], GOLD, sides=8)


@shared
def fence() -> Shape:
    """Two meters along X."""
    shape = (
        Shape()
        .box((0.16, 0.16, 1), DARK_WOOD, (-1, 0, 0.5), bevel=0)
        .box((0.15, 0.15, 0.9), DARK_WOOD, (1, 0, 0.45), 0)
    )
    for height, lean in ((0.38, 2), (0.74, -2)):
        shape.box((2, 0.07, 0.14), WOOD, (0, 0, height), bevel=0, turn=(0, lean, 0))
    return shape


@shared
def lamp_post() -> Shape:
    shape = (
        Shape().box((0.14, 0.14, 2.1), DARK_WOOD, (0, 0, 1.05), bevel=0).cone(0.26, 0.2, IRON, (0, 0, 2.44), sides=4)
    )
    return shape.lathe([(0, 2.1), (0.13, 2.1), (0.19, 2.44)], "#ffd98a", sides=4, finish=glowing("#ffb04a", 3))


@shared
def signpost() -> Shape:
    shape = Shape().box((0.13, 0.13, 1.5), DARK_WOOD, (0, 0, 0.75), bevel=0)
    shape.box((1.0, 0.08, 0.5), WOOD, (0, -0.08, 1.2), bevel=0.02)
    for height, length in ((1.3, 0.7), (1.12, 0.5)):
        shape.box((length, 0.02, 0.05), DARK_WOOD, (0, -0.125, height), bevel=0)
    return shape


@shared
def garden() -> Shape:
    shape = Shape()
    for row in range(3):
        shape.box((3.8, 0.7, 0.24), ("#4a2f1c", "#6b4628"), (0, row - 1, 0.04), bevel=0.08)
        for plant in range(5):
            paint = ("#c2540f", "#ff9a2a") if row == 0 else ("#2f7a3a", "#9ad65a")
            shape.lump(0.25, paint, ((plant - 2) * 0.72, row - 1, 0.28), detail=1, scale=(1, 1, 0.8))
    return shape


@shared
def oak(dark: str, light: str) -> Shape:
    shape = Shape().lathe([(0.42, 0), (0.24, 0.5), (0.2, 2.2)], DARK_WOOD, sides=6)
    for radius, at in ((1.35, (0, 0, 3)), (0.95, (0.95, -0.3, 2.3)), (1.0, (-0.85, 0.3, 2.4)), (0.8, (0, -0.9, 2.4))):
        shape.lump(radius, (dark, light), at, scale=(1, 1, 0.85))
    return shape


@shared
def pine() -> Shape:
    shape = Shape().cylinder(0.2, 1.2, DARK_WOOD, sides=5)
    for tier in range(4):
        shape.cone(
            1.55 - 0.32 * tier, 1.6, ("#17492f", "#4d8f45"), (0, 0, 0.8 + tier * 0.85), sides=7, turn=(0, 0, tier * 25)
        )
    return shape


@shared
def bush() -> Shape:
    leaves = ("#2a6630", "#79b345")
    return Shape().lump(0.55, leaves, (0, 0, 0.25), detail=1).lump(0.4, leaves, (0.5, 0.1, 0.15), detail=1)


@shared
def tufts(petals: str) -> Shape:
    """A patch of grass and flowers, three meters across."""
    chance, shape = random.Random(petals), Shape()
    for index in range(9):
        x, y = chance.uniform(-1.4, 1.4), chance.uniform(-1.4, 1.4)
        for blade in range(3):
            lean = (chance.uniform(10, 30), 0, blade * 120 + index * 40)
            shape.lathe([(0.05, 0), (0, 0.36)], ("#47852f", "#b5d65a"), (x, y, -0.02), sides=3, turn=lean)
        if index % 2:
            shape.lathe([(0, 0.26), (0.085, 0.34), (0, 0.36)], petals, (x, y, 0), sides=5)
    return shape
