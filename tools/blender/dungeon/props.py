"""What both regions use, and the markers that the game's scripts bring to life."""

import math
import random
from collections.abc import Sequence
from typing import Any

import scene_kit as kit
from scene_kit import Object, Triple
from shape_kit import Shape, shared

from dungeon.palette import DARK_WOOD, GOLD, IRON, STONE, WOOD, glowing, metal

Point = tuple[float, float]


def distance_to_line(x: float, y: float, line: Sequence[Point]) -> float:
    nearest = math.inf
    for (ax, ay), (bx, by) in zip(line, line[1:], strict=False):
        along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2)
        share = min(max(along, 0), 1)
        nearest = min(nearest, math.hypot(x - ax - (bx - ax) * share, y - ay - (by - ay) * share))
    return nearest


def scenery(mesh: kit.Mesh, at: Triple, heading: float = 0, scale: float = 1, **props: Any) -> Object:
    """Clicks go through it to the ground."""
    return kit.add(mesh.name.split()[0].title(), mesh, at, turn=(0, 0, heading), scale=scale, pick="none", **props)


def obstacle(mesh: kit.Mesh, at: Triple, heading: float = 0, scale: float = 1) -> Object:
    return scenery(mesh, at, heading, scale, collider="convex", navigation="obstacle")


def thing(name: str, kind: str, mesh: kit.Mesh, at: Triple, script: str = "thing", **props: Any) -> Object:
    """`kind` is its entry in data/things.json."""
    return kit.add(name, mesh, at, script=f"{script}.rb", kind=kind, **props)


def enemy(name: str, kind: str, x: float, y: float, **props: Any) -> None:
    kit.add(name, None, (x, y, 0), turn=(0, 0, 180), script="enemy.rb", kind=kind, agent=True, **props)


def pickup(name: str, item: str, x: float, y: float, count: int = 1) -> None:
    kit.add(name, None, (x, y, 0), script="pickup.rb", item=item, count=count)


def chest(name: str, kind: str, x: float, y: float, heading: float = 0) -> None:
    base = thing(name, kind, chest_base(), (x, y, 0), "chest", turn=(0, 0, heading), navigation="obstacle")
    kit.add(f"{name} lid", chest_lid(), (0, 0.35, 0.5), parent=base, bake=False)


def fire(at: Triple, size: float, watts: float, reach: float, parent: Object = None) -> None:
    flame: dict[str, Any] = {
        "particle_size": size,
        "particle_radius": size / 4,
        "particle_speed": size * 2,
        "particle_rate": 22,
    }
    kit.add("Flame", None, at, parent=parent, particles="fire", particle_prewarm=True, particle_lifetime=0.6, **flame)
    above = (at[0], at[1], at[2] + 0.5)
    kit.lamp("Firelight", above, watts, "#ff9c4a", reach, parent=parent, script="flicker.rb")


def campfire(x: float, y: float, watts: float) -> None:
    pit = thing("Campfire", "campfire", fire_pit(), (x, y, 0), navigation="obstacle", sound="fire", sound_range=30)
    fire((0, 0, 0.3), 0.65, watts, 9, pit)


@shared
def fire_pit() -> Shape:
    shape = Shape().lump(0.3, "#401408", (0, 0, 0.05), detail=1, scale=(1, 1, 0.4), finish=glowing("#ff4a0a", 2))
    for index in range(9):
        angle = math.tau * index / 9
        shape.lump(0.18, STONE, (0.62 * math.cos(angle), 0.62 * math.sin(angle), 0.06), detail=1)
        if index % 2:
            foot = (0.42 * math.cos(angle), 0.42 * math.sin(angle), 0.03)
            shape.cylinder(0.06, 0.55, DARK_WOOD, foot, sides=5, turn=(0, -55, math.degrees(angle)))
    return shape


@shared
def chest_base() -> Shape:
    shape = Shape().box((1.1, 0.7, 0.5), WOOD, (0, 0, 0.25), bevel=0.03)
    shape.box((0.95, 0.55, 0.02), "#20140c", (0, 0, 0.5), bevel=0)
    for x in (-0.4, 0.4):
        shape.box((0.1, 0.73, 0.5), GOLD, (x, 0, 0.245), bevel=0, finish=metal())
    return shape


@shared
def chest_lid() -> Shape:
    """Its origin is on the hinge."""
    shape = Shape().box((1.1, 0.7, 0.3), WOOD, (0, -0.35, 0.14), bevel=0.1)
    for x in (-0.4, 0.4):
        shape.box((0.1, 0.74, 0.33), GOLD, (x, -0.35, 0.145), bevel=0.03, finish=metal())
    return shape.box((0.16, 0.06, 0.22), GOLD, (0, -0.72, 0.02), bevel=0.02, finish=metal())


@shared
def barrel() -> Shape:
    shape = Shape().lathe([(0.32, 0), (0.41, 0.3), (0.41, 0.6), (0.32, 0.9), (0.28, 0.86), (0, 0.86)], WOOD)
    for height in (0.22, 0.62):
        shape.lathe([(0.415, height), (0.415, height + 0.07)], IRON)
    return shape


@shared
def crate() -> Shape:
    shape = Shape().box((0.76, 0.76, 0.76), WOOD, (0, 0, 0.38), bevel=0)
    for x, y in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
        shape.box((0.12, 0.12, 0.8), DARK_WOOD, (x * 0.35, y * 0.35, 0.4), bevel=0)
    return shape.box((1.0, 0.12, 0.05), DARK_WOOD, (0, 0, 0.77), bevel=0, turn=(0, 0, 45))


@shared
def rock(low: str, high: str, seed: int) -> Shape:
    chance = random.Random(seed)
    shape = Shape().lump(1, (low, high), (0, 0, 0.45), detail=1, scale=(1, 0.85, chance.uniform(1, 1.35)))
    return shape.lump(0.6, (low, high), (0.7, chance.uniform(-0.5, 0.5), 0.15), detail=1, turn=(20, 30, seed * 40))


@shared
def timber_arch() -> Shape:
    shape = Shape().box((3.5, 0.45, 0.4), WOOD, (0, 0, 2.75))
    for side in (-1, 1):
        shape.box((0.38, 0.38, 2.7), DARK_WOOD, (side * 1.35, 0, 1.35))
        shape.box((0.18, 0.2, 0.9), WOOD, (side * 1.0, 0, 2.3), bevel=0, turn=(0, -side * 45, 0))
    return shape


@shared
def torch_stand() -> Shape:
    shape = Shape().cylinder(0.05, 1.5, DARK_WOOD, sides=5).lump(0.22, STONE, detail=1)
    shape.lathe([(0.05, 1.4), (0.17, 1.65), (0.13, 1.62)], IRON, sides=6)
    return shape.lump(0.12, "#ffb040", (0, 0, 1.66), detail=1, finish=glowing("#ff7a1a", 5))


def torch(x: float, y: float, watts: float) -> None:
    fire((0, 0, 1.72), 0.34, watts, 9, scenery(torch_stand(), (x, y, 0), cast_shadow=False))
