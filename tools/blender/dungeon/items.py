"""What can be carried. Equipment has its origin at the bone that wears it."""

import math
from typing import Any

import scene_kit as kit
from shape_kit import Shape

from dungeon.palette import BONE, DARK_WOOD, GOLD, IRON, LEATHER, RED, STEEL, WOOD, glowing, metal


def sword() -> Shape:
    blade = [(0.075, 0.12), (0.085, 0.72), (0, 0.9)]
    shape = Shape(metal()).lathe(blade, STEEL, sides=4, turn=(0, 0, 45), scale=(0.8, 0.8, 1))
    shape.box((0.07, 0.3, 0.055), GOLD, (0, 0, 0.11), bevel=0.015).ball(0.05, GOLD, (0, 0, -0.13), sides=6)
    return shape.cylinder(0.03, 0.22, LEATHER, (0, 0, -0.12), sides=6)


def axe() -> Shape:
    shape = Shape().cylinder(0.032, 1.0, DARK_WOOD, (0, 0, -0.18), sides=6)
    for side in (-1, 1):
        lie: dict[str, Any] = {"sides": 4, "turn": (side * 90, 0, 0), "scale": (0.16, 1, 1)}
        shape.lathe([(0.08, 0), (0.14, 0.12), (0.27, 0.24)], IRON, (0, 0, 0.62), finish=metal(), **lie)
        shape.lathe(
            [(0.27, 0.24), (0.17, 0.32), (0, 0.34)], "#ff7a2a", (0, 0, 0.62), finish=glowing("#ff4a10", 2), **lie
        )
    return shape.cone(0.05, 0.16, GOLD, (0, 0, 0.8), sides=5, finish=metal())


def shield() -> Shape:
    out = {"turn": (0, -90, -35)}
    shape = Shape().lathe([(0, 0.08), (0.29, 0.08), (0.29, 0.11), (0, 0.15)], RED, sides=12, **out)
    shape.lathe([(0.27, 0.07), (0.32, 0.07), (0.32, 0.125), (0.27, 0.13)], STEEL, sides=12, finish=metal(), **out)
    return shape.lathe([(0.1, 0.13), (0.07, 0.19), (0, 0.21)], GOLD, sides=8, finish=metal(), **out)


def helm() -> Shape:
    shape = Shape(metal()).lathe([(0, 0.31), (0.32, 0.31), (0.28, 0.47), (0.16, 0.58), (0, 0.62)], STEEL, (0, -0.02, 0))
    shape.ring(0.315, 0.03, GOLD, (0, -0.02, 0.33), sides=10).box((0.05, 0.03, 0.18), GOLD, (0, 0.3, 0.28), bevel=0)
    for side in (-1, 1):
        shape.lathe([(0.075, 0), (0.06, 0.16)], BONE, (side * 0.24, 0, 0.44), sides=6, turn=(0, side * 65, 0))
        shape.cone(0.065, 0.24, BONE, (side * 0.37, 0, 0.48), sides=6, turn=(0, side * 12, 0))
    return shape


def armor() -> Shape:
    plate = [(0, 0.05), (0.24, 0.05), (0.295, 0.3), (0.22, 0.43), (0, 0.44)]
    shape = Shape(metal()).lathe(plate, STEEL, scale=(1, 0.82, 1)).star(0.09, 0.05, GOLD, (0, 0.235, 0.26))
    for side in (-1, 1):
        shape.ball(0.15, STEEL, (side * 0.31, 0, 0.39), sides=8, scale=(1, 1, 0.7))
        shape.ring(0.135, 0.02, GOLD, (side * 0.315, 0, 0.35), sides=8)
    return shape


def potion() -> Shape:
    shape = Shape().ball(0.19, RED, (0, 0, 0.19), sides=10, finish=glowing("#e01830", 0.5))
    shape.lathe([(0.07, 0.34), (0.06, 0.46), (0.09, 0.48), (0, 0.48)], "#cfe6ee", sides=8)
    return shape.cylinder(0.05, 0.08, WOOD, (0, 0, 0.48), sides=6)


def apple() -> Shape:
    shape = Shape().ball(0.18, ("#6fa82a", "#c4dd4a"), (0, 0, 0.16), sides=9, scale=(1, 1, 0.9))
    shape.cylinder(0.015, 0.1, DARK_WOOD, (0, 0, 0.3), sides=4)
    return shape.ball(0.07, "#2f7a2c", (0, 0.07, 0.37), sides=6, scale=(0.6, 1.2, 0.35), turn=(25, 0, 0))


def coins() -> Shape:
    shape = Shape(kit.material("Gold", roughness=0.35, metallic=0.3, glow="#a86400", strength=0.4))
    for x, y, count in ((-0.08, -0.1, 5), (0.12, 0.02, 1), (-0.08, 0.14, 3)):
        for level in range(count):
            shape.cylinder(0.12, 0.042, GOLD, (x + 0.015 * (level % 2), y, level * 0.05), sides=8)
    return shape


def key() -> Shape:
    shape = Shape(metal()).ring(0.11, 0.035, GOLD, (0, 0, 0.52), sides=8, turn=(0, 90, 0))
    shape.cylinder(0.032, 0.42, GOLD, sides=6)
    for height in (0.04, 0.15):
        shape.box((0.04, 0.14, 0.06), GOLD, (0, 0.08, height), bevel=0)
    return shape


def bone() -> Shape:
    shape = Shape().cylinder(0.04, 0.42, BONE, (0, 0, 0.05), sides=6)
    for y, z in ((-0.04, 0.05), (0.04, 0.05), (-0.04, 0.47), (0.04, 0.47)):
        shape.ball(0.06, BONE, (0, y, z), sides=6)
    return shape


def sunstone() -> Shape:
    gem = [(0, 0), (0.24, 0.3), (0.16, 0.46), (0, 0.48)]
    return Shape(glowing("#ff8a10", 0.7)).lathe(gem, ("#e85a08", "#ffd75a"), sides=7)


def build() -> list[kit.Object]:
    makers = (sword, axe, shield, helm, armor, potion, apple, coins, key, bone, sunstone)
    names = [make.__name__.title() for make in makers]
    return [
        kit.add(name, make().mesh(name), (index, 0, 0))
        for index, (name, make) in enumerate(zip(names, makers, strict=True))
    ]


def build_markers() -> None:
    """Rings of radius 1 that lie on the ground, and the arc that a blade leaves."""
    turns = [(math.radians(step * 12 - 72), 0.22 * math.sin(math.pi * step / 12) ** 2) for step in range(13)]
    corners = [(-math.sin(turn) * r, math.cos(turn) * r, 0) for turn, width in turns for r in (1 - width, 1.01)]
    faces = [(at, at + 1, at + 3, at + 2) for at in range(0, 24, 2)]
    arc = Shape(glowing("#fff2d0", 2)).solid(corners, faces, "#ffffff")
    kit.add("Slash", arc.mesh("Slash"), cast_shadow=False, pick="none")
    for name, color, inner in (("Goal", "#ffe9a0", 0.75), ("Loot", "#e0b040", 0.86), ("Danger", "#ff2a10", 0.93)):
        ring = Shape(glowing(color, 2)).lathe([(1, 0.08), (inner, 0.08)], color, sides=32)
        kit.add(name, ring.mesh(name), cast_shadow=False, pick="none")
