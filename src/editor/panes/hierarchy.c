#include <string.h>

#include "editor/shell/actions.h"
#include "editor/shell/operations.h"
#include "editor/state.h"

static const float row_height = 22, indent = 14, arrow_width = 18;
static const float edge_scroll = 600; // Points a second, while something is carried at the top or the bottom.

void rg_hierarchy_rename(RgEditor *editor, RgDocId id) {
    editor->hierarchy.renaming = editor->hierarchy.reveal = id;
    editor->hierarchy.renaming_is_new = true;
}

static void take_press(RgEditor *editor, RgDocId id, RgGuiItem item) {
    RgHierarchy *hierarchy = &editor->hierarchy;
    RgSelection *selection = &editor->selection;
    const RgEditorInput *input = &editor->input;
    if (item.pressed) {
        hierarchy->narrows_to = 0;
        if (input->shift) rg_hierarchy_select_range(editor, id);
        else if (input->ctrl) rg_selection_toggle(selection, id);
        else if (rg_selection_has(selection, id)) hierarchy->narrows_to = id;
        else rg_selection_set(selection, id);
        if (!input->shift) hierarchy->anchor = id;
    }
    if (item.held && rg_has_dragged(input) && rg_selection_has(selection, id)) {
        editor->carried.objects = !editor->carried.put_back;
        hierarchy->narrows_to = 0;
    }
    if (item.clicked && hierarchy->narrows_to == id) rg_selection_set(selection, id);
    if (item.double_clicked) rg_view_frame_selection(editor);
    if (item.right_clicked && !rg_selection_has(selection, id)) rg_selection_set(selection, id);
}

static void show_name_field(RgEditor *editor, RgDocId id, RgGuiBox box) {
    RgHierarchy *hierarchy = &editor->hierarchy;
    char name[512];
    snprintf(name, sizeof name, "%s", rg_doc_item(editor->doc, id)->name);
    RgGuiEdit edit =
        rg_gui_text_field("New Name", box, name, sizeof name, (RgGuiTextOptions){.focus = hierarchy->renaming_is_new});
    hierarchy->renaming_is_new = false;
    RgError err;
    if (edit.changed) rg_editor_check(editor, rg_doc_rename(editor->doc, id, name, &err), &err);
    if (edit.ended) hierarchy->renaming = 0;
}

// With Alt, all that is under it opens or closes too.
static void flip_open(RgEditor *editor, RgDocId id) {
    bool open = !rg_hierarchy_is_open(editor, id);
    for (uint32_t i = 0; editor->input.alt && i < rg_doc_count(editor->doc); i++)
        if (rg_doc_is_under(editor->doc, rg_doc_at(editor->doc, i), id))
            rg_hierarchy_set_open(editor, rg_doc_at(editor->doc, i), open);
    rg_hierarchy_set_open(editor, id, open);
}

static void draw_name(const RgEditor *editor, RgDocId id, RgGuiBox box) {
    const RgPlanItem *item = rg_doc_item(editor->doc, id);
    const RgObject *object = rg_editor_object(editor, id);
    float opacity = object && object->active ? 1 : 0.45F;
    RgGuiColor icon_color, color = item->is_host || item->in_prefab ? RG_THEME_PREFAB : RG_THEME_TEXT;
    if (rg_selection_has(&editor->selection, id)) color = RG_THEME_WHITE;
    const char *icon = rg_editor_icon_of(editor, id, &icon_color);
    if (object && object->settings.script[0]) {
        RgAssetLook look = rg_asset_look(RG_ASSET_SCRIPT);
        rg_icon_draw(look.icon, rg_middle(rg_cut_right(&box, 16)), 11, rg_faded(look.color, opacity));
    }
    rg_icon_text(box, icon, rg_faded(icon_color, opacity), editor->hierarchy.renaming == id ? "" : item->name,
                 rg_faded(color, opacity));
}

// Returns whether it was right-clicked.
static bool show_row(RgEditor *editor, RgTreeRow row, RgGuiBox box) {
    RgDoc *doc = editor->doc;
    const RgPlanItem *item = rg_doc_item(doc, row.id);
    if (!item) return false;
    bool enabled = item->enabled, has_arrow = !editor->hierarchy.search[0] && rg_doc_first_child(doc, row.id);
    bool hovered = rg_gui_pane_is_hovered() && rg_holds(box, editor->input.pointer);
    rg_gui_fill(box,
                rg_selection_has(&editor->selection, row.id) ? RG_THEME_SELECTED
                : hovered                                    ? RG_THEME_HOVER
                                                             : 0,
                0);
    RgGuiBox rest = box, eye = rg_cut_right(&rest, 24);
    rg_cut_left(&rest, 2 + fminf((float)row.depth * indent, box.width / 2));
    RgGuiBox arrow = rg_cut_left(&rest, arrow_width);
    rg_gui_push(item->name);
    bool folded = has_arrow && rg_gui_item("Fold", arrow).pressed, switched = rg_gui_item("Enabled", eye).clicked;
    rg_gui_pop();
    if (has_arrow)
        rg_icon_draw(rg_hierarchy_is_open(editor, row.id) ? "open" : "closed", rg_middle(arrow), 14, RG_THEME_LABEL);
    if (hovered || !enabled) rg_icon_draw(enabled ? "eye" : "hidden", rg_middle(eye), 14, RG_THEME_LABEL);
    draw_name(editor, row.id, rest);
    rg_cut_left(&rest, 16);
    if (editor->hierarchy.renaming == row.id) {
        show_name_field(editor, row.id, rest);
        return false;
    }
    RgGuiItem press = rg_gui_item(item->name, box);
    take_press(editor, row.id, press);
    RgError err;
    if (folded) flip_open(editor, row.id);
    if (switched) rg_editor_check(editor, rg_doc_set_enabled(doc, &row.id, 1, !enabled, &err), &err);
    return press.right_clicked;
}

typedef struct {
    RgDocId parent, before;
    RgGuiBox mark; // A line between two rows, or the row to go into.
} Landing;

static Landing find_landing(const RgEditor *editor, const RgListRows *rows) {
    const RgHierarchy *hierarchy = &editor->hierarchy;
    const RgDoc *doc = editor->doc;
    float at = fmaxf((editor->input.pointer.y - rows->box.y) / row_height, 0), within = at - floorf(at);
    if (at >= (float)hierarchy->rows.count)
        return (Landing){.mark = {rows->box.x, rows->box.y + rows->box.height, rows->box.width, 2}};
    RgTreeRow row = hierarchy->rows.items[(uint32_t)at];
    RgGuiBox box = rg_list_row(rows, (uint32_t)at);
    bool above = within < 0.25F;
    if (!editor->carried.objects || hierarchy->search[0] || (!above && within < 0.75F))
        return (Landing){row.id, 0, box};
    RgDocId first = !above && rg_hierarchy_is_open(editor, row.id) ? rg_doc_first_child(doc, row.id) : 0;
    rg_cut_left(&box, arrow_width + (float)(row.depth + (first != 0)) * indent);
    RgGuiBox line = {box.x, box.y - 1 + (above ? 0 : row_height), box.width, 2};
    if (first) return (Landing){row.id, first, line};
    return (Landing){rg_doc_parent(doc, row.id), above ? row.id : rg_doc_next_sibling(doc, row.id), line};
}

static void take_drop(RgEditor *editor, const RgListRows *rows) {
    const RgCarried *carried = &editor->carried;
    const RgSelection *selection = &editor->selection;
    if ((!carried->objects && !carried->file[0]) || !rg_gui_pane_is_hovered()) return;
    RgGuiBox seen = rg_gui_visible();
    float y = editor->input.pointer.y,
          way = (float)((y > seen.y + seen.height - row_height) - (y < seen.y + row_height / 2));
    if (way != 0) rg_gui_scroll_by(way * edge_scroll * editor->input.seconds);
    Landing landing = find_landing(editor, rows);
    if (carried->objects && (rg_selection_has(selection, landing.parent) ||
                             rg_selection_has_ancestor(selection, editor->doc, landing.parent)))
        return;
    if (landing.mark.height > 2) rg_gui_stroke(rg_inset(landing.mark, 1, 0), RG_THEME_ACCENT_HOVER, RG_ROUNDING, 1.5F);
    else rg_gui_fill(landing.mark, RG_THEME_ACCENT_HOVER, 1);
    if (!rg_was_released(&editor->input, "mouse_left")) return;
    while (rg_selection_has(selection, landing.before))
        landing.before = rg_doc_next_sibling(editor->doc, landing.before);
    RgError err;
    if (!carried->objects) rg_editor_use_asset(editor, carried->file, landing.parent, NULL);
    else if (rg_editor_check(editor,
                             rg_doc_move(editor->doc, selection->ids.items, selection->ids.count, landing.parent,
                                         landing.before, &err),
                             &err))
        editor->hierarchy.reveal = rg_selection_active(selection);
}

static void show_menu(RgEditor *editor) {
    if (!rg_gui_begin_popup("Object Menu", NULL)) return;
    RgDocId parent = editor->hierarchy.menu_parent;
    rg_action_menu_items(editor,
                         parent ? "Cut, Copy, Paste, Duplicate, Rename, Delete, -, Frame Selection, Make Prefab…, -"
                                : "Paste, -");
    if (!parent) rg_editor_create_menu(editor, 0);
    else if (rg_gui_begin_menu("Add Child", true)) {
        rg_editor_create_menu(editor, parent);
        rg_gui_end_menu();
    }
    rg_gui_end_popup();
}

static void show_rows(RgEditor *editor) {
    RgHierarchy *hierarchy = &editor->hierarchy;
    rg_hierarchy_refresh(editor);
    RgListRows rows = rg_list_rows(hierarchy->rows.count, row_height);
    rg_gui_row(0, row_height); // Room to drop something at the end.
    int64_t revealed = hierarchy->reveal ? rg_hierarchy_row_of(hierarchy, hierarchy->reveal) : -1;
    if (revealed >= 0) rg_scroll_into_sight(rg_list_row(&rows, (uint32_t)revealed));
    hierarchy->reveal = 0;
    RgDocId asked = 0;
    for (uint32_t i = rows.first; i < rows.end; i++) {
        rg_gui_push_number(hierarchy->rows.items[i].id);
        if (show_row(editor, hierarchy->rows.items[i], rg_list_row(&rows, i))) asked = hierarchy->rows.items[i].id;
        rg_gui_pop();
    }
    RgGuiBox blank = rg_gui_visible();
    rg_cut_top(&blank, fmaxf(rows.box.y + rows.box.height - blank.y, 0));
    RgGuiItem rest = rg_gui_item("Blank", blank);
    if (rest.pressed) rg_selection_clear(&editor->selection);
    if (!hierarchy->rows.count && hierarchy->search[0])
        rg_gui_text(rg_cut_top(&blank, 2 * RG_ROW), "No object matches", RG_FONT_PLAIN, RG_THEME_FAINT, RG_GUI_CENTER);
    take_drop(editor, &rows);
    if (asked || rest.right_clicked) {
        hierarchy->menu_parent = asked;
        rg_gui_open_popup("Object Menu");
    }
    show_menu(editor);
}

void rg_hierarchy_pane(RgEditor *editor, RgGuiBox box) {
    RgHierarchy *hierarchy = &editor->hierarchy;
    RgGuiBox bar = rg_inset(rg_cut_top(&box, RG_ROW + 12), 6, 6), plus = rg_cut_left(&bar, 28);
    if (rg_button("Create", plus, (RgButtonLook){"plus"})) rg_gui_open_popup("Create");
    if (rg_gui_begin_popup("Create", &plus)) {
        rg_editor_create_menu(editor, 0);
        rg_gui_end_popup();
    }
    rg_cut_left(&bar, 4);
    bool searched = rg_search_field(bar, hierarchy->search, sizeof hierarchy->search, hierarchy->wants_search);
    if (searched) {
        hierarchy->rows_are_fresh = false;
        hierarchy->reveal = hierarchy->search[0] ? 0 : rg_selection_active(&editor->selection);
    }
    hierarchy->wants_search = false;
    if (!rg_selection_has(&editor->selection, hierarchy->renaming)) hierarchy->renaming = 0;
    rg_gui_begin_pane("Objects", box, true);
    if (searched) rg_gui_scroll_by(-INFINITY);
    show_rows(editor);
    rg_gui_end_pane();
}
