"""Where the program is, and where in its game the open file belongs."""

import shutil
from pathlib import Path

import bpy

from . import schema

NO_PROGRAM = "The redgem program was not found; set its path in the add-on's preferences"
LEVEL_FOLDERS = ("scenes", "prefabs", "regions")
ENDINGS = {
    "scripts": (".rb",),
    "shaders": (".glsl",),
    "sounds": (".ogg", ".wav"),
    "images": (".png", ".jpg", ".jpeg", ".webp", ".hdr"),
    "prefabs": (".glb", ".gltf", ".json"),
}


def program() -> str | None:
    addon = bpy.context.preferences.addons.get(__package__)
    chosen = addon.preferences.program if addon and addon.preferences else ""
    if chosen:
        return shutil.which(str(bpy.path.abspath(chosen)))
    return shutil.which("redgem") or shutil.which(schema.packed()["program"])


def level() -> Path | None:
    """What the scene is exported as. None until the file is saved."""
    chosen = bpy.context.scene.redgem_level
    if chosen and (bpy.data.filepath or Path(chosen).is_absolute() and not chosen.startswith("//")):
        return Path(bpy.data.filepath).parent.joinpath(bpy.path.abspath(chosen)).resolve()
    if not bpy.data.filepath:
        return None
    blend = Path(bpy.data.filepath)
    return blend.with_suffix(".glb") if blend.parent.name.lower() in LEVEL_FOLDERS else blend.with_name("scene.glb")


def game_of(path: Path) -> Path:
    return path.parent.parent if path.parent.name.lower() in LEVEL_FOLDERS else path.parent


def files_in(folder: str) -> list[str]:
    """As a property names them: from that folder, but a prefab from the game's."""
    path = level()
    if not path:
        return []
    top = game_of(path) / folder
    found = (file for file in top.rglob("*") if file.is_file() and not file.name.startswith("."))
    start = top.parent if folder == "prefabs" else top
    endings = ENDINGS.get(folder)
    return sorted(file.relative_to(start).as_posix() for file in found if not endings or file.suffix.lower() in endings)
