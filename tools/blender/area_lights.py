"""Stands spot lights in for area lights, which glTF does not have."""

import math
from contextlib import ExitStack
from typing import Any

import bpy

METERS_A_SPOT = 1.5
MOST_SPOTS_A_SIDE = 3  # Each may take one of the level's shadow maps.


def places(size: float, scale: float) -> list[float]:
    """The middles of equal parts of one side, in the light's own space."""
    count = min(max(math.ceil(size * abs(scale) / METERS_A_SPOT), 1), MOST_SPOTS_A_SIDE)
    return [size * ((index + 0.5) / count - 0.5) for index in range(count)]


def spot_watts(area: Any) -> float:
    """The power of one fully blended spot, as wide as the area light's spread, that gives off as much light."""
    intensity_ahead = area.energy / (math.pi if bpy.app.version >= (4, 0) else 4)
    # A spot is as bright ahead as a point light of its power, whatever its cone.
    return float(4 * math.pi * intensity_ahead / (1 - math.cos(area.spread / 2)))


def add_spots(item: Any, undo: ExitStack) -> None:
    """Gives an area light children that shine as it does, until `undo` closes."""
    area, scale = item.data, item.matrix_world.to_scale()
    depth = area.size_y if area.shape in ("RECTANGLE", "ELLIPSE") else area.size
    grid = [(x, y, 0) for x in places(area.size, scale.x) for y in places(depth, scale.y)]
    spot = bpy.data.lights.new(f"{area.name} spot", "SPOT")
    undo.callback(bpy.data.lights.remove, spot)  # Its objects go with it.
    spot.color, spot.energy = area.color, spot_watts(area) / len(grid)
    spot.spot_size, spot.spot_blend = area.spread, 1
    spot.use_custom_distance, spot.cutoff_distance = area.use_custom_distance, area.cutoff_distance
    for place in grid:
        child = bpy.data.objects.new(f"{item.name} spot", spot)
        child.parent, child.location = item, place
        for name in {"cast_shadow", "visible"} & set(item.keys()):
            child[name] = item[name]
        for collection in item.users_collection:
            collection.objects.link(child)
