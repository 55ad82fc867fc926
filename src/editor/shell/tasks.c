#include <stdatomic.h>
#include <string.h>

#include "base/thread.h"
#include "editor/shell/operations.h"
#include "editor/state.h"
#include "game/baking.h"
#include "game/check.h"
#include "game/import.h"

typedef struct {
    RgSeverity severity;
    RgError message;
} Finding;

// The thread has all but the atomics to itself until it has `ended`.
struct RgTask {
    RgTaskKind kind;
    RgThread *thread;
    char *path, *game_folder;
    bool is_region, replaces;
    _Atomic float progress;
    atomic_bool cancelled, ended;
    RG_ARRAY(Finding) findings;
    RgBakeOutcome baked;
    char *imported;
    RgError err;
};

static void keep_finding(void *user, RgSeverity severity, const char *text) {
    RgTask *task = user;
    Finding finding = {severity};
    snprintf(finding.message.text, sizeof finding.message.text, "%s", text);
    RG_PUSH(task->findings, finding);
}

static bool tell_progress(void *user, float done) {
    RgTask *task = user;
    task->progress = done;
    return !task->cancelled;
}

static void bake_scene(void *user, RgBakeRequest request, RgReport *report) {
    RgTask *task = user;
    bool is_other = task->is_region && !rg_file_is_same(request.scene_path, task->path);
    if (task->baked == RG_BAKE_FAILED || is_other) return;
    request.progress = (RgBakeProgress){tell_progress, task};
    RgBakeOutcome outcome = rg_bake_scene(&request, report, &task->err);
    if (outcome != RG_BAKE_EMPTY) task->baked = outcome;
}

// A region is lit by the sun and the sky of the level that has it, so it is baked from there.
static void bake(RgTask *task, RgReport *report) {
    task->baked = RG_BAKE_EMPTY;
    RgGame *game = task->is_region ? rg_game_open(task->game_folder, report) : NULL;
    RgBakeRequest request = {task->game_folder, task->path};
    if (!task->is_region) bake_scene(task, request, report);
    for (uint32_t i = 0; i < (game ? game->level_paths.count : 1); i++) {
        if (game) request.scene_path = game->level_paths.items[i];
        rg_bake_regions(request, bake_scene, task, report);
    }
    rg_game_close(game);
}

static void work(void *user) {
    RgTask *task = user;
    RgReport report = {keep_finding, task};
    if (task->kind == RG_TASK_BAKE) bake(task, &report);
    else if (task->kind == RG_TASK_IMPORT)
        task->imported = rg_import_prefab(&(RgImportOptions){task->path, task->game_folder, .replace = task->replaces},
                                          &report, &task->err);
    else {
        RgGame *game = rg_game_open(task->path, &report);
        if (game) rg_check(game, &report);
        rg_game_close(game);
    }
    rg_report_free(&report);
    task->ended = true;
}

static void free_task(RgTask *task) {
    free(task->path);
    free(task->game_folder);
    free(task->findings.items);
    free(task->imported);
    free(task);
}

void rg_task_start(RgEditor *editor, RgTaskKind kind, const char *path) {
    RgError err;
    if (editor->tasks.running[kind]) {
        rg_editor_check(
            editor, rg_fail(&err, (RgWhere){.file = path}, "must wait for the one before it; try again then"), &err);
        return;
    }
    RgTask *task = RG_NEW(RgTask, 1);
    *task =
        (RgTask){kind, .path = rg_copy_text(path), .game_folder = rg_copy_text(editor->game_folder), .progress = -1};
    task->is_region = editor->edits_region;
    task->replaces = kind == RG_TASK_IMPORT && editor->tasks.imports.items[0].replaces;
    task->thread = rg_thread_start(work, task, "works in the background", &err);
    if (rg_editor_check(editor, task->thread, &err)) editor->tasks.running[kind] = task;
    else free_task(task);
}

float rg_task_progress(const RgTask *task) {
    return task->progress;
}

void rg_task_cancel(RgTask *task) {
    task->cancelled = true;
}

static void finish_bake(RgEditor *editor, const RgTask *task) {
    if (task->baked == RG_BAKE_FAILED && task->cancelled) rg_console_say(&editor->console, "The bake was cancelled");
    else if (task->baked == RG_BAKE_EMPTY) rg_console_say(&editor->console, "The level has no still surfaces to bake");
    else if (rg_editor_check(editor, task->baked != RG_BAKE_FAILED, &task->err)) {
        rg_view_load_light(editor);
        rg_console_say(&editor->console, "Baked the light of %s", rg_path_name(task->path));
        editor->files_revision++;
        editor->tasks.check_wanted = true;
    }
}

void rg_task_import(RgEditor *editor, const char *source, RgPoint place) {
    RG_PUSH(editor->tasks.imports, (RgWantedImport){rg_copy_text(source), place});
}

// Places an instance of `prefab`, unless that is NULL.
static void end_import(RgEditor *editor, const char *prefab) {
    RgWantedImport *imports = editor->tasks.imports.items;
    char *name = prefab ? rg_path_join("prefabs", rg_path_name(prefab)) : NULL;
    if (name) rg_editor_use_asset(editor, name, 0, &imports[0].place);
    free(name);
    free(imports[0].source);
    memmove(imports, imports + 1, --editor->tasks.imports.count * sizeof *imports);
}

static char *next_prefab(const RgEditor *editor) {
    return rg_import_destination(&(RgImportOptions){editor->tasks.imports.items[0].source, editor->game_folder});
}

static void start_import(RgEditor *editor) {
    const RgWantedImport *next = editor->tasks.imports.items;
    char *prefab = next_prefab(editor);
    if (rg_file_exists(prefab) && !next->replaces) {
        rg_dialog_open(editor, RG_DIALOG_REPLACE);
        snprintf(editor->dialog.text, sizeof editor->dialog.text, "prefabs/%s", rg_path_name(prefab));
    } else {
        rg_task_start(editor, RG_TASK_IMPORT, next->source);
        if (!editor->tasks.running[RG_TASK_IMPORT]) end_import(editor, NULL);
    }
    free(prefab);
}

void rg_task_settle_import(RgEditor *editor, RgImportChoice choice) {
    if (!editor->tasks.imports.count) return;
    char *prefab = next_prefab(editor);
    if (choice == RG_IMPORT_REPLACE) editor->tasks.imports.items[0].replaces = true;
    else end_import(editor, choice == RG_IMPORT_USE_OLD ? prefab : NULL);
    free(prefab);
}

static void finish(RgEditor *editor, const RgTask *task) {
    RgMessageSource source = task->kind == RG_TASK_CHECK ? RG_FROM_CHECK : RG_FROM_EDITOR;
    if (source == RG_FROM_CHECK) rg_console_drop(&editor->console, source);
    RG_EACH (finding, task->findings)
        rg_console_add(&editor->console, source, finding->severity, finding->message.text);
    if (task->kind == RG_TASK_BAKE) finish_bake(editor, task);
    if (task->kind != RG_TASK_IMPORT) return;
    if (rg_editor_check(editor, task->imported, &task->err))
        rg_console_say(&editor->console, "Imported prefabs/%s", rg_path_name(task->imported));
    end_import(editor, task->replaces ? NULL : task->imported);
}

void rg_tasks_update(RgEditor *editor) {
    RgTasks *tasks = &editor->tasks;
    for (int kind = 0; kind < RG_TASK_COUNT && !editor->in_gesture; kind++) {
        RgTask *task = tasks->running[kind];
        // An import selects what it adds, and a dialog may be about the selection.
        if (!task || !task->ended || (kind == RG_TASK_IMPORT && editor->dialog.kind)) continue;
        rg_thread_join(task->thread);
        tasks->running[kind] = NULL;
        finish(editor, task);
        free_task(task);
    }
    if (tasks->imports.count && !tasks->running[RG_TASK_IMPORT] && !editor->dialog.kind && !editor->in_gesture)
        start_import(editor);
    if (!tasks->check_wanted || tasks->running[RG_TASK_CHECK]) return;
    tasks->check_wanted = false;
    // A part is checked where its levels use it.
    const char *path = rg_doc_path(editor->doc);
    if (rg_file_exists(path)) rg_task_start(editor, RG_TASK_CHECK, editor->edits_part ? editor->game_folder : path);
}

void rg_tasks_abandon(RgTasks *tasks) {
    for (int kind = 0; kind < RG_TASK_COUNT; kind++) {
        RgTask *task = tasks->running[kind];
        if (!task) continue;
        rg_task_cancel(task);
        rg_thread_join(task->thread);
        free_task(task);
    }
    RG_EACH (import, tasks->imports) free(import->source);
    free(tasks->imports.items);
    *tasks = (RgTasks){0};
}

bool rg_editor_is_working(const RgEditor *editor) {
    for (int kind = 0; kind < RG_TASK_COUNT; kind++)
        if (editor->tasks.running[kind] && (kind != RG_TASK_IMPORT || !editor->dialog.kind)) return true;
    return editor->tasks.check_wanted || (editor->tasks.imports.count && !editor->dialog.kind);
}
