// Where the panes are, and the edges that resize them.
#include "editor/shell/actions.h"
#include "editor/shell/files.h"
#include "editor/shell/operations.h"
#include "editor/state.h"

static const float toolbar_height = 40, status_height = 24, tabs_height = 30, edge = 4;
static const float least_side = 170, least_bottom = 70, least_view = 200;

// `direction` is 1 if the pane grows as the pointer goes right or down, and -1 if it shrinks.
static void splitter(RgEditor *editor, const char *label, RgGuiBox box, float *size, float shown, float direction) {
    bool across = box.height > box.width;
    RgGuiItem item = rg_gui_item(label, box);
    if (item.hovered || item.held) rg_gui_set_cursor(across ? RG_CURSOR_ACROSS : RG_CURSOR_UP_DOWN);
    rg_gui_fill(box, item.held ? RG_THEME_ACCENT : item.hovered ? RG_THEME_LINE : RG_THEME_FRAME, 0);
    RgVec2 offset = glms_vec2_sub(editor->input.pointer, rg_middle(box));
    if (item.held && rg_has_dragged(&editor->input))
        *size = fmaxf(roundf(shown + direction * (across ? offset.x : offset.y)), 0);
}

// Draws the pane's face, and takes the strip for its tabs off it.
static RgGuiBox begin_tabs(RgGuiBox *pane, bool filled) {
    RgGuiBox strip = rg_cut_top(pane, tabs_height);
    rg_gui_fill(strip, RG_THEME_BAR, 0);
    if (filled) rg_gui_fill(*pane, RG_THEME_PANE, 0);
    rg_gui_push("Tabs");
    return strip;
}

static void side_pane(RgEditor *editor, const char *label, const char *icon, RgGuiBox box,
                      void (*fill)(RgEditor *, RgGuiBox)) {
    RgGuiBox strip = begin_tabs(&box, true);
    rg_tab(label, &strip, icon, true);
    rg_gui_pop();
    rg_gui_push(label);
    fill(editor, box);
    rg_gui_pop();
}

static void view_pane(RgEditor *editor, RgGuiBox box) {
    RgGuiBox strip = begin_tabs(&box, false);
    if (rg_tab("Scene", &strip, "grid", !editor->shows_game)) editor->shows_game = false;
    if (rg_tab("Game", &strip, "game", editor->shows_game)) editor->shows_game = true;
    rg_gui_pop();
    if (!editor->shows_game) rg_view_switches(editor, rg_inset(strip, 4, 3));
    else if (editor->playing.has_pointer)
        rg_gui_text(rg_inset(strip, RG_PAD, 0), "Escape frees the pointer", RG_FONT_SMALL, RG_THEME_FAINT,
                    RG_GUI_RIGHT);
    rg_view_set_box(editor, box);
    rg_gui_begin_pane("View", box, false);
    (editor->shows_game ? rg_game_view : rg_scene_view)(editor, editor->view.box);
    rg_gui_end_pane();
}

static void bottom_pane(RgEditor *editor, RgGuiBox box) {
    RgGuiBox strip = begin_tabs(&box, true);
    if (rg_tab("Assets", &strip, "folder", !editor->shows_console)) editor->shows_console = false;
    if (rg_tab("Console", &strip, "console", editor->shows_console)) editor->shows_console = true;
    rg_gui_pop();
    rg_gui_push(editor->shows_console ? "Console" : "Assets");
    (editor->shows_console ? rg_console_pane : rg_assets_pane)(editor, rg_inset(strip, 4, 3), box);
    rg_gui_pop();
}

static void carry(RgEditor *editor) {
    RgCarried *carried = &editor->carried;
    const RgPlanItem *item = rg_doc_item(editor->doc, rg_selection_active(&editor->selection));
    bool is_down = rg_is_down(&editor->input, "mouse_left");
    if (!is_down || rg_was_struck(&editor->input, "escape")) *carried = (RgCarried){.put_back = is_down};
    if (carried->file[0]) rg_gui_tooltip(NULL, rg_path_name(carried->file));
    if (carried->objects && item)
        rg_gui_tooltip(NULL, editor->selection.ids.count > 1 ? "Several objects" : item->name);
}

void rg_editor_lay_out(RgEditor *editor) {
    RgPreferences *kept = &editor->preferences;
    const RgEditorInput *input = &editor->input;
    // Saving and quitting work from inside a field too, and take what was typed there.
    bool leaves = input->close_asked || (input->ctrl && (rg_was_struck(input, "s") || rg_was_struck(input, "q")));
    bool had_popup = rg_gui_has_popup(), was_typing = rg_gui_is_typing();
    if (leaves) rg_gui_finish_typing();
    RgGuiBox rest = {0, 0, editor->size.x, editor->size.y};
    rg_cut_top(&rest, rg_gui_menu_bar_height());
    RgGuiBox toolbar = rg_cut_top(&rest, toolbar_height), status = rg_cut_bottom(&rest, status_height);
    rg_gui_fill(rg_cut_top(&rest, 2), RG_THEME_FRAME, 0);
    RgGuiBox right =
        rg_cut_right(&rest, fmaxf(fminf(kept->right_width, rest.width - least_view - least_side), least_side + 70));
    splitter(editor, "Right Edge", rg_cut_right(&rest, edge), &kept->right_width, right.width, -1);
    RgGuiBox left = rg_cut_left(&rest, fmaxf(fminf(kept->left_width, rest.width - least_view), least_side));
    splitter(editor, "Left Edge", rg_cut_left(&rest, edge), &kept->left_width, left.width, 1);
    RgGuiBox bottom = rg_cut_bottom(&rest, fmaxf(fminf(kept->bottom_height, rest.height - least_view), least_bottom));
    splitter(editor, "Bottom Edge", rg_cut_bottom(&rest, edge), &kept->bottom_height, bottom.height, -1);

    // First, so that what was being typed goes to the objects that it was meant for before a click selects others.
    side_pane(editor, "Inspector", "settings", right, rg_inspector_pane);
    rg_editor_menu_bar(editor);
    rg_editor_toolbar(editor, toolbar);
    side_pane(editor, "Hierarchy", "list", left, rg_hierarchy_pane);
    bottom_pane(editor, bottom);
    view_pane(editor, rest);
    rg_gui_fill(status, RG_THEME_FRAME, 0);
    rg_editor_status_bar(editor, status);

    bool typing = was_typing || rg_gui_is_typing();
    bool passes = typing ? leaves : !rg_gui_held_widget() || editor->playing.has_keys;
    if (passes && !had_popup && !editor->dialog.kind) {
        rg_actions_take_shortcut(editor);
        if (!typing) rg_hierarchy_take_keys(editor);
    }
    carry(editor);
    RgError err;
    if (input->dropped && !editor->dialog.kind)
        rg_editor_check(editor, rg_editor_import(editor, input->dropped, &err), &err);
    // An answer about recovering must come first, or the autosave would be lost.
    if (input->close_asked && editor->dialog.kind != RG_DIALOG_RECOVER) rg_editor_leave(editor, NULL);
    rg_dialog_show(editor);
}
