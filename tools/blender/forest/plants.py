"""Redwoods in three levels of detail, and what grows and lies under them."""

import math
import random
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import scene_kit as kit
from mathutils import Vector
from mathutils.noise import noise
from shape_kit import Shape
from showroom import pictures
from showroom.finishes import finish
from showroom.garden import cut_out
from showroom.surfaces import Model
from valley.plants import UP, needles, outward, round_normals, tuft
from valley.textures import SIDE, mottled, rock

HEIGHT, GIRTH = 64.0, 1.9  # Of a redwood, in meters; the second is its radius above the roots.
Surface = Callable[[float, float], Any]
STONE = ("#56564e", "#8c8a7c")


def bark() -> kit.Material:
    def stretched(seed: int, largest: float) -> pictures.Field:
        spectrum = np.fft.fft2(pictures.noise(512, seed, 1.3, largest))
        field = np.fft.ifft2(spectrum * np.exp(-np.abs(np.fft.fftfreq(512, 1 / 512))[:, None] / 2.5)).real
        return field / field.std()

    furrows = pictures.smoothstep(0, 0.9, np.abs(stretched(1, 14))) + 0.16 * stretched(2, 90)
    color = pictures.blend(pictures.rgb("#39231a"), pictures.rgb("#96603e"), np.clip(furrows, 0, 1.2))
    moss = pictures.smoothstep(0.6, 2, pictures.noise(512, 3, 1.3, 4))
    color = pictures.blend(color, pictures.rgb("#55632c"), moss * 0.6)
    return finish("Redwood bark", pictures.texture("bark.jpg", color), roughness=1, specular=0.1)


def trunk(u: float, v: float) -> Any:
    """Its rings crowd toward the ground, where it spreads into roots."""
    height, angle = (HEIGHT + 2) * v**2.6 - 2, u * math.tau
    roots = (0.5 + 0.5 * math.cos(6 * angle + math.sin(2 * angle))) ** 2
    flare = math.exp(-max(height, -0.6) / 1.1) * (0.3 + 1.1 * roots) + math.exp(-height / 7) * (0.2 + 0.3 * roots)
    return outward(angle) * (GIRTH * (1 - height / HEIGHT) ** 0.8 + flare) + UP * height


def bough(root: Any, out: Any, length: float, u: float, v: float) -> Any:
    droop = 0.1 * v - 0.5 * v * v - 0.55 * abs(u - 0.5)
    return root + (out * v + UP * droop + out.cross(UP) * (u - 0.5) * 0.85) * length


def crown(height: float, bare: float, reach: float, count: int) -> list[Surface]:
    """`bare` is the share of the trunk with no boughs."""
    chance = random.Random(1)
    boughs: list[Surface] = []
    for index in range(count):
        share = index / (count - 1)
        length = reach * (0.2 + 0.8 * (1 - share) ** 0.7 * min(1, 0.65 + 3 * share)) * chance.uniform(0.75, 1.1)
        boughs.append(partial(bough, UP * height * (bare + (1 - bare) * share), outward(index * 2.4), length))
    return boughs


def heart(surface: Surface, u: float, v: float) -> Any:
    return surface(0.5 + (u - 0.5) * (0.62 if v == 0.5 else 0.02), 0.06 + 0.72 * v)


def plant_tree(name: str, at: kit.Triple, stem: Model, boughs: list[Surface], leaves: kit.Material) -> kit.Object:
    """Layers of cut-outs are slow in shadow maps, so only the trunk and a solid heart in some boughs cast shadows."""
    tree, foliage, hearts = kit.add(name, stem.mesh(name), at), Model(), Model()
    solid = finish(f"{leaves.name} heart", "#b07c20" if "Larch" in name else "#35602a", roughness=1, specular=0)
    solid.use_backface_culling = False
    for index, surface in enumerate(boughs):
        foliage.sheet(surface, leaves, (2, 2 if len(boughs) > 60 else 1))
        if index % 2 == 0 and "Far" not in name:
            hearts.sheet(partial(heart, surface), solid, (2, 2))
    kit.add(f"{name} needles", round_normals(foliage.mesh(name)), parent=tree, cast_shadow=False)
    if hearts.faces:
        kit.add(f"{name} hearts", round_normals(hearts.mesh(name)), parent=tree, sway=False)
    return tree


def redwood_stem(wood: kit.Material, steps: tuple[int, int]) -> Model:
    model = Model().sheet(trunk, wood, steps)
    model.uvs = [(u * 3, point[2] / 7) for (u, _), point in zip(model.uvs, model.points, strict=True)]
    return model


def sapling_stem(wood: kit.Material) -> Model:
    return Model().turned(lambda v: (0.25 * (1.02 - v), 15.5 * v - 0.5), wood, steps=(6, 1), repeats=(1, 4))


def fern() -> kit.Mesh:
    leaflets: list[tuple[float, ...]] = [(0.5, 0, 0, 0.99, 0.012)]
    for index in range(36):
        along = 0.12 + 0.82 * (index // 2) / 18
        leaflets.append((0.5, along, (-1) ** index * 1.25, 0.5 * (1.03 - along) ** 0.7 * min(1, 4 * along), 0.023))
    leaves, chance, model = cut_out("Fern", leaflets, "#2c5a1e", "#86b53c"), random.Random(3), Model()
    for index in range(8):
        out, reach, rise = outward(index * 2.4), chance.uniform(0.8, 1.2), chance.uniform(1.2, 2)

        def frond(u: float, v: float, out: Any = out, reach: float = reach, rise: float = rise) -> Any:
            return out * v * reach + UP * rise * v * (1 - 0.68 * v) + out.cross(UP) * (u - 0.5) * 0.5

        model.sheet(frond, leaves, (1, 3))
    return round_normals(model.mesh("Fern"))


def toadstools() -> kit.Mesh:
    shape = Shape()
    for x, y, size in [(0, 0, 1), (0.26, 0.1, 0.65), (-0.1, 0.24, 0.45)]:
        shape.cylinder(0.04, 0.24, "#e8dcc0", (x, y, 0), sides=5, scale=size, smooth=True)
        cap = [(0, 0.22), (0.17, 0.2), (0.13, 0.29), (0, 0.33)]
        shape.lathe(cap, ("#a8200f", "#e8502a"), (x, y, 0), sides=8, scale=size, smooth=True)
    return shape.mesh("Toadstools")


def boulder() -> kit.Mesh:
    """Mossy on top."""
    _, up = pictures.grid(SIDE)
    moss = pictures.smoothstep(0.6, 0.74, up + 0.09 * pictures.noise(SIDE, 5, 1.3, 8))
    color = pictures.blend(rock() * 1.5, mottled("#46622a", "#708a38", 6, 0.2), moss)
    stone = finish("Mossy stone", pictures.texture("stone.jpg", color), roughness=1, specular=0.1)
    mesh = Model().ball(1, stone, steps=(16, 10), repeats=(2, 1)).mesh("Boulder")
    for point in mesh.vertices:
        point.co = point.co * (1 + 0.3 * noise(point.co * 1.4)) * Vector((1.3, 1, 0.8)) + UP * 0.2
    return mesh


def build() -> None:
    wood, leaves = bark(), needles("Redwood needles", "#1f4020", "#5c8a34")
    levels = {"Redwood": ((36, 16), 84), "RedwoodMid": ((12, 7), 56), "RedwoodFar": ((5, 3), 30)}
    trees = [
        plant_tree(name, (30 * index, 0, 0), redwood_stem(wood, steps), crown(HEIGHT, 0.27, 11.5, boughs), leaves)
        for index, (name, (steps, boughs)) in enumerate(levels.items())
    ]
    core = Shape().lathe([(0, -2), (2.9, -2), (2.5, 1.5), (1.6, 20), (0, 20)], STONE, sides=8).mesh("Core")
    kit.add("Core", core, parent=trees[0], collider="convex", visible=False)
    gold = needles("Larch needles", "#9a6516", "#f2c038")
    for row, (kind, foliage) in enumerate([("Fir", leaves), ("Larch", gold)]):
        for column, (name, boughs) in enumerate([(kind, 72), (f"{kind}Far", 28)]):
            plant_tree(name, (9 * column, 25 + 9 * row, 0), sapling_stem(wood), crown(15, 0.24, 3.8, boughs), foliage)
    small = {"Fern": fern(), "Toadstools": toadstools(), "Tuft": tuft("Tuft", None), "Bells": tuft("Bells", "#9c9cf8")}
    for index, (name, mesh) in enumerate(small.items()):
        kit.add(name, mesh, Vector((index * 3, -15, 0)))
    kit.add("Boulder", boulder(), (0, -20, 0), collider="convex")
