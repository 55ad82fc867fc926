"""Meshes of land, plants and clouds."""

import math
import random

from mathutils import Vector
from mathutils.noise import noise
from scene_kit import Triple, material
from shape_kit import Face, Shape, mix, shared

from platformer.palette import CREAM, DARK_WOOD, RED, STONE, Season, glowing


def spots(count: int, reach: float, seed: str) -> list[tuple[float, float]]:
    """Spread evenly, but not regularly, over a disc."""
    chance = random.Random(seed)
    polar = [(reach * math.sqrt((i + 0.5) / count), i * 2.4 + chance.uniform(-0.5, 0.5)) for i in range(count)]
    return [(distance * math.cos(angle), distance * math.sin(angle)) for distance, angle in polar]


def skin(rings: int, sides: int) -> list[Face]:
    """Faces between rings of corners that run from the top of a solid, outward and then down."""
    return [
        (ring * sides + side, (ring + 1) * sides + side, (ring + 1) * sides + after, ring * sides + after)
        for ring in range(rings - 1)
        for side, after in enumerate([*range(1, sides), 0])
    ]


@shared
def island(season: Season, radius: float) -> Shape:
    """A flat lawn at height 0 that reaches at least `radius`, on a hanging crag."""
    chance = random.Random(radius)
    sides = 2 * round(5 + radius * 1.5)
    angles = [math.tau * side / sides for side in range(sides)]
    shore = [radius * (1.04 + 0.04 * math.sin(3 * a + radius) * math.cos(2 * a)) for a in angles]

    def corner(side: int, share: float, outward: float, height: float) -> Triple:
        reach = shore[side] * share + outward
        return (reach * math.cos(angles[side]), reach * math.sin(angles[side]), height)

    shares = [step / math.ceil(radius / 1.5) for step in range(math.ceil(radius / 1.5) + 1)]
    lawn = [corner(side, max(share, 0.01), -0.15 * share, 0) for share in shares for side in range(sides)]
    greens = [mix(*season.grass, 0.6 + 0.8 * noise(Vector(point) * 0.3 + Vector((radius, 0, 0)))) for point in lawn]
    shape = Shape().solid(lawn, [range(sides), *skin(len(shares), sides)], greens)

    rim = lawn[-sides:] + [corner(side, 1, 0.08, -0.16) for side in range(sides)]
    rim += [corner(side, 1, 0.08, -0.62 if side % 2 else -0.38) for side in range(sides)]
    rim += [corner(side, 1, -0.3, -0.4) for side in range(sides)]
    shades = greens[-sides:] + [mix(*season.grass, share) for share in (0.8, 0.1, 0) for _ in range(sides)]
    shape.solid(rim, skin(4, sides), shades, smooth=True)

    depth = 1.8 + radius * 0.95
    strata = [(1, 0), (0.98, 0.14), (0.88, 0.2), (0.83, 0.38), (0.62, 0.5), (0.5, 0.72), (0.24, 0.84), (0.04, 1)]
    crag, tones = [], []
    for layer, (share, down) in enumerate(strata):
        for side in range(sides):
            rough = chance.uniform(-1, 1) if layer else 0
            crag.append(corner(side, share * (1 + 0.05 * rough), -0.15 * share, -0.3 - depth * (down + 0.03 * rough)))
            tones.append(mix(*season.soil, 1 - layer / 2) if layer < 3 else mix(*season.rock, 1.3 - down * 1.3))
    return shape.solid(crag, [*skin(len(strata), sides), range(len(crag) - 1, len(crag) - sides - 1, -1)], tones)


@shared
def trunk() -> Shape:
    return Shape().lathe([(0.42, -0.1), (0.27, 0.3), (0.2, 1.2), (0.22, 2.2), (0, 2.3)], DARK_WOOD, sides=7)


@shared
def crown(season: Season, kind: int) -> Shape:
    shape = Shape().lump(1.35, season.leaves[kind], (0, 0, 3.1), scale=(1, 1, 0.9))
    for radius, at in ((0.95, (0.95, 0.2, 2.45)), (0.85, (-0.85, -0.45, 2.55)), (0.8, (-0.2, 0.95, 2.6))):
        shape.lump(radius, season.leaves[kind], at)
    if kind == 0:
        for at in ((0.5, -1.15, 2.9), (-0.9, -0.6, 3.45), (1.5, -0.5, 2.5), (0.9, 0.9, 3.3), (-1.1, 0.9, 2.6)):
            shape.ball(0.14, RED, at, sides=6)
    return shape


@shared
def needles(season: Season) -> Shape:
    shape = Shape()
    for tier, radius in enumerate((1.45, 1.15, 0.85, 0.55)):
        profile = [(0, 0.15), (radius * 0.9, 0), (radius, 0.14), (0, 0.7 + radius * 0.65)]
        shape.lathe(profile, season.needles, (0, 0, 1.2 + tier * 0.85), sides=8, turn=(0, 0, tier * 22))
    return shape


@shared
def bush(season: Season) -> Shape:
    shape = Shape().lump(0.6, season.grass, (0, 0, 0.3)).lump(0.42, season.grass, (0.6, 0.15, 0.2), detail=1)
    for at in ((0.2, -0.45, 0.65), (-0.4, -0.2, 0.7), (0.1, 0.3, 0.82), (0.8, -0.15, 0.42)):
        shape.ball(0.075, season.petals[1], at, sides=5)
    return shape


@shared
def boulder() -> Shape:
    shape = Shape().lump(0.65, STONE, (0, 0, 0.2), detail=1, scale=(1.2, 1, 0.85))
    return shape.lump(0.3, STONE, (0.75, -0.35, 0.08), detail=1)


@shared
def tufts(season: Season) -> Shape:
    shape = Shape()
    for x, y in spots(3, 0.7, "tufts"):
        for blade in range(4):
            profile = [(0.05, -0.02), (0, 0.26 + 0.05 * blade)]
            shape.lathe(profile, season.grass, (x, y, 0), sides=3, turn=(28 - 6 * blade, 0, blade * 115), smooth=True)
    return shape


@shared
def flowers(season: Season, kind: int) -> Shape:
    shape = Shape()
    for index, (x, y) in enumerate(spots(4, 0.6, f"flowers {kind}")):
        height = 0.2 + 0.06 * index
        shape.lathe([(0.018, 0), (0.012, height)], season.grass[0], (x, y, 0), sides=3, smooth=True)
        for petal in range(5):
            outline = [(0, 0, 0), (0.1, -0.06, 0.03), (0.16, 0, 0.04), (0.1, 0.06, 0.03)]
            shape.solid(outline, [(0, 1, 2, 3)], season.petals[kind], (x, y, height), turn=(0, 0, petal * 72))
        shape.lathe([(0.05, 0.015), (0, 0.06)], "#ffb01f", (x, y, height), sides=5, smooth=True)
    return shape


@shared
def mushrooms(color: str, glow: float) -> Shape:
    shape = Shape()
    for (x, y), size in (((0, 0), 1.0), ((0.42, 0.15), 0.6)):
        shape.lathe([(0.12, 0), (0.08, 0.34)], CREAM, (x, y, 0), sides=7, scale=size, smooth=True)
        cap = [(0, 0.32), (0.32, 0.3), (0.29, 0.43), (0.16, 0.54), (0, 0.57)]
        shape.lathe(cap, color, (x, y, 0), scale=size, smooth=True, finish=glowing(color, glow) if glow else None)
    for x, y in spots(5, 0.25, "dots"):
        shape.ball(0.05, "#ffffff", (x, y, 0.565 - 1.7 * (x * x + y * y)), sides=5, scale=(1, 1, 0.5))
    return shape


@shared
def crystals(color: str) -> Shape:
    shape = Shape(glowing(color, 0.9))
    for size, turn in ((1.0, (5, 0, 0)), (0.65, (32, 0, 40)), (0.55, (38, 0, 170)), (0.45, (42, 0, 280))):
        shape.lathe([(0.16, -0.1), (0.26, 1.15), (0, 1.6)], ("#303060", color), sides=5, turn=turn, scale=size)
    return shape


@shared
def paving() -> Shape:
    return Shape().cylinder(0.46, 0.07, ("#b59d78", "#e0cba0"), (0, 0, -0.03), bevel=0.04, sides=7)


@shared
def cloud(season: Season, kind: int) -> Shape:
    chance = random.Random(kind)
    shape = Shape(material("Cloud", roughness=1, glow=season.cloud_glow))
    for x, y in spots(7, 1, f"cloud {kind}"):
        radius = chance.uniform(0.85, 1.1) - 0.5 * math.hypot(x, y)
        shape.ball(radius, season.cloud, (x * 1.8, y * 0.8, radius * 0.4), sides=11, scale=(1.1, 1, 0.8))
    return shape
