"""What people left by the lake, and its boulders."""

import random

import scene_kit as kit
from shape_kit import Shape

WOOD, DARK_WOOD = "#b98a54", "#5e432b"


def crate() -> kit.Mesh:
    shape = Shape().box((0.92, 0.92, 0.92), WOOD, bevel=0)
    for axis in range(3):
        for a, b in [(-1, -1), (-1, 1), (1, -1), (1, 1)]:
            size, at = [0.14, 0.14], [0.43 * a, 0.43 * b]
            size.insert(axis, 1.002 - 0.002 * axis)
            at.insert(axis, 0)
            shape.box(size, "#8a5f34", at, bevel=0)
    for turn in [(0, 45, 0), (0, 45, 90)]:
        shape.box((1.15, 0.97, 0.12), "#8a5f34", bevel=0, turn=turn)
    return shape.mesh("Crate")


def jetty(length: int = 16) -> kit.Mesh:
    """Its deck is at the origin, and runs along +Y."""
    chance, shape = random.Random(1), Shape()
    for plank in range(length * 3):
        paint = chance.choice(["#8d755a", "#9c8363", "#7f6950", "#a58c6b"])
        shape.box((2.2 + chance.uniform(0, 0.15), 0.31, 0.08), paint, (0, plank / 3, -0.04), bevel=0)
    for along in range(0, length + 1, 4):
        for side in (-1.05, 1.05):
            shape.cylinder(0.11, 6.6, DARK_WOOD, (side, along - 0.3, -6), sides=8)
    return shape.mesh("Jetty")


def boulder() -> kit.Mesh:
    stone = ("#55534f", "#9a9287")
    return (
        Shape().lump(0.8, stone, (0, 0, 0.1), scale=(1.25, 1, 0.75)).lump(0.45, stone, (0.85, 0.4, 0)).mesh("Boulder")
    )


def lake(across: float = 380, cells: int = 64) -> kit.Mesh:
    corners = [
        ((x / cells - 0.5) * across, (y / cells - 0.5) * across, 0) for y in range(cells + 1) for x in range(cells + 1)
    ]
    firsts = [y * (cells + 1) + x for y in range(cells) for x in range(cells)]
    water = kit.water_material(
        "Lake",
        "#0d3a44",
        0.03,
        wave_height=0.018,
        wavelength=3.5,
        absorption_red=0.5,
        absorption_green=0.15,
        absorption_blue=0.13,
    )
    faces = [[at, at + 1, at + cells + 2, at + cells + 1] for at in firsts]
    return Shape(water).solid(corners, faces, "#ffffff", smooth=True).mesh("Lake")


def build() -> None:
    kit.add("Crate", crate(), (0, -10, 0), body="dynamic", collider="box", mass=30, buoyancy=2.6, tag="crate")
    kit.add("Boulder", boulder(), (4, -10, 0), collider="convex")
    kit.add("Jetty", jetty(), (-8, -10, 0), collider="mesh")
    kit.add("Lake", lake(), (0, 0, -8))
