"""Exports the open Blender file as a redgem level, with the right boxes ticked.

blender -b level.blend --python export_scene.py -- scene.glb
"""

import importlib
import sys
import tempfile
from pathlib import Path
from typing import Any

import addon_utils
import bpy

sys.path.append(str(Path(__file__).resolve().parent))  # Blender does not look beside the script that it runs.
from scene_look import carried_look
from terrain_stand_in import without_stand_ins

# Options come and go between versions of Blender; each version is given those that it has.
OPTIONS: dict[str, Any] = {
    "export_extras": True,
    "export_cameras": True,
    "export_lights": True,
    "export_apply": True,
    "export_yup": True,
    "export_animations": True,
    "use_active_scene": True,
    "export_colors": True,  # Until 4.1.
    "export_vertex_color": "MATERIAL",
    "convert_lighting_mode": "SPEC",  # Lux and candela. Renamed in 3.6.
    "export_import_convert_lighting_mode": "SPEC",
}
FORMATS = {".glb": "GLB", ".gltf": "GLTF_SEPARATE"}


def arguments() -> list[str]:
    """What follows `--` on Blender's command line."""
    return sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []


def warn_of_lost_shape_keys() -> None:
    for item in bpy.context.scene.objects:
        applied = [modifier for modifier in item.modifiers if modifier.type != "ARMATURE" and modifier.show_viewport]
        if applied and getattr(item.data, "shape_keys", None):
            print(
                f'warning: "{item.name}": its shape keys are lost when its {applied[0].name} modifier is applied; '
                "remove the modifier to keep them",
                file=sys.stderr,
            )


def mend_corner_colors() -> None:
    """Blender 3.4's exporter looks up face corners' colors by vertex number, which scrambles vertex paint."""
    if bpy.app.version[:2] != (3, 4):
        return
    creator = importlib.import_module("io_scene_gltf2.blender.exp.gltf2_blender_gather_primitives_extract")
    method = "_PrimitiveCreator__get_color_attribute"
    original = getattr(creator.PrimitiveCreator, method)
    if original.__name__ == "get_colors":  # An earlier export mended it.
        return

    def get_colors(self: Any, attribute: dict[str, Any]) -> None:
        original(self, attribute)
        if attribute["blender_domain"] == "CORNER":
            layers = self.blender_mesh.color_attributes
            colors = [0.0] * (len(self.dots) * 4)  # There is one dot for each corner.
            layers[layers.render_color_index].data.foreach_get("color", colors)
            for channel in range(4):
                self.dots[f"{attribute['gltf_attribute_name']}{channel}"] = colors[channel::4]

    setattr(creator.PrimitiveCreator, method, get_colors)


def export(path: Path, **more_options: Any) -> None:
    """Writes the active scene. A running game never sees a half-written file, and a failure leaves the old one."""
    if path.suffix.lower() not in FORMATS:
        raise ValueError(f"{path}: a level is a .glb or .gltf file; name one")
    if not addon_utils.check("io_scene_gltf2")[1]:
        addon_utils.enable("io_scene_gltf2", default_set=True)
    mend_corner_colors()
    warn_of_lost_shape_keys()
    known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
    options = {name: value for name, value in (OPTIONS | more_options).items() if name in known}
    path.parent.mkdir(parents=True, exist_ok=True)
    with carried_look(path), tempfile.TemporaryDirectory(dir=path.parent, prefix=".export") as drafts:
        draft = Path(drafts, path.stem + path.suffix.lower()).resolve()
        with without_stand_ins():
            bpy.ops.export_scene.gltf(filepath=str(draft), export_format=FORMATS[draft.suffix], **options)
        for companion in sorted(set(draft.parent.iterdir()) - {draft}):
            companion.replace(path.with_name(companion.name))
        draft.replace(path)


def main() -> None:
    given = arguments()
    if len(given) != 1:
        print("usage: blender -b level.blend --python export_scene.py -- scene.glb", file=sys.stderr)
        sys.exit(2)
    try:
        export(Path(given[0]))
    except (OSError, RuntimeError, ValueError) as problem:
        sys.exit(f"error: {problem}")  # Left to itself, Blender exits with 0 after an exception.


if __name__ == "__main__":
    main()
