#include "editor/shell/files.h"

#include <string.h>

#include "base/text.h"
#include "editor/state.h"

static const double poll_seconds = 1, autosave_seconds = 10;

static bool is_any_file(const char *path) {
    return !rg_text_ends_with(path, "~");
}

static bool lies_in(const RgEditor *editor, const char *name) {
    char *folder = rg_path_find(editor->game_folder, name);
    bool inside = folder && rg_path_is_inside(folder, rg_doc_path(editor->doc));
    free(folder);
    return inside;
}

void rg_editor_unload(RgEditor *editor) {
    if (!editor->doc) return;
    rg_playing_stop(editor, true);
    rg_tasks_abandon(&editor->tasks);
    rg_folder_watch_close(editor->watch);
    rg_selection_free(&editor->selection);
    rg_hierarchy_free(&editor->hierarchy);
    rg_inspector_free(&editor->inspector);
    rg_view_free(&editor->view);
    rg_doc_close(editor->doc);
    editor->doc = NULL;
    editor->watch = NULL;
    editor->in_gesture = editor->conflict_seen = false;
}

bool rg_editor_load(RgEditor *editor, const char *path, RgError *err) {
    rg_console_drop(&editor->console, RG_FROM_LEVEL);
    rg_report_free(&editor->report);
    editor->report = rg_console_report(&editor->console, RG_FROM_LEVEL);
    RgDoc *doc = rg_doc_open(path, &(RgDocOptions){.create = true}, &editor->report, err);
    if (!doc) return false;
    rg_editor_unload(editor);
    rg_console_drop(&editor->console, RG_FROM_PLAY);
    editor->doc = doc;
    if (!editor->game_folder) editor->game_folder = rg_copy_text(rg_doc_game(doc)->folder);
    editor->console.game_folder = editor->game_folder;
    editor->edits_region = lies_in(editor, "regions");
    editor->edits_part = editor->edits_region || lies_in(editor, "prefabs");
    editor->files_revision++;
    editor->tasks.check_wanted = true;
    rg_view_start(editor);
    if (rg_doc_can_recover(doc)) rg_dialog_open(editor, RG_DIALOG_RECOVER);
    return true;
}

void rg_editor_leave(RgEditor *editor, const char *path) {
    RgDialog *dialog = &editor->dialog;
    dialog->then = path ? RG_THEN_OPEN : RG_THEN_QUIT;
    snprintf(dialog->next_path, sizeof dialog->next_path, "%s", path ? path : "");
    rg_playing_stop(editor, true);
    if (rg_doc_is_dirty(editor->doc)) rg_dialog_open(editor, RG_DIALOG_UNSAVED);
    else rg_editor_go_on(editor);
}

void rg_editor_go_on(RgEditor *editor) {
    RgDialogSequel then = editor->dialog.then;
    editor->dialog.then = RG_THEN_NOTHING;
    if (then == RG_THEN_QUIT) editor->done = true;
    if (then == RG_THEN_BAKE) rg_task_start(editor, RG_TASK_BAKE, rg_doc_path(editor->doc));
    editor->opens_next |= then == RG_THEN_OPEN;
}

static void open_next(RgEditor *editor) {
    RgError err;
    editor->opens_next = false;
    if (!rg_editor_load(editor, editor->dialog.next_path, &err))
        rg_dialog_open_failure(editor, "The file could not be opened", &err);
}

bool rg_editor_save(RgEditor *editor, bool overwrite) {
    rg_editor_end_gesture(editor);
    if (!overwrite && rg_doc_poll(editor->doc) == RG_DOC_CONFLICT) {
        rg_dialog_open(editor, RG_DIALOG_CONFLICT);
        return false;
    }
    RgError err;
    if (!rg_editor_check(editor, rg_doc_save(editor->doc, overwrite, &err), &err)) {
        rg_dialog_open(editor, RG_DIALOG_SAVE_FAILED);
        editor->dialog.problem = err;
        rg_doc_autosave(editor->doc, &err);
        return false;
    }
    rg_console_say(&editor->console, "Saved %s", rg_path_name(rg_doc_save_path(editor->doc)));
    editor->conflict_seen = false;
    editor->tasks.check_wanted = true;
    editor->files_revision++;
    return true;
}

static void poll_document(RgEditor *editor) {
    editor->polled_at = editor->input.now;
    RgDocDisk disk = rg_doc_poll(editor->doc);
    if (disk == RG_DOC_RELOADED) rg_console_say(&editor->console, "Reloaded what changed on disk");
    if (disk == RG_DOC_CONFLICT && !editor->conflict_seen) rg_dialog_open(editor, RG_DIALOG_CONFLICT);
    editor->conflict_seen = disk == RG_DOC_CONFLICT;
}

// The document takes in scenes itself, since reloading one would drop its unsaved edits from the play.
static void deliver(RgEditor *editor, const RgTexts *files) {
    RgReloadTargets targets = {
        rg_doc_game(editor->doc), {rg_doc_playing(editor->doc)}, editor->display, editor->playing.speaker};
    RgTexts for_play = {0};
    RG_EACH (file, *files) {
        char *path = rg_path_join(editor->game_folder, *file);
        RgAssetKind kind = rg_asset_kind(*file);
        if (rg_text_matches(*file, "game.json")) {
            RgReloadTargets both = {targets.game, {rg_doc_sim(editor->doc), targets.sims[0]}};
            rg_reload_config(&both, path, &editor->report);
        } else if (targets.sims[0] && kind != RG_ASSET_LEVEL && kind != RG_ASSET_PREFAB) RG_PUSH(for_play, *file);
        else if (kind == RG_ASSET_PICTURE || kind == RG_ASSET_SHADER) rg_display_reload_file(editor->display, path);
        if (kind == RG_ASSET_BAKED_LIGHT) rg_view_load_light(editor);
        if (kind == RG_ASSET_SCRIPT) editor->tasks.check_wanted = true;
        free(path);
    }
    if (for_play.count) rg_reloader_apply(editor->playing.reloader, &targets, &for_play);
    free(for_play.items);
}

void rg_editor_watch_files(RgEditor *editor) {
    if (editor->opens_next) open_next(editor);
    if (editor->in_gesture || editor->dialog.kind) return;
    if (!editor->watch && rg_folder_exists(editor->game_folder)) {
        editor->watch = rg_folder_watch_open(editor->game_folder, is_any_file, &editor->report);
        editor->files_revision++;
    }
    RgTexts files = {0};
    if (editor->watch) rg_folder_watch_take(editor->watch, &files);
    double now = editor->input.now;
    if (files.count || now - editor->polled_at >= poll_seconds) poll_document(editor);
    deliver(editor, &files);
    editor->files_revision += files.count;
    rg_texts_free(&files);
    if (now - editor->autosaved_at < autosave_seconds) return;
    editor->autosaved_at = now;
    RgError err;
    if (!rg_doc_autosave(editor->doc, &err)) rg_report_error(&editor->report, RG_WARNING, &err);
}
