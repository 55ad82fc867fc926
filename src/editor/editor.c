// The editor's life, and the order of its frame.
#include <string.h>

#include "base/clock.h"
#include "base/embedded.h"
#include "base/process.h"
#include "editor/shell/files.h"
#include "editor/state.h"
#include "world/object.h"

extern const RgEmbeddedFile rg_editor_plain_font[], rg_editor_bold_font[];

enum { USUAL_WIDTH = 1600, USUAL_HEIGHT = 960 };

// Seconds. After an event it stays awake for as long as a tooltip takes; asleep it wakes to look at the files.
static const double stay_awake = 0.8, doze = 0.25;

RgSim *rg_editor_sim(const RgEditor *editor) {
    RgSim *playing = rg_doc_playing(editor->doc);
    return playing ? playing : rg_doc_sim(editor->doc);
}

const RgObject *rg_editor_object(const RgEditor *editor, RgDocId id) {
    return rg_object_get(rg_editor_sim(editor)->world,
                         (rg_doc_playing(editor->doc) ? rg_doc_play_object : rg_doc_object)(editor->doc, id));
}

RgDocId rg_editor_id_of(const RgEditor *editor, RgObjectId object) {
    return (rg_doc_playing(editor->doc) ? rg_doc_play_id_of : rg_doc_id_of)(editor->doc, object);
}

bool rg_editor_check(RgEditor *editor, bool ok, const RgError *err) {
    if (!ok) rg_console_add(&editor->console, RG_FROM_EDITOR, RG_PROBLEM, err->text);
    return ok;
}

void rg_editor_gesture(RgEditor *editor, const char *name) {
    if (!editor->in_gesture) rg_doc_begin(editor->doc, name);
    editor->in_gesture = true;
}

void rg_editor_end_gesture(RgEditor *editor) {
    if (editor->in_gesture) rg_doc_end(editor->doc);
    editor->in_gesture = false;
}

static void hear(void *editor, const RgEvent *event) {
    rg_editor_send(editor, event);
}

static void measure(RgEditor *editor) {
    RgWindow *window = rg_display_window(editor->display);
    int width, height;
    rg_window_size(window, &width, &height);
    float scale = editor->options.scale > 0 ? editor->options.scale : editor->devices ? rg_desktop_scale(window) : 1;
    editor->scale = scale * editor->preferences.zoom;
    editor->size = (RgVec2){{fmaxf((float)width, 1) / editor->scale, fmaxf((float)height, 1) / editor->scale}};
}

RgEditor *rg_editor_open(const RgEditorOptions *options, RgError *err) {
    RgEditor *editor = RG_NEW(RgEditor, 1);
    editor->options = *options;
    rg_console_start(&editor->console);
    RgDisplayOptions window = {.title = "redgem",
                               .gpu = options->gpu,
                               .width = options->width ? options->width : USUAL_WIDTH,
                               .height = options->height ? options->height : USUAL_HEIGHT,
                               .headless = options->headless,
                               .suit_display = !options->width,
                               .vsync = true};
    if (rg_editor_load(editor, options->path, err)) {
        editor->preferences = rg_preferences_read(&editor->report);
        window.game_folder = editor->game_folder;
        editor->display = rg_display_open(&window, &editor->report, err);
    }
    if (!editor->display) {
        char *remedy = strstr(err->text, "; try --headless"); // A game's, which the editor does not have.
        if (remedy)
            snprintf(remedy, sizeof err->text - (size_t)(remedy - err->text),
                     "; use a desktop, or edit with `redgem scene`");
        rg_editor_close(editor);
        return NULL;
    }
    editor->painter.gpu = rg_display_gpu(editor->display);
    const RgEmbeddedFile *plain = rg_editor_plain_font, *bold = rg_editor_bold_font;
    editor->gui = rg_gui_create(
        &(RgGuiFonts){plain->data, bold->data, (size_t)(plain->end - plain->data), (size_t)(bold->end - bold->data)});
    if (!options->headless) {
        editor->devices =
            rg_devices_open(rg_display_window(editor->display), rg_doc_game(editor->doc)->config.dead_zone);
        rg_devices_listen(editor->devices, hear, editor);
    }
    measure(editor);
    return editor;
}

void rg_editor_close(RgEditor *editor) {
    if (!editor) return;
    RgError err;
    if (editor->doc && !editor->done && editor->dialog.kind != RG_DIALOG_RECOVER && !rg_doc_autosave(editor->doc, &err))
        fprintf(stderr, "error: %s\n", err.text);
    if (editor->gui && !rg_preferences_write(&editor->preferences, &err)) fprintf(stderr, "warning: %s\n", err.text);
    rg_editor_unload(editor);
    rg_doc_parcel_free(editor->parcel);
    rg_assets_free(&editor->assets);
    rg_thumbnails_free(&editor->thumbnails, editor->painter.gpu);
    rg_painter_free(&editor->painter);
    rg_gui_destroy(editor->gui);
    rg_devices_close(editor->devices);
    rg_display_close(editor->display);
    rg_dialog_free(&editor->dialog);
    rg_console_free(&editor->console);
    rg_events_free(&editor->input);
    rg_report_free(&editor->report);
    free(editor->game_folder);
    free(editor);
}

static void follow_window(RgEditor *editor, RgCursor cursor_before) {
    char title[sizeof editor->title];
    snprintf(title, sizeof title, "%s%s - %s - redgem", rg_path_name(rg_doc_path(editor->doc)),
             rg_doc_is_dirty(editor->doc) ? "*" : "", rg_doc_game(editor->doc)->name);
    if (strcmp(title, editor->title) != 0) rg_window_set_title(rg_display_window(editor->display), title);
    memcpy(editor->title, title, sizeof title);
    if (!editor->devices) return;
    if (rg_gui_cursor(editor->gui) != cursor_before) rg_desktop_set_cursor(rg_gui_cursor(editor->gui));
    rg_devices_capture_mouse(editor->devices, editor->playing.has_pointer || editor->view.drag == RG_DRAG_LOOK);
    // Typing is on but while keys fly or play, so that the letters right after a click on a field are not lost.
    const RgSim *game = editor->playing.has_keys && editor->shows_game ? rg_doc_playing(editor->doc) : NULL;
    rg_devices_expect_typing(editor->devices, game && !editor->dialog.kind ? rg_ui_is_typing(game->ui)
                                                                           : editor->view.drag != RG_DRAG_LOOK);
}

void rg_editor_update(RgEditor *editor, double now) {
    RgEditorInput *input = &editor->input;
    measure(editor);
    rg_events_take(editor, now);
    rg_editor_watch_files(editor);
    rg_tasks_update(editor);
    rg_playing_update(editor);
    rg_assets_follow(editor);
    rg_view_follow_regions(editor);
    rg_view_follow_sun(editor);
    rg_selection_follow(&editor->selection, editor->doc);

    RgCursor cursor = rg_gui_cursor(editor->gui);
    RgGuiInput frame = {editor->size, input->pointer,   editor->scale,    input->seconds,
                        input->wheel, input->keys.down, input->keys.typed};
    if (editor->playing.has_pointer)
        frame = (RgGuiInput){editor->size, {{-1, -1}}, editor->scale, input->seconds, .typed = ""};
    rg_gui_begin(editor->gui, &frame);
    rg_editor_lay_out(editor);
    uint32_t held = rg_gui_held_widget();
    if (!held || (editor->held_widget && held != editor->held_widget)) rg_editor_end_gesture(editor);
    editor->held_widget = held;
    rg_gui_end(editor->gui);
    follow_window(editor, cursor);
}

bool rg_editor_draw(RgEditor *editor) {
    RgGuiDrawing drawing = rg_gui_drawing(editor->gui);
    uint64_t signature = rg_drawing_signature(&drawing);
    bool scene_changed = rg_view_needs_drawing(editor);
    if (!scene_changed && !editor->thumbnails.wanted && signature == editor->drawn_signature) return false;
    editor->drawn_signature = signature;
    RgGpu *gpu = editor->painter.gpu;
    rg_gpu_begin_frame(gpu, false);
    if (scene_changed) rg_view_draw(editor);
    rg_thumbnails_make_wanted(editor);
    rg_painter_draw(&editor->painter, &drawing, (int)lroundf(editor->size.x * editor->scale),
                    (int)lroundf(editor->size.y * editor->scale));
    if (editor->devices) rg_gpu_copy_to_window(gpu, &editor->painter.canvas);
    rg_gpu_end_frame(gpu);
    rg_window_present(rg_display_window(editor->display));
    return true;
}

void rg_editor_run(RgEditor *editor) {
    while (!editor->done && !rg_process_take_stop_request()) {
        double start = rg_clock_seconds();
        if (editor->devices) rg_devices_poll(editor->devices);
        // Widgets that come before the one that was used show its effect only in the next layout.
        for (bool more = true; more && !editor->done;) {
            more = rg_editor_has_events(editor);
            rg_editor_update(editor, more ? rg_clock_seconds() : start);
        }
        bool awake = rg_editor_draw(editor) || start - editor->input.last_event_at < stay_awake ||
                     (rg_doc_playing(editor->doc) && !editor->playing.paused);
        double spare = (awake ? RG_STEP_SECONDS / 2 : doze) - (rg_clock_seconds() - start);
        if (spare > 0) (awake ? rg_clock_sleep : rg_desktop_wait)(spare);
    }
}

bool rg_editor_screenshot(RgEditor *editor, const char *path, RgError *err) {
    const RgTexture *canvas = &editor->painter.canvas;
    size_t row = 4 * (size_t)canvas->shape.width, rows = (size_t)canvas->shape.height;
    uint8_t *stored = rg_alloc(rows, row);
    RgImage image = {canvas->shape.width, canvas->shape.height, rg_alloc(rows, row)};
    rg_texture_read(canvas, stored, rows * row);
    for (size_t y = 0; y < rows; y++) memcpy(image.pixels + y * row, stored + (rows - 1 - y) * row, row);
    bool ok = rg_image_write_png(&image, path, err);
    free(stored);
    free(image.pixels);
    return ok;
}

bool rg_editor_is_done(const RgEditor *editor) {
    return editor->done;
}

RgDoc *rg_editor_doc(const RgEditor *editor) {
    return editor->doc;
}

RgGui *rg_editor_gui(const RgEditor *editor) {
    return editor->gui;
}

const RgDocIds *rg_editor_selection(const RgEditor *editor) {
    return &editor->selection.ids;
}

bool rg_editor_project(const RgEditor *editor, RgPoint place, RgVec2 *point) {
    return rg_eye_project(&editor->view.eye, place, point);
}
