// Gives the plan loader the edits in their clean form. An entry never changes in place, so it is checked only once.
#include "editor/document/state.h"

static void note_change(RgDocContent *content, const char *key, json_t *clean) {
    if (json_is_null(clean)) json_object_del(content->checked_changes, key);
    else json_object_set(content->checked_changes, key, clean);
    content->changes_unordered |= json_object_get(clean, "parent") != NULL;
}

// Objects join their new parents in the order of their entries, which must be the one that is saved.
static void order_changes(RgDocContent *content) {
    json_object_clear(content->checked_changes);
    const RgCheckedEntry *known = content->checked_entries[RG_EDITS_CHANGE].items;
    const char *key;
    json_t *entry;
    json_object_foreach (content->edits[RG_EDITS_CHANGE], key, entry) {
        if (!json_is_null(entry)) json_object_set(content->checked_changes, key, known->clean);
        known++;
    }
    content->changes_unordered = false;
}

static bool check_section(RgDocContent *content, RgEditsSection section, const char *path, RgError *err) {
    RgCheckedEntries *checked = &content->checked_entries[section];
    uint32_t index = 0;
    size_t listed = json_array_size(json_object_get(content->overlay, "add"));
    const char *key;
    json_t *entry;
    json_object_foreach (content->edits[section], key, entry) {
        if (index == checked->count) RG_PUSH(*checked, (RgCheckedEntry){0});
        RgCheckedEntry *known = &checked->items[index++];
        if (known->written != entry) {
            json_t *clean = json_is_null(entry)
                                ? entry
                                : rg_plan_check_entry(content->overlay, entry, path,
                                                      section == RG_EDITS_ADD ? NULL : key, listed, err);
            if (!clean) return false;
            if (section == RG_EDITS_CHANGE) note_change(content, key, clean);
            json_decref(known->written);
            json_decref(known->clean);
            *known = (RgCheckedEntry){json_incref(entry), clean};
        }
        listed += entry != json_null();
    }
    return true;
}

json_t *rg_content_checked_overlay(RgDocContent *content, const char *path, RgError *err) {
    if (!content->checked_changes) content->checked_changes = json_object();
    RgDocContent rest = *content;
    rest.edits[RG_EDITS_ADD] = rest.edits[RG_EDITS_CHANGE] = NULL;
    json_t *written = rg_content_overlay(&rest), *clean = rg_plan_check_overlay(written, path, err);
    json_decref(written);
    if (!clean || !check_section(content, RG_EDITS_ADD, path, err) ||
        !check_section(content, RG_EDITS_CHANGE, path, err)) {
        json_decref(clean);
        return NULL;
    }
    if (content->changes_unordered) order_changes(content);
    if (!json_object_get(clean, "add")) json_object_set_new(clean, "add", json_array());
    json_t *added = json_object_get(clean, "add");
    RG_EACH (entry, content->checked_entries[RG_EDITS_ADD])
        if (!json_is_null(entry->clean)) json_array_append(added, entry->clean);
    json_object_set(clean, "change", content->checked_changes);
    return clean;
}

void rg_content_forget_checks(RgDocContent *content) {
    for (int section = RG_EDITS_ADD; section <= RG_EDITS_CHANGE; section++) {
        RG_EACH (entry, content->checked_entries[section]) {
            json_decref(entry->written);
            json_decref(entry->clean);
        }
        free(content->checked_entries[section].items);
        content->checked_entries[section] = (RgCheckedEntries){0};
    }
    json_decref(content->checked_changes);
    content->checked_changes = NULL;
}
