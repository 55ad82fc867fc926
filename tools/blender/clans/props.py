"""What stands on the battlefield."""

import math
import random

import scene_kit as kit
from shape_kit import Shape, shared

from clans.fighters import BONE, CLOTH, DARK, GOLD, STEEL, WOOD

STONE = ("#6f7078", "#b9b6b0")
LEAVES = [("#2c6b35", "#6fb548"), ("#3f7a2a", "#a5c94a"), ("#a5521c", "#f0b040")]


@shared
def hut() -> Shape:
    """Its door is toward +Y."""
    shape = Shape().cylinder(1.75, 0.3, STONE, sides=10).cylinder(1.6, 1.9, ("#c9b48c", "#f1e4c4"), sides=10)
    for angle in (math.tau * step / 10 for step in range(10)):
        if abs(math.cos(angle + math.tau / 20)) > 0.1 or math.sin(angle + math.tau / 20) < 0:
            at = (1.6 * math.cos(angle + math.tau / 20), 1.6 * math.sin(angle + math.tau / 20), 0)
            shape.cylinder(0.1, 1.9, WOOD, at, sides=4)
    shape.box((1.3, 0.5, 1.7), WOOD, (0, 1.45, 0.85)).box((0.95, 0.5, 1.45), DARK, (0, 1.48, 0.72), bevel=0)
    for side in (-1, 1):
        shape.cone(0.09, 1.1, WOOD, (0, 0, 3.2), sides=4, turn=(0, side * 24, 0))
    return shape


@shared
def roof() -> Shape:
    shape = Shape().lathe([(0, 1.75), (2.15, 1.75), (1.2, 2.65)], CLOTH, sides=10)
    return shape.lathe([(1.4, 2.55), (0, 3.6)], CLOTH, sides=10)


@shared
def dais() -> Shape:
    return Shape().cylinder(2.4, 0.15, STONE, bevel=0.06, sides=12).cylinder(1.7, 0.3, STONE, bevel=0.06, sides=12)


@shared
def plinth() -> Shape:
    return Shape().lathe([(0, 0), (0.75, 0), (0.55, 0.8), (0, 0.8)], STONE, sides=6)


@shared
def pole() -> Shape:
    shape = Shape().cylinder(0.1, 6, WOOD, sides=6, smooth=True)
    return shape.ball(0.2, GOLD, (0, 0, 6.05), sides=8).cone(0.1, 0.5, GOLD, (0, 0, 6.15), sides=5)


def cloth(emblem: int) -> kit.Mesh:
    """It flies toward +X from its origin. shaders/flag.glsl waves it, and draws the emblem."""
    finish = kit.material(f"Flag {emblem}")
    finish.use_backface_culling = False
    finish["shader"] = "flag.glsl"
    finish["emblem"] = emblem
    columns, rows, width, height = 20, 6, 3.4, 2.1
    corners = [(width * x / columns, 0, -height * y / rows) for y in range(rows + 1) for x in range(columns + 1)]
    starts = [y * (columns + 1) + x for y in range(rows) for x in range(columns)]
    faces = [(at, at + columns + 1, at + columns + 2, at + 1) for at in starts]
    mesh = Shape(finish).solid(corners, faces, "#ffffff", smooth=True).mesh(f"cloth {emblem}")
    for loop, spot in zip(mesh.loops, mesh.uv_layers.new().data, strict=True):
        x, _, z = corners[loop.vertex_index]
        spot.uv = (x / width, 1 + z / height)
    return mesh


@shared
def palisade() -> Shape:
    """5 m along X."""
    shape, chance = Shape(), random.Random(1)
    for step in range(11):
        top = chance.uniform(1.2, 1.6)
        shape.lathe([(0.25, -0.2), (0.24, top)], WOOD, (step / 2 - 2.5, 0, 0), sides=6)
        shape.cone(0.24, 0.4, ("#c99a5c", "#f0d9a6"), (step / 2 - 2.5, 0, top), sides=6)
    return shape


def deck_height(x: float) -> float:
    return 0.55 * math.cos(x / 4 * math.pi / 2) - 0.04


@shared
def bridge(width: float) -> Shape:
    """8 m along X."""
    shape, chance = Shape(), random.Random(width)
    for x in (step / 2 - 3.75 for step in range(16)):
        tilt = -math.degrees(math.atan((deck_height(x + 0.1) - deck_height(x - 0.1)) / 0.2))
        paint = chance.choice(["#a9784a", "#b98852", "#9a6a3e"])
        shape.box((0.53, width, 0.16), paint, (x, 0, deck_height(x) - 0.04), bevel=0.03, turn=(0, tilt, 0))
        for y in (-width / 2, width / 2):
            shape.box((0.54, 0.14, 0.14), WOOD[1], (x, y, deck_height(x) + 0.75), bevel=0, turn=(0, tilt, 0))
    for x in (-3.8, -1.3, 1.3, 3.8):
        for y in (-width / 2, width / 2):
            shape.cylinder(0.17, deck_height(x) + 3, WOOD, (x, y, -2), sides=6, bevel=0.06)
    return shape


@shared
def brazier() -> Shape:
    bowl = [(0.3, 0), (0.1, 0.15), (0.1, 0.7), (0.42, 1.05), (0.36, 1.05), (0, 0.9)]
    return Shape().lathe(bowl, ("#2c2c33", "#55555f"), sides=7)


@shared
def rock(kind: int) -> Shape:
    shape = Shape().lump(1 + kind / 100, STONE, (0, 0, 0.45), detail=1, scale=(1.15, 0.95, 1))
    return shape.lump(0.5, STONE, (0.95, -0.45, 0.15), detail=1)


@shared
def standing_stone() -> Shape:
    shape = Shape().lathe([(0.7, -0.2), (0.62, 1.6), (0.4, 2.5), (0, 2.7)], STONE, sides=5, scale=(1, 0.7, 1))
    return shape.lump(0.35, LEAVES[0], (0.5, -0.3, 0.1), detail=1)


@shared
def pine() -> Shape:
    shape = Shape().cylinder(0.22, 1.2, WOOD, (0, 0, -0.2), sides=5)
    for tier in range(3):
        shape.cone(
            1.5 - 0.35 * tier, 1.9, ("#1d5238", "#4b9a52"), (0, 0, 0.8 + 1.05 * tier), sides=7, turn=(0, 0, tier * 25)
        )
    return shape


@shared
def oak(kind: int) -> Shape:
    shape = Shape().cylinder(0.26, 2, WOOD, (0, 0, -0.2), sides=5).lump(1.4, LEAVES[kind], (0, 0, 2.7))
    return shape.lump(0.9, LEAVES[kind], (1, 0.2, 2.1), detail=1).lump(0.8, LEAVES[kind], (-0.9, -0.4, 2.2), detail=1)


@shared
def flowers(color: str) -> Shape:
    shape, chance = Shape(), random.Random(color)
    for _ in range(5):
        x, y = chance.uniform(-0.6, 0.6), chance.uniform(-0.6, 0.6)
        shape.cone(0.09, 0.34, ("#3f8a35", "#9fd45c"), (x + 0.15, y, 0), sides=3)
        shape.lathe([(0, 0.12), (0.1, 0.26), (0, 0.28)], color, (x, y, 0), sides=4)
    return shape


@shared
def arrow() -> Shape:
    """It points along +Y."""
    shape = (
        Shape().box((0.05, 0.9, 0.05), BONE, bevel=0).cone(0.08, 0.22, STEEL, (0, 0.42, 0), sides=4, turn=(-90, 0, 0))
    )
    return shape.cone(0.11, 0.3, "#ffffff", (0, -0.5, 0), sides=3, turn=(-90, 0, 0))


@shared
def marker() -> Shape:
    return Shape(kit.material("Marker", glow="#ffffff", strength=0.25)).ring(0.7, 0.07, "#ffffff")


@shared
def block() -> Shape:
    return Shape().box((1, 1, 1), "#ffffff", bevel=0)
