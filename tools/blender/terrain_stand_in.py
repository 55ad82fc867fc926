"""Shows a terrain in Blender, as a mesh to place things on. The engine ignores that mesh."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
import numpy as np

MOST_SAMPLES = 257  # a side; a finer picture is thinned, to keep the file small
ENDINGS = ("", ".png", ".jpg", ".jpeg", ".webp")


def setting(item: Any, name: str, default: Any) -> Any:
    """As the engine reads it: in any letter case, and from the object before its mesh."""
    for owner in (item, item.data):
        for key in owner.keys() if owner else ():  # noqa: SIM118 - Blender's objects are not dictionaries
            if key.strip().lower() == name:
                return owner[key]
    return default


def number(item: Any, name: str, default: float) -> float:
    value = setting(item, name, default)
    try:
        return float(value)
    except (TypeError, ValueError):
        raise ValueError(f'"{item.name}": {name} is {value!r}; set it to a number') from None


def find_picture(item: Any, game_folder: Path, name: str) -> Path:
    for ending in ENDINGS:
        for path in (game_folder / "images", game_folder):
            for part in Path(name.replace("\\", "/") + ending).parts:
                entries = sorted(path.iterdir()) if path.is_dir() else []
                path = next((entry for entry in entries if entry.name.lower() == part.lower()), path / part)
            if path.is_file():
                return path
    raise ValueError(f'"{item.name}": the game has no images/{name}; put the file there, or change terrain')


def read_heights(path: Path) -> Any:
    """Rows from the south, as Blender keeps them, from 0 to 1."""
    image = bpy.data.images.load(str(path))
    try:
        image.colorspace_settings.name = "Non-Color"
        width, depth = image.size
        if min(width, depth) < 2:
            raise ValueError(f"{path}: is not a picture of at least 2 pixels a side; save it again")
        pixels = np.empty(width * depth * 4, np.float32)
        image.pixels.foreach_get(pixels)
        return pixels.reshape(depth, width, 4)[..., :3] @ (np.array([77, 150, 29]) / 256)
    finally:
        bpy.data.images.remove(image)


def grid_mesh(name: str, heights: Any, size: float) -> Any:
    spacing = size / (max(heights.shape) - 1)
    rows, columns = (np.linspace(0, count - 1, min(count, MOST_SAMPLES)).round().astype(int) for count in heights.shape)
    x, y = np.meshgrid(columns - columns[-1] / 2, rows - rows[-1] / 2)
    vertices = np.stack([x * spacing, y * spacing, heights[np.ix_(rows, columns)]], -1).reshape(-1, 3)
    index = np.arange(len(vertices)).reshape(x.shape)
    # Each starts at its north-west corner, so that Blender splits it along the engine's diagonal.
    faces = np.stack([index[1:, :-1], index[:-1, :-1], index[:-1, 1:], index[1:, 1:]], -1).reshape(-1, 4)
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(vertices.tolist(), [], faces.tolist())
    mesh.polygons.foreach_set("use_smooth", [True] * len(faces))
    return mesh


def make_stand_in(obj: Any, game_folder: Path | str) -> Any:
    """Gives the object a mesh of its terrain, and returns the object that has it.

    Blender cannot give an empty a mesh, so one is replaced by a mesh object that is otherwise the same.
    """
    if obj.type not in ("MESH", "EMPTY"):
        raise ValueError(f'"{obj.name}": only a mesh or an empty can show a terrain; move the property to one')
    name = str(setting(obj, "terrain", "")).strip()
    if not name and not number(obj, "terrain_samples", 0):
        raise ValueError(f'"{obj.name}": has no terrain; set terrain to a picture of its heights')
    shares = read_heights(find_picture(obj, Path(game_folder), name)) if name else np.zeros((2, 2))
    mesh = grid_mesh(obj.name, shares * number(obj, "terrain_height", 20), number(obj, "terrain_size", 100))
    if obj.type == "EMPTY":
        return replace_empty(obj, mesh)
    old = obj.data
    for key, value in old.items():
        mesh[key] = value
    for material in old.materials:
        mesh.materials.append(material)
    obj.data = mesh
    if not old.users:
        bpy.data.meshes.remove(old)
    return obj


def replace_empty(empty: Any, mesh: Any) -> Any:
    name, active = empty.name, bpy.context.view_layer.objects.active == empty
    item = bpy.data.objects.new(name, mesh)
    for field in ("parent", "matrix_parent_inverse", "rotation_mode", "matrix_basis"):
        setattr(item, field, getattr(empty, field))
    for key, value in empty.items():
        item[key] = value
    empty.user_remap(item)  # In its collections, as its children's parent, and wherever else it is named.
    bpy.data.objects.remove(empty)
    item.name = name
    if active:
        bpy.context.view_layer.objects.active = item
    return item


@contextmanager
def without_stand_ins() -> Iterator[None]:
    """Meanwhile every terrain has a mesh with nothing in it, so that an export leaves its stand-in out."""
    meshes = {}
    try:
        for item in bpy.context.scene.objects:
            can_swap = item.type == "MESH" and item.mode == "OBJECT" and not item.library
            # Properties that are on the mesh would be left out with it.
            if can_swap and str(setting(item, "terrain", "")).strip() and not item.data.keys():
                meshes[item] = item.data
                item.data = bpy.data.meshes.new(item.name)
        yield
    finally:
        for item, mesh in meshes.items():
            hollow, item.data = item.data, mesh
            bpy.data.meshes.remove(hollow)
