#include "editor/state.h"

static const double max_catch_up = 0.25; // Seconds, as in a run.

void rg_playing_start(RgEditor *editor) {
    RgPlaying *playing = &editor->playing;
    RgError err;
    // A script that never returns ends the process.
    rg_editor_check(editor, rg_doc_autosave(editor->doc, &err), &err);
    rg_console_drop(&editor->console, RG_FROM_PLAY);
    const RgGame *game = rg_doc_game(editor->doc);
    *playing = (RgPlaying){.report = rg_console_report(&editor->console, RG_FROM_PLAY),
                           .output = rg_console_stream(&editor->console),
                           .has_keys = true};
    playing->reloader = rg_reloader_create(game->folder, false, &playing->report);
    RgViewArea area = rg_screen_area(&game->config.screen, editor->view.width, editor->view.height);
    RgSimOptions options = {
        .seed = editor->options.headless ? 0 : rg_hash_bytes(0, &editor->input.now, sizeof(double)) >> 33,
        .save_folder = game->save_folder,
        .view_width = area.width,
        .view_height = area.height,
        .output = playing->output,
        .backtraces = playing->output,
        .running = &editor->console.printer};
    if (!rg_editor_check(editor, rg_doc_play(editor->doc, &options, &playing->report, &err), &err)) {
        rg_playing_stop(editor, true);
        return;
    }
    rg_console_name_printers(editor);
    if (editor->devices) playing->speaker = rg_speaker_open(game->folder, &playing->report);
    editor->shows_game = true;
}

void rg_playing_ask_to_stop(RgEditor *editor) {
    if (rg_doc_edited_in_play(editor->doc)) {
        editor->playing.paused = true;
        rg_dialog_open(editor, RG_DIALOG_KEEP_EDITS);
    } else rg_playing_stop(editor, false);
}

void rg_playing_stop(RgEditor *editor, bool keep_edits) {
    RgPlaying *playing = &editor->playing;
    if (!playing->reloader) return;
    rg_speaker_close(playing->speaker);
    if (rg_doc_playing(editor->doc)) rg_doc_stop(editor->doc, keep_edits);
    rg_reloader_destroy(playing->reloader);
    if (playing->output) fclose(playing->output);
    rg_report_free(&playing->report);
    *playing = (RgPlaying){0};
    editor->shows_game = false;
}

static void add_gamepads(RgInput *input, const RgInput *devices) {
    for (RgButton button = 0; button < rg_button_count(); button++) {
        if (rg_button_device(button) != RG_DEVICE_GAMEPAD) continue;
        if (rg_buttons_has(&devices->pressed, button)) rg_input_set_button(input, button, true);
        rg_input_set_button(input, button, rg_buttons_has(&devices->down, button));
    }
    for (RgAxis axis = RG_AXIS_LEFT_STICK_X; axis <= RG_AXIS_RIGHT_TRIGGER; axis++)
        input->axes[axis] = devices->axes[axis];
}

void rg_playing_step(RgEditor *editor) {
    RgPlaying *playing = &editor->playing;
    RgSim *sim = rg_doc_playing(editor->doc);
    if (editor->devices) {
        RgInput devices = rg_devices_take(editor->devices);
        add_gamepads(&playing->next, &devices);
    }
    RgInput input = rg_input_take(&playing->next);
    input.pointer_x = (editor->input.pointer.x - editor->view.box.x) * editor->scale;
    input.pointer_y = (editor->input.pointer.y - editor->view.box.y) * editor->scale;
    input.view_width = editor->view.width;
    input.view_height = editor->view.height;
    rg_screen_fit_input(&sim->game->config.screen, &input);
    RgError err;
    if (!rg_editor_check(editor, rg_sim_step(sim, &input, &err), &err)) playing->paused = true;
    rg_console_name_printers(editor);
    rg_speaker_follow(playing->speaker, sim->audio);
    rg_display_observe(editor->display, sim->world);
}

void rg_playing_hear(RgEditor *editor, const RgEvent *event) {
    RgPlaying *playing = &editor->playing;
    if (!playing->reloader) return;
    bool is_button = event->kind == RG_EVENT_BUTTON && event->place != RG_NO_BUTTON && !event->repeat;
    bool in_view = editor->shows_game && !editor->dialog.kind && (playing->has_pointer || editor->view.hovered);
    if (is_button && event->down && rg_button_device(event->place) == RG_DEVICE_MOUSE) {
        playing->has_keys = in_view;
        playing->pointer_lent = !in_view;
    }
    bool listens = playing->has_keys && editor->shows_game && !editor->dialog.kind;
    if (is_button && (listens || !event->down)) rg_input_set_button(&playing->next, event->place, event->down);
    if (is_button && event->place == rg_button_find("escape")) playing->pointer_lent = true;
    if (event->kind == RG_EVENT_TEXT && listens) rg_input_type(&playing->next, event->text);
    if (!in_view || playing->paused) return;
    if (event->kind == RG_EVENT_WHEEL) playing->next.axes[RG_AXIS_MOUSE_WHEEL] += event->moved_y;
    if (event->kind != RG_EVENT_MOVE) return;
    playing->next.axes[RG_AXIS_MOUSE_X] += event->moved_x;
    playing->next.axes[RG_AXIS_MOUSE_Y] += event->moved_y;
}

void rg_playing_update(RgEditor *editor) {
    RgPlaying *playing = &editor->playing;
    RgSim *sim = rg_doc_playing(editor->doc);
    if (!sim) return;
    RgScriptRequests *requests = rg_script_requests(sim->script);
    if (!playing->paused) playing->owed = fmin(playing->owed + editor->input.seconds, max_catch_up);
    for (; playing->owed >= RG_STEP_SECONDS && !playing->paused && !requests->quit; playing->owed -= RG_STEP_SECONDS)
        rg_playing_step(editor);
    playing->has_pointer = requests->capture_mouse && !rg_ui_top_menu(sim->ui) && playing->has_keys &&
                           editor->shows_game && !playing->paused && !playing->pointer_lent && !editor->dialog.kind;
    if (!requests->quit || editor->dialog.kind) return;
    requests->quit = false;
    rg_playing_ask_to_stop(editor);
}

void rg_game_view(RgEditor *editor, RgGuiBox box) {
    RgSceneView *view = &editor->view;
    view->hovered = rg_gui_item("Game View", box).hovered;
    RgViewArea area = rg_screen_area(&rg_doc_game(editor->doc)->config.screen, view->width, view->height);
    float scale = editor->scale;
    if (area.left || area.top) rg_gui_fill(box, 0x000000ffU, 0);
    rg_view_show_picture(editor, (RgGuiBox){box.x + (float)area.left / scale, box.y + (float)area.top / scale,
                                            (float)area.width / scale, (float)area.height / scale});
}
