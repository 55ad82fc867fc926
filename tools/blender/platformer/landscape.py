"""Places islands and what grows and stands on them."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import scene_kit as kit
from scene_kit import Mesh, Object, Triple

from platformer import buildings, nature
from platformer.palette import DUSK, LAMPLIGHT, Season

Spot = tuple[float, float]
SMALL_THINGS_REACH = 55  # Meters from the camera, past which flowers are a pixel or two.


@dataclass
class Island:
    """Places on it are given from its center."""

    name: str
    season: Season
    center: Triple
    radius: float
    taken: list[tuple[Spot, float]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.chance = random.Random(self.name)
        self.root = kit.add(self.name, nature.island(self.season, self.radius), self.center, collider="mesh")

    def at(self, x: float, y: float, height: float = 0, clear: float = 1) -> Triple:
        """The place in the level. Nothing grows within `clear` of it."""
        self.taken.append(((x, y), clear))
        return (self.center[0] + x, self.center[1] + y, self.center[2] + height)

    def put(self, name: str, mesh: Mesh, spot: Spot, size: float = 1, clear: float = 0.5, **props: object) -> Object:
        self.taken.append((spot, clear))
        item = kit.add(name, mesh, (*spot, 0), turn=(0, 0, self.chance.uniform(0, 360)), scale=size, parent=self.root)
        for key, value in props.items():
            item[key] = value
        return item

    def trees(self, *trees: tuple[float, float, int]) -> None:
        """Each is x, y, and which of the season's leaves it has, or -1 for a pine."""
        for x, y, kind in trees:
            tree = self.put("Tree", nature.trunk(), (x, y), self.chance.uniform(0.95, 1.3), collider="convex")
            leaves = nature.crown(self.season, kind) if kind >= 0 else nature.needles(self.season)
            kit.add("Leaves", leaves, parent=tree, collider="convex")

    def path(self, *corners: Spot) -> None:
        for start, end in zip(corners, corners[1:], strict=False):
            count = max(round(math.dist(start, end) / 1.05), 1)
            for step in range(count):
                x, y = (a + (b - a) * step / count for a, b in zip(start, end, strict=True))
                spot = (x + self.chance.uniform(-0.2, 0.2), y)
                self.put("Paving", nature.paving(), spot, self.chance.uniform(0.8, 1.05), 0.8, cast_shadow=False)

    def fence(self, *bearings: float) -> None:
        """Along the edge, at degrees counter-clockwise from +X."""
        for bearing in bearings:
            x, y = ((self.radius - 0.5) * trig(math.radians(bearing)) for trig in (math.cos, math.sin))
            kit.add("Fence", buildings.fence(), self.at(x, y), turn=(0, 0, bearing - 90), collider="box")

    def lanterns(self, *spots: Spot) -> None:
        for spot in spots:
            post = self.put("Lantern", buildings.lantern(), spot, collider="convex", cast_shadow=False)
            kit.lamp("Lamplight", (0, 0, 2.35), 420, LAMPLIGHT, reach=7.5, parent=post, cast_shadow=False)

    def free_spots(self, count: float, nearest: float, room: float) -> list[Spot]:
        """At most `count`, no nearer to the center than the share `nearest` of the radius."""
        found: list[Spot] = []
        for _ in range(round(count) * 8):
            reach = (self.radius - room) * math.sqrt(self.chance.uniform(nearest**2, 1))
            angle = self.chance.uniform(0, math.tau)
            spot = (reach * math.cos(angle), reach * math.sin(angle))
            others = [*self.taken, *((other, room) for other in found)]
            if len(found) < round(count) and all(math.dist(spot, other) > room + clear for other, clear in others):
                found.append(spot)
        return found

    def overgrow(self, solid_things: bool = True) -> None:
        """Fills what is still free, so it comes last."""
        season, pick, size = self.season, self.chance.choice, self.chance.uniform
        if season is DUSK:
            shrubs = [nature.bush(season), nature.crystals("#40d8ff"), nature.crystals("#ff5ad0"), nature.boulder()]
            fungi = nature.mushrooms("#38e8ff", 1.5)
        else:
            shrubs, fungi = [nature.bush(season), nature.bush(season), nature.boulder()], nature.mushrooms("#f0403a", 0)
        for spot in self.free_spots((self.radius - 2) * 1.5 * solid_things, 0.85, 0.7):
            if abs(spot[0]) > self.radius * 0.6:  # The way through runs along the middle.
                self.put("Shrub", pick(shrubs), spot, size(0.7, 1.2), collider="convex")
        small = [nature.flowers(season, kind) for kind in range(len(season.petals))] + [nature.tufts(season)] * 4
        for index, spot in enumerate(self.free_spots(self.radius**2 * 0.55, 0.2, 0.55)):
            mesh = fungi if index % 12 == 5 else pick(small)
            self.put("Plant", mesh, spot, size(0.85, 1.2), cast_shadow=False, visible_to=SMALL_THINGS_REACH)


def backdrop(season: Season, islands: Sequence[tuple[float, float, float, float]]) -> None:
    """Far islands, each as x, y, z and scale, and the clouds around and under the course."""
    chance = random.Random(season.name)
    root = kit.add("Backdrop", bake=False)
    for x, y, z, size in islands:
        far = kit.add("FarIsland", nature.island(season, 4.5), (x, y, z), scale=size, parent=root, cast_shadow=False)
        for index, spot in enumerate(nature.spots(4, 3.4, f"{x} {y}")):
            tree = kit.add("Tree", nature.trunk(), (*spot, 0), scale=0.8, parent=far, cast_shadow=False)
            leaves = nature.needles(season) if index % 2 else nature.crown(season, chance.randrange(3))
            kit.add("Leaves", leaves, parent=tree, cast_shadow=False)
    for index in range(64):
        y = index * 5.0 - 60
        if index % 2:
            at, size = (chance.uniform(-70, 80), y, chance.uniform(-34, -20) + y * 0.06), chance.uniform(4, 8)
        else:
            x = chance.choice((-1, 1)) * chance.uniform(55, 150)
            at, size = (x, y, chance.uniform(-12, 26) + y * 0.08), chance.uniform(5, 11)
        turn = (0, 0, chance.uniform(-30, 30))
        kit.add("Cloud", nature.cloud(season, index % 3), at, turn=turn, scale=size, parent=root, cast_shadow=False)


def windmill(at: Triple, bearing: float) -> None:
    tower = kit.add("Windmill", buildings.windmill(), at, turn=(0, 0, bearing), collider="convex")
    hub = kit.add("Sails", None, (0, -2.3, 6.3), parent=tower, script="spinner.rb", speed=35, axis="z", bake=False)
    for blade in range(4):
        kit.add("Sail", buildings.sail(), turn=(0, 20 + blade * 90, 0), parent=hub)


def balloon(at: Triple) -> None:
    drift: dict[str, Any] = {"script": "shuttle.rb", "travel": (0, 0, 2.5), "period": 11}
    kit.add("Balloon", buildings.balloon(), at, cast_shadow=False, bake=False, **drift)
