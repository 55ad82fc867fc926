"""The add-on's buttons, and exporting on save."""

import importlib
from typing import Any

import bpy

from . import engine, fields, project

ONLY_TYPED = {"HIDDEN", "SKIP_SAVE"}


def export_and_check(play: bool = False) -> str:
    """Returns what was done. Raises RuntimeError, OSError or ValueError with words for the user."""
    level, program = project.level(), project.program()
    if not level:
        raise RuntimeError("Save this file in the game's folder first")
    engine.export(level)
    if play and not program:
        raise RuntimeError(project.NO_PROGRAM)
    if program and play:
        engine.play(program, level)
    if program:
        engine.check(program, level)
    return f"Exported {level}"


def attempt(operator: Any, work: Any) -> set[str]:
    try:
        operator.report({"INFO"}, work())
    except (OSError, RuntimeError, ValueError) as problem:
        operator.report({"ERROR"}, str(problem))
        return {"CANCELLED"}
    return {"FINISHED"}


class Export(bpy.types.Operator):
    """Export the scene to its game, and check the game. A running game shows the changes"""

    bl_idname, bl_label = "redgem.export", "Export"

    def execute(self, _context: Any) -> set[str]:
        return attempt(self, export_and_check)


class Play(bpy.types.Operator):
    """Export the scene, and play it unless it is already playing"""

    bl_idname, bl_label = "redgem.play", "Play"

    def execute(self, _context: Any) -> set[str]:
        return attempt(self, lambda: export_and_check(play=True))


class Stop(bpy.types.Operator):
    """End the game that Play started"""

    bl_idname, bl_label = "redgem.stop", "Stop"

    def execute(self, _context: Any) -> set[str]:
        if engine.state.game:
            engine.state.game.terminate()
        return {"FINISHED"}


class Select(bpy.types.Operator):
    """Select the object, or those that have the material"""

    bl_idname, bl_label, bl_options = "redgem.select", "Select", {"UNDO", "INTERNAL"}
    __annotations__ = {"target": bpy.props.StringProperty(options=ONLY_TYPED)}

    def execute(self, context: Any) -> set[str]:
        objects = context.view_layer.objects
        found = [item for item in objects if item.name == self.target]
        found = found or [item for item in objects if self.target in item.material_slots]
        if not found:
            self.report({"WARNING"}, f'"{self.target}" is not in this view layer')
            return {"CANCELLED"}
        for item in objects:
            item.select_set(item in found)
        objects.active = found[0]
        return {"FINISHED"}


def owner_of(context: Any, table: str) -> Any:
    if table == "material":
        return getattr(context, "material", None) or getattr(context.object, "active_material", None)
    return context.object


def row_properties() -> dict[str, Any]:
    return {name: bpy.props.StringProperty(options=ONLY_TYPED) for name in ("table", "row")}


class Clear(bpy.types.Operator):
    """Remove this custom property, which leaves the default"""

    bl_idname, bl_label, bl_options = "redgem.clear", "Reset", {"UNDO", "INTERNAL"}
    __annotations__ = row_properties()

    def execute(self, context: Any) -> set[str]:
        fields.clear(owner_of(context, self.table), self.row)
        engine.redraw()
        return {"FINISHED"}


offered: list[tuple[str, str, str]] = []  # Blender reads a menu's texts after the function that gave them returns.


def offer_files(operator: Any, _context: Any) -> list[tuple[str, str, str]]:
    files = project.files_in(operator.folder) if operator.folder else []
    if files != [item[0] for item in offered]:
        offered[:] = [(file, file, "") for file in files]
    return offered


class PickFile(bpy.types.Operator):
    """Choose one of the game's files. A script is added to those that the object has"""

    bl_idname, bl_label, bl_options, bl_property = "redgem.pick_file", "Choose a File", {"UNDO", "INTERNAL"}, "file"
    __annotations__ = {
        **row_properties(),
        "folder": bpy.props.StringProperty(options=ONLY_TYPED),
        "file": bpy.props.EnumProperty(items=offer_files),
    }

    def invoke(self, context: Any, _event: Any) -> set[str]:
        if not project.files_in(self.folder):
            self.report({"WARNING"}, f"The game has nothing in {self.folder}/; save this file in the game's folder")
            return {"CANCELLED"}
        context.window_manager.invoke_search_popup(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: Any) -> set[str]:
        owner = owner_of(context, self.table)
        kept = str(fields.stored(owner, self.row) or "").split(",") if self.folder == "scripts" else []
        names = dict.fromkeys(name.strip() for name in [*kept, self.file] if name.strip())
        fields.store(owner, self.row, ", ".join(names))
        engine.redraw()
        return {"FINISHED"}


class TerrainStandIn(bpy.types.Operator):
    """Show the terrain as a mesh to place things on. The mesh is not exported"""

    bl_idname, bl_label, bl_options = "redgem.terrain_stand_in", "Show Terrain", {"UNDO"}

    def execute(self, context: Any) -> set[str]:
        def make() -> str:
            level = project.level()
            if not level:
                raise RuntimeError("Save this file in the game's folder first")
            importlib.import_module(".terrain_stand_in", __package__).make_stand_in(
                context.object, project.game_of(level)
            )
            return "Made the terrain's stand-in"

        return attempt(self, make)


def export_on_save(*_arguments: Any) -> None:
    if not bpy.context.scene.redgem_export_on_save:
        return
    try:
        export_and_check()
    except (OSError, RuntimeError, ValueError) as problem:
        engine.state.exported = [engine.Finding("error", f"The export failed: {problem}")]


def forget_findings(*_arguments: Any) -> None:
    engine.stop_checking()
    engine.state.exported, engine.state.checked = [], None


OPERATORS = (Export, Play, Stop, Select, Clear, PickFile, TerrainStandIn)
HANDLERS = {"save_post": export_on_save, "load_post": forget_findings}


def register() -> None:
    for operator in OPERATORS:
        bpy.utils.register_class(operator)
    bpy.types.Scene.redgem_level = bpy.props.StringProperty(
        name="Level",
        description="The .glb to export to. Empty is scene.glb, or its own name in scenes/, prefabs/ or regions/",
        subtype="FILE_PATH",
    )
    bpy.types.Scene.redgem_export_on_save = bpy.props.BoolProperty(
        name="Export on Save", description="Export each time that this file is saved, so a running game follows it"
    )
    for event, handler in HANDLERS.items():
        getattr(bpy.app.handlers, event).append(bpy.app.handlers.persistent(handler))


def unregister() -> None:
    forget_findings()
    for event, handler in HANDLERS.items():
        getattr(bpy.app.handlers, event).remove(handler)
    del bpy.types.Scene.redgem_level, bpy.types.Scene.redgem_export_on_save
    for operator in OPERATORS:
        bpy.utils.unregister_class(operator)
