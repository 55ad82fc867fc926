"""The paving and its wall, the arcade, the flags, and the lake and hills around."""

import math

import numpy as np
import scene_kit as kit
from mathutils import noise as terrain
from shape_kit import Shape, mix, shared

from showroom import pictures
from showroom.finishes import brass, chrome, finish
from showroom.surfaces import Model

HALF_WIDTH, HALF_DEPTH = 17, 13
WATER_LEVEL = -0.9
STONE, PLASTER = "#d9cdb8", "#efe3cf"
CAVE_GATE = -6.2  # Where the west wall opens toward the cave.
BAY = 3.4  # Meters from one of the arcade's piers to the next.


def paving() -> kit.Material:
    side, rows = 768, 6
    u, v = pictures.grid(side)
    row, up = np.divmod(v * rows, 1)
    column, across = np.divmod((u * rows / 2 + row / 2) % (rows / 2), 1)
    edge = np.minimum(np.minimum(across, 1 - across) * 2, np.minimum(up, 1 - up))
    slab = pictures.smoothstep(0.004, 0.02, edge)
    shade = np.random.default_rng(2).random((rows, rows))[row.astype(int), column.astype(int)]
    grain = pictures.noise(side, 5, slope=1.2)
    color = pictures.blend(pictures.rgb("#97826a"), pictures.rgb("#b8a488"), shade) * (1 + 0.05 * grain[..., None])
    color = pictures.blend(pictures.rgb("#544a3e"), color, slab)
    bumps = pictures.normal_map("paving_normal.jpg", slab * 0.001 + pictures.noise(side, 6, 1.8) * 0.0004)
    return finish("Paving", pictures.texture("paving.jpg", color), bumps, roughness=0.5)


@shared
def wall(length: float) -> Shape:
    shape = Shape().box((length, 0.5, 1.9), ("#7d7666", STONE), (0, 0, -0.45), bevel=0.02)
    return shape.box((length + 0.14, 0.64, 0.1), PLASTER, (0, 0, 0.55), bevel=0.025)


@shared
def arch() -> Shape:
    radius, spring, top, steps = BAY / 2 - 0.35, 3.0, 5.0, 20
    shape = Shape()
    curve = [
        (-radius * math.cos(math.pi * i / steps), spring + radius * math.sin(math.pi * i / steps))
        for i in range(steps + 1)
    ]
    for (left, low), (right, high) in zip(curve, curve[1:], strict=False):
        corners = [(x, y, z) for y in (-0.35, 0.35) for x, z in ((left, low), (right, high), (right, top), (left, top))]
        shape.solid(corners, [(0, 1, 2, 3), (7, 6, 5, 4), (4, 5, 1, 0)], PLASTER)
    shape.box((BAY, 0.95, 0.14), STONE, (0, 0, top + 0.07), bevel=0)
    return shape.box((BAY, 1.2, 0.14), "#b9603c", (0, 0, top + 0.21), bevel=0)


@shared
def pier() -> Shape:
    shape = Shape().box((0.7, 0.7, 5), PLASTER, (0, 0, 2.5), bevel=0)
    shape.box((0.88, 0.88, 0.7), STONE, (0, 0, 0.35), bevel=0.03)
    shape.box((1, 1.26, 0.32), "#b9603c", (0, 0, 5.15), bevel=0.03)
    return shape.box((0.86, 0.86, 0.16), STONE, (0, 0, 2.95), bevel=0.03)


def hills() -> kit.Mesh:
    around, outward = 220, 14
    corners, colors = [], []
    for ring in range(outward + 1):
        for step in range(around):
            reach, angle = 230 + 22 * ring, math.tau * step / around
            x, y = reach * math.cos(angle), reach * math.sin(angle)
            ridge = max(0.42 + 0.6 * terrain.fractal((x / 170, y / 170, 0.5), 1, 2, 5), -0.1)
            height = ridge * (22 + ring * 4) * math.sin(math.pi * ring / outward) - 3
            corners.append((x, y, height))
            colors.append(mix("#1f4420", "#6f7a4c", height / 60 + 0.3 * terrain.noise((x / 25, y / 25, 0))))
    faces = [
        (at + step, at + around + step, at + around + (step + 1) % around, at + (step + 1) % around)
        for at in range(0, outward * around, around)
        for step in range(around)
    ]
    return Shape().solid(corners, faces, colors, smooth=True).mesh("Hills")


def add_flag(name: str, at: kit.Triple, cloth: str, emblem: str) -> None:
    material = finish(name, cloth, roughness=0.75)
    material.use_backface_culling = False
    material["shader"], material["emblem"], material["amplitude"] = "flag.glsl", emblem, 0.2
    pole = Model().tube([(0, 0, 0), (0, 0, 5.6)], (0.055, 0.035), chrome(), 12)
    pole.ball(0.09, brass(), (0, 0, 5.66), steps=(16, 8))
    pole.vase([(0.26, 0), (0.24, 0.08), (0.09, 0.2), (0.06, 0.5)], brass(), steps=(20, 8))
    mast = kit.add(f"{name} pole", pole.mesh("Pole"), at, collider="box")
    flag = Model().card((0, 0, 0), (2.1, 0, 0), (0, 0, 1.4), material, steps=(32, 14))
    kit.add(name, flag.mesh(name), (0.04, 0, 4.1), turn=(0, 0, 20), parent=mast)


def build() -> None:
    width, depth = 2 * HALF_WIDTH, 2 * HALF_DEPTH
    floor = Model().card((-HALF_WIDTH, -HALF_DEPTH, 0), (width, 0, 0), (0, depth, 0), paving(), repeats=(7, 5.5))
    kit.add("Paving", floor.mesh("Paving"), collider="mesh")
    for side in (-1, 1):
        kit.add("Wall", wall(width + 0.5), (0, side * HALF_DEPTH, 0), collider="box")
    end = HALF_DEPTH - 0.32
    for side, south, north in ((1, -end, end), (-1, -end, CAVE_GATE - 1.4), (-1, CAVE_GATE + 1.4, end)):
        at = (side * HALF_WIDTH, (south + north) / 2, 0)
        kit.add("Wall", wall(north - south), at, turn=(0, 0, 90), collider="box")
    for bay in range(-3, 4):
        kit.add("Arch", arch(), (bay * BAY, 12, 0))
    for bay in range(-4, 4):
        kit.add("Pier", pier(), ((bay + 0.5) * BAY, 12, 0), collider="box")

    water = finish("Water", "#06404a", roughness=0.06)
    water["shader"] = "water.glsl"
    lake = Model().card((-600, -600, 0), (1200, 0, 0), (0, 1200, 0), water, steps=(8, 8))
    kit.add("Lake", lake.mesh("Lake"), (0, 0, WATER_LEVEL), cast_shadow=False)
    kit.add("Hills", hills(), cast_shadow=False)

    add_flag("Red flag", (-15.4, -10.2, 0), "#c4202c", "#fff4e0")
    add_flag("White flag", (-12.8, -9.6, 0), "#f5efe2", "#c4202c")
    add_flag("Blue flag", (-10.2, -9, 0), "#1d4f9c", "#ffcf4a")
