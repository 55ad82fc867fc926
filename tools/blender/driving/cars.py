"""The cars' meshes. Each faces +Y and stands on the origin."""

from collections.abc import Sequence
from typing import Any

import scene_kit as kit
from shape_kit import Paint, Shape, shared

WHEEL_RADIUS = 0.37
TRIM = "#1c1d24"
GLASS = ("#16222f", "#3b5870")
Section = tuple[float, float, float, float]  # Y, half its width, its bottom and its top.


def gloss() -> kit.Material:
    return kit.material("Car paint", roughness=0.28)


def loft(shape: Shape, sections: Sequence[Section], paint: Paint, taper: float = 0.14, x: float = 0) -> Shape:
    """A hull through sections listed from the tail forward, with its upper edges cut back by `taper`."""
    corners = []
    for y, half, low, high in sections:
        side = [
            (half * 0.94, low),
            (half, (low + high) / 2),
            (half - taper / 3, high - taper / 2),
            (half - taper, high),
        ]
        corners += [(x - across, y, z) for across, z in side] + [(x + across, y, z) for across, z in reversed(side)]
    last = len(corners) - 8
    faces = [[at + i, at + i + 8, at + (i + 1) % 8 + 8, at + (i + 1) % 8] for at in range(0, last, 8) for i in range(8)]
    ends = [list(range(8)), list(range(last + 7, last - 1, -1))]
    return shape.solid(corners, [face[::-1] for face in faces + ends], paint)


def add_fittings(shape: Shape, reach: float, height: float) -> Shape:
    """Lamps, bumpers and mirrors. `reach` is half the car's length."""
    head = kit.material("Headlamp", glow="#fff1c9", strength=6)
    tail = kit.material("Tail lamp", glow="#ff2410", strength=5)
    for side in (-1, 1):
        shape.box((0.38, 0.1, 0.13), "#ffffff", (side * 0.52, reach - 0.02, height - 0.16), bevel=0, finish=head)
        shape.box((0.56, 0.07, 0.2), TRIM, (side * 0.52, -reach, height), bevel=0)
        shape.box((0.46, 0.1, 0.1), "#800000", (side * 0.52, -reach, height), bevel=0, finish=tail)
        shape.box((0.2, 0.1, 0.12), TRIM, (side * 0.98, 0.6, 1.02), bevel=0.02)
        shape.box((1.7, 0.22, 0.17), TRIM, (0, side * (reach - 0.04), 0.4), bevel=0.04)
    return shape.box((0.42, 0.04, 0.14), "#f4efdc", (0, -reach - 0.02, height - 0.17), bevel=0)


@shared
def racer() -> Shape:
    shape, red = Shape(gloss()), ("#b80f1c", "#ff3524")
    hull = [(-2.05, 0.86, 0.38, 0.9), (-1.4, 0.95, 0.28, 0.98), (0.8, 0.93, 0.28, 0.94), (1.7, 0.9, 0.3, 0.82)]
    hull.append((2.08, 0.78, 0.38, 0.68))
    roof = [(-0.85, 0.66, 1.34, 1.4), (0.2, 0.66, 1.36, 1.42)]
    cabin = [(-1.55, 0.74, 0.9, 0.99), (-0.85, 0.78, 0.9, 1.36), (0.2, 0.78, 0.9, 1.38), (0.95, 0.76, 0.85, 0.94)]
    loft(shape, hull, red)
    loft(shape, cabin, GLASS)
    loft(shape, roof, red[1], taper=0.04)
    for side in (-1, 1):
        for panel in (hull, roof):
            loft(shape, [(y, 0.09, top - 0.03, top + 0.008) for y, _, _, top in panel], "#fff6e8", 0.002, side * 0.15)
        shape.box((0.06, 0.2, 0.26), TRIM, (side * 0.6, -1.85, 1.03), bevel=0)
        shape.cylinder(0.06, 0.2, "#c9ccd4", (side * 0.5, -1.98, 0.33), turn=(90, 0, 0))
    shape.box((1.8, 0.36, 0.05), TRIM, (0, -1.9, 1.17), bevel=0.015, turn=(-8, 0, 0))
    return add_fittings(shape, 2.06, 0.76)


@shared
def hatchback() -> Shape:
    """White, so that each copy's `tint` is its color."""
    shape = Shape(gloss())
    hull = [(-1.85, 0.84, 0.36, 1), (-1.4, 0.92, 0.28, 1.04), (0.9, 0.92, 0.28, 1.02), (1.87, 0.8, 0.36, 0.84)]
    cabin = [(-1.78, 0.78, 0.95, 1.03), (-1.45, 0.8, 0.95, 1.56), (0.3, 0.8, 0.95, 1.58), (1, 0.78, 0.95, 1.02)]
    loft(shape, hull, ("#c8c8c8", "#ffffff"))
    loft(shape, cabin, GLASS)
    loft(shape, [(-1.52, 0.69, 1.53, 1.62), (0.35, 0.69, 1.55, 1.64)], "#ffffff", taper=0.05)
    shape.box((1.58, 0.14, 0.52), "#ffffff", (0, -0.5, 1.27), bevel=0.04)
    return add_fittings(shape, 1.86, 0.84)


@shared
def wheel() -> Shape:
    tread = [(0, -0.15), (0.3, -0.18), (WHEEL_RADIUS, -0.14), (WHEEL_RADIUS, 0.14), (0.3, 0.18), (0, 0.15)]
    shape = Shape().lathe(tread, "#202026", sides=20, turn=(0, 90, 0))
    for angle in (0, 60, 120):
        shape.box((0.37, 0.5, 0.08), "#e6e2d8", bevel=0, turn=(angle, 0, 0), finish=gloss())
    return shape


def add_car(name: str, mesh: kit.Mesh, at: kit.Triple, turn: kit.Triple, **props: Any) -> kit.Object:
    car = kit.add(name, mesh, at, turn=turn, body="vehicle", collider="convex", friction=0.1, **props)
    for y in (1.25, -1.25):
        for x in (-0.9, 0.9):
            kit.add("Wheel", wheel(), (x, y, WHEEL_RADIUS), parent=car, wheel=True)
    return car
