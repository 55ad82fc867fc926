"""The Hollow: five chambers with no roof, so that the camera sees in. The game turns the sun off there."""

import math
import random

import scene_kit as kit
from mathutils import Vector
from mathutils.noise import noise
from rig_kit import ramp
from shape_kit import Shape, mix, shared

from dungeon import props
from dungeon.palette import BONE, DARK, GOLD, IRON, RED, STONE, glowing, metal
from dungeon.props import distance_to_line, obstacle, scenery, thing

ROOMS = ((0, 0, 4.6), (2, 13, 5.6), (-12, 16, 4.8), (14.5, 14, 4.2), (2, 32, 7))  # x, y, radius.
PASSAGES: tuple[list[props.Point], ...] = (
    [(0, 0), (2.5, 5), (2, 13), (2, 30)],
    [(2, 13), (-5, 13), (-12, 16)],
    [(2, 13), (9, 12), (14.5, 14)],
)
GATE = (2, 21.5)
CELL = 0.6
TORCHES = (
    (3.6, 0.6),
    (-1.6, 16.2),
    (6, 15.6),
    (0.4, 7.6),
    (0.5, 20.2),
    (-6, 14.3),
    (-2.6, 29),
    (6.6, 29),
    (-0.6, 36),
    (4.6, 36),
)


def into_rock(x: float, y: float) -> float:
    """Meters from the floor's edge, which is negative on the floor."""
    rooms = (math.hypot(x - room_x, y - room_y) - radius for room_x, room_y, radius in ROOMS)
    passages = (distance_to_line(x, y, passage) - 1.9 for passage in PASSAGES)
    return float(min(*rooms, *passages) + 0.45 * noise(Vector((x, y, 0)) * 0.45))


def rock_and_floor(chance: random.Random) -> kit.Mesh:
    """The rock fades to black at its top, where the mesh ends."""
    cells = [
        (i, j) for j in range(-16, 74) for i in range(-36, 40) if into_rock((i + 0.5) * CELL, (j + 0.5) * CELL) < 3
    ]
    squares = [((i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)) for i, j in cells]
    index_of = {corner: index for index, corner in enumerate(dict.fromkeys(c for square in squares for c in square))}
    corners, colors = [], []
    for i, j in index_of:
        x, y = (i + chance.uniform(-0.25, 0.25)) * CELL, (j + chance.uniform(-0.25, 0.25)) * CELL
        depth, grain = into_rock(x, y), noise(Vector((x, y, 3)) * 0.7)
        wall = ramp(depth, 0, 1.2)
        corners.append((x, y, wall * (2.1 + 0.7 * grain + chance.uniform(-0.2, 0.2)) + chance.uniform(-0.025, 0.025)))
        floor, stone = Vector(mix("#675a52", "#94816c", 0.5 + grain)), Vector(mix("#55505e", "#7d7480", 0.5 + grain))
        colors.append(tuple(floor.lerp(stone, ramp(depth, -1, 0.2)) * ramp(depth, 2.5, 0.7)))
    return Shape().solid(corners, [[index_of[c] for c in square] for square in squares], colors).mesh("Cave")


def flagstones(chance: random.Random) -> kit.Mesh:
    shape = Shape()
    for x, y in ((2 + i * 1.05, 20 + j * 1.05) for i in range(-5, 6) for j in range(18)):
        if into_rock(x, y) < -0.9 and chance.random() < 1.15 - abs(x - 2) / 6:
            paint = chance.choice(["#7f7a7c", "#8f8884", "#6f6b72"])
            turn = (0, 0, chance.uniform(-4, 4))
            shape.lathe([(0.7, 0), (0.65, 0.05), (0, 0.05)], paint, (x, y, 0), sides=4, turn=turn)
    shape.box((1.7, 8.5, 0.02), RED[0], (2, 32.2, 0.06), bevel=0)
    return shape.mesh("Flagstones")


@shared
def crystals(glow: str) -> Shape:
    chance, shape = random.Random(glow), Shape(glowing(glow, 0.9))
    for _ in range(6):
        height, turn = chance.uniform(0.6, 1.5), (chance.uniform(5, 40), 0, chance.uniform(0, 360))
        shape.lathe([(0.1, -0.1), (0.17, height * 0.75), (0, height)], (DARK, glow), sides=5, turn=turn)
    return shape


@shared
def mushrooms() -> Shape:
    shape = Shape()
    for x, y, size in ((0, 0, 1), (0.28, 0.1, 0.6), (-0.12, -0.25, 0.7)):
        shape.cylinder(0.04, 0.3, BONE, (x, y, 0), sides=5, scale=size)
        cap = [(0, 0.28), (0.2, 0.28), (0.13, 0.39), (0, 0.42)]
        shape.lathe(cap, "#3fc9a0", (x, y, 0), sides=7, scale=size, finish=glowing("#20d0a0", 0.8))
    return shape


@shared
def stalagmites() -> Shape:
    shape = Shape()
    for x, y, size in ((0, 0, 1), (0.4, -0.15, 0.55), (-0.3, -0.25, 0.4)):
        shape.lathe([(0.36, 0), (0.18, 0.6), (0, 1.7)], ("#55505e", "#a398a0"), (x, y, 0), sides=6, scale=size)
    return shape


@shared
def remains() -> Shape:
    shape = Shape().ball(0.16, BONE, (0, 0, 0.14), sides=7)
    for side in (-1, 1):
        shape.ball(0.045, DARK, (side * 0.06, -0.12, 0.18), sides=5)
        shape.cylinder(0.03, 0.55, BONE, (0.25, side * 0.2, 0.05), sides=4, turn=(0, 90, -side * 35))
    return shape


@shared
def pillar() -> Shape:
    shape = Shape().box((0.95, 0.95, 0.35), STONE, (0, 0, 0.17)).cylinder(0.36, 2.4, STONE, sides=8)
    return shape.box((0.85, 0.85, 0.28), STONE, (0, 0, 2.5))


@shared
def throne() -> Shape:
    shape = Shape().box((3.2, 2, 0.3), STONE, (0, 0, 0.15)).box((1.6, 1.1, 0.7), STONE, (0, 0, 0.6))
    shape.box((1.7, 0.35, 2.6), STONE, (0, 0.6, 1.5)).box((1.1, 0.06, 1.5), RED, (0, 0.41, 1.75), bevel=0)
    for side in (-1, 1):
        shape.box((0.35, 1.2, 1.1), STONE, (side * 0.95, 0, 0.85))
        shape.cone(0.16, 0.9, BONE, (side * 0.7, 0.6, 2.75), sides=6, turn=(0, side * 22, 0))
        shape.lump(0.55, GOLD, (side * 1.9, -0.5, 0), scale=(1.2, 1, 0.6), finish=metal())
    return shape


def add_gate() -> None:
    bars = Shape(metal()).box((0.4, 0.16, 0.45), GOLD, (0, 0, 1.2))
    for bar in range(-5, 6):
        bars.lathe([(0.05, 0), (0.05, 2.2), (0.08, 2.2), (0, 2.5)], IRON, (bar * 0.33, 0, 0), sides=4)
    for height in (0.5, 1.9):
        bars.box((3.6, 0.1, 0.12), IRON, (0, 0, height), bevel=0)
    gate = thing("Gate", "gate", None, (*GATE, 0), "gate", bake=False)
    kit.add("Gate bars", bars.mesh("Bars"), parent=gate, pick="none")
    block = Shape().box((5.5, 0.3, 2.4), DARK, (0, 0, 1.2), bevel=0).mesh("Block")
    kit.add("Gate block", block, parent=gate, collider="box", navigation="obstacle", visible=False)
    gate["pick"] = "box"
    for side in (-1, 1):
        scenery(pillar(), (GATE[0] + side * 2.05, GATE[1], 0))


def add_rubble(chance: random.Random) -> None:
    placed: list[tuple[float, float]] = [(-1.6, 3.8), (-2.4, 4.2), (-0.8, 4.4), GATE, *TORCHES]
    for index in range(5000):
        x, y = chance.uniform(-19, 21), chance.uniform(-7, 41)
        depth = into_rock(x, y)
        if not -0.7 < depth < 0.8 or any(math.dist((x, y), other) < 1.5 for other in placed):
            continue
        placed.append((x, y))
        if depth > 0.15:
            scenery(props.rock("#4a4654", "#7d7480", index % 3), (x, y, 0.1), index * 37, chance.uniform(0.65, 1.05))
        else:
            small = (stalagmites(), mushrooms(), stalagmites(), remains(), props.rock("#4a4654", "#7d7480", 0))
            scenery(small[index % 5], (x, y, 0), index * 37, 0.3 if index % 5 == 4 else chance.uniform(0.7, 1.1))


def add_way_out() -> None:
    arch = thing("Way out", "cave_exit", props.timber_arch(), (-1.7, 3.5, 0), "portal", turn=(0, 0, 22), pick="box")
    outdoors = kit.material("Outdoors")
    outdoors["lit"] = 0
    daylight = Shape(outdoors).box((2.4, 0.1, 1.6), ("#fff3c8", "#9fd0ff"), (0, 0.1, 1.8), bevel=0)
    daylight.box((2.4, 0.1, 1), ("#c9a868", "#b5d870"), (0, 0.1, 0.5), bevel=0)
    for x, size in ((-0.85, 1), (-0.35, 0.6), (0.8, 0.8)):
        daylight.cone(0.35, 1.1, ("#5f9a5a", "#8fc080"), (x, 0.03, 0.9), sides=4, scale=(size, 0.05, size))
    kit.add("Daylight", daylight.mesh("Daylight"), parent=arch, cast_shadow=False)
    kit.add("Inside the cave", None, (-0.6, 0.8, 0), turn=(0, 0, -90))


def add_dwellers() -> None:
    props.enemy("Skeleton sentry", "skeleton", 0.5, 13, patrol=3)
    props.enemy("Skeleton warden", "skeleton", 4, 17, patrol=1.5)
    props.enemy("Skeleton keeper", "skeleton", -11.5, 15.5, patrol=2)
    props.enemy("Goblin cook", "goblin", 13.4, 15.4, patrol=1.5)
    props.enemy("Goblin thief", "goblin", 15.5, 12.2, patrol=1.5)
    props.enemy("Grumm", "ogre", 2, 34.5, patrol=0)
    props.chest("Crystal chest", "crystal_chest", -12.6, 19, 10)
    props.chest("Goblin hoard", "goblin_chest", 16.4, 16.2, -35)
    props.pickup("Lost potion", "potion", 2.6, -1.8)


def build() -> None:
    chance = random.Random(9)
    kit.add("Cave", rock_and_floor(chance), collider="mesh")
    scenery(flagstones(chance), kit.ORIGIN, cast_shadow=False)
    add_rubble(chance)
    add_gate()
    add_way_out()
    add_dwellers()
    for x, y in TORCHES:
        props.torch(x, y, 130)
    props.campfire(14.6, 14, 130)
    for x, y, glow in ((-15.2, 17.6, "#2f9cff"), (-9.8, 19.2, "#8a4aff"), (-14.6, 13.4, "#2f9cff")):
        thing("Crystals", "crystals", crystals(glow), (x, y, 0), navigation="obstacle", cast_shadow=False)
        kit.lamp("Crystal light", (x, y - 0.3, 1.7), 110, glow, 8, cast_shadow=False)
    thing("Throne", "throne", throne(), (2, 37.4, 0), navigation="obstacle")
    for x, y in ((-2.6, 32.5), (6.6, 32.5)):
        obstacle(pillar(), (x, y, 0))
    for x, y in ((17.6, 13.6), (12.6, 16.8), (3.2, 2.4)):
        obstacle(props.barrel(), (x, y, 0))
    obstacle(props.crate(), (13.6, 17.2, 0), 20)
    kit.add("Drips", sound="drips", sound_range=0, sound_volume=0.6)
