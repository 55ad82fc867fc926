// Which rows the Hierarchy has, and the keys that walk them.
#include <string.h>

#include "base/text.h"
#include "editor/state.h"
#include "world/object.h"

static bool starts_open(const RgDoc *doc, RgDocId id) {
    return rg_doc_kind(doc) == RG_DOC_TEXT && !rg_doc_parent(doc, id);
}

bool rg_hierarchy_is_open(const RgEditor *editor, RgDocId id) {
    return rg_map_get(&editor->hierarchy.flipped, id, NULL) != starts_open(editor->doc, id);
}

void rg_hierarchy_set_open(RgEditor *editor, RgDocId id, bool open) {
    if (open == rg_hierarchy_is_open(editor, id)) return;
    if (open == starts_open(editor->doc, id)) rg_map_remove(&editor->hierarchy.flipped, id);
    else rg_map_set(&editor->hierarchy.flipped, id, 0);
    editor->hierarchy.rows_are_fresh = false;
}

static bool is_found(const RgDoc *doc, RgDocId id, const char *words) {
    const RgObject *object = rg_object_get(rg_doc_world(doc), rg_doc_object(doc, id));
    return strcasestr(rg_doc_item(doc, id)->name, words) ||
           (object && (strcasestr(object->settings.script, words) || rg_object_has_tag(object, words)));
}

void rg_hierarchy_refresh(RgEditor *editor) {
    RgHierarchy *hierarchy = &editor->hierarchy;
    const RgDoc *doc = editor->doc;
    for (RgDocId above = rg_doc_parent(doc, hierarchy->reveal); above; above = rg_doc_parent(doc, above))
        rg_hierarchy_set_open(editor, above, true);
    if (hierarchy->rows_are_fresh && hierarchy->seen_tree == rg_doc_tree_revision(doc)) return;
    hierarchy->rows_are_fresh = true;
    hierarchy->seen_tree = rg_doc_tree_revision(doc);
    hierarchy->rows.count = 0;
    RgSpan typed = rg_text_trim(hierarchy->search);
    char *words = rg_format("%.*s", typed.length, typed.start);
    for (uint32_t i = 0; i < rg_doc_count(doc);) {
        RgTreeRow row = {rg_doc_at(doc, i)};
        uint32_t end = rg_doc_item(doc, row.id)->end;
        for (RgDocId above = rg_doc_parent(doc, row.id); above && !words[0]; above = rg_doc_parent(doc, above))
            row.depth++;
        if (!words[0] || is_found(doc, row.id, words)) RG_PUSH(hierarchy->rows, row);
        i = words[0] || end == i + 1 || rg_hierarchy_is_open(editor, row.id) ? i + 1 : end;
    }
    free(words);
}

int64_t rg_hierarchy_row_of(const RgHierarchy *hierarchy, RgDocId id) {
    RG_EACH (row, hierarchy->rows)
        if (row->id == id) return row - hierarchy->rows.items;
    return -1;
}

void rg_hierarchy_select_range(RgEditor *editor, RgDocId to) {
    RgHierarchy *hierarchy = &editor->hierarchy;
    if (!rg_selection_has(&editor->selection, hierarchy->anchor))
        hierarchy->anchor = rg_selection_active(&editor->selection);
    int64_t first = rg_hierarchy_row_of(hierarchy, hierarchy->anchor), last = rg_hierarchy_row_of(hierarchy, to);
    rg_selection_clear(&editor->selection);
    for (int64_t row = first; first >= 0 && last >= 0 && row != last; row += first < last ? 1 : -1)
        rg_selection_add(&editor->selection, hierarchy->rows.items[row].id);
    rg_selection_add(&editor->selection, to);
}

void rg_hierarchy_take_keys(RgEditor *editor) {
    RgHierarchy *hierarchy = &editor->hierarchy;
    const RgEditorInput *input = &editor->input;
    if (input->stroke == RG_NO_BUTTON || (editor->playing.has_keys && editor->shows_game)) return;
    rg_hierarchy_refresh(editor);
    RgDocId active = rg_selection_active(&editor->selection), next = 0;
    int step = rg_was_struck(input, "down") - rg_was_struck(input, "up");
    int64_t row = rg_hierarchy_row_of(hierarchy, active) + step;
    if (step && row >= 0 && row < hierarchy->rows.count) next = hierarchy->rows.items[row].id;
    bool can_close = active && rg_doc_first_child(editor->doc, active) && rg_hierarchy_is_open(editor, active);
    if (active && rg_was_struck(input, "right")) rg_hierarchy_set_open(editor, active, true);
    if (rg_was_struck(input, "left") && can_close) rg_hierarchy_set_open(editor, active, false);
    else if (rg_was_struck(input, "left")) next = rg_doc_parent(editor->doc, active);
    if (!next) return;
    if (step && input->shift) rg_hierarchy_select_range(editor, next);
    else rg_selection_set(&editor->selection, next);
    hierarchy->reveal = next;
}

const char *rg_editor_icon_of(const RgEditor *editor, RgDocId id, RgGuiColor *color) {
    const RgObject *object = rg_object_get(rg_doc_world(editor->doc), rg_doc_object(editor->doc, id));
    *color = RG_THEME_LABEL;
    if (!object) return "empty";
    if (object->has_light) *color = 0xf5d77affU;
    else if (object->has_terrain) *color = RG_THEME_GOOD;
    else if (rg_doc_item(editor->doc, id)->is_host || object->settings.prefab) *color = RG_THEME_PREFAB;
    return *color == RG_THEME_PREFAB      ? "prefab"
           : rg_object_icon(object)       ? rg_object_icon(object)
           : object->has_terrain          ? "terrain"
           : object->mesh                 ? "cube"
           : object->settings.environment ? "environment"
           : object->settings.ui          ? "widget"
           : starts_open(editor->doc, id) ? "level"
                                          : "empty";
}

void rg_hierarchy_free(RgHierarchy *hierarchy) {
    free(hierarchy->rows.items);
    rg_map_free(&hierarchy->flipped);
    *hierarchy = (RgHierarchy){0};
}
