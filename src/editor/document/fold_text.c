// Writes the edits into a text scene, and leaves the rest as its author wrote it.
//
// An object is "own" if the file writes it in one place that nothing else uses. Its changes go there. Any other is a
// part of the nearest own object above it, and its changes become that one's overrides.
#include <string.h>

#include "asset/json.h"
#include "base/text.h"
#include "editor/document/fields.h"
#include "editor/document/state.h"

typedef struct {
    json_t *listed; // What its parent's "children" has: itself, or its key.
    json_t *body;   // Its fields. NULL while it is only the key of something that others use too.
    const char *table_key;
    json_t *fixed; // The children that stay in its list, whatever is edited, each after its index.
    bool kept;
} Own;

typedef struct {
    const RgDoc *doc;
    json_t *text, *table;
    RgPlan *base;
    RgMap uses;       // Of each key of the table.
    RgMap base_by_at; // With the parent's index.
    RgMap own_by_key;
    RG_ARRAY(Own *) owns;
} Folding;

static void count_uses(Folding *folding, const json_t *value, bool names_keys) {
    const char *name =
        names_keys && json_is_string(value) ? rg_json_key(folding->table, json_string_value(value)) : NULL;
    uint64_t count = 0;
    if (name) rg_map_get(&folding->uses, rg_hash_text(0, name), &count);
    if (name) rg_map_set(&folding->uses, rg_hash_text(0, name), count + 1);
    size_t index;
    json_t *member;
    json_array_foreach (value, index, member) count_uses(folding, member, names_keys);
    json_object_foreach ((json_t *)value, name, member)
        count_uses(folding, member, rg_text_lists("children, prefab, root", name));
}

static Own *add_own(Folding *folding, const char *key, json_t *listed) {
    Own *own = RG_NEW(Own, 1);
    *own = (Own){json_incref(listed), json_is_object(listed) ? listed : NULL, .fixed = json_array()};
    const char *table_key = json_is_string(listed) ? rg_json_key(folding->table, json_string_value(listed)) : NULL;
    uint64_t uses = 0;
    if (table_key && rg_map_get(&folding->uses, rg_hash_text(0, table_key), &uses) && uses == 1) {
        own->table_key = table_key;
        own->body = json_object_get(folding->table, table_key);
    }
    RG_PUSH(folding->owns, own);
    rg_map_set_pointer(&folding->own_by_key, rg_hash_text(0, key), own);
    return own;
}

static json_t *body_of(Own *own) {
    if (!own->body) own->listed = own->body = json_pack("{so}", "prefab", own->listed);
    return own->body;
}

static const RgPlanItem *base_child(const Folding *folding, const RgPlanItem *parent, const char *list_at,
                                    size_t index) {
    char *at = rg_format("%s[%zu]", list_at, index);
    const RgPlanItem *child = rg_map_get_pointer(&folding->base_by_at, rg_hash_text((uintptr_t)parent, at));
    free(at);
    return child;
}

// Then their names and places must stay, or the overrides would lose them.
static bool overrides_reach_children(const Folding *folding, const RgPlanItem *item, const json_t *body) {
    const RgPlanItem *items = folding->base->items.items;
    const char *path;
    json_t *fields;
    json_object_foreach (rg_json_member(body, "overrides"), path, fields) {
        const char *rest = path;
        uint32_t occurrence;
        char *first = rg_key_next(&rest, &occurrence);
        size_t length = strlen(item->at);
        bool reaches = false;
        for (const RgPlanItem *child = item + 1; first && child < items + item->end; child = items + child->end)
            reaches |= rg_text_matches(first, child->name) && child->at &&
                       (!rg_json_member(body, "prefab") || strncmp(child->at, item->at, length) == 0);
        free(first);
        if (reaches) return true;
    }
    return false;
}

static void find_owns(Folding *folding, const RgPlanItem *item, json_t *listed) {
    Own *own = add_own(folding, item->key, listed);
    const char *member = rg_json_key(own->body, "children");
    if (!member) return;
    char *list_at = own->table_key
                        ? rg_format("%s.%s.%s", rg_json_key(folding->text, "objects"), own->table_key, member)
                        : rg_format("%s.%s", item->at, member);
    bool fixed = overrides_reach_children(folding, item, own->body);
    size_t index;
    json_t *child;
    json_array_foreach (json_object_get(own->body, member), index, child) {
        const RgPlanItem *placed = fixed ? NULL : base_child(folding, item, list_at, index);
        if (placed) find_owns(folding, placed, child);
        else json_array_append_new(own->fixed, json_pack("[iO]", (int)index, child));
    }
    free(list_at);
}

static bool start(Folding *folding, RgError *err) {
    const RgDoc *doc = folding->doc;
    folding->base = rg_doc_load_plan(doc, (RgPlanSource){0}, doc->report, err);
    if (!folding->base) return false;
    folding->text = json_deep_copy(doc->content.text);
    folding->table = rg_json_member(folding->text, "objects");
    count_uses(folding, folding->text, false);
    const RgPlanItem *items = folding->base->items.items;
    RG_EACH (item, folding->base->items) {
        if (item->at && item->parent >= 0)
            rg_map_set_pointer(&folding->base_by_at, rg_hash_text((uintptr_t)(items + item->parent), item->at), item);
    }
    json_t *root = rg_json_member(folding->text, "root");
    rg_map_set(&folding->uses, rg_hash_text(0, rg_json_key(folding->table, json_string_value(root))), 1);
    if (folding->base->items.count) find_owns(folding, items, root);
    return true;
}

static void finish(Folding *folding) {
    RG_EACH (own, folding->owns) {
        json_decref((*own)->listed);
        json_decref((*own)->fixed);
        free(*own);
    }
    free(folding->owns.items);
    rg_map_free(&folding->uses);
    rg_map_free(&folding->base_by_at);
    rg_map_free(&folding->own_by_key);
    rg_plan_free(folding->base);
    json_decref(folding->text);
}

void rg_doc_find_own_text(RgDoc *doc) {
    Folding folding = {doc};
    if (start(&folding, &(RgError){0})) {
        RgMap old = doc->own_text;
        doc->own_text = folding.own_by_key; // Only its keys are read.
        folding.own_by_key = old;
    }
    finish(&folding);
}

static json_t *without_place(const json_t *entry) {
    json_t *fields = json_deep_copy(entry);
    json_object_del(fields, "key");
    json_object_del(fields, "parent");
    return fields;
}

static void merge_entry(const Folding *folding, json_t *body, const char *key, bool inherits) {
    json_t *patch = without_place(rg_doc_entry(folding->doc, RG_EDITS_CHANGE, key));
    rg_fields_merge(body, patch, folding->table, inherits);
    json_decref(patch);
}

// Whether an override that is last would mean another object by this path than the one that has it now.
static bool is_renamed_since(const json_t *overrides, const char *path) {
    for (void *at = json_object_iter_at((json_t *)overrides, path); at;
         at = json_object_iter_next((json_t *)overrides, at))
        if (rg_json_member(json_object_iter_value(at), "name")) return true;
    return false;
}

// "Arm", "Arm#1" and "Arm#01" are one path. The caller frees the result.
static char *spell_path(const json_t *overrides, const char *path) {
    const char *mark = strrchr(path, '#');
    bool numbered = mark && mark[1] && !mark[1 + strspn(mark + 1, "0123456789")] && (mark == path || mark[-1] != '\\');
    char *spelt = rg_copy_text(path);
    for (int digits = 1; is_renamed_since(overrides, spelt); digits++) {
        free(spelt);
        spelt = rg_format("%.*s#%0*ld", numbered ? (int)(mark - path) : (int)strlen(path), path, digits,
                          numbered ? strtol(mark + 1, NULL, 10) : 1);
    }
    return spelt;
}

// The names that its owner's overrides must use: those from before the edits, which its key is made of.
static void fold_part(Folding *folding, const char *key) {
    char *above = rg_copy_text(key), *slash;
    Own *owner = NULL;
    while (!owner && (slash = strrchr(above, '/'))) {
        *slash = '\0';
        owner = rg_map_get_pointer(&folding->own_by_key, rg_hash_text(0, above));
    }
    const char *below = key + strlen(above) + 1;
    free(above);
    bool removed = rg_doc_entry(folding->doc, RG_EDITS_REMOVE, key);
    if (!owner || !owner->kept || (!removed && !rg_doc_exists(folding->doc, rg_doc_id_of_key(folding->doc, key))))
        return;
    json_t *overrides = rg_fields_member(body_of(owner), "overrides", json_object);
    char *path = spell_path(overrides, below);
    json_t *fields = json_object_get(overrides, path) ? json_incref(json_object_get(overrides, path)) : json_object();
    merge_entry(folding, fields, key, true);
    if (removed) rg_fields_set(fields, "removed", json_true());
    json_object_del(overrides, path);
    json_object_set_new(overrides, path, fields);
    free(path);
}

static Own *own_of(const Folding *folding, const RgPlanItem *item) {
    return rg_map_get_pointer(&folding->own_by_key, rg_hash_text(0, item->key));
}

// Overrides find their objects by name and in turn, so the last object comes first: no new name then hides another.
static void fold_parts(Folding *folding) {
    const char *key;
    json_t *entry;
    json_object_foreach (folding->doc->content.edits[RG_EDITS_REMOVE], key, entry)
        if (!json_is_null(entry) && !rg_map_get(&folding->own_by_key, rg_hash_text(0, key), NULL))
            fold_part(folding, key);
    for (uint32_t i = rg_doc_count(folding->doc); i--;) {
        const RgPlanItem *item = &rg_doc_items(folding->doc)[i];
        if (rg_doc_entry(folding->doc, RG_EDITS_CHANGE, item->key) && !own_of(folding, item))
            fold_part(folding, item->key);
    }
}

static void fold_own(Folding *folding, const RgPlanItem *item) {
    json_t *added = without_place(rg_doc_entry(folding->doc, RG_EDITS_ADD, item->key));
    Own *own = added ? add_own(folding, item->key, added) : own_of(folding, item);
    json_decref(added);
    if (!own) return;
    own->kept = true;
    json_t *patch = without_place(rg_doc_entry(folding->doc, RG_EDITS_CHANGE, item->key));
    if (json_object_size(patch)) rg_fields_merge(body_of(own), patch, folding->table, false);
    json_decref(patch);
}

static void list_children(const Folding *folding, const RgPlanItem *item, Own *own) {
    const RgPlanItem *items = rg_doc_items(folding->doc);
    json_t *children = json_array(), *pair;
    for (const RgPlanItem *child = item + 1; child < items + item->end; child = items + child->end)
        if (own_of(folding, child)) json_array_append(children, own_of(folding, child)->listed);
    size_t index;
    json_array_foreach (own->fixed, index, pair) {
        size_t place = (size_t)json_integer_value(json_array_get(pair, 0)), count = json_array_size(children);
        json_array_insert(children, place < count ? place : count, json_array_get(pair, 1));
    }
    const char *member = rg_json_key(own->body, "children");
    if (json_array_size(children)) rg_fields_set(body_of(own), "children", json_incref(children));
    else if (json_array_size(rg_json_member(own->body, "children"))) json_object_del(own->body, member);
    json_decref(children);
}

json_t *rg_doc_fold_text(const RgDoc *doc, RgError *err) {
    Folding folding = {doc};
    json_t *text = NULL;
    if (start(&folding, err)) {
        const RgPlan *plan = rg_doc_level_plan(doc);
        RG_EACH (item, plan->items) fold_own(&folding, item);
        fold_parts(&folding);
        for (const RgPlanItem *item = plan->items.items + plan->items.count; item > plan->items.items;)
            if (own_of(&folding, --item)) list_children(&folding, item, own_of(&folding, item));
        RG_EACH (own, folding.owns)
            if (!(*own)->kept && (*own)->table_key) json_object_del(folding.table, (*own)->table_key);
        json_t *checked = rg_plan_check_text(folding.text, doc->path, err);
        if (checked) text = json_incref(folding.text);
        json_decref(checked);
    }
    finish(&folding);
    return text;
}
