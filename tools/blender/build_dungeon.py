"""Builds the dungeon's regions, figures, items and icons: run.sh build_dungeon.py games/dungeon"""

from collections.abc import Callable
from pathlib import Path

import bpy
import scene_kit as kit
from dungeon import cave, figures, icons, items, village
from export_scene import export


def write_region(build: Callable[[], None], level: Path) -> None:
    """A mesh with no normals is flat shaded, at a third of the size."""
    kit.new_level()
    build()
    export(level, export_normals=False)
    bpy.context.preferences.filepaths.save_version = 0
    bpy.ops.wm.save_as_mainfile(filepath=str(level.with_suffix(".blend").resolve()), compress=True)


if __name__ == "__main__":
    game = kit.game_folder()
    write_region(village.build, game / "regions/village.glb")
    write_region(cave.build, game / "regions/cave.glb")
    for name, build_figure in figures.ALL.items():
        kit.new_level()
        build_figure()
        export(game / f"prefabs/{name}.glb", export_normals=False, export_optimize_animation_size=True)
    kit.new_level()
    items.build_markers()
    export(game / "prefabs/markers.glb", export_normals=False)
    kit.new_level()
    models = items.build()
    export(game / "prefabs/items.glb", export_normals=False)
    icons.render(models, game / "images/items")
