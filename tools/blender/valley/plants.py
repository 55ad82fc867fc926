"""Spruces and larches in three levels of detail each, and tufts of grass."""

import math
import random
from typing import Any

import numpy as np
import scene_kit as kit
from mathutils import Vector
from showroom import pictures
from showroom.finishes import finish
from showroom.garden import cut_out
from showroom.surfaces import Model

HEIGHT, REACH, BARE = 15.0, 3.3, 0.12  # Meters, meters, and the share of the trunk with no branches.
UP = Vector((0, 0, 1))


def needles(name: str, dark: str, light: str) -> kit.Material:
    """A bough, with its stalk at the bottom."""
    chance = random.Random(2)
    twigs: list[tuple[float, ...]] = [(0.5, 0, 0, 0.99, 0.05)]
    for index in range(44):
        along, side = 0.04 + 0.8 * index / 44, (-1) ** index
        length = (0.56 - 0.5 * along) * min(1, 0.5 + 3 * along) * chance.uniform(0.8, 1.1)
        twigs.append((0.5, along, side * chance.uniform(0.7, 1.1), length, 0.024))
    return cut_out(name, twigs, dark, light)


def outward(angle: float) -> Any:
    return Vector((math.cos(angle), math.sin(angle), 0))


def add_bough(model: Model, share: float, angle: float, size: float, steps: int, leaves: kit.Material) -> None:
    """`share` runs from 0 at the lowest to 1 at the top, where they stop drooping."""
    length, out = (0.5 + REACH * (1 - share) ** 0.9) * size, outward(angle)
    root, side = UP * HEIGHT * (BARE + (0.97 - BARE) * share), out.cross(UP)

    def place(u: float, v: float) -> Any:
        rise = (-0.62 + 0.95 * share**3) * v + 0.2 * v * v - 0.5 * abs(u - 0.5)
        return root + (out * v + UP * rise + side * (u - 0.5) * 0.95) * length

    model.sheet(place, leaves, (2, steps))


def round_normals(mesh: kit.Mesh) -> kit.Mesh:
    """Shades a tree as one cone, rather than bough by bough."""
    if hasattr(mesh, "use_auto_smooth"):  # Until 4.1.
        mesh.use_auto_smooth = True
    normals = [(point.co.xy.normalized().to_3d() + UP * 0.7).normalized() for point in mesh.vertices]
    mesh.normals_split_custom_set_from_vertices(normals)
    return mesh


def conifer(name: str, leaves: kit.Material, boughs: int, size: float, steps: int) -> kit.Mesh:
    chance = random.Random(1)
    bark = finish("Bark", "#4a382b", roughness=1)
    model = Model().sheet(
        lambda u, v: outward(u * math.tau) * 0.24 * (1.02 - v) + UP * (HEIGHT * v - 0.6), bark, (4 * steps - 1, 1)
    )
    for index in range(boughs):
        add_bough(model, (index / (boughs - 1)) ** 0.85, index * 2.4, size * chance.uniform(0.8, 1.12), steps, leaves)
    return round_normals(model.mesh(name))


def far_conifer(name: str, leaves: kit.Material) -> kit.Mesh:
    """Long boughs hung like a tent."""
    model = Model()
    for index in range(14):
        top, out = HEIGHT * (1.02 - 0.048 * index), outward(index * 2.4)
        foot, width = UP * (top - 4 - 0.1 * index) + out * (1 + 0.19 * index), 2 + 0.27 * index
        model.card(UP * top - out.cross(UP) * width / 2, out.cross(UP) * width, foot - UP * top, leaves)
    return round_normals(model.mesh(name))


def tuft(name: str, blossom: str | None) -> kit.Mesh:
    chance = random.Random(name)
    blades = [
        (0.5 + (lean := chance.uniform(-1, 1)) * 0.3, -0.1, lean * 0.25, chance.uniform(0.55, 1.08), 0.012)
        for _ in range(34)
    ]
    u, v = pictures.grid(256)
    alpha = np.zeros(u.shape)
    color = pictures.blend(pictures.rgb("#4c6a22"), pictures.rgb("#b3b452"), v)
    for x, y, angle, length, half_width in blades[: 14 if blossom else None]:
        along = (v - y) / length
        alpha[np.abs(u - x - angle * along * along * 0.8) < half_width * 1.6 * (1 - along * along)] = 1
        if blossom and length > 0.72:
            head = np.hypot(u - x - angle * 0.65, (v - y - length * 0.9) * 1.3) < 0.05
            alpha[head], color[head] = 1, pictures.rgb(blossom)
    grass = finish(
        name, pictures.texture(f"{name.lower()}.png", np.dstack([color, alpha])), see_through="CLIP", roughness=1
    )
    model = Model()
    for index in range(3):
        across = outward(index * math.tau / 3) * 0.8
        model.card(-across / 2, across, UP * 0.5 + across.cross(UP) * 0.18, grass)
    return model.mesh(name)


def build() -> None:
    for row, (kind, dark, light) in enumerate([("Spruce", "#1c3a1e", "#4f7a36"), ("Larch", "#9a6516", "#f2c038")]):
        leaves = needles(f"{kind} needles", dark, light)
        kit.add(kind, conifer(kind, leaves, 110, 1, 2), (0, row * 9, 0))
        kit.add(f"{kind}Mid", conifer(f"{kind}Mid", leaves, 46, 1.12, 1), (9, row * 9, 0))
        kit.add(f"{kind}Far", far_conifer(f"{kind}Far", leaves), (18, row * 9, 0))
    for index, (name, blossom) in enumerate([("Tuft", None), ("Daisies", "#fffbe8"), ("Asters", "#a878e8")]):
        kit.add(name, tuft(name, blossom), (index * 2, -6, 0))
