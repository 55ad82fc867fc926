"""Models low-poly meshes from code, as painted solids joined into one. Axes and units are scene_kit's."""

import math
import random
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import bmesh
import bpy
from mathutils import Matrix, Vector
from scene_kit import COLOR_LAYER, ORIGIN, Material, Mesh, Triple, linear, material, rotation, stretch

Paint: TypeAlias = str | tuple[str, str]  # "#rrggbb", or the colors at a solid's bottom and its top.
Face: TypeAlias = Sequence[int]


def mix(low: str, high: str, share: float) -> tuple[float, ...]:
    share = min(max(share, 0), 1)
    return tuple(a + (b - a) * share for a, b in zip(linear(low), linear(high), strict=True))


def shared(build: Callable[..., "Shape"]) -> Callable[..., Mesh]:
    """Turns a function that returns a Shape into one that returns a mesh, made once for each set of arguments."""

    def find_or_build(*given: Any) -> Mesh:
        name = " ".join(map(str, (build.__name__, *given)))
        return bpy.data.meshes.get(name) or build(*given).mesh(name)

    return find_or_build


def unpack(solid: Any) -> tuple[list[Triple], list[Face]]:
    """The corners and faces of a BMesh, which is then freed."""
    solid.verts.index_update()
    corners: list[Triple] = [tuple(vertex.co) for vertex in solid.verts]
    faces: list[Face] = [[vertex.index for vertex in face.verts] for face in solid.faces]
    solid.free()
    return corners, faces


class Shape:
    """Each method adds a solid and returns the shape. All take the keywords of `solid`, which place it."""

    def __init__(self, finish: Material = None) -> None:
        self.finish = finish or material()
        self.corners: list[Triple] = []
        self.colors: list[Triple] = []
        self.faces: list[tuple[Face, Material, bool]] = []

    def solid(
        self,
        corners: Sequence[Triple],
        faces: Sequence[Face],
        paint: Paint | Sequence[Triple],
        at: Triple = ORIGIN,
        turn: Triple = ORIGIN,
        scale: float | Triple = 1,
        smooth: bool = False,
        finish: Material = None,
    ) -> "Shape":
        """`paint` may also be a linear color for each corner."""
        ends: Any = (paint, paint) if isinstance(paint, str) else paint
        if isinstance(ends[0], str):
            low, high = min(corner[2] for corner in corners), max(corner[2] for corner in corners)
            self.colors += [mix(ends[0], ends[1], (corner[2] - low) / (high - low or 1)) for corner in corners]
        else:
            self.colors += ends
        first, place = len(self.corners), Matrix.LocRotScale(at, rotation(turn), stretch(scale))
        self.corners += [place @ Vector(corner) for corner in corners]
        self.faces += [([first + index for index in face], finish or self.finish, smooth) for face in faces]
        return self

    def box(self, size: Triple, paint: Paint, at: Triple = ORIGIN, bevel: float = 0.05, **place: Any) -> "Shape":
        solid = bmesh.new()
        bmesh.ops.create_cube(solid, size=1, matrix=Matrix.Diagonal((*size, 1)))
        if bevel:
            bmesh.ops.bevel(solid, geom=solid.edges, offset=min(bevel, min(size) / 3), segments=1, affect="EDGES")
        return self.solid(*unpack(solid), paint, at, **place)

    def lathe(
        self, profile: Sequence[tuple[float, float]], paint: Paint, at: Triple = ORIGIN, sides: int = 10, **place: Any
    ) -> "Shape":
        """Turns (radius, height) points, listed from the bottom up, about Z. A radius of 0 closes an end."""
        corners: list[Triple] = []
        rings = []
        for radius, height in profile:
            angles = [math.tau * (side + 0.5) / sides for side in range(sides if radius else 1)]
            rings.append([len(corners) + side % len(angles) for side in range(sides + 1)])
            corners += [(radius * math.cos(angle), radius * math.sin(angle), height) for angle in angles]
        faces = [
            list(dict.fromkeys((below[side], below[side + 1], above[side + 1], above[side])))
            for below, above in zip(rings, rings[1:], strict=False)
            for side in range(sides)
        ]
        return self.solid(corners, faces, paint, at, **place)

    def cylinder(
        self, radius: float, height: float, paint: Paint, at: Triple = ORIGIN, bevel: float = 0, **place: Any
    ) -> "Shape":
        """Stands on `at`."""
        top = [(radius, height - bevel), (radius - bevel, height)] if bevel else [(radius, height)]
        return self.lathe([(0, 0), (radius, 0), *top, (0, height)], paint, at, **place)

    def cone(self, radius: float, height: float, paint: Paint, at: Triple = ORIGIN, **place: Any) -> "Shape":
        """Stands on `at`."""
        return self.lathe([(0, 0), (radius, 0), (0, height)], paint, at, **place)

    def ball(self, radius: float, paint: Paint, at: Triple = ORIGIN, sides: int = 12, **place: Any) -> "Shape":
        bands = sides * 2 // 3
        angles = [math.pi * band / bands for band in range(1, bands)]
        profile = [(0, -radius), *((radius * math.sin(a), -radius * math.cos(a)) for a in angles), (0, radius)]
        return self.lathe(profile, paint, at, sides, **({"smooth": True} | place))

    def ring(self, radius: float, thickness: float, paint: Paint, at: Triple = ORIGIN, **place: Any) -> "Shape":
        angles = [math.tau * step / 6 for step in range(7)]
        profile = [(radius + thickness * math.cos(a), thickness * math.sin(a)) for a in angles]
        return self.lathe(profile, paint, at, **({"sides": 16} | place))

    def lump(self, radius: float, paint: Paint, at: Triple = ORIGIN, detail: int = 2, **place: Any) -> "Shape":
        """An uneven, faceted ball, for rocks and leaves. The same arguments give the same lump."""
        solid = bmesh.new()
        bmesh.ops.create_icosphere(solid, subdivisions=detail, radius=radius)
        chance = random.Random(f"{radius} {tuple(at)}")
        for vertex in solid.verts:
            vertex.co *= chance.uniform(0.9, 1.1)
        return self.solid(*unpack(solid), paint, at, **place)

    def star(self, radius: float, depth: float, paint: Paint, at: Triple = ORIGIN, **place: Any) -> "Shape":
        """Five points, upright, facing along Y."""
        spokes = [(radius * (0.5 if point % 2 else 1), math.tau * point / 10) for point in range(10)]
        rim = [(reach * math.sin(angle), 0, reach * math.cos(angle)) for reach, angle in spokes]
        faces = [face for a in range(10) for face in ((a, (a + 1) % 10, 10), ((a + 1) % 10, a, 11))]
        return self.solid([*rim, (0, depth / 2, 0), (0, -depth / 2, 0)], faces, paint, at, **place)

    def mesh(self, name: str) -> Mesh:
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata(self.corners, [], [face for face, _, _ in self.faces])
        finishes = list(dict.fromkeys(finish for _, finish, _ in self.faces))
        for finish in finishes:
            mesh.materials.append(finish)
        for polygon, (_, finish, smooth) in zip(mesh.polygons, self.faces, strict=True):
            polygon.material_index = finishes.index(finish)
            polygon.use_smooth = smooth
        layer = mesh.color_attributes.new(COLOR_LAYER, "BYTE_COLOR", "POINT")
        layer.data.foreach_set("color", [channel for color in self.colors for channel in (*color, 1)])
        mesh.color_attributes.active_color_index = mesh.color_attributes.render_color_index = 0
        mesh.update()
        return mesh
