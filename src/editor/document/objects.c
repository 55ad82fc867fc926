// Reads the document's objects, and keeps their ids.
#include <string.h>

#include "base/text.h"
#include "base/tree.h"
#include "editor/document/state.h"
#include "world/object.h"
#include "world/transform.h"

RgDocId rg_doc_id_of_key(const RgDoc *doc, const char *key) {
    uint64_t id = 0;
    rg_map_get(&doc->id_by_key, rg_hash_text(0, key), &id);
    return (RgDocId)id;
}

RgDocId rg_doc_give_id(RgDoc *doc, const char *key) {
    RgDocId id = rg_doc_id_of_key(doc, key);
    if (id) return id;
    rg_map_set(&doc->id_by_key, rg_hash_text(0, key), doc->item_of.count);
    RG_PUSH(doc->item_of, -1);
    return doc->item_of.count - 1;
}

// Most items follow the one that they followed before, and those need no looking up.
void rg_doc_index_items(RgDoc *doc) {
    const RgPlanItem *items = rg_doc_items(doc);
    RgDocIds ids = {0};
    RG_RESIZE(ids, rg_doc_level_plan(doc)->items.count);
    for (uint32_t i = 0, was = 0; i < ids.count; i++) {
        bool follows = was < doc->id_of.count && doc->hash_of.items[was] == items[i].key_hash;
        RgDocId id = ids.items[i] = follows ? doc->id_of.items[was] : rg_doc_give_id(doc, items[i].key);
        if (doc->item_of.items[id] >= 0) was = (uint32_t)doc->item_of.items[id] + 1;
    }
    RG_EACH (id, doc->id_of) doc->item_of.items[*id] = -1;
    free(doc->id_of.items);
    doc->id_of = ids;
    RG_RESIZE(doc->hash_of, ids.count);
    for (uint32_t i = 0; i < ids.count; i++) {
        doc->item_of.items[ids.items[i]] = (int32_t)i;
        doc->hash_of.items[i] = items[i].key_hash;
    }
}

uint32_t rg_doc_count(const RgDoc *doc) {
    return doc->id_of.count;
}

RgDocId rg_doc_at(const RgDoc *doc, uint32_t index) {
    return index < doc->id_of.count ? doc->id_of.items[index] : 0;
}

bool rg_doc_exists(const RgDoc *doc, RgDocId id) {
    return id < doc->item_of.count && doc->item_of.items[id] >= 0;
}

const RgPlanItem *rg_doc_item(const RgDoc *doc, RgDocId id) {
    return rg_doc_exists(doc, id) ? &rg_doc_items(doc)[doc->item_of.items[id]] : NULL;
}

const RgPlanItem *rg_doc_need(const RgDoc *doc, RgDocId id, RgError *err) {
    const RgPlanItem *item = rg_doc_item(doc, id);
    if (!item) rg_fail(err, (RgWhere){.file = doc->path}, "that object is gone; choose another");
    return item;
}

RgWhere rg_doc_where(const RgDoc *doc, const RgPlanItem *item) {
    return (RgWhere){.file = doc->path, .object = item->name};
}

RgDocId rg_doc_parent(const RgDoc *doc, RgDocId id) {
    const RgPlanItem *item = rg_doc_item(doc, id);
    return item && item->parent >= 0 ? doc->id_of.items[item->parent] : 0;
}

RgDocId rg_doc_first_child(const RgDoc *doc, RgDocId id) {
    if (!id) return rg_doc_at(doc, 0);
    const RgPlanItem *item = rg_doc_item(doc, id);
    uint32_t next = item ? (uint32_t)doc->item_of.items[id] + 1 : 0;
    return item && next < item->end ? doc->id_of.items[next] : 0;
}

RgDocId rg_doc_next_sibling(const RgDoc *doc, RgDocId id) {
    const RgPlanItem *item = rg_doc_item(doc, id);
    bool has = item && item->end < doc->id_of.count && rg_doc_items(doc)[item->end].parent == item->parent;
    return has ? doc->id_of.items[item->end] : 0;
}

bool rg_doc_is_under(const RgDoc *doc, RgDocId id, RgDocId ancestor) {
    const RgPlanItem *item = rg_doc_item(doc, id), *above = rg_doc_item(doc, ancestor);
    return item && above && item >= above && item < rg_doc_items(doc) + above->end;
}

bool rg_doc_is_part(const RgDoc *doc, RgDocId id) {
    const RgPlanItem *item = rg_doc_item(doc, id);
    if (!item || rg_doc_entry(doc, RG_EDITS_ADD, item->key)) return false;
    if (doc->kind == RG_DOC_TEXT) return !rg_map_get(&doc->own_text, rg_hash_text(0, item->key), NULL);
    return doc->kind == RG_DOC_GLTF ? item->own_node < 0 : item->in_prefab || rg_plan_key_is_given(item->key);
}

RgObjectId rg_doc_object(const RgDoc *doc, RgDocId id) {
    return rg_doc_exists(doc, id) ? doc->level->objects[doc->item_of.items[id]] : (RgObjectId){0};
}

RgDocId rg_doc_id_of(const RgDoc *doc, RgObjectId object) {
    const RgObject *found = rg_object_get(doc->sim->world, object);
    return found && found->instance == doc->level && !found->family ? doc->id_of.items[found->item] : 0;
}

RgAffine rg_doc_affine(const RgDoc *doc, RgDocId id) {
    RgPose none = rg_pose_identity();
    return id ? rg_transform_affine(doc->sim->world, rg_doc_object(doc, id)) : rg_affine_from_pose(&none);
}

static int compare_indices(const void *a, const void *b) {
    return RG_COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

RgDocIds rg_doc_topmost(const RgDoc *doc, const RgDocId *ids, uint32_t count) {
    RgIndices found = {0};
    for (uint32_t i = 0; i < count; i++)
        if (rg_doc_exists(doc, ids[i])) RG_PUSH(found, (uint32_t)doc->item_of.items[ids[i]]);
    RG_SORT(found, compare_indices);
    uint32_t kept = 0, end = 0;
    RG_EACH (index, found) {
        if (*index < end) continue;
        end = rg_doc_items(doc)[*index].end;
        found.items[kept++] = doc->id_of.items[*index];
    }
    found.count = kept;
    return found;
}

char *rg_key_append(const char *above, const char *name, uint32_t occurrence) {
    char *escaped = rg_alloc(2 * strlen(name) + 1, 1), *out = escaped;
    for (const char *at = name; *at; at++) {
        if (strchr("/#\\", *at)) *out++ = '\\';
        *out++ = *at;
    }
    const char *slash = *above ? "/" : "";
    char *key = occurrence > 1 || !*name ? rg_format("%s%s%s#%u", above, slash, escaped, occurrence)
                                         : rg_format("%s%s%s", above, slash, escaped);
    free(escaped);
    return key;
}

char *rg_items_path(const RgPlanItem *items, const RgPlanItem *item, const RgPlanItem *from) {
    if (item == from) return rg_copy_text("");
    uint32_t occurrence = 1;
    for (const RgPlanItem *other = items + item->parent + 1; other < item; other = items + other->end)
        occurrence += strcmp(other->name, item->name) == 0;
    char *above = rg_items_path(items, item->parent < 0 ? NULL : items + item->parent, from);
    char *path = rg_key_append(above, item->name, occurrence);
    free(above);
    return path;
}

char *rg_doc_path_of(const RgDoc *doc, RgDocId id) {
    return rg_doc_exists(doc, id) ? rg_items_path(rg_doc_items(doc), rg_doc_item(doc, id), NULL) : NULL;
}

static RgDocId follow_path(const RgDoc *doc, RgDocId at, const char *rest) {
    uint32_t occurrence;
    for (char *name; (name = rg_key_next(&rest, &occurrence));) {
        for (at = rg_doc_first_child(doc, at); at; at = rg_doc_next_sibling(doc, at))
            if (strcmp(rg_doc_item(doc, at)->name, name) == 0 && !--occurrence) break;
        free(name);
        if (!at) break;
    }
    return at;
}

static uint32_t count_named(const RgDoc *doc, const char *name, bool loosely, RgDocId *first) {
    uint32_t count = 0;
    RG_EACH (item, rg_doc_level_plan(doc)->items)
        if ((loosely ? rg_text_matches(name, item->name) : strcmp(name, item->name) == 0) && !count++)
            *first = rg_doc_id_of_item(doc, item);
    return count;
}

RgDocId rg_doc_find(const RgDoc *doc, const char *name, RgError *err) {
    RgDocId found = follow_path(doc, 0, name);
    if (!found && *name && doc->kind == RG_DOC_TEXT) found = follow_path(doc, rg_doc_at(doc, 0), name);
    if (found) return found;
    uint32_t count = count_named(doc, name, false, &found);
    if (!count) count = count_named(doc, name, true, &found);
    if (count == 1) return found;
    RgWhere where = {.file = doc->path};
    RgSpelling spelling = {.typed = name};
    RG_EACH (item, rg_doc_level_plan(doc)->items) rg_spelling_offer(&spelling, item->name);
    char *path = rg_doc_path_of(doc, found);
    if (path) rg_fail(err, where, "has %u objects called \"%s\"; give a path, such as \"%s\"", count, name, path);
    else if (spelling.best) rg_fail(err, where, "has no object \"%s\"; did you mean \"%s\"?", name, spelling.best);
    else rg_fail(err, where, "has no object \"%s\"; `redgem scene list` shows those that it has", name);
    free(path);
    return 0;
}

char *rg_doc_name_in_game(const RgDoc *doc, const char *path) {
    char *folder = rg_path_folder(path), *inner = rg_path_real(folder), *outer = rg_path_real(doc->game->folder);
    bool inside = inner && outer && rg_path_is_inside(outer, inner);
    const char *below = inside ? inner + strlen(outer) : rg_path_name(folder);
    char *name = rg_path_join(below + (*below == '/'), rg_path_name(path));
    free(folder);
    free(inner);
    free(outer);
    return name;
}
