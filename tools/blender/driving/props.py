"""Trees, street furniture and the race's gear. Each stands on its origin."""

import math

import scene_kit as kit
from shape_kit import Shape, shared

from driving.buildings import CREAM, panel
from driving.circuit import HALF_WIDTH

IRON = "#232a3c"
LEAVES = (("#2f7a3a", "#8cc74a"), ("#25683f", "#5fae55"), ("#d0688c", "#ffc1d0"))
PENNANTS = ("#ee3b3b", "#ffd23c", "#2fa8e8", CREAM, "#3fc46a")
SPAN = HALF_WIDTH + 1.6  # From the road's middle to a gate's post.


@shared
def tree(kind: int) -> Shape:
    shape = Shape().lathe([(0.34, 0), (0.2, 3.6)], "#6b4630", sides=6)
    for radius, at in ((2.3, (0, 0, 5)), (1.6, (1.4, 0.5, 4)), (1.5, (-1.2, -0.8, 4.2))):
        shape.lump(radius, LEAVES[kind], at)
    return shape


@shared
def palm() -> Shape:
    shape = Shape()
    for ring in range(8):
        shape.lathe([(0.2, 0), (0.3, 1.05), (0, 1.05)], ("#75502f", "#b48a55"), (0.015 * ring**2, 0, ring), sides=6)
    spine = [(0, 0, 0.1), (1.3, 0.7, 0.55), (2.7, 0.5, 0.5), (3.9, -0.7, 0.03)]  # Reach, height and half its width.
    corners = [(reach, side * half, z - abs(side) * half / 2) for reach, z, half in spine for side in (-1, 0, 1)]
    faces = [(at, at + 3, at + 4, at + 1) for at in (0, 1, 3, 4, 6, 7)]
    for frond in range(9):
        for sheet in (faces, [face[::-1] for face in faces]):
            shape.solid(corners, sheet, LEAVES[0], (0.75, 0, 8), turn=(0, frond % 2 * -22, frond * 40))
    return shape


@shared
def street_lamp() -> Shape:
    shape = Shape().lathe([(0, 0), (0.3, 0), (0.26, 0.5), (0.1, 0.9), (0.07, 4.6), (0.24, 4.75)], IRON, sides=8)
    glow = kit.material("Lamp glass", glow="#ffcb80", strength=9)
    return shape.lathe([(0.2, 4.75), (0.32, 5.35)], CREAM, sides=6, finish=glow).cone(0.44, 0.35, IRON, (0, 0, 5.35))


@shared
def bunting() -> Shape:
    shape = Shape()
    for flag in range(-12, 13):
        x, next_x = flag * 0.9 - 0.45, flag * 0.9 + 0.45
        corners = [(x, 0, 7 + x * x / 90), (next_x, 0, 7 + next_x**2 / 90), (flag * 0.9, 0, 6.1 + flag**2 / 111)]
        shape.solid(corners, [(0, 1, 2)], PENNANTS[flag % 5]).solid(corners, [(2, 1, 0)], PENNANTS[flag % 5])
    for side in (-1, 1):
        shape.cylinder(0.08, 8.6, CREAM, (side * 11.25, 0, 0), sides=6)
    return shape


@shared
def gantry() -> Shape:
    shape = Shape().box((2 * SPAN, 0.5, 2), "#dd2f34", (0, 0, 7.4))
    for side in (-1, 1):
        shape.box((0.8, 0.8, 8.6), CREAM, (side * SPAN, 0, 4.3))
    for face in (0, 2):
        for column in range(22):
            for row in range(2):
                paint = CREAM if (column + row) % 2 else "#17171c"
                panel(shape, (0.72, 0.72), paint, ((column - 10.5) * 0.72, -0.28, 7.04 + row * 0.72), face)
    return shape


@shared
def checkpoint_arch() -> Shape:
    shape = Shape(kit.material("Checkpoint", glow="#22d0ff", strength=2.5))
    for segment in range(17):
        angle = math.pi * (segment + 0.5) / 17
        at = (SPAN * math.cos(angle), 0, SPAN * math.sin(angle))
        shape.box((0.45, 0.3, 1.15), "#083040", at, bevel=0, turn=(0, -math.degrees(angle), 0))
    return shape


@shared
def ramp() -> Shape:
    """Rises toward +Y."""
    shape = Shape()
    corners = [(-2.6, 0, 0), (2.6, 0, 0), (2.6, 10, 0), (-2.6, 10, 0), (2.6, 10, 1.5), (-2.6, 10, 1.5)]
    shape.solid(corners, [(3, 2, 1, 0), (0, 1, 4, 5), (1, 2, 4), (3, 0, 5), (2, 3, 5, 4)], ("#f5a000", "#ffd230"))
    for y in (0.8, 3.8, 6.8):
        outline = [(0, y + 1.3), (2.2, y), (2.2, y + 1.1), (0, y + 2.4), (-2.2, y + 1.1), (-2.2, y)]
        shape.solid([(x, along, along * 0.15 + 0.015) for x, along in outline], [(0, 1, 2, 3), (0, 3, 4, 5)], IRON)
    return shape


@shared
def barrier() -> Shape:
    """Its arrows point along +X on both faces."""
    shape = Shape().box((3.4, 0.5, 1.2), "#dd2f34", (0, 0, 0.6))
    for x in (-1.1, -0.1, 0.9):
        outline = [(0, 0.6), (-0.4, 0.2), (0, 0.2), (0.4, 0.6), (0, 1), (-0.4, 1)]
        for y, faces in ((-0.27, [(0, 1, 2, 3), (0, 3, 4, 5)]), (0.27, [(3, 2, 1, 0), (5, 4, 3, 0)])):
            shape.solid([(x + across, y, z) for across, z in outline], faces, CREAM)
    return shape


@shared
def cone() -> Shape:
    shape = Shape().box((0.55, 0.55, 0.06), "#ff5a14", (0, 0, 0.03), bevel=0).cone(0.23, 0.85, "#ff5a14")
    return shape.lathe([(0.145, 0.35), (0.095, 0.53)], CREAM)


@shared
def crate() -> Shape:
    shape = Shape().box((0.94, 0.94, 0.94), "#dba05a", (0, 0, 0.5), bevel=0)
    return shape.box((1, 1, 0.16), "#9a6232", (0, 0, 0.08), bevel=0).box((1, 1, 0.16), "#9a6232", (0, 0, 0.92), bevel=0)


@shared
def parasol(color: str) -> Shape:
    return Shape().cylinder(0.04, 2.4, CREAM, sides=5).cone(1.7, 0.7, (color, CREAM), (0, 0, 2.2), sides=8)


@shared
def sailboat() -> Shape:
    shape = Shape().lathe([(0, -0.4), (1, 0), (1.3, 0.8), (0, 0.8)], ("#27477f", CREAM), sides=8, scale=(1, 3, 1))
    mainsail: list[kit.Triple] = [(0, 0.2, 1.3), (0, -3.4, 1.5), (0, 0.2, 9.5)]
    jib: list[kit.Triple] = [(0, 0.5, 1.2), (0.5, 3.6, 1), (0, 0.4, 8)]
    for sail in (mainsail, jib):
        shape.solid(sail, [(0, 1, 2)], CREAM).solid(sail, [(2, 1, 0)], CREAM)
    return shape


@shared
def hill() -> Shape:
    return Shape().lump(1, ("#2f6b45", "#7fae55"), detail=3)


@shared
def cloud() -> Shape:
    shape = Shape(kit.material("Cloud", glow="#ffb9a0", strength=0.55))
    for radius, x in ((1, 0), (0.7, 1.2), (0.75, -1.1), (0.45, 2)):
        shape.ball(radius, ("#c99aa8", "#fff0e0"), (x, 0, radius * 0.3), scale=(1, 0.9, 0.5))
    return shape
