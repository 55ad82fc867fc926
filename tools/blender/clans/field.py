"""Two camps with a river between them. One half is the other turned about the middle, so neither clan is favored."""

import math
import random
from typing import Any

import scene_kit as kit
from mathutils import Vector
from mathutils.noise import noise
from rig_kit import ramp
from shape_kit import Shape, mix

from clans import props

CLANS = {"ember": (-1, "#e8402a"), "frost": (1, "#2f86ff")}  # Each one's side of the river, and its color.
BRIDGES = {0.0: 5.5, -9.5: 3.6, 9.5: 3.6}  # From where each is to its width.
FLAG = 21.5
HUTS = [(23.5, 7.0), (23.5, -7.0), (27.0, 0.0)]
HALF_LENGTH, HALF_WIDTH = 29.5, 14.0


def river_middle(y: float) -> float:
    return 0.5 * math.sin(y * math.pi / 9.5) + 3 * math.sin(y / 7) * ramp(abs(y), 14, 24)


def height(x: float, y: float) -> float:
    from_river = abs(x - river_middle(y))
    outside = max(abs(x) - HALF_LENGTH, abs(y) - HALF_WIDTH)
    hills = ramp(outside, 0.5, 12) * ramp(from_river, 3, 10) * (2.6 + 2 * noise(Vector((x, y, 0)) * 0.12))
    return float(hills * (1 if y > -HALF_WIDTH else 0.3) - 1.5 * ramp(from_river, 3.1, 1.4))


def from_road(x: float, y: float) -> float:
    lanes = [abs(y - end * ramp(abs(x), FLAG - 3, 5)) for end in BRIDGES]
    return min(min(lanes) + max(abs(x) - FLAG, 0), math.hypot(abs(x) - FLAG - 1, y * 0.62) - 3.2)


def ground_color(x: float, y: float) -> tuple[float, ...]:
    patchy = noise(Vector((x, y, 3)) * 0.16) + 0.4 * noise(Vector((x, y, 7)) * 0.6)
    grass = mix("#3f8a35", "#8cbf48", 0.5 + 0.7 * patchy)
    bare = max(0.85 * ramp(from_road(x, y) + patchy * 0.7, 1.5, 0.3), ramp(height(x, y), -0.02, -0.35))
    soil = mix("#a9865a", "#cdb07c", 0.5 + patchy)
    return tuple(a + (b - a) * bare for a, b in zip(grass, soil, strict=True))


def steps(fine_to: float, end: float) -> list[float]:
    """From -`end` to `end`, closer together where the fighting is."""
    half = [0.0]
    while half[-1] < end:
        half.append(half[-1] + (0.8 if half[-1] < fine_to else 1 + (half[-1] - fine_to) / 3))
    return [-step for step in half[:0:-1]] + half


def land() -> None:
    xs, ys = steps(HALF_LENGTH, 75), steps(HALF_WIDTH, 55)
    spots = [(x, y) for y in ys for x in xs]
    starts = [row * len(xs) + column for row in range(len(ys) - 1) for column in range(len(xs) - 1)]
    faces = [(at, at + 1, at + len(xs) + 1, at + len(xs)) for at in starts]
    corners = [(x, y, height(x, y)) for x, y in spots]
    shape = Shape().solid(corners, faces, [ground_color(x, y) for x, y in spots], smooth=True)
    kit.add("Ground", shape.mesh("ground"), collider="mesh", cast_shadow=False)

    river = Shape(kit.material("River", roughness=0.25))
    river.finish["shader"] = "river.glsl"
    banks = [(river_middle(y) + x, y, -0.55) for y in ys for x in (-2.9, 0, 2.9)]
    strips = [(at, at + 1, at + 4, at + 3) for at in range(len(banks) - 3) if at % 3 < 2]
    depths = [mix("#7fd6d0", "#14689e", 1.0 if at % 3 == 1 else 0.25) for at in range(len(banks))]
    water = river.solid(banks, strips, depths, smooth=True).mesh("river")
    kit.add("River", water, collider="mesh", navigation="obstacle", cast_shadow=False)
    for y, width in BRIDGES.items():
        kit.add("Bridge", props.bridge(width), (0, y, 0), collider="mesh")
    for side in (-1, 1):
        fence: dict[str, Any] = {"navigation": "obstacle", "visible": False}
        kit.add("Edge", props.block(), (side * (HALF_LENGTH + 1), 0, 0), scale=(2, 40, 12), **fence)
        kit.add("Edge", props.block(), (0, side * (HALF_WIDTH + 1), 0), scale=(70, 2, 12), **fence)


def camp(clan: str, side: int, color: str) -> None:
    turn = 0 if side > 0 else 180
    mine: dict[str, Any] = {"clan": clan, "hover_outline": "#ffffff"}
    kit.add("Dais", props.dais(), (side * FLAG, 0, 0), collider="convex")
    flag = kit.add(f"Flag {clan}", props.plinth(), (side * FLAG, 0, 0.3), collider="convex", script="flag.rb", **mine)
    pole = kit.add("Pole", props.pole(), (0, 0, 0.5), parent=flag)
    kit.add("Cloth", props.cloth(side), (0.1, 0, 5.8), turn=(0, 0, -12), parent=pole, tint=color)
    for x, y in HUTS:
        facing = turn + 90 + 4 * y
        hut = kit.add(
            "Hut",
            props.hut(),
            (side * x, side * y, 0),
            turn=(0, 0, facing),
            collider="convex",
            script="spawner.rb",
            **mine,
        )
        kit.add("Roof", props.roof(), parent=hut, tint=color)
        kit.add("Door", None, (0, 2.6, 0), parent=hut)
    for y in (-1, 1):
        kit.add(
            "Palisade", props.palisade(), (side * 17.3, y * 9.6, 0), turn=(0, 0, 90 + side * y * 24), collider="box"
        )
        bowl = kit.add(
            "Brazier", props.brazier(), (side * (FLAG + 1.6), y * 2.9, 0), collider="box", tag=f"{clan} fire"
        )
        kit.add("Fire", None, (0, 0, 1), parent=bowl, particles="fire", particle_size=0.5, particle_rate=24)
    for x, y, kind, scale in [(8.5, 4.6, 0, 1.15), (13, -12.3, 1, 1.0), (6, 12.8, 1, 0.8)]:
        at = (side * x, side * y, 0)
        kit.add("Rock", props.rock(kind), at, turn=(0, 0, turn + 40 * x), scale=scale, collider="convex")
    for x, y in [(7.2, -4.2), (9.4, -4.9)]:
        kit.add("Stone", props.standing_stone(), (side * x, side * y, 0), turn=(0, 0, turn + 30 * x), collider="convex")
    for y in BRIDGES:
        kit.add("Post", None, (side * 3.2, y, 0.2), tag=f"{clan} post")


def woods() -> None:
    chance = random.Random(4)
    trees = [props.pine(), props.pine(), props.oak(0), props.pine(), props.oak(1), props.oak(2)]
    forest = kit.add("Woods", pick="none")
    for column in range(-13, 14):
        for row in range(-5, 9):
            x, y = column * 3.7 + chance.uniform(-1.3, 1.3), row * 3.7 + chance.uniform(-1.3, 1.3)
            outside = max(abs(x) - HALF_LENGTH, y - HALF_WIDTH, -y - HALF_WIDTH - 3)
            if outside > 0.8 and abs(x - river_middle(y)) > 4.2 and chance.random() < 0.8:
                at, turn = (x, y, height(x, y)), (0, 0, chance.uniform(0, 360))
                kit.add("Tree", chance.choice(trees), at, turn=turn, scale=chance.uniform(0.8, 1.3), parent=forest)
    for _ in range(190):
        x, y = chance.uniform(-HALF_LENGTH, HALF_LENGTH), chance.uniform(-HALF_WIDTH - 4, HALF_WIDTH + 1)
        if from_road(x, y) > 1.8 and abs(x) > 4:
            mesh = props.flowers(chance.choice(["#ffffff", "#ffd84a", "#f59ac8"]))
            kit.add("Flowers", mesh, (x, y, height(x, y)), turn=(0, 0, 50 * x), parent=forest, cast_shadow=False)


def build() -> None:
    kit.new_level()
    kit.environment(
        sky_top="#6fa8f0",
        sky_horizon="#d5e8ff",
        ground_color="#6f8f4a",
        ambient=0.85,
        ambient_occlusion=0,
        reflections=0,
        saturation=1.1,
        vignette=0.3,
        glow_limit=3,
        shadow_distance=85,
        shadow_cascades=1,
        bake_probes=20000,
    )
    kit.sun((0.5, 0.45, -0.85), 3.2, "#fff0d6")
    kit.camera((0, -37, 38), (0, -0.2, 0), 37, script="overlook.rb")
    land()
    for clan, (side, color) in CLANS.items():
        camp(clan, side, color)
    woods()
    kit.add("Arrow", props.arrow(), prefab=True, script="arrow.rb", pick="none", cast_shadow=False)
    kit.add("Marker", props.marker(), prefab=True, pick="none", cast_shadow=False)
