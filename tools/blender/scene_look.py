"""Carries into a level what an artist sees and glTF drops. All that it adds to the scene is taken out again."""

import math
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import bpy
from area_lights import add_spots
from shader_nodes import lost_nodes
from world_sky import sky_properties

WIDEST_SUN = 45  # Degrees: the limit of shadow_softness.


def warn(name: str, text: str) -> None:
    print(f'warning: "{name}": {text}', file=sys.stderr)


def with_instanced(objects: Any) -> list[Any]:
    """The objects and those of the collections that they instance, each once."""
    found = list(objects)
    for item in objects:
        if item.instance_type == "COLLECTION" and item.instance_collection:
            found += with_instanced(item.instance_collection.all_objects)
    return list(dict.fromkeys(found))


def lights(objects: list[Any], kind: str) -> list[Any]:
    return [item for item in objects if item.type == "LIGHT" and item.data.type == kind and not item.hide_render]


def warn_of_lost_nodes(objects: list[Any]) -> None:
    for material in dict.fromkeys(slot.material for item in objects for slot in item.material_slots if slot.material):
        # The engine draws water from its properties, whatever its nodes.
        if not is_set(material, "water") and (lost := lost_nodes(material)):
            warn(
                material.name,
                f"glTF cannot hold this material's nodes {', '.join(lost)}; "
                "bake them to image textures on a Principled BSDF",
            )


def is_set(item: Any, flag: str) -> bool:
    return str(item.get(flag)).lower() in ("1", "1.0", "true")


def is_environment(item: Any) -> bool:
    return is_set(item, "environment")


def add_environment(objects: list[Any], level: Path, undo: ExitStack) -> None:
    scene = bpy.context.scene
    environment = next(filter(is_environment, objects), None)
    look: dict[str, Any] = {}
    if scene.world and not environment:
        look = sky_properties(scene.world, level) | {"sun_glow": 0}  # Blender draws no disc for a sun light.
    sun = max(lights(objects, "SUN"), key=lambda item: float(item.data.energy), default=None)
    if sun and sun.data.angle > 0:
        look["shadow_softness"] = min(math.degrees(sun.data.angle), WIDEST_SUN)
    if look and not environment:
        environment = bpy.data.objects.new("World", None)
        undo.callback(bpy.data.objects.remove, environment)
        environment["environment"] = True
        scene.collection.objects.link(environment)
    for name, value in look.items():
        if environment and name not in environment:
            environment[name] = value
            undo.callback(environment.pop, name)


@contextmanager
def carried_look(level: Path) -> Iterator[None]:
    """Export the active scene to `level` inside this."""
    bpy.context.view_layer.update()  # A script's changes have not reached `matrix_world` yet.
    objects = with_instanced(bpy.context.scene.objects)
    warn_of_lost_nodes(objects)
    with ExitStack() as undo:
        if level.parent.name.lower() != "prefabs":  # A prefab takes the look of the level that it is in.
            add_environment(objects, level, undo)
        for item in lights(objects, "AREA"):
            if any(collection.library for collection in item.users_collection):
                warn(item.name, "this area light is linked from another file and is left out; make it local")
            else:
                add_spots(item, undo)
        yield
