#include "editor/document/assign.h"

#include <string.h>

#include "base/text.h"
#include "editor/document/state.h"

typedef struct {
    RgDoc *doc;
    RgDocId id;
    const char *key, *typed;
    const json_t *value;
    RgError *err;
} Assignment;

static bool refuse(const Assignment *it, const char *wanted) {
    return rg_fail(it->err, rg_doc_where(it->doc, rg_doc_item(it->doc, it->id)), "%s is %.80s; set it to %s", it->key,
                   it->typed, wanted);
}

// From a JSON list, or from "1, 2, 3". Returns how many, or 0 if there is anything else.
static size_t read_numbers(const Assignment *it, double *numbers, size_t most) {
    char *listed = rg_format("[%s]", it->typed);
    json_t *list = json_is_array(it->value) ? json_incref((json_t *)it->value) : json_loads(listed, 0, NULL);
    size_t count = json_array_size(list) <= most ? json_array_size(list) : 0;
    for (size_t i = 0; i < count; i++)
        if (!rg_value_to_number(json_array_get(list, i), &numbers[i])) count = 0;
    json_decref(list);
    free(listed);
    return count;
}

static bool assign_pose(const Assignment *it) {
    RgPose pose = rg_doc_item(it->doc, it->id)->pose;
    double parts[4] = {0};
    size_t count = read_numbers(it, parts, RG_COUNT(parts));
    RgVec3 vector = rg_vec3((float)parts[0], (float)parts[1], (float)parts[2]);
    if (rg_text_matches(it->key, "rotation")) {
        if (count == 3) return rg_doc_set_degrees(it->doc, it->id, vector, it->err);
        if (count != 4) return refuse(it, "degrees as [x, y, z], or a quaternion as [x, y, z, w]");
        pose.rotation = rg_quat(vector.x, vector.y, vector.z, (float)parts[3]);
    } else if (rg_text_matches(it->key, "scale")) {
        if (count != 1 && count != 3) return refuse(it, "a number, or three as [x, y, z]");
        pose.scale = count == 1 ? glms_vec3_fill(vector.x) : vector;
    } else {
        if (count != 3) return refuse(it, "three numbers, as [x, y, z]");
        pose.position = rg_point(parts[0], parts[1], parts[2]);
    }
    return rg_doc_set_pose(it->doc, it->id, &pose, it->err);
}

static const char *text_of(const Assignment *it) {
    return json_is_string(it->value) ? json_string_value(it->value) : it->typed;
}

static bool assign_parent(const Assignment *it) {
    bool to_top = json_is_null(it->value) || !*text_of(it);
    RgDocId parent = to_top ? 0 : rg_doc_find(it->doc, text_of(it), it->err);
    return (to_top || parent) && rg_doc_move(it->doc, &it->id, 1, parent, 0, it->err);
}

static bool assign_index(const Assignment *it) {
    if (!json_is_integer(it->value) || json_integer_value(it->value) < 0)
        return refuse(it, "its place among its siblings, from 0");
    RgDocId parent = rg_doc_parent(it->doc, it->id), before = rg_doc_first_child(it->doc, parent);
    for (json_int_t left = json_integer_value(it->value); before && (left || before == it->id);
         before = rg_doc_next_sibling(it->doc, before))
        left -= before != it->id;
    return rg_doc_move(it->doc, &it->id, 1, parent, before, it->err);
}

// `rest` is "FIELD", or for a mesh "MATERIAL.FIELD".
static bool assign_field(const Assignment *it, const RgComponentType *type, const char *rest) {
    bool removed;
    if (rg_text_matches(rest, "removed")) {
        if (!rg_value_to_flag(it->value, &removed)) return refuse(it, "true or false");
        return (removed ? rg_doc_remove_component : rg_doc_add_component)(it->doc, &it->id, 1, type, it->err);
    }
    const char *dot = strrchr(rest, '.');
    RgDocField field = {type, dot ? dot + 1 : rest};
    for (uint32_t i = 0; dot && (field.material = rg_doc_material(it->doc, it->id, i)); i++)
        if (rg_span_matches((RgSpan){rest, (int)(dot - rest)}, field.material)) break;
    if (dot && !field.material)
        return rg_fail(it->err, rg_doc_where(it->doc, rg_doc_item(it->doc, it->id)),
                       "has no material \"%.*s\"; `redgem scene list --json` shows its materials", (int)(dot - rest),
                       rest);
    return rg_doc_set_field(it->doc, &it->id, 1, field, json_is_null(it->value) ? NULL : it->value, it->err);
}

static bool assign(const Assignment *it) {
    bool flag;
    if (rg_text_lists("position, rotation, scale", it->key)) return assign_pose(it);
    if (rg_text_matches(it->key, "name")) return rg_doc_rename(it->doc, it->id, text_of(it), it->err);
    if (rg_text_matches(it->key, "parent")) return assign_parent(it);
    if (rg_text_matches(it->key, "sibling_index")) return assign_index(it);
    if (rg_text_matches(it->key, "enabled"))
        return rg_value_to_flag(it->value, &flag) ? rg_doc_set_enabled(it->doc, &it->id, 1, flag, it->err)
                                                  : refuse(it, "true or false");
    const char *dot = strchr(it->key, '.');
    char *head = rg_format("%.*s", dot ? (int)(dot - it->key) : 0, it->key);
    const RgComponentType *type = *head ? rg_component_type_find(head) : NULL;
    const char *name = dot && rg_text_matches(head, "props") ? dot + 1 : it->key;
    free(head);
    if (dot && type) return assign_field(it, type, dot + 1);
    return rg_doc_set_prop(it->doc, &it->id, 1, name, json_is_null(it->value) ? NULL : it->value, it->err);
}

bool rg_doc_assign(RgDoc *doc, RgDocId id, const char *assignment, RgError *err) {
    const RgPlanItem *item = rg_doc_need(doc, id, err);
    if (!item) return false;
    const char *typed = strchr(assignment, '=') + 1;
    char *spaced = rg_format("%.*s", (int)(typed - 1 - assignment), assignment);
    RgSpan trimmed = rg_text_trim(spaced);
    char *key = rg_format("%.*s", trimmed.length, trimmed.start);
    json_t *value = json_loads(typed, JSON_DECODE_ANY, NULL);
    if (!value) value = json_string(typed);
    bool ok = value ? assign(&(Assignment){doc, id, key, typed, value, err})
                    : rg_fail(err, rg_doc_where(doc, item), "the value of %s is not UTF-8 text; type it again", key);
    json_decref(value);
    free(key);
    free(spaced);
    return ok;
}
