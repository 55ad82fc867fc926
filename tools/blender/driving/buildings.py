"""The town's buildings. Each stands on its origin with its front toward -Y."""

import random

import scene_kit as kit
from shape_kit import Paint, Shape, shared

WIDTH, DEPTH, STOREY = 11.0, 10.0, 3.2
CREAM = "#fff3dc"
WALLS = ("#f2b84b", "#ee7f62", "#f6e3c0", "#6fbcc4", "#e9a3a0", "#8fb4e0", "#a9cc8a", "#f39a4a", "#fbf1e2", "#c98fc0")
ACCENTS = ("#1f6f8b", "#2f7d5b", "#c8323c", "#27477f")
ROOFS = (("#a63f2a", "#dd6b3d"), ("#43485f", "#69708f"), ("#b5532c", "#e8894a"))


def panel(shape: Shape, size: tuple[float, float], paint: Paint, at: kit.Triple, side: int, lit: bool = False) -> None:
    """A flat rectangle. `at` is as seen on the front, and `side` counts quarter turns from there."""
    corners = [
        (at[0] + x * size[0] / 2, at[1], at[2] + z * size[1] / 2) for x, z in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    finish = kit.material("Lit window", glow="#ffab4a", strength=0.9) if lit else None
    shape.solid(corners, [(0, 1, 2, 3)], paint, turn=(0, 0, 90 * side), finish=finish)


def gable(shape: Shape, size: kit.Triple, paint: Paint, base: float, hip: float = 0) -> Shape:
    x, y = size[0] / 2, size[1] / 2
    corners = [(-x, -y, 0), (x, -y, 0), (x, y, 0), (-x, y, 0), (hip - x, 0, size[2]), (x - hip, 0, size[2])]
    return shape.solid(corners, [(3, 2, 1, 0), (0, 1, 5, 4), (2, 3, 4, 5), (1, 2, 5), (3, 0, 4)], paint, (0, 0, base))


def add_windows(shape: Shape, storeys: int, accent: str, chance: random.Random) -> None:
    for side in range(4):
        wall = -(WIDTH if side % 2 else DEPTH) / 2
        for storey in range(side == 0, storeys):
            z = storey * STOREY + 1.9
            for x in (-3.4, 0, 3.4) if side == 0 else (-2.4, 2.4):
                if side == 0:
                    panel(shape, (2.3, 1.6), accent, (x, wall - 0.03, z), side)
                panel(shape, (1.3, 1.9), CREAM, (x, wall - 0.06, z), side)
                panel(shape, (1, 1.6), ("#24364f", "#587a9c"), (x, wall - 0.09, z), side, lit=chance.random() < 0.35)


def add_shop(shape: Shape, accent: str) -> None:
    front = -DEPTH / 2
    panel(shape, (WIDTH - 1, 2.9), accent, (0, front - 0.03, 1.45), 0)
    panel(shape, (1.3, 2.3), "#4a2f22", (3.6, front - 0.06, 1.15), 0)
    for x in (-4.1, -3, -1.9, -0.5, 0.6, 1.7):
        panel(shape, (0.95, 1.6), ("#3a1c08", "#6b5a40"), (x, front - 0.06, 1.6), 0, lit=True)
    for stripe in range(10):
        at = (stripe - 4.5, front - 0.75, 2.95)
        shape.box((1, 1.7, 0.1), CREAM if stripe % 2 else accent, at, bevel=0, turn=(24, 0, 0))


@shared
def house(style: int) -> Shape:
    chance, storeys = random.Random(style), 2 + style % 3
    height, accent = storeys * STOREY + 0.5, ACCENTS[style % len(ACCENTS)]
    shape = Shape().box((WIDTH, DEPTH, height), WALLS[style], (0, 0, height / 2), bevel=0)
    for z in (STOREY + 0.4, height):
        shape.box((WIDTH + 0.4, DEPTH + 0.4, 0.3), CREAM, (0, 0, z), bevel=0)
    gable(shape, (WIDTH + 0.9, DEPTH + 1, 3.2), ROOFS[style * 2 // 3 % 3], height + 0.15, hip=3 * (style % 2))
    shape.box((0.9, 0.9, 2.6), WALLS[style], (2.6, 1.6, height + 2.4), bevel=0)
    add_windows(shape, storeys, accent, chance)
    add_shop(shape, accent)
    return shape


@shared
def clock_tower() -> Shape:
    shape = Shape().box((8, 8, 30), ("#d9a36a", "#f6dcae"), (0, 0, 15), bevel=0.2)
    for z in (8, 22, 30):
        shape.box((9, 9, 0.7), CREAM, (0, 0, z))
    shape.cone(6.6, 10, ("#2c8577", "#63c7ad"), (0, 0, 30.3), sides=4)
    for side in range(4):
        panel(shape, (4.6, 4.6), CREAM, (0, -4.05, 26), side, lit=True)
        panel(shape, (0.3, 2), "#222222", (0, -4.1, 26.9), side)
        panel(shape, (1.4, 0.3), "#222222", (0.6, -4.1, 26), side)
        for z in (12, 18):
            panel(shape, (1.2, 3.2), "#2d3550", (0, -4.05, z), side)
    return shape


@shared
def lighthouse() -> Shape:
    shape = Shape().lump(11, ("#5d5666", "#a3928a"), (0, 0, -1), scale=(1.3, 1.3, 0.45))
    for band in range(5):
        profile = [(3.6 - band * 0.3, 2 + band * 4.5), (3.3 - band * 0.3, 6.5 + band * 4.5)]
        shape.lathe(profile, CREAM if band % 2 else "#dd2f34", sides=14)
    shape.cylinder(3.2, 0.6, "#2b2f42", (0, 0, 24.5))
    shape.cylinder(1.7, 2.6, CREAM, (0, 0, 25), finish=kit.material("Beacon", glow="#ffe0a0", strength=8))
    return shape.cone(2.5, 2.4, "#dd2f34", (0, 0, 27.6))
