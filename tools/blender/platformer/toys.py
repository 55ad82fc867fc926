"""Meshes of the things that the player collects, rides, pushes and avoids."""

from shape_kit import Shape, shared

from platformer.palette import BLUE, CREAM, DARK_WOOD, GOLD, IRON, RED, STONE, WOOD, glossy, glowing, gold


@shared
def coin() -> Shape:
    profile = [(0, -0.03), (0.25, -0.03), (0.28, -0.06), (0.35, -0.045)]
    profile += [(radius, -height) for radius, height in reversed(profile)]
    return Shape(gold()).lathe(profile, "#ffb81a", sides=12, turn=(90, 0, 0)).star(0.21, 0.2, "#ffe566")


@shared
def gem() -> Shape:
    profile = [(0, -0.5), (0.5, 0.1), (0.3, 0.36), (0, 0.36)]
    return Shape(glowing("#ff1030", 0.7)).lathe(profile, ("#a00020", "#ff5068"), sides=7)


@shared
def goal_star() -> Shape:
    return Shape(glowing("#ffa814", 1.3)).star(1, 0.7, GOLD)


@shared
def halo() -> Shape:
    shape = Shape(gold()).ring(1.75, 0.13, GOLD, (0, 0, 1.9), turn=(90, 0, 0), sides=24, smooth=True)
    return shape.cylinder(0.6, 0.2, GOLD, bevel=0.08)


@shared
def spark() -> Shape:
    return Shape(glowing("#ffffff", 0.5)).lump(0.13, "#ffffff", detail=1, smooth=True)


@shared
def crate() -> Shape:
    shape = Shape().box((1.12, 1.12, 1.12), WOOD, bevel=0)
    for a in (-0.53, 0.53):
        for b in (-0.53, 0.53):
            shape.box((0.18, 0.18, 1.24), DARK_WOOD[1], (a, b, 0), bevel=0.03)
            shape.box((0.9, 0.17, 0.17), DARK_WOOD[1], (0, a, b), bevel=0)
            shape.box((0.17, 0.9, 0.17), DARK_WOOD[1], (a, 0, b), bevel=0)
        shape.box((1.3, 0.12, 0.15), WOOD[0], (0, a, 0), bevel=0, turn=(0, 45, 0))
        shape.box((0.12, 1.3, 0.15), WOOD[0], (a, 0, 0), bevel=0, turn=(45, 0, 0))
    return shape


@shared
def plate() -> Shape:
    shape = Shape().cylinder(1.25, 0.03, IRON, sides=16).cylinder(1.05, 0.05, "#ffffff", bevel=0.02, sides=16)
    return shape.star(0.7, 0.04, "#9a9a9a", (0, 0, 0.055), turn=(-90, 0, 0))


@shared
def raft() -> Shape:
    shape = Shape().box((3.2, 3.2, 0.36), BLUE, (0, 0, -0.22), bevel=0.12)
    for board in range(4):
        shape.box((2.8, 0.66, 0.12), WOOD, (0, (board - 1.5) * 0.7, -0.06), bevel=0.03)
    return shape


@shared
def propeller() -> Shape:
    shape = Shape().lathe([(0, -0.75), (0.25, -0.55), (0.16, -0.4), (0.6, 0)], GOLD, sides=8)
    for blade in (0, 90):
        shape.box((2.2, 0.28, 0.05), CREAM, (0, 0, -0.5), bevel=0, turn=(0, 0, blade))
    return shape


@shared
def crumbling_slab() -> Shape:
    shape = Shape()
    for x, y, depth in ((-1, -1, 0.5), (1, -1, 0.62), (1, 1, 0.45), (-1, 1, 0.58)):
        shape.box((1.26, 1.26, depth), ("#b5602f", "#f2b263"), (x * 0.64, y * 0.64, -depth / 2), bevel=0.11)
    return shape


@shared
def spring() -> Shape:
    shape = Shape().cylinder(0.7, 0.1, IRON, bevel=0.04, sides=12)
    for coil in range(3):
        shape.ring(0.4, 0.05, STONE[1], (0, 0, 0.15 + coil * 0.11), sides=10, smooth=True)
    shape.cylinder(0.75, 0.18, RED, (0, 0, 0.42), bevel=0.08, sides=14, finish=glossy())
    return shape.star(0.5, 0.05, CREAM[1], (0, 0, 0.605), turn=(-90, 0, 0))


@shared
def spike_bed() -> Shape:
    return Shape().box((1.9, 1.9, 0.14), ("#6e1f2e", "#a82c3c"), bevel=0.05)


@shared
def spikes() -> Shape:
    shape = Shape(glossy())
    for x in (-0.55, 0, 0.55):
        for y in (-0.55, 0, 0.55):
            shape.lathe([(0.2, 0), (0, 0.6)], ("#6a7090", "#ffffff"), (x, y, 0), sides=6)
    return shape


@shared
def sweeper_post() -> Shape:
    return Shape().cylinder(0.55, 0.9, IRON, bevel=0.1).ball(0.36, RED, (0, 0, 1), finish=glossy())


@shared
def sweeper_bar(reach: float) -> Shape:
    shape, stripes = Shape(glossy()), 2 * round(reach)
    for stripe in range(stripes):
        start = (2 * reach * stripe / stripes - reach, 0, 0)
        shape.cylinder(0.2, 2 * reach / stripes, (RED[1], CREAM[1])[stripe % 2], start, sides=8, turn=(0, 90, 0))
    return shape


@shared
def slime() -> Shape:
    profile = [(0, 0), (0.5, 0.02), (0.6, 0.22), (0.52, 0.52), (0.3, 0.76), (0, 0.86)]
    shape = Shape(glossy()).lathe(profile, ("#6d28c9", "#c86bff"), sides=14, smooth=True)
    for side in (-1, 1):
        shape.ball(0.14, "#ffffff", (side * 0.19, 0.43, 0.5), sides=9)
        shape.ball(0.07, "#1c1226", (side * 0.18, 0.54, 0.5), sides=6)
        shape.box((0.26, 0.07, 0.06), "#32145c", (side * 0.19, 0.47, 0.66), bevel=0, turn=(0, side * -22, 0))
    return shape


@shared
def flagpole() -> Shape:
    shape = Shape().cylinder(0.5, 0.16, STONE, bevel=0.06, sides=8).cylinder(0.06, 2.8, CREAM, sides=6)
    return shape.ball(0.14, GOLD, (0, 0, 2.88), sides=8, finish=gold())


@shared
def pennant() -> Shape:
    return Shape().cone(0.5, 1.2, "#ffffff", sides=4, turn=(0, 90, 0), scale=(1, 0.1, 1))
