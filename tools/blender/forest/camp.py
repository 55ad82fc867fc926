"""Where players arrive: a fire, logs to sit on, tents and standing stones."""

import math

import scene_kit as kit
from shape_kit import Shape

from forest.plants import STONE

WOOD = ("#4a3020", "#7a5434")


def around(degrees: float, radius: float, height: float = 0) -> kit.Triple:
    return (radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees)), height)


def hearth() -> kit.Mesh:
    shape = Shape().cylinder(0.8, 0.04, "#1c1714")
    for angle in range(0, 360, 33):
        shape.lump(0.21, STONE, around(angle, 0.9, 0.08), detail=1)
    for angle in range(0, 360, 60):
        shape.cylinder(0.07, 0.85, ("#5a3c26", "#18120e"), around(angle, 0.55), sides=5, turn=(0, -42, angle))
    return shape.mesh("Hearth")


def bench() -> kit.Mesh:
    shape = Shape().cylinder(0.28, 2.2, WOOD[0], (-1.1, 0, 0.24), sides=9, turn=(0, 90, 0))
    return shape.cylinder(0.23, 2.22, "#c39a62", (-1.11, 0, 0.24), sides=9, turn=(0, 90, 0)).mesh("Bench")


def tent(name: str, cloth: tuple[str, str]) -> kit.Mesh:
    """Its door faces -X."""
    shape = Shape().lathe([(2.1, 0), (1.9, 0.35), (1.0, 1.9), (0.12, 3.3)], cloth, sides=8)
    shape.lathe([(1.52, 1.05), (1.32, 1.4)], "#f0e2c0", sides=8)
    shape.solid([(-2, 0.6, 0), (-2, -0.6, 0), (-1, 0, 1.85)], [(0, 1, 2)], "#20160f")
    for angle in range(0, 360, 72):
        shape.cylinder(0.035, 1.2, WOOD, around(angle, 0.2, 2.9), sides=4, turn=(0, -26, angle))
    return shape.mesh(name)


def menhir() -> kit.Mesh:
    shape = Shape().lathe(
        [(0.8, -0.5), (0.85, 1.2), (0.62, 3), (0.3, 3.7), (0, 3.8)], STONE, sides=6, scale=(0.6, 1, 1)
    )
    rune = kit.material("Rune", glow="#58f0d0", strength=3)
    for height, turn in [(1.75, 45), (1.3, 45), (0.85, 45)]:
        shape.box((0.04, 0.17, 0.17), "#58f0d0", (-0.44, 0, height), bevel=0, turn=(turn, 0, 0), finish=rune)
    return shape.mesh("Menhir")


def build() -> None:
    camp = kit.add("Camp")
    kit.add("Hearth", hearth(), parent=camp, collider="convex")
    kit.add("Fire", None, (0, 0, 0.25), parent=camp, particles="fire", sound="fire", sound_range=22)
    kit.lamp("Firelight", (0, 0, 1), 130, "#ff9a40", reach=8, parent=camp, cast_shadow=False)
    seat, stone = bench(), menhir()
    for angle in (25, 150):
        kit.add("Bench", seat, around(angle, 2.9), turn=(0, 0, angle + 90), parent=camp, collider="box")
    for angle, cloth in [(38, ("#9c3a24", "#d8683c")), (142, ("#b08a4c", "#e6cc94")), (178, ("#2c6660", "#58a094"))]:
        kit.add(
            "Tent", tent(f"Tent {angle}", cloth), around(angle, 11), turn=(0, 0, angle), parent=camp, collider="convex"
        )
    for angle in (76, 104, 196, 224, 316, 344):
        kit.add("Menhir", stone, around(angle, 14), turn=(0, 3, angle), parent=camp, collider="convex")
