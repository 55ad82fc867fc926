"""Emberwick: a square with cottages, and a meadow that leads north to the cave."""

import math
import random
from typing import Any

import scene_kit as kit
from mathutils import Vector
from mathutils.noise import noise
from rig_kit import ramp
from shape_kit import Shape, mix

from dungeon import cottages, items, props
from dungeon.palette import DARK
from dungeon.props import distance_to_line, obstacle, scenery, thing

WEST, EAST, SOUTH, NORTH = -15, 15, -11, 29  # As far as one can walk.
ROADS: tuple[list[props.Point], ...] = (
    [(0, -22), (0.8, -9), (0, 0), (0.5, 8), (0, 13), (-2.5, 18), (1, 23), (0, 30)],
    [(-10, -2.5), (0, -1), (10.5, -3)],
    [(-6, 5), (0, 0), (6.5, 5.5)],
)
ROOFS = (("#9c3524", "#c9552f"), ("#b3832f", "#dcb04f"))
HOUSES = ((-6.8, 7.4, 16, 0), (7.4, 8.2, -14, 1), (-11.6, 0.6, 38, 1), (12.2, 0.4, -40, 0))  # x, y, heading, roof.


def off_road(x: float, y: float) -> float:
    """Meters to the nearest bare earth, which is negative on it."""
    return min(math.hypot(x, y * 1.1) - 4.8, *(distance_to_line(x, y, road) - 1.1 for road in ROADS))


def ground() -> kit.Mesh:
    xs = [-36, -28, -22, -18, *(step * 0.75 for step in range(-21, 22)), 18, 22, 28, 36]
    ys = [-26, -20, -16, -13, *(step * 0.75 for step in range(-15, 42)), 34, 40, 50]
    colors = []
    for x, y in ((x, y) for y in ys for x in xs):
        broad, fine = noise(Vector((x, y, 0)) * 0.16), noise(Vector((x, y, 5)) * 0.9)
        grass = Vector(mix("#47802f", "#8fb043", 0.5 + broad + 0.25 * fine))
        earth = Vector(mix("#9c7648", "#c4a06a", 0.5 + fine))
        colors.append(tuple(earth.lerp(grass, ramp(off_road(x, y) + 0.5 * fine, -0.3, 0.4))))
    firsts = [row * len(xs) + column for row in range(len(ys) - 1) for column in range(len(xs) - 1)]
    faces = [(at, at + 1, at + len(xs) + 1, at + len(xs)) for at in firsts]
    return Shape().solid([(x, y, 0) for y in ys for x in xs], faces, colors).mesh("Ground")


def cobbles(chance: random.Random) -> kit.Mesh:
    shape = Shape()
    spots = [(ring * 0.62, math.tau * at / (ring * 6)) for ring in range(2, 7) for at in range(ring * 6)]
    places = [(reach * math.cos(a), reach * math.sin(a)) for reach, a in spots if chance.random() * 3 > reach - 2.2]
    strays = [(chance.uniform(-10, 10), chance.uniform(-11, 29)) for _ in range(420)]
    for x, y in places + [(x, y) for x, y in strays if off_road(x, y) < -0.2 and math.hypot(x, y) > 4.2]:
        size = chance.uniform(0.25, 0.32) if math.hypot(x, y) < 4 else chance.uniform(0.1, 0.24)
        paint = chance.choice(["#a39a8c", "#b5aa98", "#8f887f", "#b09c82"])
        profile = [(size, 0), (size * 0.85, 0.04), (0, 0.045)]
        shape.lathe(profile, paint, (x, y, 0), sides=6, turn=(0, 0, chance.uniform(0, 60)))
    return shape.mesh("Cobbles")


def add_square() -> None:
    for x, y, heading, roof in HOUSES:
        house = obstacle(cottages.cottage(*ROOFS[roof]), (x, y, 0), heading)
        smoke: dict[str, Any] = {
            "particle_rate": 4,
            "particle_size": 0.4,
            "particle_end_size": 1.3,
            "particle_color": "#e8e0d8",
        }
        kit.add("Smoke", None, cottages.CHIMNEY, parent=house, particles="smoke", particle_prewarm=True, **smoke)
    beacon = thing("Beacon", "beacon", cottages.beacon(), (0, 0, 0), collider="convex", navigation="obstacle")
    lit = kit.add(
        "Beacon light", None, (0, 0, 1.9), parent=beacon, script="after_quest.rb", quest="sunstone", bake=False
    )
    kit.add("Set stone", items.sunstone().mesh("Sunstone"), scale=1.8, parent=lit, cast_shadow=False)
    props.fire((0, 0, 0.6), 0.8, 500, 12, lit)
    thing("Well", "well", cottages.well(), (-5.2, -4, 0), "fountain", collider="convex", navigation="obstacle")
    thing("Signpost", "signpost", cottages.signpost(), (2.5, 11, 0), pick="box")
    obstacle(cottages.stall(), (5.8, 2.6, 0), -18)
    kit.add("Elder", None, (-3, 2.4, 0), turn=(0, 0, 195), script="villager.rb", kind="elder")
    kit.add("Herbalist", None, (4.1, 1.5, 0), turn=(0, 0, 160), script="villager.rb", kind="herbalist")
    kit.add("Start", None, (0.3, -3.6, 0))
    props.campfire(5.6, -5, 60)
    props.chest("Old chest", "village_chest", -7.6, 2.6, 25)
    props.pickup("Shield", "shield", 3.2, -5.6)
    props.pickup("Apples", "apple", -3.6, -6.2, 2)
    obstacle(cottages.garden(), (-9.5, -6.5, 0), 8)
    obstacle(cottages.garden(), (10.5, -7, 0), -10)
    for x, y in ((-2.3, 6), (2.8, 6.2), (-1.4, -9), (8, -1.2)):
        scenery(cottages.lamp_post(), (x, y, 0))
    for x, y in ((-3.5, 6.6), (8, 3.2), (8.6, 2.5), (-9.4, 4.4)):
        obstacle(props.barrel(), (x, y, 0))
    for x, y in ((3.9, 7), (-10.2, 5), (7.6, -5.8)):
        obstacle(props.crate(), (x, y, 0), x * 20)
    for x in (*range(-15, -2, 2), *range(3, 16, 2)):
        obstacle(cottages.fence(), (x, 12.5, 0))


def add_meadow(chance: random.Random) -> None:
    props.enemy("Goblin scout", "goblin", -3, 21, patrol=3.5)
    props.enemy("Goblin lookout", "goblin", 5.5, 24.5, patrol=2.5)
    mouth = thing("Cave mouth", "cave_mouth", props.timber_arch(), (0, 29, 0), "portal", pick="box")
    kit.add("Darkness", Shape().box((2.7, 2, 2.7), DARK, (0, 1.1, 1.3), bevel=0).mesh("Darkness"), parent=mouth)
    kit.add("Outside the cave", None, (0, 26.5, 0), turn=(0, 0, 180))
    for side in (-1, 1):
        props.torch(side * 2.2, 27.9, 40)
    cliff: list[tuple[float, ...]] = [(side * (3.3 + 2.6 * step), 31, 0, 2.2) for side in (-1, 1) for step in range(8)]
    cliff += [(x, 34.5, 1.2, 3.2) for x in range(-20, 21, 4)] + [(0, 31, 3, 1.7)]
    for index, (x, y, z, size) in enumerate(cliff):
        stone = props.rock("#5f5a5c", "#b0a18c", index % 3)
        scenery(stone, (x, y + chance.uniform(0, 0.5), z), chance.uniform(50, 130), size)
    for x, y, size in ((-7, 17, 0.9), (8, 19, 1.2), (-9, 25, 1.1), (4, 16, 0.5)):
        obstacle(props.rock("#5f5a5c", "#b0a18c", 1), (x, y, 0), x * 30, size)


def add_plants(chance: random.Random) -> None:
    trees = [cottages.oak("#2a6630", "#8fc24a"), cottages.oak("#b8501a", "#f5b83d"), cottages.pine(), cottages.pine()]
    edge: list[props.Point] = [(side * x, y) for side in (-1, 1) for x in (16.5, 19.5) for y in range(-12, 30, 3)]
    edge += [(x, -14.5) for x in range(-18, 19, 3) if abs(x) > 2]
    for x, y in edge:
        at = (x + chance.uniform(-0.8, 0.8), y + chance.uniform(-0.8, 0.8), 0)
        scenery(chance.choice(trees), at, chance.uniform(0, 360), chance.uniform(0.85, 1.25))
    for index, (tree_x, tree_y) in enumerate(
        ((-12, 9), (12.5, 9.5), (-11, 19), (11.5, 16), (11, 25), (-6, 26.5), (-13, -5))
    ):
        tree = scenery(trees[(index + 1) % 3], (tree_x, tree_y, 0), index * 70)
        kit.add("Trunk", None, (0, 0, 1), scale=(0.3, 0.3, 1), parent=tree, collider="box", navigation="obstacle")
    for index in range(250):
        spot = (chance.uniform(WEST - 1, EAST + 1), chance.uniform(SOUTH - 2, NORTH), 0)
        if off_road(*spot[:2]) < 1.5 or any(math.dist(spot[:2], house[:2]) < 3.2 for house in HOUSES):
            continue
        if index % 5 == 0 and abs(spot[0]) > 7:
            scenery(cottages.bush(), spot, index * 50, chance.uniform(0.8, 1.3))
        else:
            petals = ("#ffffff", "#ffd23d", "#c98aff")[index % 3]
            scenery(cottages.tufts(petals), spot, index * 50, cast_shadow=False, bake=False)


def build() -> None:
    chance = random.Random(4)
    kit.add("Ground", ground(), navigation="ignore", cast_shadow=False)
    middle, size = ((WEST + EAST) / 2, (SOUTH + NORTH) / 2), (EAST - WEST, NORTH - SOUTH)
    floor = Shape().box((*size, 1), DARK, bevel=0).mesh("Floor")
    kit.add("Walkable floor", floor, (*middle, -0.5), collider="box", visible=False, pick="none")
    scenery(cobbles(chance), kit.ORIGIN, cast_shadow=False)
    add_square()
    add_meadow(chance)
    add_plants(chance)
    kit.add("Birds", sound="birds", sound_range=0, sound_volume=0.5)
