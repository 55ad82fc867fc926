// Makes, deletes and moves objects.
#include <ctype.h>
#include <string.h>

#include "asset/json.h"
#include "base/text.h"
#include "editor/document/fields.h"
#include "editor/document/state.h"
#include "world/object.h"
#include "world/skin.h"

enum { MOST_KEY_LETTERS = 24 };

RgDocId rg_doc_real_parent(const RgDoc *doc, RgDocId parent) {
    return !parent && doc->kind == RG_DOC_TEXT ? rg_doc_at(doc, 0) : parent;
}

static const char *key_of(const RgDoc *doc, RgDocId id) {
    return id ? rg_doc_item(doc, id)->key : "";
}

bool rg_doc_takes_children(const RgDoc *doc, RgDocId parent, RgError *err) {
    if (parent && !rg_doc_need(doc, parent, err)) return false;
    return doc->kind == RG_DOC_OVERLAY || !rg_doc_is_part(doc, parent) ||
           rg_fail(
               err, rg_doc_where(doc, rg_doc_item(doc, parent)),
               "is part of a prefab, so it takes no children here; choose the prefab's top object, or edit the prefab");
}

char *rg_doc_free_name(const RgDoc *doc, const char *wanted, RgMap *taken) {
    if (!taken->count)
        RG_EACH (item, rg_doc_level_plan(doc)->items) rg_map_set(taken, rg_hash_text(0, item->name), 0);
    const char *dot = strrchr(wanted, '.');
    bool numbered = dot && strlen(dot) >= 4 && !dot[1 + strspn(dot + 1, "0123456789")];
    int length = numbered ? (int)(dot - wanted) : (int)strlen(wanted);
    uint64_t stem = rg_hash_bytes('s', wanted, (size_t)length), number = 0;
    rg_map_get(taken, stem, &number);
    char *name = rg_copy_text(wanted);
    while (rg_map_get(taken, rg_hash_text(0, name), NULL)) {
        free(name);
        name = rg_format("%.*s.%03u", length, wanted, (unsigned)++number);
    }
    rg_map_set(taken, stem, number);
    rg_map_set(taken, rg_hash_text(0, name), 0);
    return name;
}

static char *new_key(const RgDoc *doc, const char *name) {
    char letters[MOST_KEY_LETTERS + 1] = "", *out = letters;
    for (const char *at = name ? name : ""; *at && out < letters + MOST_KEY_LETTERS; at++)
        if (isalpha((unsigned char)*at)) *out++ = (char)tolower((unsigned char)*at);
    for (uint32_t number = (uint32_t)json_object_size(doc->content.edits[RG_EDITS_ADD]) + 1;; number++) {
        char *key = rg_format("#%s-%u", *letters ? letters : "object", number);
        if (!rg_doc_id_of_key(doc, key) && !json_object_get(doc->content.edits[RG_EDITS_ADD], key)) return key;
        free(key);
    }
}

// Each child gets an entry of its own, so that it can move and go.
static RgDocId put_under(RgDoc *doc, const json_t *fields, const char *parent) {
    char *key = new_key(doc, json_string_value(rg_json_member(fields, "name")));
    json_t *entry = json_pack("{ss}", "key", key), *value;
    json_object_set(entry, "name", rg_json_member(fields, "name"));
    if (*parent) json_object_set_new(entry, "parent", json_string(parent));
    json_t *children = rg_json_member(fields, "children");
    const char *name;
    json_object_foreach ((json_t *)fields, name, value)
        if (!(value == children && json_is_array(value)) && !rg_text_lists("key, name, parent", name))
            json_object_set_new(entry, name, json_deep_copy(value));
    if (json_is_string(fields)) json_object_set(entry, "prefab", (json_t *)fields);
    rg_doc_put(doc, RG_EDITS_ADD, key, entry);
    RgDocId id = rg_doc_give_id(doc, key);
    size_t index;
    json_array_foreach (children, index, value) put_under(doc, value, key);
    free(key);
    return id;
}

RgDocId rg_doc_put_object(RgDoc *doc, const json_t *fields, RgDocId parent) {
    return put_under(doc, fields, key_of(doc, parent));
}

static RgDocId add_named(RgDoc *doc, json_t *fields, const char *own_name, RgDocPlace place, RgError *err) {
    RgDocId parent = rg_doc_real_parent(doc, place.parent), id = 0;
    RgMap taken = {0};
    char *name = place.name ? rg_copy_text(place.name) : rg_doc_free_name(doc, own_name, &taken);
    char *title = rg_format("Create %s", name);
    rg_doc_begin(doc, title);
    json_t *text = json_string(name);
    bool ok = (text || rg_fail(err, (RgWhere){.file = doc->path}, "a name must be UTF-8 text; choose another")) &&
              rg_doc_takes_children(doc, parent, err);
    rg_fields_set(fields, "name", text);
    if (ok && place.position) {
        RgAffine above = rg_doc_affine(doc, parent);
        rg_fields_set(fields, "position", rg_json_point(rg_affine_unapply(&above, *place.position)));
    }
    if (ok) id = rg_doc_put_object(doc, fields, parent);
    json_decref(fields);
    rg_map_free(&taken);
    free(title);
    free(name);
    return rg_doc_finish(doc, ok, err) ? id : 0;
}

RgDocId rg_doc_add(RgDoc *doc, const json_t *fields, RgDocPlace place, RgError *err) {
    if (!json_is_object(fields))
        return rg_fail(err, (RgWhere){.file = doc->path},
                       "an object must be written in { }; see the manual's scenes.md");
    const char *name = json_string_value(rg_json_member(fields, "name"));
    return add_named(doc, json_deep_copy(fields), name ? name : "Object", place, err);
}

RgDocId rg_doc_create(RgDoc *doc, const char *preset, RgDocPlace place, RgError *err) {
    char names[256] = "", *end = names;
    for (const RgDocPreset *each = rg_doc_presets; each->name; each++) {
        if (rg_text_matches(preset, each->name))
            return add_named(doc, json_loads(each->fields, 0, NULL), each->label, place, err);
        end = stpcpy(stpcpy(end, end == names ? "" : ", "), each->name);
    }
    return rg_fail(err, (RgWhere){.file = doc->path}, "\"%s\" is not a kind of object; choose one of %s", preset,
                   names);
}

RgDocId rg_doc_add_prefab(RgDoc *doc, const char *name, RgDocPlace place, RgError *err) {
    json_t *fields = json_pack("{s{ss}}", "props", "prefab_file", name);
    if (!fields) return rg_fail(err, (RgWhere){.file = name}, "its name is not UTF-8; rename the file");
    RgPlan *bare = rg_doc_load_plan(doc, (RgPlanSource){.path = name, .as_prefab = true}, doc->report, err);
    bool ok = bare;
    if (bare)
        RG_EACH (file, bare->files)
            if (rg_file_is_same(file->path, doc->path))
                ok = rg_fail(err, (RgWhere){.file = doc->path}, "cannot hold %s, which holds it; choose another prefab",
                             name);
    RgDocId id = ok ? add_named(doc, json_incref(fields), *bare->items.items->name ? bare->items.items->name : "Object",
                                place, err)
                    : 0;
    json_decref(fields);
    rg_plan_free(bare);
    return id;
}

// Also those of parts that were deleted, which have no item.
static void drop_removals_below(RgDoc *doc, const char *above) {
    const char *key;
    json_t *entry;
    size_t length = strlen(above);
    json_object_foreach (doc->content.edits[RG_EDITS_REMOVE], key, entry)
        if (strncmp(key, above, length) == 0 && key[length] == '/') rg_doc_put(doc, RG_EDITS_REMOVE, key, NULL);
}

bool rg_doc_release_parts(RgDoc *doc, RgDocId host, RgError *err) {
    const RgPlanItem *item = rg_doc_item(doc, host), *items = rg_doc_items(doc);
    if (rg_doc_is_part(doc, host))
        return rg_fail(err, rg_doc_where(doc, item), "is part of a prefab; change its prefab_file in that prefab");
    for (const RgPlanItem *part = item + 1; part < items + item->end;) {
        if (part->in_prefab) rg_doc_put(doc, RG_EDITS_CHANGE, part->key, NULL);
        part = part->in_prefab ? part + 1 : items + part->end;
    }
    if (rg_plan_key_is_given(item->key)) drop_removals_below(doc, item->key);
    return true;
}

static bool check_bones(const RgDoc *doc, const RgDocIds *tops, RgError *err) {
    if (!rg_doc_level_plan(doc)->casts.count) return true;
    bool *goes = RG_NEW(bool, doc->item_of.count), ok = true;
    RG_EACH (top, *tops)
        for (uint32_t i = (uint32_t)doc->item_of.items[*top]; i < rg_doc_item(doc, *top)->end; i++)
            goes[doc->id_of.items[i]] = true;
    RG_EACH (id, doc->id_of) {
        const RgObject *object = rg_object_get(doc->sim->world, rg_doc_object(doc, *id));
        for (uint32_t i = 0; ok && !goes[*id] && object->joints && i < rg_object_skin(object)->joint_count; i++) {
            RgDocId bone = rg_doc_id_of(doc, object->joints[i]);
            if (goes[bone])
                ok = rg_fail(err, rg_doc_where(doc, rg_doc_item(doc, bone)), "is a bone of \"%s\"; delete that with it",
                             object->name);
        }
    }
    free(goes);
    return ok;
}

static void put_deletion(RgDoc *doc, const RgPlanItem *top) {
    for (const RgPlanItem *item = top; item < rg_doc_items(doc) + top->end; item++) {
        bool moved = rg_json_member(rg_doc_entry(doc, RG_EDITS_CHANGE, item->key), "parent");
        if (rg_doc_entry(doc, RG_EDITS_ADD, item->key)) {
            if (item->is_host) drop_removals_below(doc, item->key);
            rg_doc_put(doc, RG_EDITS_ADD, item->key, NULL);
        } else if (item == top || moved) {
            rg_doc_put(doc, RG_EDITS_REMOVE, item->key, json_true());
        }
        rg_doc_put(doc, RG_EDITS_CHANGE, item->key, NULL);
        rg_doc_put(doc, RG_EDITS_ORDER, item->key, NULL);
    }
}

static bool check_not_root(const RgDoc *doc, RgDocId id, RgError *err) {
    return id != rg_doc_real_parent(doc, 0) || rg_fail(err, rg_doc_where(doc, rg_doc_item(doc, id)),
                                                       "is the root of a text scene, and stays; choose its children");
}

bool rg_doc_can_delete(const RgDoc *doc, const RgDocIds *tops, RgError *err) {
    return (!tops->count || check_not_root(doc, tops->items[0], err)) && check_bones(doc, tops, err);
}

bool rg_doc_delete(RgDoc *doc, const RgDocId *ids, uint32_t count, RgError *err) {
    RgDocIds tops = rg_doc_topmost(doc, ids, count);
    rg_doc_begin(doc, "Delete");
    bool ok = rg_doc_can_delete(doc, &tops, err);
    if (ok)
        RG_EACH (top, tops) put_deletion(doc, rg_doc_item(doc, *top));
    free(tops.items);
    return rg_doc_finish(doc, ok, err);
}

// An overlay names the children that come first, so the list ends where the rest are in order already.
static void put_order(RgDoc *doc, RgDocId parent, const RgDocIds *wanted) {
    uint32_t needed = 0, index = 0;
    for (RgDocId at = rg_doc_first_child(doc, parent); at && index < wanted->count; at = rg_doc_next_sibling(doc, at))
        if (at != wanted->items[index++]) needed = index;
    if (!needed) return;
    size_t listed = json_array_size(rg_doc_entry(doc, RG_EDITS_ORDER, key_of(doc, parent)));
    json_t *keys = json_array();
    for (uint32_t i = 0; i < wanted->count && (i < needed || i < listed); i++)
        json_array_append_new(keys, json_string(key_of(doc, wanted->items[i])));
    rg_doc_put(doc, RG_EDITS_ORDER, key_of(doc, parent), keys);
}

static bool put_parent(RgDoc *doc, RgDocId id, RgDocId parent, RgError *err) {
    const RgPlanItem *item = rg_doc_item(doc, id);
    if (!check_not_root(doc, id, err)) return false;
    if (rg_doc_is_part(doc, id))
        return rg_fail(err, rg_doc_where(doc, item),
                       "is part of a prefab, and stays where it is; edit the prefab, or duplicate it");
    if (rg_doc_is_under(doc, parent, id))
        return rg_fail(err, rg_doc_where(doc, item),
                       "cannot be put under itself or its own descendant; choose another parent");
    if (rg_doc_parent(doc, id) == parent) return true;
    RgAffine above = rg_doc_affine(doc, parent), placed = rg_doc_affine(doc, id);
    RgPose pose = rg_pose_seen_from(&above, &placed);
    json_t *patch = json_pack("{ss}", "parent", key_of(doc, parent));
    rg_fields_write_pose(patch, &pose, &item->pose, item->inner);
    rg_doc_patch(doc, item, patch);
    return true;
}

bool rg_doc_move(RgDoc *doc, const RgDocId *ids, uint32_t count, RgDocId parent, RgDocId before, RgError *err) {
    if (before && before == rg_doc_real_parent(doc, 0)) before = rg_doc_first_child(doc, before);
    parent = rg_doc_real_parent(doc, parent);
    RgDocIds tops = rg_doc_topmost(doc, ids, count), wanted = {0};
    bool *moves = RG_NEW(bool, doc->item_of.count), ok = rg_doc_takes_children(doc, parent, err), placed = false;
    rg_doc_begin(doc, "Move in Hierarchy");
    RG_EACH (top, tops) {
        moves[*top] = true;
        ok = ok && put_parent(doc, *top, parent, err);
    }
    while (rg_doc_is_part(doc, before)) before = rg_doc_next_sibling(doc, before); // A prefab's own come first.
    for (RgDocId at = rg_doc_first_child(doc, parent); at || !placed; at = rg_doc_next_sibling(doc, at)) {
        if (!placed && (!at || at == before))
            RG_EACH (top, tops) RG_PUSH(wanted, *top);
        placed |= !at || at == before;
        if (at && !moves[at]) RG_PUSH(wanted, at);
    }
    ok = ok && rg_doc_show(doc, err);
    if (ok) put_order(doc, parent, &wanted);
    free(moves);
    free(wanted.items);
    free(tops.items);
    return rg_doc_finish(doc, ok, err);
}
