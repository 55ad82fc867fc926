"""Gives a standing, unrigged person leg bones, weights, and the clips Idle and Walk.

run.sh walk_rig.py person.blend walking.blend

The person stands upright, legs straight, facing along Y. Either file may be .blend, .glb or .gltf.
"""

import argparse
import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bmesh
import bpy
import numpy
import rig_kit
from export_scene import FORMATS, arguments, export
from mathutils import Vector
from mathutils.bvhtree import BVHTree
from rig_kit import Bone, Move, Pose, Weights, ramp
from scene_kit import Object, new_level

# Shares of the person's height.
ANKLE = 0.05
USUAL_CROTCH = 0.46
HIP_ABOVE_CROTCH = 0.05
BEND_ZONE = 0.035  # To each side of a joint, its two bones share the skin.
# Shares of the leg's length.
STEP = 0.6
FOOT_LIFT = 0.09
CYCLE_SECONDS = 1.0


@dataclass(frozen=True)
class Figure:
    """Measured from the point on the floor below the middle of the body."""

    height: float
    crotch: float
    legs_apart: bool  # Or hidden by a skirt.

    @property
    def ankle(self) -> float:
        return ANKLE * self.height

    @property
    def hip(self) -> float:
        return self.crotch + HIP_ABOVE_CROTCH * self.height

    @property
    def knee(self) -> float:
        return (self.ankle + self.hip) / 2

    @property
    def zone(self) -> float:
        return BEND_ZONE * self.height

    @property
    def leg(self) -> float:
        return self.hip - self.ankle


def points_of(parts: Sequence[Object], origin: Any) -> list[Any]:
    return [part.matrix_world @ vertex.co - origin for part in parts for vertex in part.data.vertices]


def faces_of(parts: Sequence[Object]) -> list[list[int]]:
    """As indices into points_of."""
    faces, first = [], 0
    for part in parts:
        faces += [[first + index for index in face.vertices] for face in part.data.polygons]
        first += len(part.data.vertices)
    return faces


def middle(points: Sequence[Any]) -> Any:
    return Vector([(min(axis) + max(axis)) / 2 for axis in zip(*points, strict=True)])


def find_origin(parts: Sequence[Object]) -> Any:
    """Between the feet, which an outstretched arm does not shift."""
    points = points_of(parts, Vector())
    floor, top = min(point.z for point in points), max(point.z for point in points)
    feet = middle([point for point in points if point.z <= floor + 0.2 * (top - floor)])
    return Vector((feet.x, feet.y, floor))


def measure(parts: Sequence[Object], origin: Any) -> Figure:
    points = points_of(parts, origin)
    height = max(point.z for point in points)
    if height <= max(point.y for point in points) - min(point.y for point in points):
        raise ValueError("the model is deeper than it is tall; stand it up along Z, facing along Y")
    surface = BVHTree.FromPolygons(points, faces_of(parts))
    hits = [surface.ray_cast((0, step * 0.01 * height, -1), (0, 0, 1))[0] for step in range(-8, 9)]
    crotch = min((hit.z for hit in hits if hit), default=0)
    apart = 0.25 * height < crotch < 0.6 * height
    return Figure(height, crotch if apart else USUAL_CROTCH * height, apart)


def cut_at_joints(part: Object, origin: Any, figure: Figure) -> None:
    """A low-poly leg may have no vertices to bend at."""
    if part.data.users > 1:
        part.data = part.data.copy()
    solid = bmesh.new()
    solid.from_mesh(part.data)
    up = part.matrix_world.to_3x3().transposed() @ Vector((0, 0, 1))
    joints = (figure.ankle + figure.zone / 2, figure.knee, figure.crotch + figure.zone)
    for height in [joint + side * figure.zone for joint in joints for side in (-1, 0, 1)]:
        at = part.matrix_world.inverted() @ (origin + Vector((0, 0, height)))
        whole = [*solid.verts, *solid.edges, *solid.faces]
        bmesh.ops.bisect_plane(solid, geom=whole, plane_co=at, plane_no=up.normalized())
    solid.to_mesh(part.data)
    solid.free()


def find_legs(points: Sequence[Any], faces: Sequence[Sequence[int]], figure: Figure) -> set[int]:
    """The points below the waist, but for hands: pieces that hang beside the legs and end above the knee."""
    leader = {index: index for index, point in enumerate(points) if point.z < figure.crotch + 2.01 * figure.zone}

    def find(index: int) -> int:
        while leader[index] != index:
            leader[index] = leader[leader[index]]
            index = leader[index]
        return index

    twins: dict[tuple[float, ...], list[int]] = {}  # Seams split a surface into vertices at the same place.
    for index in leader:
        twins.setdefault(points[index].to_tuple(5), []).append(index)
    for joined in [*faces, *twins.values()]:
        low = [index for index in joined if index in leader]
        for index in low[1:]:
            leader[find(index)] = find(low[0])
    pieces: dict[int, list[int]] = {}
    for index in leader:
        pieces.setdefault(find(index), []).append(index)
    reach = max(abs(point.x) for point in points if point.z < figure.knee + 0.01 * figure.zone)
    legs: set[int] = set()
    for piece in pieces.values():
        own = [points[index] for index in piece]
        if min(point.z for point in own) < figure.knee or abs(middle(own).x) < reach:
            legs.update(piece)
    return legs


def leg_center(legs: Sequence[Any], side: int, height: float, figure: Figure) -> Any:
    around = [point for point in legs if point.x * side > 0 and abs(point.z - height) < 1.01 * figure.zone]
    if not around:
        raise ValueError("found no leg on one side; the person should stand upright, facing along Y")
    return middle(around)


def guess_facing(legs: Sequence[Any], figure: Figure) -> int:
    """Toes stick out farther than heels. Without any, it is Blender's usual -Y."""
    feet = middle([point for point in legs if point.z < figure.ankle])
    return 1 if feet.y - leg_center(legs, 1, figure.knee, figure).y > 0.005 * figure.height else -1


def side_name(side: int, facing: int) -> str:
    return "R" if side == facing else "L"


def skeleton(legs: Sequence[Any], figure: Figure, facing: int) -> list[Bone]:
    knees = {side: leg_center(legs, side, figure.knee, figure) for side in (-1, 1)}
    depth = (knees[-1].y + knees[1].y) / 2
    bones = [Bone("Hips", None, (0, depth, figure.hip), (0, depth, figure.hip + 0.1 * figure.height))]
    for side, knee in knees.items():
        name = side_name(side, facing)
        hip_at, knee_at, ankle_at = ((knee.x, knee.y, height) for height in (figure.hip, figure.knee, figure.ankle))
        bones += [
            Bone(f"Thigh.{name}", "Hips", hip_at, knee_at),
            Bone(f"Shin.{name}", f"Thigh.{name}", knee_at, ankle_at),
            Bone(f"Foot.{name}", f"Shin.{name}", ankle_at, (knee.x, knee.y + facing * 0.08 * figure.height, 0)),
        ]
    return bones


def leg_weights(point: Any, figure: Figure, facing: int) -> Weights:
    zone = figure.zone
    leg = ramp(point.z, figure.crotch + 2 * zone, figure.crotch - zone)
    shin = ramp(point.z, figure.knee + zone, figure.knee - zone)
    foot = ramp(point.z, figure.ankle + 1.5 * zone, figure.ankle - zone / 2)
    # Cloth that spans both legs follows both. So does the seat, but never a foot.
    spanning = ramp(point.z, figure.crotch - zone, figure.crotch) if figure.legs_apart else 2 * (1 - foot)
    width = zone * max(spanning, 0.001)
    weights = {"Hips": 1 - leg}
    for side in (-1, 1):
        name, share = side_name(side, facing), leg * ramp(point.x * side, -width, width)
        weights[f"Thigh.{name}"] = share * (1 - shin)
        weights[f"Shin.{name}"] = share * shin * (1 - foot)
        weights[f"Foot.{name}"] = share * foot
    return weights


def stance(figure: Figure, facing: int, drop: float, feet: dict[str, tuple[float, float]]) -> Pose:
    """Lowers the hips, and puts each level foot so far ahead and so high. All are shares of the leg's length."""
    pose = {"Hips": Move(shift=(0, 0, -drop * figure.leg))}
    for name, (ahead, lift) in feet.items():
        below = 1 - drop - lift
        lean = math.degrees(math.atan2(ahead, below))
        bend = math.degrees(math.acos(min(math.hypot(ahead, below), 1)))  # Thigh and shin are equally long.
        for bone, degrees in (("Thigh", lean + bend), ("Shin", -2 * bend), ("Foot", bend - lean)):
            pose[f"{bone}.{name}"] = Move((facing * degrees, 0, 0))
    return pose


def foot_path(share: float) -> tuple[float, float]:
    """It goes back along the ground at a steady pace for half the cycle, then swings forward."""
    if share <= 0.5:
        return STEP * (0.5 - 2 * share), 0
    swing = 2 * share - 1
    return STEP * (ramp(swing, 0, 1) - 0.5), FOOT_LIFT * math.sin(math.pi * swing)


def add_clips(rig: Object, figure: Figure, facing: int) -> None:
    deepest = 1.002 - math.sqrt(1 - (STEP / 2) ** 2)  # For both feet to touch the ground at full stride.

    def idle(share: float) -> Pose:
        return stance(figure, facing, 0.002 * (1 - math.cos(math.tau * share)), {"L": (0, 0), "R": (0, 0)})

    def walk(share: float) -> Pose:
        drop = 0.005 + deepest * math.cos(math.tau * share) ** 2
        return stance(figure, facing, drop, {"L": foot_path(share), "R": foot_path((share + 0.5) % 1)})

    rig_kit.clip(rig, "Idle", 3, idle)
    rig_kit.clip(rig, "Walk", CYCLE_SECONDS, walk)
    rig["walk_speed"] = 2 * STEP * figure.leg / CYCLE_SECONDS


def add_walk_rig(parts: Sequence[Object], facing: int | None = None) -> Object:
    """Rigs the mesh objects of one person, who faces +Y or -Y as `facing` is 1 or -1. Returns the armature."""
    if not any(part.data.polygons for part in parts):
        raise ValueError("there is no mesh to rig")
    for part in parts:
        if part.find_armature():
            raise ValueError(f'"{part.name}" has an armature already')
    bpy.context.view_layer.update()
    origin = find_origin(parts)
    figure = measure(parts, origin)
    for part in parts:
        cut_at_joints(part, origin, figure)
    points = points_of(parts, origin)
    in_legs = find_legs(points, faces_of(parts), figure)
    legs = [points[index] for index in in_legs]
    facing = facing or guess_facing(legs, figure)
    rig = rig_kit.armature("WalkRig", skeleton(legs, figure, facing), origin)
    weights = [leg_weights(point, figure, facing) if i in in_legs else {"Hips": 1} for i, point in enumerate(points)]
    places = [part.matrix_world.copy() for part in parts]
    bpy.context.view_layer.update()
    for part, place in zip(parts, places, strict=True):
        count = len(part.data.vertices)
        rig_kit.skin(part, rig, weights[:count])
        del weights[:count]
        part.parent = rig
        part.matrix_world = place
    add_clips(rig, figure, facing)
    return rig


def load(path: Path) -> None:
    if path.suffix.lower() == ".blend":
        bpy.ops.wm.open_mainfile(filepath=str(path))
        return
    new_level()
    vars(numpy).setdefault("bool", bool)  # Blender 3.4's importer needs it; NumPy 1.24 dropped it.
    bpy.ops.import_scene.gltf(filepath=str(path))


def choose_parts(name: str | None) -> list[Object]:
    objects = bpy.context.scene.objects
    if name and name not in objects:
        raise ValueError(f'there is no object "{name}"')
    family = [objects[name], *objects[name].children_recursive] if name else objects
    return [item for item in family if item.type == "MESH"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="run.sh walk_rig.py", description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("result", type=Path)
    parser.add_argument("--object", help="rig this object and those below it, and not every mesh")
    parser.add_argument("--facing", choices=("+y", "-y"), help="as in --facing=-y; by default the toes tell")
    given = parser.parse_args(arguments())
    for path in (given.source, given.result):
        if path.suffix.lower() not in (".blend", *FORMATS):
            parser.error(f"{path} is not a .blend, .glb or .gltf file")
    try:
        load(given.source.resolve())
        rig = add_walk_rig(choose_parts(given.object), {"+y": 1, "-y": -1}.get(given.facing))
        if given.result.suffix.lower() == ".blend":
            bpy.ops.wm.save_as_mainfile(filepath=str(given.result.resolve()))
        else:
            export(given.result)
    except (OSError, RuntimeError, ValueError) as problem:
        sys.exit(f"error: {given.source}: {problem}")
    print(f"{given.result}: Walk covers {rig['walk_speed']:.2f} m a second")


if __name__ == "__main__":
    main()
