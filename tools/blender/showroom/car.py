"""A racing car of the 1950s on a turntable. It faces +Y."""

import math
from typing import Any

import numpy as np
import scene_kit as kit
from shape_kit import Shape

from showroom import pictures
from showroom.finishes import brass, chrome, finish
from showroom.surfaces import Model, spline

# From the tail to the nose: the place along Y, the half width, the half height and the height of the middle.
SECTIONS = [
    (-2.0, 0, 0, 0.56),
    (-1.88, 0.15, 0.15, 0.56),
    (-1.35, 0.38, 0.32, 0.55),
    (-0.6, 0.48, 0.35, 0.51),
    (0.3, 0.47, 0.36, 0.52),
    (1.1, 0.41, 0.3, 0.49),
    (1.75, 0.32, 0.21, 0.45),
    (2.0, 0.24, 0.14, 0.43),
]
COCKPIT_Y = -0.45
WHEEL_RADIUS = 0.4


def paint() -> kit.Material:
    u, v = pictures.grid(512)
    stripes = pictures.smoothstep(0.011, 0.009, np.abs(np.abs(u - 0.5) - 0.016))
    roundels = pictures.smoothstep(0.082, 0.079, np.hypot(np.abs(u - 0.5) - 0.19, (v - 0.6) * 2.2))
    color = pictures.blend(pictures.rgb("#b80c16"), pictures.rgb("#fff6e6"), np.maximum(stripes, roundels))
    return finish(
        "Car paint", pictures.texture("car.png", color), metallic=0.55, roughness=0.38, coat=1, coat_roughness=0.03
    )


def hull(u: float, v: float) -> tuple[float, float, float]:
    """Starts and ends underneath."""
    y, half_width, half_height, middle = spline(SECTIONS, v)
    across, up = (math.copysign(abs(x) ** 0.85, x) for x in (-math.sin(u * math.tau), -math.cos(u * math.tau)))
    x = across * half_width
    hollow = pictures.smoothstep(1, 0.8, math.hypot(x / 0.29, (y - COCKPIT_Y) / 0.42)) * 0.25 if up > 0 else 0
    return x, y, middle + up * half_height - hollow


def wheel() -> kit.Mesh:
    """Its axle is Z."""
    model = Model().ring(WHEEL_RADIUS - 0.09, 0.095, finish("Tyre", "#1c1c1e", roughness=0.7))
    model.ring(0.235, 0.028, chrome(), (0, 0, 0.045), steps=(32, 6))
    model.vase([(0.17, -0.03), (0.16, 0.01), (0.06, 0.04), (0.045, 0.12), (0, 0.14)], chrome(), steps=(16, 8))
    for spoke in range(28):
        angle, lead = math.tau * spoke / 28, 0.9 if spoke % 2 else -0.9
        hub = (0.045 * math.cos(angle + lead), 0.045 * math.sin(angle + lead), 0.1)
        model.tube([hub, (0.23 * math.cos(angle), 0.23 * math.sin(angle), 0.04)], (0.005, 0.005), chrome(), 4)
    return model.mesh("Wheel")


def fittings(car: kit.Object) -> None:
    leather, dark = finish("Leather", "#8a4a22", roughness=0.45), finish("Cockpit", "#141210", roughness=0.8)

    def rim(u: float, v: float) -> tuple[float, float, float]:
        x, y = math.cos(u * math.tau), math.sin(u * math.tau)
        out, up = 0.035 * math.cos(v * math.tau), 0.035 * math.sin(v * math.tau)
        return x * (0.28 + out), COCKPIT_Y + y * (0.41 + out), 0.865 - 0.055 * x * x + up

    def screen(u: float, v: float) -> tuple[float, float, float]:
        angle = (u - 0.5) * 2.3
        return (
            0.3 * math.sin(angle),
            COCKPIT_Y + (0.5 - 0.12 * v) * math.cos(angle),
            0.82 + v * 0.28 * math.cos(angle * 0.9),
        )

    def add(name: str, model: Model, at: kit.Triple = kit.ORIGIN, **place: Any) -> None:
        kit.add(name, model.mesh(name), at, parent=car, **place)

    trim = Model().sheet(rim, leather, (32, 8))
    trim.sheet(screen, finish("Windscreen", "#bfe0e8", see_through="BLEND", alpha=0.3, roughness=0.03), (16, 3))
    for y in (-1.2, 1.3):
        trim.tube([(-0.72, y, WHEEL_RADIUS), (0.72, y, WHEEL_RADIUS)], (0.03, 0.03), chrome())
    for y in (0.45, 0.65, 0.85, 1.05):
        trim.tube([(-0.33, y, 0.62), (-0.5, y - 0.08, 0.58), (-0.54, y - 0.3, 0.5)], (0.028, 0.028), chrome())
    trim.tube(
        [(-0.54, 0.8, 0.5), (-0.55, -0.4, 0.5), (-0.5, -1, 0.6), (-0.44, -1.9, 0.62)], (0.035, 0.05), chrome(), 12
    )
    for bar in range(-4, 5):
        reach = 0.14 * math.sqrt(1 - (bar / 4.8) ** 2)
        trim.tube([(bar * 0.048, 2.02, 0.43 - reach), (bar * 0.048, 2.02, 0.43 + reach)], (0.008, 0.008), chrome(), 6)
    add("Trim", trim)
    add("Cockpit", Model().ball(0.28, dark, steps=(20, 8)), (0, COCKPIT_Y, 0.72), scale=(1, 1.45, 0.25))
    add("Seat", Model().ball(0.2, leather, steps=(16, 10)), (0, COCKPIT_Y - 0.29, 0.84), scale=(1, 0.45, 1))
    add("Steering wheel", Model().ring(0.16, 0.015, leather, steps=(24, 6)), (0, -0.2, 0.87), turn=(70, 0, 0))
    grille = Model().ring(0.24, 0.025, chrome()).vase([(0.24, 0), (0, 0.005)], dark, steps=(24, 1))
    add("Grille", grille, (0, 2, 0.43), turn=(-90, 0, 0), scale=(1.03, 0.62, 1))


def build() -> None:
    stage = Shape(kit.material("Polished", roughness=0.08)).cylinder(3, 0.16, "#1c1e24", bevel=0.03, sides=72)
    table = kit.add("Turntable", stage.mesh("Turntable"), (0, -2, 0), collider="convex")
    kit.add("Turntable rim", Model().ring(3.02, 0.035, brass(), steps=(72, 8)).mesh("Rim"), (0, 0, 0.12), parent=table)
    body = Model().sheet(hull, paint(), (56, 63)).mesh("Car")
    car = kit.add(
        "Car", body, (0, -2, 0.16), turn=(0, 0, 208), script="turntable.rb", body="kinematic", collider="convex"
    )
    fittings(car)
    tyre = wheel()
    for side in (-1, 1):
        for y in (-1.2, 1.3):
            kit.add("Wheel", tyre, (side * 0.74, y, WHEEL_RADIUS), turn=(0, side * 90, 0), parent=car)
