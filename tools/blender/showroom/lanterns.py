"""The pergola and every lamp. The game switches on what is tagged "lamp" after dusk.

Those are left out of the bake, or their bounced light would show by day.
"""

import math
import random

import bpy
import scene_kit as kit
from mathutils import Vector
from shape_kit import Shape, shared

from showroom.finishes import brass, finish, lamp_glass
from showroom.surfaces import Model
from showroom.terrace import BAY, HALF_DEPTH, HALF_WIDTH, PLASTER, STONE, WATER_LEVEL

WARM, WOOD, IRON = "#ffb868", "#7d5230", "#2a2a2e"
FLOATING_COUNT = 160


def cage() -> kit.Mesh:
    if "Cage" in bpy.data.meshes:
        return bpy.data.meshes["Cage"]
    model = Model().vase([(0.17, 0.2), (0.12, 0.25), (0.04, 0.3), (0, 0.38)], brass(), steps=(16, 6))
    model.vase([(0, -0.26), (0.12, -0.24), (0.16, -0.2), (0, -0.2)], brass(), steps=(16, 6))
    for bar in range(10):
        x, y = math.cos(math.tau * bar / 10), math.sin(math.tau * bar / 10)
        path = [(x * reach, y * reach, z) for reach, z in ((0.14, -0.21), (0.2, 0), (0.15, 0.21))]
        model.tube(path, (0.009, 0.009), brass(), 5)
    # The light hangs above the candle, which would otherwise shut it in.
    return model.ball(0.075, lamp_glass(), (0, 0, -0.13), steps=(12, 8)).mesh("Cage")


@shared
def pergola() -> Shape:
    shape = Shape()
    for x in (-2, 2):
        shape.box((0.16, 10, 0.28), WOOD, (x, 0, 3.14), bevel=0.015)
        for y in (-4.2, -1.4, 1.4, 4.2):
            shape.lathe([(0.19, 0.2), (0.19, 1), (0.15, 2.9)], PLASTER, (x, y, 0), sides=20, smooth=True)
            shape.box((0.5, 0.5, 0.2), STONE, (x, y, 0.1), bevel=0.02)
            shape.box((0.42, 0.42, 0.12), STONE, (x, y, 2.94), bevel=0.02)
    for slat in range(-10, 11):
        shape.box((5.2, 0.08, 0.18), WOOD, (0, slat * 0.46, 3.36), bevel=0.01)
    for y in (-2.8, 2.8):
        shape.box((0.55, 1.9, 0.08), WOOD, (1.9, y, 0.46), bevel=0.015)
        for end in (-0.7, 0.7):
            shape.box((0.45, 0.14, 0.42), STONE, (1.9, y + end, 0.21), bevel=0.015)
    for y in (-2.8, 0, 2.8):
        shape.cylinder(0.008, 0.7, IRON, (0, y, 2.62), sides=5)
    return shape


@shared
def mast() -> Shape:
    shape = Shape(kit.material("Iron", roughness=0.4)).cylinder(0.04, 4, IRON, smooth=True)
    return shape.cylinder(0.18, 0.06, IRON, bevel=0.02, sides=16).ball(0.13, IRON, (0, 0, 4.05))


def spot(at: kit.Triple, target: kit.Triple, watts: float, color: str, degrees: float) -> None:
    light = bpy.data.lights.new("Spot", "SPOT")
    light.energy, light.color = watts, kit.linear(color)
    light.spot_size, light.spot_blend = math.radians(degrees), 0.4
    light.use_custom_distance, light.cutoff_distance = True, 20
    kit.aim(kit.add("Spot", light, at, tag="lamp", bake=False), Vector(target) - Vector(at))


def add_spots() -> None:
    for (x, y), target, color in (
        ((6.5, -3.5), (0, -2, 0.4), "#bcd4ff"),
        ((-6.5, -7.5), (0, -2, 0.4), "#fff0dc"),
        ((5.6, 4.5), (0, 8.6, 1.2), "#fff0dc"),
        ((7.5, -10.5), (10.5, -6, 1.2), "#fff0dc"),
    ):
        kit.add("Mast", mast(), (x, y, 0), collider="box")
        head = Vector((x, y, 4.05))
        spot(head + (Vector(target) - head).normalized() * 0.2, target, 2600, color, 54)
    spot((-9, -2.5, 0.7), (-11.4, -0.6, 4), 300, "#ffd8e8", 95)
    spot((-8.6, 5, 0.7), (-10.8, 6.9, 4), 300, "#ffd8a8", 95)
    spot((-11, -12, 0.7), (-12, -9.5, 4.8), 500, "#ffffff", 75)


def add_floating_lanterns() -> None:
    chance = random.Random(5)
    paper = finish("Lantern paper", "#ffe0b0", glow="#ff8a2a", strength=5)
    shade = (
        Model().vase([(0.14, 0), (0.2, 0.15), (0.18, 0.34), (0, 0.4)], paper, steps=(10, 5)).mesh("Floating lantern")
    )
    fleet = kit.add("Floating lanterns", tag="lamp", bake=False)
    while len(fleet.children) < FLOATING_COUNT:
        x, y = chance.gauss(4, 26), chance.gauss(6, 26)
        if abs(x) > HALF_WIDTH + 1 or abs(y) > HALF_DEPTH + 1:
            lantern = kit.add("Floating lantern", shade, (x, y, WATER_LEVEL), parent=fleet, cast_shadow=False)
            kit.lamp("Candle", (0, 0, 0.45), 14, "#ff9a40", 3, parent=lantern, cast_shadow=False)


def build() -> None:
    roof = kit.add("Pergola", pergola(), (12, 5, 0), collider="mesh")
    for y, color in ((-2.8, WARM), (0, "#ff7a5c"), (2.8, "#6cc8ff")):
        lantern = kit.add("Lantern", cage(), (0, y, 2.25), parent=roof, bake=False)
        kit.lamp("Lantern light", (0, 0, 0.04), 130, color, 8, parent=lantern, tag="lamp")
    for bay in range(-4, 4):
        kit.lamp("Uplight", ((bay + 0.5) * BAY, 11, 0.9), 45, WARM, 5.5, tag="lamp", bake=False, cast_shadow=False)
    globe = Model().ball(0.16, lamp_glass(), steps=(16, 10)).mesh("Globe")
    places = [(x, -HALF_DEPTH) for x in range(-HALF_WIDTH, HALF_WIDTH - 2, 4)]
    for x, y in [*places, *((HALF_WIDTH, y) for y in range(-HALF_DEPTH, HALF_DEPTH + 1, 4))]:
        light = kit.add("Globe", globe, (x, y, 0.75), bake=False, cast_shadow=False)
        kit.lamp("Globe light", (0, 0, 0.15), 28, WARM, 4, parent=light, tag="lamp", cast_shadow=False)
    add_spots()
    add_floating_lanterns()
