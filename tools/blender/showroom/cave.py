"""A rock island off the terrace's west side, with a winding cave that baked light alone makes dark."""

import math
import random

import scene_kit as kit
from mathutils import Vector
from mathutils.noise import noise
from shape_kit import Shape, mix

from showroom.finishes import chrome, finish
from showroom.surfaces import Model
from showroom.terrace import CAVE_GATE, HALF_WIDTH, STONE

MOUTH = Vector((-HALF_WIDTH - 4, CAVE_GATE, 0))
LENGTH = 22  # Meters along the passage.
STRAIGHT, BEND = 6, 8  # Meters before it turns north, and the radius of that turn.
SPOKES = 24


def along(distance: float) -> tuple[Vector, Vector]:
    """The middle of the floor that far in, and the way to its right."""
    angle = min(max(distance - STRAIGHT, 0) / BEND, math.pi / 2)
    beyond = max(distance - STRAIGHT - BEND * math.pi / 2, 0)
    middle = Vector((-min(distance, STRAIGHT) - BEND * math.sin(angle), BEND * (1 - math.cos(angle)) + beyond, 0))
    return MOUTH + middle, Vector((math.sin(angle), math.cos(angle), 0))


def place(distance: float, aside: float, height: float = 0) -> Vector:
    middle, right = along(distance)
    return middle + right * aside + Vector((0, 0, height))


def ring(distance: float, width: float, height: float, roughness: float, floor: float) -> list[Vector]:
    points = []
    for spoke in range(SPOKES):
        aside, up = math.cos(math.tau * spoke / SPOKES), math.sin(math.tau * spoke / SPOKES)
        smooth = place(distance, aside * width, 1 + up * height)
        swell = 1 + roughness * (noise(smooth * 0.35) + 0.5 * noise(smooth * 1.1))
        points.append(place(distance, aside * width * swell, max(1 + up * height * swell, floor)))
    return points


def rock() -> kit.Mesh:
    """One closed surface: out along the bore, over the lip and back along the outside."""
    steps = [step * 0.8 for step in range(round(LENGTH / 0.8), -1, -1)]
    bore = [ring(at, 2.1 + 1.2 * math.exp(-(((at - 18) / 3) ** 2)), 2.3, 0.22, 0) for at in steps]
    bulk = [(0.2, 0.55), (1.2, 0.8), *((at, 1 + 0.15 * math.sin(at / 4)) for at in range(3, LENGTH + 2, 2))]
    shell = [ring(at, 5.4 * size, 5.6 * size, 0.25, -1.5) for at, size in (*bulk, (LENGTH + 4, 0.6), (LENGTH + 5, 0.2))]
    corners = [point for points in bore + shell for point in points]
    faces = [
        (at + spoke, at + SPOKES + spoke, at + SPOKES + (spoke + 1) % SPOKES, at + (spoke + 1) % SPOKES)
        for at in range(0, len(corners) - SPOKES, SPOKES)
        for spoke in range(SPOKES)
    ]
    ends = [tuple(range(SPOKES)), tuple(range(len(corners) - 1, len(corners) - SPOKES - 1, -1))]
    colors = [
        mix("#b09a7c", "#5f7a38", (point.z - 4.6) / 2)
        if point.z > 4.6
        else mix("#a08468", "#d2bc9a", 0.5 + noise(point))
        for point in corners
    ]
    return Shape(kit.material("Rock", roughness=0.95)).solid(corners, [*faces, *ends], colors).mesh("Cave")


def crystals(glow: str) -> kit.Mesh:
    chance, shape = random.Random(glow), Shape(kit.material(f"Crystal {glow}", roughness=0.3, glow=glow, strength=3))
    for _ in range(7):
        height = chance.uniform(0.6, 1.5)
        turn = (chance.uniform(0, 35), 0, chance.uniform(0, 360))
        at = (chance.uniform(-0.25, 0.25), chance.uniform(-0.25, 0.25), -0.1)
        shape.lathe([(0, 0), (0.1, 0), (0.15, height * 0.8), (0, height)], glow, at, sides=6, turn=turn)
    return shape.mesh("Crystals")


def build() -> None:
    kit.add("Cave", rock(), collider="mesh")
    causeway = Shape().box((4.6, 3.4, 1.5), STONE, (0, 0, -0.76), bevel=0.02)
    for side in (-1, 1):
        causeway.box((4.6, 0.3, 0.6), STONE, (0, side * 1.55, 0.29), bevel=0.03)
    kit.add("Causeway", causeway.mesh("Causeway"), (-HALF_WIDTH - 2.3, CAVE_GATE, 0), collider="mesh")

    # The same ball, ever deeper, shows the light fade.
    ball = (
        Model().ball(0.35, finish("Cave marble", "#f0f0f0", roughness=0.6), (0, 0, 0.35), steps=(24, 12)).mesh("Marble")
    )
    for distance in (1.5, 4.5, 7.5, 10.5, 13.5):
        kit.add("Marble", ball, place(distance, -1.15), collider="sphere")
    mirror = Model().ball(0.35, chrome(), (0, 0, 0.35), steps=(24, 12)).mesh("Cave mirror")
    kit.add("Cave mirror", mirror, place(4, 1.15), collider="sphere")
    for distance, aside, glow in ((16, -2, "#30c8ff"), (19, 2.1, "#a050ff"), (21, -0.8, "#30c8ff")):
        kit.add("Crystals", crystals(glow), place(distance, aside), collider="convex")

    # The lake and the hills are far larger than anything that needs baked light.
    kit.bake_volume((-11.5, 0, 3), (60, 32, 10))
