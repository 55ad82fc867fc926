// Turns a .blend, .fbx or .obj into one of a game's prefabs, through Blender.
#pragma once
#include "base/error.h"

typedef struct {
    const char *source, *game_folder;
    const char *blender; // The program. NULL selects $BLENDER, or else `blender` on the PATH.
    bool replace;        // A prefab of that name, if there is one.
} RgImportOptions;

char *rg_import_destination(const RgImportOptions *options); // The prefab's path. The caller frees it.
// Waits for Blender, whose warnings go to `report`. Returns the path of prefabs/NAME.glb, which the caller frees; or
// NULL, having changed nothing. It shares no state, so it may run on any thread.
char *rg_import_prefab(const RgImportOptions *options, RgReport *report, RgError *err);
