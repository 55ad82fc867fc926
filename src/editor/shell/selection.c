#include "editor/shell/selection.h"

bool rg_selection_has(const RgSelection *selection, RgDocId id) {
    return rg_map_get(&selection->members, id, NULL);
}

RgDocId rg_selection_active(const RgSelection *selection) {
    return selection->ids.count ? selection->ids.items[selection->ids.count - 1] : 0;
}

void rg_selection_clear(RgSelection *selection) {
    selection->revision += selection->ids.count > 0;
    selection->ids.count = selection->lost.count = 0;
    rg_map_clear(&selection->members);
}

void rg_selection_add(RgSelection *selection, RgDocId id) {
    if (!id || rg_selection_has(selection, id)) return;
    RG_PUSH(selection->ids, id);
    rg_map_set(&selection->members, id, 0);
    selection->lost.count = 0;
    selection->revision++;
}

static void drop_non_members(RgSelection *selection) {
    uint32_t kept = 0;
    RG_EACH (id, selection->ids)
        if (rg_selection_has(selection, *id)) selection->ids.items[kept++] = *id;
    selection->revision += kept != selection->ids.count;
    selection->ids.count = kept;
}

void rg_selection_toggle(RgSelection *selection, RgDocId id) {
    if (rg_selection_has(selection, id)) {
        rg_map_remove(&selection->members, id);
        drop_non_members(selection);
    } else rg_selection_add(selection, id);
}

void rg_selection_set(RgSelection *selection, RgDocId id) {
    rg_selection_clear(selection);
    rg_selection_add(selection, id);
}

void rg_selection_follow(RgSelection *selection, const RgDoc *doc) {
    if (selection->seen_tree == rg_doc_tree_revision(doc)) return;
    selection->seen_tree = rg_doc_tree_revision(doc);
    for (uint32_t i = 0, count = selection->lost.count; i < count; i++)
        if (rg_doc_exists(doc, selection->lost.items[i])) rg_selection_add(selection, selection->lost.items[i]);
    RG_EACH (id, selection->ids) {
        if (rg_doc_exists(doc, *id)) continue;
        rg_map_remove(&selection->members, *id);
        RG_PUSH(selection->lost, *id);
    }
    drop_non_members(selection);
}

bool rg_selection_has_ancestor(const RgSelection *selection, const RgDoc *doc, RgDocId id) {
    do id = rg_doc_parent(doc, id);
    while (id && !rg_selection_has(selection, id));
    return id;
}

void rg_selection_free(RgSelection *selection) {
    free(selection->ids.items);
    free(selection->lost.items);
    rg_map_free(&selection->members);
    *selection = (RgSelection){.revision = selection->revision + 1};
}
