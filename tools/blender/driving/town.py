"""The land, the sea, the houses and the evening light."""

import math
import random

import scene_kit as kit
from shape_kit import Shape

from driving import buildings, circuit, props
from driving.circuit import HALF_WIDTH, PAVEMENT, SHORE

EAST, NORTH = 250.0, 190.0  # The town's limits; the southern one mirrors the northern.
TOWER = (100.0, 152.0)
Plots = list[tuple[float, float]]


def light() -> None:
    kit.environment(
        sky_top="#3a78d8",
        sky_horizon="#ffbd8c",
        ground_color="#9a8078",
        fog_density=0.0007,
        ambient=0.95,
        exposure=1.05,
        contrast=1.12,
        saturation=1.12,
        bloom=0.2,
        vignette=0.25,
        shadow_distance=130,
        msaa=4,
        bake_probes=60000,
    )
    kit.bake_volume((90, 0, 6), (240, 300, 14))  # The circuit, and the houses along it.
    kit.sun((0.82, 0.25, -0.36), 4.2, "#ffcf9c")


def lay_land(chance: random.Random) -> None:
    def slab(name: str, west: float, east: float, top: float, paint: str, finish: kit.Material = None) -> kit.Object:
        mesh = Shape(finish).box((east - west, 1800, 2), paint, bevel=0).mesh(name)
        return kit.add(name, mesh, ((west + east) / 2, 0, top - 1), cast_shadow=False)

    slab("Grass", -HALF_WIDTH - PAVEMENT, 900, -0.03, "#6ba043")
    slab("Beach", SHORE, -HALF_WIDTH - PAVEMENT, -0.03, "#f3d49a")
    slab("Surf", SHORE - 1.5, SHORE, -0.1, "#e6f7f2")
    slab(
        "Shallows",
        SHORE - 12,
        SHORE - 1.5,
        -0.12,
        "#12c4c4",
        kit.material("Sea", roughness=0.9, glow="#065a70", strength=0.8),
    )
    slab("Sea", -900, SHORE - 12, -0.12, "#0a78b8", kit.material("Sea"))
    kit.add("Ground", None, (110, 0, -1), scale=(200, 220, 1), collider="box")
    for x, y in ((SHORE - 2, 0), (EAST, 0), (110, NORTH), (110, -NORTH)):
        kit.add("Town limit", None, (x, y, 15), scale=(150, 1, 15) if y else (1, NORTH, 15), collider="box")
    for step in range(15):
        angle, size = math.radians(-112 + step * 16), chance.uniform(75, 120)
        at = (130 + 330 * math.cos(angle), 380 * math.sin(angle), -10.0)
        kit.add("Hill", props.hill(), at, turn=(0, 0, step * 50), scale=(size, size, size * chance.uniform(0.5, 0.85)))
    for step in range(14):
        angle = math.tau * step / 14 + chance.uniform(-0.15, 0.15)
        at = (90 + 560 * math.sin(angle), 560 * math.cos(angle), chance.uniform(95, 210))
        turn = (0, 0, -math.degrees(angle))
        kit.add("Cloud", props.cloud(), at, turn=turn, scale=chance.uniform(22, 42), cast_shadow=False)


def furnish_coast(chance: random.Random) -> None:
    kit.add("Lighthouse", buildings.lighthouse(), (-52, 135, 0))
    for y in range(-150, 160, 14):
        palm = kit.add("Palm", props.palm(), (-13.5, y, 0), turn=(0, 0, chance.uniform(0, 360)))
        kit.add("Trunk", None, (0, 0, 2), scale=(0.25, 0.25, 2), parent=palm, collider="box")
        at = (chance.uniform(-22, -17), y + chance.uniform(3, 10), 0)
        kit.add("Parasol", props.parasol(chance.choice(props.PENNANTS[:3])), at, turn=(chance.uniform(-9, 9), 6, 0))
    for y in range(-140, 260, 40):
        kit.add("Sailboat", props.sailboat(), (chance.uniform(-130, -45), y, 0), turn=(0, 4, chance.uniform(-60, 60)))


def is_free(x: float, y: float, plots: Plots, room: float, setback: float) -> bool:
    clear = all(math.dist((x, y), plot) >= room for plot in plots)
    return clear and x > 8 and circuit.distance_from_road(x, y) >= setback


def add_house(plots: Plots, x: float, y: float, heading: float, chance: random.Random) -> None:
    mesh = buildings.house(len(plots) * 7 % len(buildings.WALLS))
    scale = (1, 1, chance.uniform(0.95, 1.12))
    house = kit.add("House", mesh, (x, y, 0), turn=(0, 0, heading), scale=scale)
    half = (buildings.WIDTH / 2, buildings.DEPTH / 2, 4)
    kit.add("Walls", None, (0, 0, 4), scale=half, parent=house, collider="box", friction=0.05)
    plots.append((x, y))


def settle(chance: random.Random) -> None:
    kit.add("Clock tower", buildings.clock_tower(), (*TOWER, 0), collider="box")
    plots: Plots = [TOWER]
    frontage = HALF_WIDTH + PAVEMENT + buildings.DEPTH / 2 + 0.5
    for side in (1, -1):
        for spot in circuit.every(1.45):
            x, y, _ = spot.beside(side * frontage)
            # The inside of each bend is left green, so that a driver can see through it.
            if spot.bend != -side and is_free(x, y, plots, buildings.WIDTH + 0.2, frontage - 0.5):
                add_house(plots, x, y, spot.heading - side * 90, chance)
    for _ in range(160):
        x, y = chance.uniform(10, EAST), chance.uniform(-NORTH, NORTH)
        if is_free(x, y, plots, 17, 32):
            add_house(plots, x, y, chance.choice((0, 90, 180, 270)), chance)

    trees: Plots = []
    by_the_road = [spot.beside(-spot.bend * 16)[:2] for spot in circuit.every(9) if spot.bend]
    for x, y in by_the_road + [(chance.uniform(0, EAST), chance.uniform(-NORTH, NORTH)) for _ in range(420)]:
        if is_free(x, y, plots, 9, 14) and is_free(x, y, trees, 6, 0):
            turn, size = (0, 0, chance.uniform(0, 360)), chance.uniform(0.9, 1.5)
            tree = kit.add("Tree", props.tree(chance.choice((0, 0, 1, 1, 2))), (x, y, 0), turn=turn, scale=size)
            kit.add("Trunk", None, (0, 0, 1.5), scale=(0.25, 0.25, 1.5), parent=tree, collider="box")
            trees.append((x, y))


def build() -> None:
    chance = random.Random(4)
    light()
    lay_land(chance)
    furnish_coast(chance)
    settle(chance)
