#include "editor/shell/actions.h"

#include <assert.h>
#include <string.h>

#include "base/text.h"
#include "editor/shell/files.h"
#include "editor/shell/operations.h"
#include "editor/state.h"

typedef enum { ALWAYS, SELECTED, CAN_UNDO, CAN_REDO, PLAYING, DIRTY, TERRAIN, CAN_BAKE } Need;

typedef struct {
    const char *label;
    const char *keys; // A list of shortcuts, of which menus show the first. May be NULL.
    void (*run)(RgEditor *editor, int detail);
    int detail;
    Need need;
    bool (*is_on)(const RgEditor *editor, int detail); // May be NULL.
    bool in_game;                                      // Its shortcut works while the game has the keyboard too.
    const char *help;
} Action;

enum { UNDO, REDO };
enum { COPY, CUT };
enum { NONE, ALL };

static void save(RgEditor *editor, int then) {
    editor->dialog.then = (RgDialogSequel)then;
    bool must_ask = rg_doc_is_dirty(editor->doc) || !rg_file_exists(rg_doc_path(editor->doc));
    if (then && must_ask) rg_dialog_open(editor, RG_DIALOG_SAVE_TO_BAKE);
    else if (then || rg_editor_save(editor, false)) rg_editor_go_on(editor);
}

static void ask(RgEditor *editor, int dialog) {
    rg_dialog_open(editor, (RgDialogKind)dialog);
}

static void travel(RgEditor *editor, int direction) {
    (direction == UNDO ? rg_doc_undo : rg_doc_redo)(editor->doc);
}

static void delete (RgEditor *editor, int unused __attribute__((unused))) {
    RgError err;
    rg_editor_check(editor, rg_doc_delete(editor->doc, editor->selection.ids.items, editor->selection.ids.count, &err),
                    &err);
}

static void copy(RgEditor *editor, int kind) {
    const RgDocIds *ids = &editor->selection.ids;
    char *text = rg_doc_copy(editor->doc, ids->items, ids->count);
    rg_doc_parcel_free(editor->parcel);
    editor->parcel = text ? rg_doc_parcel(editor->doc, ids->items, ids->count, text) : NULL;
    if (text) rg_desktop_set_clipboard(text);
    if (text && kind == CUT) delete (editor, 0);
    free(text);
}

static void multiply(RgEditor *editor, int from_clipboard) {
    RgDoc *doc = editor->doc;
    const RgDocIds *ids = &editor->selection.ids;
    RgDocId beside = rg_selection_active(&editor->selection);
    while (rg_doc_is_part(doc, beside)) beside = rg_doc_parent(doc, beside);
    RgDocIds made = {0};
    RgError err;
    char *text = from_clipboard ? rg_desktop_clipboard() : NULL;
    bool ok = text ? rg_doc_paste_parcel(doc, editor->parcel, text, rg_doc_parent(doc, beside), &made, &err)
                   : rg_doc_duplicate(doc, ids->items, ids->count, &made, &err);
    if (rg_editor_check(editor, ok, &err)) rg_editor_select_made(editor, made.items, made.count);
    free(made.items);
    free(text);
}

static void choose(RgEditor *editor, int which) {
    rg_selection_clear(&editor->selection);
    for (uint32_t i = which == ALL ? rg_doc_count(editor->doc) : 0; i--;)
        rg_selection_add(&editor->selection, rg_doc_at(editor->doc, i));
}

static void set_tool(RgEditor *editor, int tool) {
    editor->view.tool = (RgTool)tool;
    editor->view.sculpt.on = false;
}

static bool is_tool(const RgEditor *editor, int tool) {
    return editor->view.tool == (RgTool)tool && !rg_sculpt_is_active(editor);
}

static void flip(RgEditor *editor, int offset) {
    bool *flag = (bool *)editor + offset;
    *flag = !*flag;
}

static bool is_set(const RgEditor *editor, int offset) {
    return ((const bool *)editor)[offset];
}

// Those that have nothing in common but being short.
enum { QUIT, RENAME, FIND, FRAME, ALIGN, PLAY, STEP, CHECK, RESET_LAYOUT };

static void run_plain(RgEditor *editor, int which) {
    RgPreferences usual = rg_preferences_default(), *kept = &editor->preferences;
    switch (which) {
    case QUIT: rg_editor_leave(editor, NULL); break;
    case RENAME: rg_hierarchy_rename(editor, rg_selection_active(&editor->selection)); break;
    case FIND: editor->hierarchy.wants_search = true; break;
    case FRAME: rg_view_frame_selection(editor); break;
    case ALIGN: rg_view_align_selection(editor); break;
    case PLAY: (rg_doc_playing(editor->doc) ? rg_playing_ask_to_stop : rg_playing_start)(editor); break;
    case STEP:
        editor->playing.paused = true;
        rg_playing_step(editor);
        break;
    case CHECK: editor->tasks.check_wanted = editor->shows_console = true; break;
    default:
        kept->left_width = usual.left_width;
        kept->right_width = usual.right_width;
        kept->bottom_height = usual.bottom_height;
    }
}

static bool is_playing(const RgEditor *editor, int unused __attribute__((unused))) {
    return rg_doc_playing(editor->doc);
}

#define FLAG(field, need) flip, offsetof(RgEditor, field), need, is_set

static const Action actions[] = {
    {"New Level…", "Ctrl+N", ask, RG_DIALOG_NEW_LEVEL},
    {"Save", "Ctrl+S", save, RG_THEN_NOTHING},
    {"Revert…", NULL, ask, RG_DIALOG_REVERT, DIRTY},
    {"Import…", "Ctrl+I", ask, RG_DIALOG_IMPORT,
     .help = "A model, a picture or a sound. Dropping one on the window does the same."},
    {"Quit", "Ctrl+Q", run_plain, QUIT, .in_game = true},
    {"Undo", "Ctrl+Z", travel, UNDO, CAN_UNDO},
    {"Redo", "Ctrl+Y, Ctrl+Shift+Z", travel, REDO, CAN_REDO},
    {"Cut", "Ctrl+X", copy, CUT, SELECTED},
    {"Copy", "Ctrl+C", copy, COPY, SELECTED},
    {"Paste", "Ctrl+V", multiply, true},
    {"Duplicate", "Ctrl+D", multiply, false, SELECTED},
    {"Rename", "F2", run_plain, RENAME, SELECTED},
    {"Delete", "Delete", delete, 0, SELECTED},
    {"Select All", "Ctrl+A", choose, ALL},
    {"Deselect", "Escape", choose, NONE, SELECTED},
    {"Find", "Ctrl+F", run_plain, FIND},
    {"Snap Steps…", NULL, ask, RG_DIALOG_SNAP},
    {"Frame Selection", "F", run_plain, FRAME},
    {"Align With View", "Ctrl+Shift+F", run_plain, ALIGN, SELECTED},
    {"Make Prefab…", NULL, ask, RG_DIALOG_PREFAB, SELECTED, .help = "Turns the selection into a file in prefabs/."},
    {"New Script…", NULL, ask, RG_DIALOG_NEW_SCRIPT, .help = "Writes a behaviour, and gives it to the selection."},
    {"Move", "W", set_tool, RG_TOOL_MOVE, ALWAYS, is_tool},
    {"Rotate", "E", set_tool, RG_TOOL_ROTATE, ALWAYS, is_tool},
    {"Scale", "R", set_tool, RG_TOOL_SCALE, ALWAYS, is_tool},
    {"Sculpt", "T", FLAG(view.sculpt.on, TERRAIN), .help = "Shapes and paints the selected terrain."},
    {"Local Axes", "X", FLAG(preferences.local, ALWAYS),
     .help = "Whether the gizmo follows the object's axes or the world's."},
    {"Snap", "Y", FLAG(preferences.snap, ALWAYS),
     .help = "Holding Ctrl does the opposite. Edit > Snap Steps sets the steps."},
    {"Grid", "G", FLAG(preferences.grid, ALWAYS)},
    {"Icons", NULL, FLAG(preferences.icons, ALWAYS), .help = "For lights, cameras, sounds and particles."},
    {"Colliders", NULL, FLAG(view.shows_colliders, ALWAYS),
     .help = "Green is static, pink dynamic, blue kinematic, and amber a trigger."},
    {"Navigation", NULL, FLAG(view.shows_navigation, ALWAYS),
     .help = "Where agents can walk, and their paths. Select two objects to see the way between them."},
    {"Orthographic", "O", FLAG(view.camera.orthographic, ALWAYS)},
    {"Reset Layout", NULL, run_plain, RESET_LAYOUT},
    {"Play", "Ctrl+P, F5", run_plain, PLAY, ALWAYS, is_playing, true,
     "Plays the level as it is now. Stopping restores it."},
    {"Pause", "Ctrl+Shift+P, F7", FLAG(playing.paused, PLAYING), true},
    {"Step", "Ctrl+Alt+P, F10", run_plain, STEP, PLAYING, .in_game = true, "One step of 1/60 s."},
    {"Bake", NULL, save, RG_THEN_BAKE, CAN_BAKE, .help = "Bakes the level's indirect light, in the background."},
    {"Check", NULL, run_plain, CHECK, .help = "Lists every problem of the saved game."},
    {"Controls", "F1", ask, RG_DIALOG_CONTROLS},
};

static const Action *find(RgSpan label) {
    const Action *action = actions;
    while (action + 1 < actions + RG_COUNT(actions) && !rg_span_matches(label, action->label)) action++;
    assert(rg_span_matches(label, action->label));
    return action;
}

static bool can_run(const RgEditor *editor, const Action *action) {
    const RgObject *active = rg_editor_object(editor, rg_selection_active(&editor->selection));
    switch (action->need) {
    case SELECTED: return editor->selection.ids.count;
    case CAN_UNDO: return rg_doc_undo_name(editor->doc);
    case CAN_REDO: return rg_doc_redo_name(editor->doc);
    case PLAYING: return rg_doc_playing(editor->doc);
    case DIRTY: return rg_doc_is_dirty(editor->doc) && !rg_doc_playing(editor->doc);
    case TERRAIN: return active && active->has_terrain;
    case CAN_BAKE: return !editor->tasks.running[RG_TASK_BAKE];
    default: return true;
    }
}

static bool is_on(const RgEditor *editor, const Action *action) {
    return action->is_on && can_run(editor, action) && action->is_on(editor, action->detail);
}

static void run(RgEditor *editor, const Action *action) {
    rg_editor_end_gesture(editor);
    action->run(editor, action->detail);
    rg_selection_follow(&editor->selection, editor->doc);
}

static void menu_item(RgEditor *editor, const Action *action) {
    char text[160], keys[32];
    const char *step = action->need == CAN_UNDO   ? rg_doc_undo_name(editor->doc)
                       : action->need == CAN_REDO ? rg_doc_redo_name(editor->doc)
                                                  : NULL;
    snprintf(text, sizeof text, "%s%s%s", action->label, step ? " " : "", step ? step : "");
    snprintf(keys, sizeof keys, "%.*s", action->keys ? (int)strcspn(action->keys, ",") : 0,
             action->keys ? action->keys : "");
    if (rg_gui_menu_item(text, keys, is_on(editor, action), can_run(editor, action))) run(editor, action);
}

void rg_action_menu_items(RgEditor *editor, const char *labels) {
    for (RgSpan label; rg_text_next_item(&labels, &label);)
        if (label.start[0] == '-') rg_gui_separator();
        else menu_item(editor, find(label));
}

void rg_action_button(RgEditor *editor, const char *label, RgGuiBox box, RgButtonLook look) {
    const Action *action = find(rg_text_trim(label));
    char help[256];
    snprintf(help, sizeof help, "%s%s%s", action->help ? action->help : "", action->help && action->keys ? "\n" : "",
             action->keys ? action->keys : "");
    look.help = help[0] ? help : NULL;
    look.on = is_on(editor, action);
    look.disabled = !can_run(editor, action);
    if (rg_button(label, box, look)) run(editor, action);
}

void rg_actions_take_shortcut(RgEditor *editor) {
    const RgEditorInput *input = &editor->input;
    if (input->stroke == RG_NO_BUTTON) return;
    char keys[48];
    snprintf(keys, sizeof keys, "%s%s%s%s", input->ctrl ? "Ctrl+" : "", input->shift ? "Shift+" : "",
             input->alt ? "Alt+" : "", rg_button_name(input->stroke));
    for (const Action *action = actions; action < actions + RG_COUNT(actions); action++) {
        if (!action->keys || !rg_text_lists(action->keys, keys) || !can_run(editor, action)) continue;
        bool repeats = action->run == travel || (action->run == run_plain && action->detail == STEP);
        bool game_has_keys = editor->playing.has_keys && editor->shows_game;
        if ((repeats || !input->repeated) && (action->in_game || !game_has_keys)) run(editor, action);
    }
}
