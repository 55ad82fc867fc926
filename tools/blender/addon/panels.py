"""The sidebar's buttons and findings, and a panel for each of the engine's property tables."""

import textwrap
from pathlib import Path
from typing import Any

import bpy

from . import engine, fields, project, schema
from .actions import owner_of

ICONS = {"error": "CANCEL", "warning": "ERROR", "note": "INFO"}
MOST_FINDINGS = 60
PIXELS_A_LETTER = 6.5
# A table means something only once an object has a certain property: the one of its own name, unless it is here.
SWITCHES = {"emitter": "particles"}
TITLES = {"emitter": "Particles", "ui": "UI"}
OFF = ("none", "", "0", "0.0", "false", "no", "off")

registered: list[type] = []


def draw_text(layout: Any, context: Any, text: str, icon: str) -> None:
    """Blender's labels do not wrap."""
    pixels = context.region.width / context.preferences.system.ui_scale - 90
    column = layout.column(align=True)
    column.scale_y = 0.8
    for index, line in enumerate(textwrap.wrap(text, max(int(pixels / PIXELS_A_LETTER), 16))):
        column.label(text=line, icon="BLANK1" if index else icon, translate=False)


def draw_findings(layout: Any, context: Any) -> None:
    findings = engine.state.findings()
    by_owner: dict[tuple[str, str], list[engine.Finding]] = {}
    for finding in sorted(findings, key=lambda finding: list(ICONS).index(finding.severity))[:MOST_FINDINGS]:
        by_owner.setdefault((finding.name, finding.place), []).append(finding)
    for (name, place), listed in by_owner.items():
        box = layout.box()
        if name:
            box.operator("redgem.select", text=name, icon="RESTRICT_SELECT_OFF", translate=False).target = name
        elif place:
            box.label(text=place, icon="FILE", translate=False)
        for finding in listed:
            draw_text(box, context, finding.message, ICONS[finding.severity])
    if len(findings) > MOST_FINDINGS:
        layout.label(text=f"And {len(findings) - MOST_FINDINGS} more")
    if engine.state.checker:
        layout.label(text="Checking...", icon="TIME")
    elif engine.state.checked is not None and not findings:
        layout.label(text="The check found nothing", icon="CHECKMARK")


def draw_sidebar(panel: Any, context: Any) -> None:
    layout, level = panel.layout, project.level()
    buttons = layout.row(align=True)
    buttons.scale_y = 1.5
    buttons.operator("redgem.export", icon="EXPORT")
    if engine.state.is_playing():
        buttons.operator("redgem.stop", icon="SNAP_FACE")
    else:
        buttons.operator("redgem.play", icon="PLAY")
    layout.prop(context.scene, "redgem_export_on_save")
    layout.prop(context.scene, "redgem_level")
    if level:
        layout.label(text=str(level.relative_to(project.game_of(level).parent)), icon="FORWARD", translate=False)
    else:
        draw_text(layout, context, "Save this file in the game's folder first", "INFO")
    draw_findings(layout, context)


def draw_row(layout: Any, owner: Any, table: str, row: schema.Row, prefix: str) -> None:
    """One that is not set is dimmed, and shows its default."""
    name = row["name"]
    line = layout.row(align=True)
    field = line.row(align=True)
    field.active = fields.stored(owner, name) is not None
    label = name.removeprefix(prefix).replace("_", " ").title()
    holder = field.column(align=True) if row["type"] == "rect" else field
    holder.prop(owner, fields.field_name(table, row), text=label)
    if folder := schema.folder_of(row):
        picker = line.operator("redgem.pick_file", text="", icon="VIEWZOOM")
        picker.table, picker.row, picker.folder = table, name, folder
    if fields.own_keys(owner, name):
        clearer = line.operator("redgem.clear", text="", icon="X", emboss=False)
        clearer.table, clearer.row = table, name
    else:
        line.label(text="", icon="BLANK1")


def add_panel(name: str, **members: Any) -> None:
    panel = type(name, (bpy.types.Panel,), {"bl_idname": name, **members})
    bpy.utils.register_class(panel)
    registered.append(panel)


def add_rows_panel(table: str, group: str, rows: list[schema.Row], switch: str | None) -> None:
    words = {row["name"].partition("_")[0] for row in rows}
    prefix = f"{words.pop()}_" if len(words) == 1 else ""

    def poll(_panel: Any, context: Any) -> bool:
        owner = owner_of(context, table)
        return owner is not None and not (switch and fields.plain(fields.stored(owner, switch)) in OFF)

    def draw(panel: Any, context: Any) -> None:
        layout, owner = panel.layout, owner_of(context, table)
        layout.use_property_split, layout.use_property_decorate = True, False
        if table in ("object", "material") and not group:
            for finding in engine.state.findings():
                if finding.name == owner.name:
                    draw_text(layout.box(), context, finding.message, ICONS[finding.severity])
        if table == "emitter" and not group:
            draw_text(layout, context, "Dimmed values are left to the preset", "INFO")
        column = layout.column()
        for row in rows:
            draw_row(column, owner, table, row, prefix)
        if group == "terrain" and Path(__file__).with_name("terrain_stand_in.py").exists():
            layout.operator("redgem.terrain_stand_in", icon="MESH_GRID")

    title = "redgem" if table in ("object", "material") else f"redgem {TITLES.get(table, table.title())}"
    nesting = {"bl_parent_id": f"REDGEM_PT_{table}", "bl_options": {"DEFAULT_CLOSED"}} if group else {}
    add_panel(
        f"REDGEM_PT_{table}_{group}".rstrip("_"),
        bl_label=group.title() or title,
        bl_space_type="PROPERTIES",
        bl_region_type="WINDOW",
        bl_context="material" if table == "material" else "object",
        poll=classmethod(poll),
        draw=draw,
        **nesting,
    )


def register(tables: schema.Tables) -> None:
    place = {"bl_space_type": "VIEW_3D", "bl_region_type": "UI", "bl_category": "redgem"}
    add_panel("REDGEM_PT_game", bl_label="Game", draw=draw_sidebar, **place)
    of_objects = {row["name"] for row in tables.get("object", [])}
    for table, rows in tables.items():
        switch = SWITCHES.get(table, table)
        for group, members in schema.groups(rows).items():
            add_rows_panel(table, group, members, switch if switch in of_objects else None)


def unregister() -> None:
    while registered:
        bpy.utils.unregister_class(registered.pop())
