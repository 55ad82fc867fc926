"""Turns a .blend, .fbx or .obj into a .glb. `redgem import` holds a copy of it, and runs it in Blender.

blender -b --python import_model.py -- hero.fbx prefabs/hero.glb
"""

import re
import sys
from pathlib import Path
from typing import Any

import addon_utils
import bpy

sys.path.append(str(Path(__file__).resolve().parent))  # Blender does not look beside the script that it runs.
from export_scene import arguments, export

LAYER_NAME = re.compile(r"(base ?)?(anim)?layer ?\d*", re.IGNORECASE)


def clip_name(take: str) -> str:
    """ "Armature|Walk|Base Layer" gives "Walk"."""
    parts = take.split("|")
    if len(parts) > 1 and LAYER_NAME.fullmatch(parts[-1]):
        parts.pop()
    return "|".join(parts[1:] if len(parts) > 1 and parts[0] in bpy.data.objects else parts)


def keep_every_take() -> None:
    """Blender makes an action "OWNER|TAKE" for each take but uses only the first, and glTF has only those in use.

    Tracks of one name become one clip, so a take that moves several objects stays whole.
    """
    owners: list[Any] = [*bpy.data.objects, *bpy.data.shape_keys]
    for action in bpy.data.actions:
        owner = max(
            (it for it in owners if action.name.startswith(f"{it.name}|")), key=lambda it: len(it.name), default=None
        )
        if not owner:
            continue
        animation = owner.animation_data or owner.animation_data_create()
        take = action.name.removeprefix(f"{owner.name}|")
        name = take if clip_name(take) in animation.nla_tracks else clip_name(take)
        track = animation.nla_tracks.new()
        track.name = name
        track.strips.new(name, int(action.frame_range[0]), action)
        animation.action = None


def load(source: Path) -> None:
    kind = source.suffix.lower()
    if kind == ".blend":
        bpy.ops.wm.open_mainfile(filepath=str(source), load_ui=False, use_scripts=False)
        return
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if kind == ".obj":
        bpy.ops.wm.obj_import(filepath=str(source))
        return
    addon_utils.enable("io_scene_fbx", default_set=True)
    bpy.ops.import_scene.fbx(filepath=str(source))
    keep_every_take()


def main() -> None:
    source, prefab = map(Path, arguments())
    try:
        load(source)
        if all(item.type == "MESH" and not item.data.vertices for item in bpy.context.scene.objects):
            raise ValueError("it holds nothing")
        export(prefab, export_merge_animation="NLA_TRACK")  # What Blender did unasked until 4.4.
    except (OSError, RuntimeError, ValueError) as problem:
        reason = [line for line in str(problem).splitlines() if line.strip() and not line.startswith("Location:")]
        sys.exit(f"error: {reason[-1].removeprefix('Error: ') if reason else type(problem).__name__}")


if __name__ == "__main__":
    main()
