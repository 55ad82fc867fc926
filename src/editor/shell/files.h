// The document's way to and from the disk.
#pragma once
#include "editor/editor.h"

// Puts another document in place of the present one, with no question. If it fails, that one stays.
bool rg_editor_load(RgEditor *editor, const char *path, RgError *err);
void rg_editor_unload(RgEditor *editor);
// Asks about unsaved work, and then opens `path`, or quits if that is NULL.
void rg_editor_leave(RgEditor *editor, const char *path);
void rg_editor_go_on(RgEditor *editor); // With whatever a dialog held up.
// If it returns false, a dialog says why.
bool rg_editor_save(RgEditor *editor, bool overwrite);
void rg_editor_watch_files(RgEditor *editor); // Each frame: opens, reloads, and autosaves.
