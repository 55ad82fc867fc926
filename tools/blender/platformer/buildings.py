"""Meshes of built things that only stand there."""

from shape_kit import Shape, shared

from platformer.palette import BLUE, CREAM, DARK_WOOD, GOLD, IRON, LAMPLIGHT, RED, STONE, WOOD, glowing


@shared
def fence() -> Shape:
    shape = Shape()
    for x in (-0.8, 0, 0.8):
        shape.box((0.16, 0.12, 0.9), CREAM, (x, 0, 0.4), bevel=0.04)
    for z in (0.3, 0.62):
        shape.box((2.1, 0.06, 0.12), CREAM[0], (0, 0.07, z), bevel=0)
    return shape


@shared
def signpost() -> Shape:
    shape = Shape().box((0.14, 0.14, 1.2), DARK_WOOD, (0, 0.08, 0.55), bevel=0.03)
    shape.box((1, 0.1, 0.62), WOOD, (0, -0.03, 0.95), bevel=0.04)
    for line, width in enumerate((0.7, 0.55, 0.64)):
        shape.box((width, 0.02, 0.055), DARK_WOOD[0], (width / 2 - 0.36, -0.085, 1.1 - line * 0.15), bevel=0)
    return shape


@shared
def lantern() -> Shape:
    shape = Shape().lathe([(0.2, 0), (0.17, 0.25), (0.06, 0.4), (0.05, 2), (0.2, 2.1), (0, 2.1)], IRON, sides=6)
    shape.lathe([(0.15, 2.1), (0.23, 2.55)], "#ffe0a0", sides=6, finish=glowing(LAMPLIGHT, 5))
    return shape.cone(0.34, 0.3, IRON, (0, 0, 2.55), sides=6)


@shared
def cottage() -> Shape:
    shape = Shape().box((3.7, 3.3, 0.5), STONE, (0, 0, 0.15), bevel=0.1).box((3.4, 3, 2.2), CREAM, (0, 0, 1.4))
    gable = [(x, y, z) for y in (-1.48, 1.48) for x, z in ((-1.7, 2.45), (1.7, 2.45), (0, 3.85))]
    shape.solid(gable, [(0, 1, 2), (5, 4, 3)], CREAM[1])
    for side in (-1, 1):
        for row in range(3):
            at = (side * (0.33 + row * 0.68), 0, 3.74 - row * 0.56)
            shape.box((1.05, 3.7, 0.17), RED[(row + 1) % 2], at, turn=(0, side * 33, 0))
        for y in (-1.46, 1.46):
            shape.box((0.22, 0.22, 2.1), DARK_WOOD, (side * 1.64, y, 1.4), bevel=0.03)
        shape.box((0.1, 1, 0.9), DARK_WOOD, (side * 1.7, 0, 1.55), bevel=0.02)
        shape.box((0.1, 0.76, 0.66), "#ffe9b0", (side * 1.73, 0, 1.55), bevel=0, finish=glowing(LAMPLIGHT, 1.2))
    shape.box((1.15, 0.14, 1.65), DARK_WOOD, (0, -1.5, 1.15)).box((0.9, 0.14, 1.45), BLUE, (0, -1.55, 1.1))
    shape.ball(0.06, GOLD, (0.28, -1.65, 1.05), sides=6)
    shape.ring(0.3, 0.06, DARK_WOOD, (0, -1.5, 2.85), turn=(90, 0, 0), sides=10)
    shape.cylinder(0.3, 0.04, "#ffe9b0", (0, -1.48, 2.85), turn=(90, 0, 0), finish=glowing(LAMPLIGHT, 1.2))
    return shape.box((0.55, 0.55, 1.4), STONE, (0.95, 0.7, 3.7), bevel=0.07)


@shared
def windmill() -> Shape:
    shape = Shape().cylinder(2.2, 0.9, STONE, bevel=0.15, sides=8)
    shape.lathe([(2, 0.9), (1.35, 6)], CREAM, sides=8).cylinder(1.9, 0.2, WOOD, (0, 0, 3.2), sides=8)
    shape.lathe([(0, 6), (1.8, 5.9), (1.8, 6.1), (1.1, 7.4), (0, 8.3)], RED, sides=8)
    shape.box((0.95, 0.5, 1.7), BLUE, (0, -1.85, 0.85), bevel=0.12).box((0.5, 0.3, 0.7), IRON, (0, -1.35, 4.4))
    return shape.cylinder(0.2, 1.4, DARK_WOOD, (0, -1, 6.3), turn=(90, 0, 0), sides=6)


@shared
def sail() -> Shape:
    shape = Shape().box((0.16, 0.14, 3.7), DARK_WOOD, (0, 0, 1.8), bevel=0.03)
    for panel in range(4):
        shape.box((0.95, 0.05, 0.62), (CREAM[1], RED[1])[panel % 2], (0.54, 0, 1.25 + panel * 0.68), bevel=0)
    return shape


@shared
def lighthouse() -> Shape:
    shape = Shape().cylinder(2.5, 0.8, STONE, bevel=0.2, sides=12)
    for band in range(5):
        profile = [(2.1 - band * 0.16, 0.8 + band * 1.7), (1.94 - band * 0.16, 2.5 + band * 1.7)]
        shape.lathe(profile, RED if band % 2 else CREAM, sides=12)
    shape.cylinder(2, 0.3, IRON, (0, 0, 9.3), bevel=0.08, sides=12).ring(1.9, 0.05, IRON, (0, 0, 10.2))
    shape.cylinder(1, 1.5, "#fff0c0", (0, 0, 9.6), sides=8, finish=glowing(LAMPLIGHT, 5))
    return shape.cone(1.6, 1.5, RED, (0, 0, 11.1), sides=12).box((1, 0.6, 1.8), BLUE, (0, -2.1, 1), bevel=0.15)


@shared
def balloon() -> Shape:
    bands = [(0.45, 1.5), (1.3, 2.5), (2, 3.6), (2.15, 4.6), (1.75, 5.6), (0.9, 6.25), (0, 6.4)]
    shape = Shape().box((0.9, 0.9, 0.6), WOOD, bevel=0.1)
    for index in range(len(bands) - 1):
        shape.lathe(bands[index : index + 2], (RED[1], CREAM[1], GOLD[1])[index % 3], sides=12)
    for x, y in ((-0.33, -0.33), (0.33, -0.33), (0.33, 0.33), (-0.33, 0.33)):
        shape.box((0.04, 0.04, 1.4), DARK_WOOD, (x, y, 0.9), bevel=0)
    return shape


@shared
def masonry(width: float, length: float, height: float) -> Shape:
    """Its top is at height 0."""
    shape = Shape().box((width, length, height - 0.1), STONE, (0, 0, -height / 2 - 0.05), bevel=0.08)
    return shape.box((width + 0.12, length + 0.06, 0.18), ("#c9b592", "#ecdcb8"), (0, 0, -0.09), bevel=0.05)


@shared
def dais(radius: float) -> Shape:
    return Shape().cylinder(radius, 0.3, ("#a99a90", "#ecdcb8"), bevel=0.05, sides=16)


@shared
def plank() -> Shape:
    return Shape().box((2.6, 0.54, 0.16), WOOD, (0, 0, -0.08), bevel=0.04)


@shared
def railing(length: float) -> Shape:
    shape = Shape().box((0.09, length, 0.09), CREAM[0], (0, 0, 0.72), bevel=0)
    shape.box((0.18, length, 0.2), DARK_WOOD, (0, 0, -0.24), bevel=0)
    posts = round(length / 2)
    for post in range(posts + 1):
        shape.box((0.2, 0.2, 1.35), DARK_WOOD, (0, length * (post / posts - 0.5), 0.27), bevel=0.05)
    return shape


@shared
def block() -> Shape:
    """A cube of 1 m, scaled and hidden to give several meshes one plain collider."""
    return Shape().box((1, 1, 1), "#ffffff", bevel=0)
