"""Trees, bushes and grass, all made of cut-out cards that the wind moves."""

import math
import random
from typing import Any

import numpy as np
import scene_kit as kit
from mathutils import Vector
from shape_kit import Shape

from showroom import pictures
from showroom.finishes import finish
from showroom.surfaces import Model
from showroom.terrace import STONE

MIDDLE, HALF_SIZE, SOIL = (-12, 3), (3.8, 7), 0.2


def cut_out(name: str, leaves: list[tuple[float, ...]], dark: str, light: str) -> kit.Material:
    """Each leaf is its stalk's u and v, its angle from upright, its length and its half width."""
    u, v = pictures.grid(256)
    chance = random.Random(name)
    color, alpha = pictures.blend(pictures.rgb(dark), pictures.rgb(light), np.full(u.shape, 0.5)), np.zeros(u.shape)
    for x, y, angle, length, half_width in leaves:
        along = ((u - x) * math.sin(angle) + (v - y) * math.cos(angle)) / length
        aside = (u - x) * math.cos(angle) - (v - y) * math.sin(angle)
        inside = np.abs(aside) < half_width * 4 * along * (1 - along)
        shade = chance.random() * 0.6 + 0.15 * (aside > 0) + np.round(along * 6) / 20
        color[inside], alpha[inside] = pictures.blend(pictures.rgb(dark), pictures.rgb(light), shade)[inside], 1
    picture = pictures.texture(f"{name.lower()}.png", np.dstack([color, alpha]))
    return finish(name, picture, see_through="CLIP", roughness=0.7)


def foliage(name: str, dark: str, light: str) -> kit.Material:
    chance = random.Random(4)
    leaves: list[tuple[float, ...]] = []
    for index in range(60):
        angle, reach = index * 2.4, 0.34 * math.sqrt(index / 60)
        stalk = (0.5 + reach * math.sin(angle), 0.5 + reach * math.cos(angle))
        leaves.append((*stalk, angle + chance.uniform(-0.8, 0.8), 0.15, 0.034))
    return cut_out(name, leaves, dark, light)


def any_direction(chance: random.Random) -> Any:
    return Vector([chance.gauss(0, 1) for _ in range(3)]).normalized()


def add_clump(
    model: Model, middle: Any, radius: float, count: int, leaves: kit.Material, chance: random.Random
) -> None:
    """The cards face roughly outward and up, so that a clump is shaded as one rounded mass."""
    for _ in range(count):
        outward = any_direction(chance)
        facing = (outward + any_direction(chance) * 0.6 + Vector((0, 0, 0.5))).normalized()
        right = facing.cross(any_direction(chance)).normalized() * chance.uniform(0.7, 1)
        up = facing.cross(right)
        place = middle + Vector((outward.x, outward.y, outward.z * 0.6)) * radius * chance.uniform(0.5, 1)
        model.card(place - (right + up) / 2, right, up, leaves)


def tree(leaves: kit.Material) -> kit.Mesh:
    chance, bark = random.Random(leaves.name), finish("Bark", "#54402f", roughness=0.9)
    fork = Vector((0.1, 0.05, 1.9))
    model = Model().tube([(0, 0, -0.1), (-0.08, 0.04, 0.9), fork, (0, 0, 3.2), (0.1, 0, 4.6)], (0.21, 0.03), bark)
    for index in range(13):
        rise = index / 12
        reach = 2.1 * math.sqrt(1 - 0.95 * rise**2) * chance.uniform(0.8, 1.1)
        tip = Vector((reach * math.cos(index * 2.4), reach * math.sin(index * 2.4), 3 + 2.2 * rise))
        start = fork.lerp(Vector((0, 0, 3.4)), rise)
        model.tube([start, start.lerp(tip, 0.55) - Vector((0, 0, 0.15)), tip], (0.07, 0.015), bark, 5)
        add_clump(model, tip, 0.95, 42, leaves, chance)
    return model.mesh(f"{leaves.name} tree")


def grass(chance: random.Random) -> kit.Mesh:
    blades = [
        (chance.uniform(0.2, 0.8), -0.3, chance.uniform(-0.2, 0.2), chance.uniform(0.8, 1.3), 0.012) for _ in range(36)
    ]
    material, model = cut_out("Grass", [*blades], "#43752a", "#9bb858"), Model()
    for _ in range(14):
        angle = chance.uniform(0, math.tau)
        right, lean = (
            Vector((math.cos(angle), math.sin(angle), 0)) * 0.6,
            Vector((-math.sin(angle), math.cos(angle), 0)),
        )
        root = Vector((chance.uniform(-0.4, 0.4), chance.uniform(-0.4, 0.4), 0))
        model.card(root - right / 2, right, lean * 0.15 + Vector((0, 0, 0.32)), material)
    return model.mesh("Grass")


def build() -> None:
    chance = random.Random(1)
    width, depth = 2 * HALF_SIZE[0], 2 * HALF_SIZE[1]
    bed = Shape().box((width, depth, SOIL), "#4c7428", (0, 0, SOIL / 2), bevel=0)
    for side in (-1, 1):
        bed.box((width + 0.3, 0.3, 0.3), STONE, (0, side * depth / 2, 0.15), bevel=0.03)
        bed.box((0.3, depth - 0.3, 0.3), STONE, (side * width / 2, 0, 0.15), bevel=0.03)
    garden = kit.add("Garden", bed.mesh("Garden"), (*MIDDLE, 0), collider="mesh")

    def plant(name: str, mesh: kit.Mesh, x: float, y: float, size: float, **props: Any) -> None:
        kit.add(name, mesh, (x, y, SOIL), turn=(0, 0, chance.uniform(0, 360)), scale=size, parent=garden, **props)

    green, blossom = foliage("Lime", "#3f7a22", "#a8cc48"), foliage("Cherry", "#ee8fb0", "#ffe4ec")
    plant("Cherry tree", tree(blossom), 0.6, -3.6, 1.05)
    plant("Maple tree", tree(foliage("Maple", "#c8321a", "#ffa030")), 1.2, 3.9, 1)
    plant("Lime tree", lime := tree(green), -1.9, 0.6, 1.35)
    plant("Lime tree", lime, -2, 5.6, 1.1)
    bush = Model()
    add_clump(bush, Vector((0, 0, 0.45)), 0.6, 50, green, chance)
    leafy = bush.mesh("Bush")
    for x, y in ((-2.6, -5.8), (-2.8, -3.6), (2.4, 0.3), (-2.6, 3), (2.5, 6)):
        plant("Bush", leafy, x, y, chance.uniform(0.8, 1.2))
    tuft = grass(chance)
    for column in range(-4, 5):
        for row in range(-8, 9):
            plant("Grass", tuft, column * 0.78, row * 0.79, chance.uniform(0.8, 1.2))
