// Changes that several menus and panes can ask for.
#pragma once
#include "editor/editor.h"

void rg_editor_select_made(RgEditor *editor, const RgDocId *ids, uint32_t count); // And shows them in the Hierarchy.
void rg_editor_create(RgEditor *editor, const RgDocPreset *preset, RgDocId parent);
// What dropping one of the game's files does. A prefab is placed, at `place` or else under `target`; a model for
// Blender is imported; a script, a picture or a sound goes to `target`.
void rg_editor_use_asset(RgEditor *editor, const char *file, RgDocId target, const RgPoint *place);
void rg_editor_attach_script(RgEditor *editor, const RgDocId *ids, uint32_t count, const char *script);
void rg_editor_detach_script(RgEditor *editor, const RgDocId *ids, uint32_t count, const char *script);
// Writes scripts/NAME.rb and gives it to the selected objects.
bool rg_editor_new_script(RgEditor *editor, const char *name, RgError *err);
// A model joins the level. A picture, a sound or a script is copied into the game.
bool rg_editor_import(RgEditor *editor, const char *path, RgError *err);
bool rg_editor_can_import(const char *path);

// "Camera Follow" or "CameraFollow" as "camera_follow". The caller frees it.
char *rg_script_file_stem(const char *name);
bool rg_scripts_are_same(const char *a, const char *b); // In whatever folder, as the engine finds them.
