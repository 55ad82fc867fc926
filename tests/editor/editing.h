// For tests of the document: what a user can see of one, and seeded random edits.
#pragma once
#include "asset/json.h"
#include "base/random.h"
#include "editor/document.h"
#include "editor/document/fields.h"
#include "support/test.h"
#include "world/object.h"
#include "world/scene.h"
#include "world/transform.h"

// Needs an RgError called `err`.
#define MUST(call)                                                                                                     \
    do {                                                                                                               \
        if (!(call)) fail_msg("%s", err.text);                                                                         \
    } while (0)

static inline RgDoc *open_doc(const char *path, Messages *messages) {
    RgError err;
    RgDoc *doc = rg_doc_open(path, NULL, &messages->report, &err);
    MUST(doc);
    return doc;
}

static inline void copy_file(const char *from, const char *to) {
    RgError err;
    RgBytes bytes;
    MUST(rg_file_read(from, SIZE_MAX / 2, &bytes, &err) && rg_file_write(to, bytes.data, bytes.size, &err));
    free(bytes.data);
}

// A saved glTF file has packed what these name.
static inline bool is_comparable(const RgComponentField *field) {
    return field->home != RG_HOME_PROPS &&
           !strstr("mesh intensity texture_scale spot_size spot_blend field_of_view height", field->name) &&
           !strstr(field->name, "texture");
}

static inline void add_looks(const RgDoc *doc, RgDocId id, json_t *seen) {
    for (const RgComponentType *type = rg_component_types; type->name; type++) {
        if (!rg_doc_has_component(doc, id, type)) continue;
        RgComponentFields fields = {0};
        rg_component_fields(type, &fields);
        json_t *values = rg_fields_member(seen, type->name, json_object);
        RG_EACH (field, fields)
            if (is_comparable(field))
                json_object_set_new(values, field->name, rg_doc_field(doc, id, (RgDocField){type, field->name}));
        free(fields.items);
    }
}

static inline json_t *snapshot(const RgDoc *doc) {
    const RgWorld *world = rg_doc_world(doc);
    json_t *all = json_array();
    for (uint32_t i = 0; i < rg_doc_count(doc); i++) {
        RgDocId id = rg_doc_at(doc, i);
        const RgObject *object = rg_object_get(world, rg_doc_object(doc, id));
        assert_non_null(object);
        assert_int_equal(rg_doc_id_of(doc, rg_object_parent(world, object->id)), rg_doc_parent(doc, id));
        RgAffine placed = rg_transform_affine(world, object->id);
        json_t *props = json_copy(object->props);
        const char *prefab = json_string_value(json_object_get(props, "prefab_file"));
        if (prefab && strchr(prefab, '#')) json_object_del(props, "prefab_file"); // A copy of a rig, until it is saved.
        json_t *seen = json_pack("{sssisbsososo}", "name", object->name, "parent", rg_doc_item(doc, id)->parent,
                                 "enabled", object->enabled, "position", rg_json_point(placed.origin), "basis",
                                 rg_json_floats(placed.basis.raw[0], 9), "props", props);
        if (object->mesh)
            json_object_set_new(seen, "mesh",
                                json_pack("[Ib]", (json_int_t)object->mesh->fingerprint, object->joints != NULL));
        if (object->has_light)
            json_object_set_new(seen, "light power",
                                json_real(object->light.intensity * rg_light_scale(world, object)));
        const RgTerrain *terrain = rg_terrain_of(world, object->id);
        size_t samples = terrain ? (size_t)terrain->heights->columns * (size_t)terrain->heights->rows : 0;
        if (terrain)
            json_object_set_new(seen, "ground",
                                json_integer((json_int_t)rg_hash_bytes(0, terrain->heights->samples, samples * 2)));
        if (terrain && terrain->paint)
            json_object_set_new(seen, "paint", json_integer((json_int_t)rg_hash_bytes(0, terrain->paint, samples * 4)));
        add_looks(doc, id, seen);
        json_array_append_new(all, seen);
    }
    return all;
}

static inline bool is_alike(const json_t *a, const json_t *b) {
    if ((json_is_real(a) || json_is_real(b)) && json_is_number(a) && json_is_number(b))
        return fabs(json_number_value(a) - json_number_value(b)) <= 2e-3 * (1 + fabs(json_number_value(a)));
    if (!json_is_object(a) && !json_is_array(a)) return json_equal(a, b);
    bool same = json_object_size(a) == json_object_size(b) && json_array_size(a) == json_array_size(b);
    const char *name;
    size_t index;
    json_t *value;
    json_object_foreach ((json_t *)a, name, value) same = same && is_alike(value, json_object_get(b, name));
    json_array_foreach (a, index, value) same = same && is_alike(value, json_array_get(b, index));
    return same;
}

static inline void fail_at(const RgDoc *doc, size_t index, json_t *expected, json_t *now) {
    const char *name;
    json_t *value;
    void *next;
    json_object_foreach_safe (expected, next, name, value)
        if (strcmp(name, "name") != 0 && is_alike(value, json_object_get(now, name))) {
            json_object_del(now, name);
            json_object_del(expected, name);
        }
    fail_msg("%s: object %zu has\n%s\nand not\n%s", rg_doc_path(doc), index, json_dumps(now, JSON_REAL_PRECISION(6)),
             json_dumps(expected, JSON_REAL_PRECISION(6)));
}

static inline void assert_shows(const RgDoc *doc, const json_t *expected) {
    json_t *now = snapshot(doc);
    for (size_t i = 0; i < json_array_size(now) || i < json_array_size(expected); i++)
        if (!is_alike(json_array_get(expected, i), json_array_get(now, i)))
            fail_at(doc, i, json_array_get(expected, i), json_array_get(now, i));
    json_decref(now);
}

static inline void assert_reopens_alike(RgDoc *doc, Messages *messages) {
    RgError err;
    MUST(rg_doc_save(doc, false, &err));
    json_t *before = snapshot(doc);
    RgDoc *again = open_doc(rg_doc_path(doc), messages);
    assert_shows(again, before);
    rg_doc_close(again);
    json_decref(before);
}

static inline float any_number(RgRandom *random, double low, double high) {
    return (float)rg_random_between(random, low, high);
}

static inline void random_value_edit(RgDoc *doc, RgRandom *random, RgDocId *ids, RgError *err) {
    static const char *const props[][2] = {{"health", "7"},         {"tag", "\"a, b\""}, {"mass", "2.5"},
                                           {"body", "\"static\""},  {"script", "\"\""},  {"loot", "{\"gold\": [1, 2]}"},
                                           {"cast_shadow", "false"}};
    static const char *const fields[][3] = {
        {"Mesh", "color", "\"#ff8800\""}, {"Mesh", "roughness", "0.25"}, {"Mesh", "coat", "1"},
        {"Mesh", "mesh", "\"cone\""},     {"Mesh", "water", "false"},    {"Light", "intensity", "900"},
        {"Light", "kind", "\"spot\""},    {"Camera", "near", "0.5"},     {"Body", "friction", "0.2"}};
    static const char *const names[] = {"Arm", "Bulb", "a/b#2", "Tür", "Left"}, *const types[] = {"Mesh", "Light",
                                                                                                  "Camera", "Body",
                                                                                                  "Collider"};
    const char *const *prop = props[rg_random_below(random, RG_COUNT(props))],
                      *const *field = fields[rg_random_below(random, RG_COUNT(fields))];
    const RgComponentType *type = rg_component_type_find(types[rg_random_below(random, RG_COUNT(types))]);
    bool unset = !rg_random_below(random, 4);
    json_t *value = NULL;
    switch (rg_random_below(random, 7)) {
    case 0: rg_doc_rename(doc, ids[0], names[rg_random_below(random, RG_COUNT(names))], err); break;
    case 1: rg_doc_set_enabled(doc, ids, 1, !unset, err); break;
    case 2:
    case 3:
        rg_doc_set_prop(doc, ids, 2, prop[0], value = unset ? NULL : json_loads(prop[1], JSON_DECODE_ANY, NULL), err);
        break;
    case 4: (unset ? rg_doc_add_component : rg_doc_remove_component)(doc, ids, 1, type, err); break;
    default:
        value = json_loads(field[2], JSON_DECODE_ANY, NULL);
        rg_doc_set_field(
            doc, ids, 1,
            (RgDocField){rg_component_type_find(field[0]), field[1], unset ? rg_doc_material(doc, ids[0], 1) : NULL},
            value, err);
    }
    json_decref(value);
}

// It may be refused, as deleting a bone is.
static inline void random_edit(RgDoc *doc, RgRandom *random) {
    static const char *const presets[] = {"empty",       "cube",   "sphere", "sun",
                                          "point_light", "camera", "water",  "particles"};
    RgError err;
    RgDocId ids[3];
    for (size_t i = 0; i < RG_COUNT(ids); i++) ids[i] = rg_doc_at(doc, rg_random_below(random, rg_doc_count(doc)));
    RgDocPlace place = {rg_random_below(random, 3) ? ids[1] : 0};
    RgPose pose = {{any_number(random, -9, 9), any_number(random, -9, 9), any_number(random, -9, 9)},
                   rg_quat_from_degrees(rg_vec3(90.0F * (float)rg_random_below(random, 4),
                                                any_number(random, -180, 180), any_number(random, -180, 180))),
                   glms_vec3_fill(any_number(random, 0.8, 1.25))};
    if (!rg_random_below(random, 3))
        pose.scale.raw[rg_random_below(random, 3)] *= rg_random_below(random, 4) ? 1.5F : -1;
    bool crowded = rg_doc_count(doc) > 60;
    char *text = NULL;
    json_t *ground = json_pack("{s{sisi}}", "props", "terrain_samples", 65, "terrain_size", 40);
    switch (rg_random_below(random, 20)) {
    case 0: rg_doc_set_pose(doc, ids[0], &pose, &err); break;
    case 1:
        rg_doc_begin(doc, "Drag");
        for (int i = 0; i < 6; i++, pose.position.x++) rg_doc_set_world_pose(doc, ids[i % 2], &pose, &err);
        (rg_random_below(random, 4) ? rg_doc_end : rg_doc_cancel)(doc);
        break;
    case 2: rg_doc_create(doc, presets[rg_random_below(random, RG_COUNT(presets))], place, &err); break;
    case 3:
        if (rg_random_below(random, 3))
            rg_doc_add_prefab(doc, rg_random_below(random, 2) ? "prefabs/tower.json" : "prefabs/rig.gltf", place, &err);
        else rg_doc_add(doc, ground, place, &err);
        break;
    case 4: crowded ? rg_doc_delete(doc, ids, 1, &err) : rg_doc_duplicate(doc, ids, 2, NULL, &err); break;
    case 5:
        text = crowded ? NULL : rg_doc_copy(doc, ids, 1);
        if (text) rg_doc_paste(doc, text, place.parent, NULL, &err);
        break;
    case 6: rg_doc_delete(doc, ids, 1, &err); break;
    case 7:
    case 8: rg_doc_move(doc, ids, 1, place.parent, rg_doc_first_child(doc, place.parent), &err); break;
    case 9:
        rg_doc_move(doc, ids, 1 + rg_random_below(random, 2), rg_doc_parent(doc, ids[2]),
                    rg_doc_next_sibling(doc, ids[2]), &err);
        break;
    case 10:
        for (uint32_t i = 0; i < rg_doc_count(doc); i++)
            if (rg_terrain_of(rg_doc_world(doc), rg_doc_object(doc, rg_doc_at(doc, i))) && rg_random_below(random, 2))
                rg_doc_sculpt(doc, rg_doc_at(doc, i),
                              &(RgBrush){rg_random_below(random, 2) ? RG_BRUSH_RAISE : RG_BRUSH_PAINT, pose.position,
                                         15, 0.8F, 1},
                              &err);
        break;
    case 11:
        for (uint32_t left = rg_random_below(random, 4); left--;) rg_doc_undo(doc);
        rg_doc_redo(doc);
        break;
    case 12:
        text = rg_path_join(rg_doc_game(doc)->folder, "prefabs/rig.gltf");
        if (!crowded && !rg_random_below(random, 3)) rg_doc_import(doc, text, place, NULL, &err);
        break;
    default: random_value_edit(doc, random, ids, &err);
    }
    json_decref(ground);
    free(text);
}
