"""Builds levels from code, inside Blender. Meters and degrees, in Blender's axes: Z is up and +Y is forward.

Keyword arguments that a function does not name become the object's custom properties.
"""

import math
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeAlias

import bpy
from export_scene import arguments, export
from mathutils import Euler, Vector
from water_nodes import add_water_nodes, checked

Object: TypeAlias = Any  # Blender ships no type information.
Mesh: TypeAlias = Any
Material: TypeAlias = Any
Triple: TypeAlias = Sequence[float]
ORIGIN = (0.0, 0.0, 0.0)
COLOR_LAYER = "Color"


def linear(color: str) -> tuple[float, ...]:
    """Red, green and blue from "#rrggbb"."""
    encoded = [byte / 255 for byte in bytes.fromhex(color.removeprefix("#"))]
    return tuple(value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in encoded)


def rotation(degrees: Triple) -> Any:
    return Euler([math.radians(angle) for angle in degrees])


def stretch(scale: float | Triple) -> Triple:
    return (scale, scale, scale) if isinstance(scale, int | float) else scale


def game_folder() -> Path:
    """The one argument that run.sh passed on."""
    if len(arguments()) != 1:
        print("usage: run.sh SCRIPT.py GAME_FOLDER", file=sys.stderr)
        sys.exit(2)
    return Path(arguments()[0])


def new_level() -> None:
    """Starts an empty file. Everything made before is gone."""
    bpy.ops.wm.read_factory_settings(use_empty=True)


def material(
    name: str = "Painted", roughness: float = 0.85, metallic: float = 0, glow: str = "#000000", strength: float = 1
) -> Material:
    """Takes its color from the mesh's vertices, and gives off `glow`. Each name is made once."""
    if name in bpy.data.materials:
        return bpy.data.materials[name]
    made = bpy.data.materials.new(name)
    made.use_nodes = True
    made.use_backface_culling = True
    surface = next(node for node in made.node_tree.nodes if node.type == "BSDF_PRINCIPLED").inputs
    paint = made.node_tree.nodes.new("ShaderNodeVertexColor")
    paint.layer_name = COLOR_LAYER
    paint.location = (-250, 250)
    made.node_tree.links.new(paint.outputs["Color"], surface["Base Color"])
    surface["Base Color"].default_value = (1, 1, 1, 1)
    surface["Roughness"].default_value = roughness
    surface["Metallic"].default_value = metallic
    surface["Emission Color" if "Emission Color" in surface else "Emission"].default_value = (*linear(glow), 1)
    surface["Emission Strength"].default_value = strength
    return made


def water_material(name: str = "Water", color: str = "#123c48", roughness: float = 0.04, **water: float) -> Material:
    """For a level, upward-facing mesh. `color` is that of its depths; docs/water.md lists the other keywords."""
    every = checked(name, water)
    made = bpy.data.materials.get(name) or bpy.data.materials.new(name)
    made.use_nodes = True
    add_water_nodes(made, linear(color), roughness, every)
    made["water"] = True
    for key, value in every.items():
        made[key] = value
    return made


def add(
    name: str,
    data: Any = None,
    at: Triple = ORIGIN,
    *,
    turn: Triple = ORIGIN,
    scale: float | Triple = 1,
    parent: Object = None,
    **props: Any,
) -> Object:
    """An object that shows `data`, or an empty. Objects that share a mesh are drawn together."""
    item = bpy.data.objects.new(name, data)
    item.parent = parent
    item.location = at
    item.rotation_euler = rotation(turn)
    item.scale = stretch(scale)
    for key, value in props.items():
        item[key] = value
    bpy.context.scene.collection.objects.link(item)
    return item


def aim(item: Object, direction: Triple) -> Object:
    """Points a camera or a light."""
    item.rotation_euler = Vector(direction).to_track_quat("-Z", "Y").to_euler()
    return item


def trigger(name: str, at: Triple, size: Triple, **props: Any) -> Object:
    item = add(name, None, at, scale=[side / 2 for side in size], trigger=True, **props)
    item.empty_display_type = "CUBE"
    return item


def bake_volume(at: Triple, size: Triple) -> Object:
    """The box in which light is baked."""
    item = add("Bake volume", None, at, scale=[side / 2 for side in size], bake_volume=True)
    item.empty_display_type = "CUBE"
    return item


def camera(at: Triple, facing: Triple, degrees: float = 50, name: str = "Camera", **props: Any) -> Object:
    """Looks at the point `facing`. `degrees` is its field of view from top to bottom."""
    lens = bpy.data.cameras.new(name)
    lens.sensor_fit = "VERTICAL"
    lens.angle_y = math.radians(degrees)
    lens.clip_end = 1000
    bpy.context.scene.camera = aim(add(name, lens, at, **props), Vector(facing) - Vector(at))
    return bpy.context.scene.camera


def sun(direction: Triple, strength: float = 3, color: str = "#ffffff", width: float = 0, **props: Any) -> Object:
    """A `width` in degrees is exported as `shadow_softness`."""
    light = bpy.data.lights.new("Sun", "SUN")
    light.angle = math.radians(width)
    light.energy = strength
    light.color = linear(color)
    return aim(add("Sun", light, (0, 0, 20), **props), direction)


def lamp(name: str, at: Triple, watts: float, color: str = "#ffffff", reach: float = 0, **props: Any) -> Object:
    """A point light. A `reach` in meters limits what it costs; 0 leaves that to the engine."""
    light = bpy.data.lights.new(name, "POINT")
    light.energy = watts
    light.color = linear(color)
    if reach:
        light.use_custom_distance = True
        light.cutoff_distance = reach
    return add(name, light, at, **props)


def environment(**look: Any) -> Object:
    return add("Environment", environment=True, **look)


def save(blend: Path, level: Path) -> None:
    """Writes the editable file and its export."""
    blend.parent.mkdir(parents=True, exist_ok=True)
    bpy.context.preferences.filepaths.save_version = 0  # No .blend1 backup.
    bpy.ops.wm.save_as_mainfile(filepath=str(blend.resolve()), compress=True)
    export(level)
