"""Smooth meshes with UVs, made of sheets: functions from (u, v), each 0 to 1, to a point."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import bmesh
import bpy
from mathutils import Vector
from scene_kit import ORIGIN, Material, Mesh, Triple


def spline(points: Sequence[Sequence[float]], share: float) -> Any:
    """The point that far along a Catmull-Rom curve through `points`."""
    along = share * (len(points) - 1)
    index = min(int(along), len(points) - 2)
    a, b, c, d = (Vector(points[min(max(index + step, 0), len(points) - 1)]) for step in (-1, 0, 1, 2))
    t = along - index
    return b + (c - a + (2 * a - 5 * b + 4 * c - d + (3 * (b - c) + d - a) * t) * t) * (t / 2)


class Model:
    """Each method adds a surface and returns the model. Seen from its front, u runs right and v up."""

    def __init__(self) -> None:
        self.points: list[Triple] = []
        self.uvs: list[tuple[float, float]] = []
        self.faces: list[tuple[list[int], Material]] = []

    def sheet(
        self,
        place: Callable[[float, float], Any],
        finish: Material,
        steps: tuple[int, int] = (1, 1),
        repeats: tuple[float, float] = (1, 1),
    ) -> "Model":
        across, up = steps
        first = len(self.points)
        shares = [(column / across, row / up) for row in range(up + 1) for column in range(across + 1)]
        self.points += [tuple(place(u, v)) for u, v in shares]
        self.uvs += [(u * repeats[0], v * repeats[1]) for u, v in shares]
        corners = [first + row * (across + 1) + column for row in range(up) for column in range(across)]
        self.faces += [([at, at + 1, at + across + 2, at + across + 1], finish) for at in corners]
        return self

    def card(self, corner: Triple, right: Triple, up: Triple, finish: Material, **options: Any) -> "Model":
        return self.sheet(lambda u, v: Vector(corner) + Vector(right) * u + Vector(up) * v, finish, **options)

    def turned(self, outline: Callable[[float], Any], finish: Material, at: Triple = ORIGIN, **options: Any) -> "Model":
        """`outline` gives (radius, height) from the bottom up."""

        def place(u: float, v: float) -> Any:
            radius, height = outline(v)
            return Vector(at) + Vector((radius * math.cos(u * math.tau), radius * math.sin(u * math.tau), height))

        return self.sheet(place, finish, **({"steps": (32, 20)} | options))

    def vase(
        self, profile: Sequence[Sequence[float]], finish: Material, at: Triple = ORIGIN, **options: Any
    ) -> "Model":
        return self.turned(lambda v: spline(profile, v), finish, at, **options)

    def ball(self, radius: float, finish: Material, at: Triple = ORIGIN, **options: Any) -> "Model":
        return self.turned(
            lambda v: (radius * math.sin(v * math.pi), -radius * math.cos(v * math.pi)), finish, at, **options
        )

    def ring(self, radius: float, thickness: float, finish: Material, at: Triple = ORIGIN, **options: Any) -> "Model":
        def outline(v: float) -> tuple[float, float]:
            return radius + thickness * math.cos(v * math.tau), thickness * math.sin(v * math.tau)

        return self.turned(outline, finish, at, **({"steps": (40, 10)} | options))

    def tube(self, path: Sequence[Triple], radii: tuple[float, float], finish: Material, sides: int = 8) -> "Model":
        """Follows a curve through `path`, with the radii at its two ends."""
        overall = (Vector(path[-1]) - Vector(path[0])).orthogonal()

        def place(u: float, v: float) -> Any:
            ahead = (spline(path, min(v + 0.01, 1)) - spline(path, max(v - 0.01, 0))).normalized()
            side = ahead.cross(overall).normalized()
            outward = side * math.cos(u * math.tau) + ahead.cross(side) * math.sin(u * math.tau)
            return spline(path, v) + outward * (radii[0] + (radii[1] - radii[0]) * v)

        return self.sheet(place, finish, (sides, 3 * len(path) - 5))

    def mesh(self, name: str) -> Mesh:
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata(self.points, [], [face for face, _ in self.faces])
        finishes = list(dict.fromkeys(finish for _, finish in self.faces))
        for finish in finishes:
            mesh.materials.append(finish)
        for polygon, (_, finish) in zip(mesh.polygons, self.faces, strict=True):
            polygon.material_index, polygon.use_smooth = finishes.index(finish), True
        mesh.uv_layers.new().data.foreach_set("uv", [x for loop in mesh.loops for x in self.uvs[loop.vertex_index]])
        welded = bmesh.new()  # So that the shading is smooth across seams and poles.
        welded.from_mesh(mesh)
        bmesh.ops.remove_doubles(welded, verts=welded.verts, dist=1e-4)
        welded.to_mesh(mesh)
        welded.free()
        return mesh
