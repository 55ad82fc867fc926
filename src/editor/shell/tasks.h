// Work that goes on in the background: baking, checking and importing. One of each kind at a time.
#pragma once
#include "editor/editor.h"

typedef enum { RG_TASK_BAKE, RG_TASK_IMPORT, RG_TASK_CHECK, RG_TASK_COUNT } RgTaskKind;

typedef struct RgTask RgTask;

typedef struct {
    char *source;  // A .blend, .fbx or .obj.
    RgPoint place; // For its instance.
    bool replaces; // The prefab of its name, as the user has agreed. No instance is added then.
} RgWantedImport;

typedef struct {
    RgTask *running[RG_TASK_COUNT];   // Each may be NULL.
    RG_ARRAY(RgWantedImport) imports; // The first is running, or being asked about, or next.
    bool check_wanted;
} RgTasks;

// `path` is the level to bake, or the game to check.
void rg_task_start(RgEditor *editor, RgTaskKind kind, const char *path);
void rg_task_import(RgEditor *editor, const char *source, RgPoint place); // After those that wait already.

typedef enum { RG_IMPORT_REPLACE, RG_IMPORT_USE_OLD, RG_IMPORT_CANCEL } RgImportChoice;

void rg_task_settle_import(RgEditor *editor, RgImportChoice choice); // Answers RG_DIALOG_REPLACE.
float rg_task_progress(const RgTask *task);                          // Below 0 if it cannot tell.
void rg_task_cancel(RgTask *task);                                   // Only a bake heeds it.
void rg_tasks_update(RgEditor *editor);                              // Takes in those that have ended.
void rg_tasks_abandon(RgTasks *tasks);                               // Waits for them, and drops their results.
