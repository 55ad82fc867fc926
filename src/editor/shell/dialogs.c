#include <string.h>

#include "base/text.h"
#include "editor/shell/files.h"
#include "editor/shell/operations.h"
#include "editor/state.h"

// A dialog's buttons, from the right. Enter is the first, and Escape cancels.
typedef enum { NO_ANSWER, YES, OTHER, CANCEL } Answer;

typedef struct {
    const char *title, *text; // A text's "%" stands for the file in question. It may be NULL.
    const char *buttons[3];   // For YES, OTHER and CANCEL. The last two may be NULL.
    const char *hint;         // For a field to type in. NULL if there is none.
    bool no_enter;            // The first answer loses something, so it takes a click.
} Question;

static const Question questions[] = {
    [RG_DIALOG_UNSAVED] = {"Save your changes?",
                           "% has changes that are lost if you do not save them.",
                           {"Save", "Don't Save", "Cancel"}},
    [RG_DIALOG_SAVE_FAILED] = {"The level was not saved",
                               "Your edits are still here, and % is as it was.",
                               {"Try Again", NULL, "Close"}},
    [RG_DIALOG_SAVE_TO_BAKE] = {"Save before baking?",
                                "Light is baked from the saved level.",
                                {"Save and Bake", NULL, "Cancel"}},
    [RG_DIALOG_CONFLICT] =
        {"The level changed on disk",
         "Another program changed %, and you have unsaved edits. Keeping one version loses the other.",
         {"Save Mine", "Load Theirs", "Decide Later"},
         .no_enter = true},
    [RG_DIALOG_RECOVER] = {"Recover unsaved work?",
                           "The editor last ended with changes to % that were never saved.",
                           {"Recover", "Discard"}},
    [RG_DIALOG_REVERT] = {"Go back to the saved level?",
                          "Every change since % was saved is lost, and this cannot be undone.",
                          {"Revert", NULL, "Cancel"},
                          .no_enter = true},
    [RG_DIALOG_KEEP_EDITS] = {"Keep the edits made during play?",
                              "What scripts and physics changed is put back either way.",
                              {"Keep", "Discard", "Cancel"}},
    [RG_DIALOG_FAILURE] = {"", NULL, {"Close"}},
    [RG_DIALOG_NEW_LEVEL] = {"New level",
                             "It is saved as a text scene in scenes/.",
                             {"Create", NULL, "Cancel"},
                             "Name"},
    [RG_DIALOG_NEW_SCRIPT] = {"New script",
                              "It goes in scripts/, and on the selected objects.",
                              {"Create", NULL, "Cancel"},
                              "Name"},
    [RG_DIALOG_PREFAB] = {"Make a prefab",
                          "The selection goes in prefabs/, and a copy of that takes its place.",
                          {"Create", NULL, "Cancel"},
                          "Name"},
    [RG_DIALOG_IMPORT] = {"Import", NULL, {"Import", NULL, "Cancel"}, "A model, a picture or a sound"},
    [RG_DIALOG_REPLACE] = {"Replace the prefab?",
                           "The game has % already. Replacing it changes every copy, and cannot be undone.",
                           {"Replace", "Add That One", "Cancel"},
                           .no_enter = true},
    [RG_DIALOG_SNAP] = {"Snap steps", NULL, {"Close"}, .no_enter = true},
    [RG_DIALOG_CONTROLS] = {"Controls", NULL, {"Close"}},
};

void rg_dialog_open(RgEditor *editor, RgDialogKind kind) {
    RgDialog *dialog = &editor->dialog;
    const RgPlanItem *item = rg_doc_item(editor->doc, rg_selection_active(&editor->selection));
    dialog->kind = kind;
    dialog->is_new = true;
    dialog->problem.text[0] = 0;
    snprintf(dialog->text, sizeof dialog->text, "%s", kind == RG_DIALOG_PREFAB && item ? item->name : "");
}

void rg_dialog_open_failure(RgEditor *editor, const char *title, const RgError *err) {
    rg_editor_check(editor, false, err);
    rg_dialog_open(editor, RG_DIALOG_FAILURE);
    editor->dialog.title = title;
    editor->dialog.problem = *err;
}

void rg_dialog_free(RgDialog *dialog) {
    free(dialog->folder);
    rg_texts_free(&dialog->entries);
}

static void show_snap_steps(RgPreferences *preferences) {
    struct {
        const char *label, *unit;
        float *step;
    } rows[] = {{"Move", "m", &preferences->move_step},
                {"Rotate", "degrees", &preferences->turn_step},
                {"Scale", NULL, &preferences->scale_step}};
    for (size_t i = 0; i < RG_COUNT(rows); i++) {
        RgGuiBox row = rg_inset(rg_gui_row(0, RG_ROW + 4), 0, 2);
        double value = *rows[i].step, least = i == 1 ? 0.1 : 0.001;
        rg_gui_text(rg_cut_left(&row, 120), rows[i].label, RG_FONT_PLAIN, RG_THEME_LABEL, RG_GUI_LEFT);
        if (rg_number_field(rows[i].label, row, &value, (RgNumberLook){least, 1000, least * 5, rows[i].unit}).changed)
            *rows[i].step = (float)value;
    }
}

static void show_controls(void) {
    static const char *const rows[][2] = {
        {"Select", "Click, or drag a box. Shift adds, and Ctrl toggles"},
        {"Orbit", "Alt and the left button"},
        {"Pan", "The middle button, or Alt, Shift and the left"},
        {"Zoom", "The wheel"},
        {"Fly", "The right button with W A S D, Q and E. Shift is faster"},
        {"Frame the selection", "F"},
        {"Move, rotate, scale", "W, E, R. Ctrl snaps, and Escape cancels a drag"},
        {"Move along surfaces", "Shift, while dragging the gizmo's middle"},
        {"Sculpt", "T. Shift swaps Raise and Lower; [ and ] set the radius"},
        {"Change a number", "Drag it, or click and type. Right-click its name to reset it"},
        {"Play, pause, step", "F5, F7, F10"},
    };
    for (size_t i = 0; i < RG_COUNT(rows); i++) {
        RgGuiBox row = rg_gui_row(0, RG_ROW);
        rg_gui_text(rg_cut_left(&row, 160), rows[i][0], RG_FONT_PLAIN, RG_THEME_TEXT, RG_GUI_LEFT);
        rg_gui_text(row, rows[i][1], RG_FONT_PLAIN, RG_THEME_LABEL, RG_GUI_LEFT);
    }
}

static Answer show_buttons(const RgEditor *editor, const Question *question, bool is_new) {
    rg_gui_row(0, 16);
    RgGuiBox strip = rg_gui_row(0, 28);
    Answer answer = NO_ANSWER;
    for (Answer which = YES; which <= CANCEL; which++) {
        const char *label = question->buttons[which - YES];
        if (!label) continue;
        RgGuiBox box = rg_cut_right(&strip, fmaxf(rg_button_width(label, false) + 8, 84));
        if (rg_button(label, box, (RgButtonLook){.on = which == YES})) answer = which;
        rg_cut_right(&strip, RG_PAD);
    }
    const RgEditorInput *input = &editor->input;
    if (is_new || input->repeated) return answer;
    if (!question->no_enter && (rg_was_struck(input, "enter") || rg_was_struck(input, "keypad_enter"))) return YES;
    return rg_was_struck(input, "escape") && (question->buttons[2] || !question->buttons[1]) ? CANCEL : answer;
}

static Answer ask(RgEditor *editor, const Question *question) {
    RgDialog *dialog = &editor->dialog;
    const char *title = question->title[0] ? question->title : dialog->title;
    RgGuiBox heading = rg_gui_row(0, RG_ROW);
    rg_gui_text(heading, title, RG_FONT_BOLD, RG_THEME_WHITE, RG_GUI_LEFT);
    rg_gui_note(title, heading);
    rg_gui_row(0, RG_PAD);
    if (question->text) {
        int before = (int)strcspn(question->text, "%");
        const char *after = question->text + before;
        const char *file =
            dialog->kind == RG_DIALOG_REPLACE ? dialog->text : rg_path_name(rg_doc_save_path(editor->doc));
        char *text = rg_format("%.*s%s%s", before, question->text, *after ? file : "", *after ? after + 1 : "");
        rg_gui_paragraph(text, RG_THEME_LABEL, 0);
        free(text);
    }
    bool chosen = dialog->kind == RG_DIALOG_IMPORT && rg_file_chooser(dialog, editor->game_folder);
    if (dialog->kind == RG_DIALOG_SNAP) show_snap_steps(&editor->preferences);
    if (dialog->kind == RG_DIALOG_CONTROLS) show_controls();
    if (question->hint && question->text) rg_gui_row(0, RG_PAD);
    if (question->hint)
        rg_gui_text_field("Name", rg_gui_row(0, RG_ROW + 4), dialog->text, sizeof dialog->text,
                          (RgGuiTextOptions){question->hint, .live = true, .focus = dialog->is_new});
    if (dialog->problem.text[0]) {
        rg_gui_row(0, RG_PAD);
        rg_gui_paragraph(dialog->problem.text, RG_THEME_ERROR, 0);
    }
    Answer answer = show_buttons(editor, question, dialog->is_new);
    dialog->is_new = false;
    return chosen ? YES : answer;
}

static bool start_level(RgEditor *editor, const char *typed, RgError *err) {
    RgSpan name = rg_text_trim(typed);
    if (!name.length || name.start[0] == '.' || strpbrk(typed, "/\\"))
        return rg_fail(err, (RgWhere){0}, "Give it a name with no slash, that does not start with a dot.");
    char *path = rg_format("%s/scenes/%.*s.json", editor->game_folder, name.length, name.start);
    rg_editor_leave(editor, path);
    free(path);
    return true;
}

static bool make_prefab(RgEditor *editor, const char *name, RgError *err) {
    RgDocId id = rg_doc_make_prefab(editor->doc, editor->selection.ids.items, editor->selection.ids.count, name, err);
    if (id) rg_editor_select_made(editor, &id, 1);
    editor->files_revision++;
    return id;
}

static void settle_files(RgEditor *editor, RgDialogKind kind, Answer answer) {
    RgError err;
    bool settled = true;
    if (kind == RG_DIALOG_RECOVER && answer == YES) {
        if (!rg_doc_recover(editor->doc, &err)) rg_dialog_open_failure(editor, "The work could not be recovered", &err);
    } else if (kind == RG_DIALOG_REVERT || (kind == RG_DIALOG_CONFLICT && answer == OTHER)) {
        rg_playing_stop(editor, true);
        settled = rg_doc_revert(editor->doc, &err);
        if (settled) rg_doc_discard_autosave(editor->doc);
        else rg_dialog_open_failure(editor, "The level could not be loaded", &err);
    } else if (answer == OTHER) rg_doc_discard_autosave(editor->doc);
    else settled = rg_editor_save(editor, kind == RG_DIALOG_CONFLICT);
    if (settled) rg_editor_go_on(editor);
}

// Returns false if the dialog should stay, with its `problem`.
static bool act(RgEditor *editor, RgDialogKind kind, Answer answer) {
    RgDialog *dialog = &editor->dialog;
    switch (kind) {
    case RG_DIALOG_NEW_LEVEL: return start_level(editor, dialog->text, &dialog->problem);
    case RG_DIALOG_NEW_SCRIPT: return rg_editor_new_script(editor, dialog->text, &dialog->problem);
    case RG_DIALOG_PREFAB: return make_prefab(editor, dialog->text, &dialog->problem);
    case RG_DIALOG_IMPORT: return rg_editor_import(editor, dialog->text, &dialog->problem);
    case RG_DIALOG_KEEP_EDITS: rg_playing_stop(editor, answer == YES); break;
    case RG_DIALOG_REPLACE: rg_task_settle_import(editor, answer == YES ? RG_IMPORT_REPLACE : RG_IMPORT_USE_OLD); break;
    case RG_DIALOG_FAILURE:
    case RG_DIALOG_SNAP:
    case RG_DIALOG_CONTROLS: break;
    default: settle_files(editor, kind, answer);
    }
    return true;
}

void rg_dialog_show(RgEditor *editor) {
    RgDialog *dialog = &editor->dialog;
    RgDialogKind kind = dialog->kind;
    if (!kind || !rg_gui_begin_dialog("Dialog", kind == RG_DIALOG_IMPORT || kind == RG_DIALOG_CONTROLS ? 580 : 440))
        return;
    Answer answer = ask(editor, &questions[kind]);
    if (answer) dialog->kind = RG_DIALOG_NONE;
    if (answer == CANCEL && kind == RG_DIALOG_REPLACE) rg_task_settle_import(editor, RG_IMPORT_CANCEL);
    if (answer && answer != CANCEL && !act(editor, kind, answer)) {
        dialog->kind = kind;
        dialog->is_new = true;
    }
    if (!dialog->kind) {
        dialog->then = RG_THEN_NOTHING;
        rg_gui_close_popup();
    }
    rg_gui_end_popup();
}
