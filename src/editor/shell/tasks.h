// Work that goes on in the background: baking, checking and importing. One of each kind at a time.
#pragma once
#include "editor/editor.h"

typedef enum { RG_TASK_BAKE, RG_TASK_IMPORT, RG_TASK_CHECK, RG_TASK_COUNT } RgTaskKind;

typedef struct RgTask RgTask;

typedef struct {
    RgTask *running[RG_TASK_COUNT]; // Each may be NULL.
    bool check_wanted;
} RgTasks;

// `path` is the level to bake, the game to check, or the file for Blender to import.
void rg_task_start(RgEditor *editor, RgTaskKind kind, const char *path);
float rg_task_progress(const RgTask *task); // Below 0 if it cannot tell.
void rg_task_cancel(RgTask *task);          // Only a bake heeds it.
void rg_tasks_update(RgEditor *editor);     // Takes in those that have ended.
void rg_tasks_abandon(RgTasks *tasks);      // Waits for them, and drops their results.
