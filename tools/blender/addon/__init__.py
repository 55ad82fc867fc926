"""redgem's add-on for Blender. tools/blender/build_addon.py packs it, with the exporter beside it."""

import bpy

from . import actions, fields, panels, project, schema

bl_info = {
    "name": "redgem",
    "description": "The engine's properties, and Export, Play and Check",
    "author": "redgem",
    "version": (0, 1, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > redgem, and the Object and Material properties",
    "category": "Game Engine",
}


def show_tables() -> None:
    tables = schema.load(project.program())
    fields.register(tables)
    panels.register(tables)


def hide_tables() -> None:
    panels.unregister()
    fields.unregister()


def follow_program(_preferences: object, _context: object) -> None:
    hide_tables()
    show_tables()


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __name__
    __annotations__ = {
        "program": bpy.props.StringProperty(
            name="Program",
            description="The redgem program. Empty looks on the PATH, and then where this add-on was made",
            subtype="FILE_PATH",
            update=follow_program,
        )
    }

    def draw(self, _context: object) -> None:
        self.layout.prop(self, "program")
        found = project.program()
        self.layout.label(text=f"Using {found}" if found else project.NO_PROGRAM, icon="INFO" if found else "ERROR")


def register() -> None:
    bpy.utils.register_class(Preferences)
    actions.register()
    show_tables()


def unregister() -> None:
    hide_tables()
    actions.unregister()
    bpy.utils.unregister_class(Preferences)
