#include "editor/document/fields.h"

#include <string.h>

#include "asset/json.h"
#include "base/text.h"
#include "world/settings.h"

json_t *rg_fields_member(json_t *fields, const char *name, json_t *(*make)(void)) {
    if (!rg_json_member(fields, name)) json_object_set_new(fields, name, make());
    return rg_json_member(fields, name);
}

void rg_fields_set(json_t *fields, const char *name, json_t *value) {
    const char *spelt = rg_json_key(fields, name);
    json_object_set_new(fields, spelt ? spelt : name, value);
}

static void drop_if_empty(json_t *fields, const char *name) {
    const json_t *member = rg_json_member(fields, name);
    if (member && !json_object_size(member) && !json_array_size(member))
        json_object_del(fields, rg_json_key(fields, name));
}

static const json_t *component_at(const json_t *list, size_t index, const json_t *table) {
    const json_t *written = json_array_get(list, index);
    return json_is_string(written) ? rg_json_member(table, json_string_value(written)) : written;
}

static const RgComponentType *type_of(const json_t *component) {
    const char *name = json_string_value(rg_json_member(component, "type"));
    return name ? rg_component_type_find(name) : NULL;
}

static bool is_removal(const json_t *component) {
    bool removed = false;
    return rg_value_to_flag(rg_json_member(component, "removed"), &removed) && removed;
}

static void merge_component(json_t *fields, const json_t *patch, const json_t *table, bool inherits) {
    json_t *list = rg_fields_member(fields, "components", json_array);
    bool removes = is_removal(patch);
    for (size_t i = json_array_size(list); i--;) {
        json_t *there = json_array_get(list, i), *value;
        if (type_of(component_at(list, i, table)) != type_of(patch)) continue;
        if (removes) {
            json_array_remove(list, i);
            continue;
        }
        if (!json_is_object(there) || is_removal(there)) break;
        const char *name;
        json_object_foreach ((json_t *)patch, name, value)
            if (strcmp(name, "type") != 0) rg_fields_set(there, name, json_deep_copy(value));
        return;
    }
    if (!removes || inherits) json_array_append_new(list, json_deep_copy(patch));
    drop_if_empty(fields, "components");
}

// Whether the component has a say in the property. `*spelt` is then its field for it, or NULL if it only implies one.
static bool decides(const json_t *component, const char *name, const char **spelt) {
    const RgComponentType *type = type_of(component);
    RgComponentFields rows = {0};
    if (type) rg_component_fields(type, &rows);
    bool found = false;
    RG_EACH (field, rows) {
        if (field->home != RG_HOME_PROPS || !rg_text_matches(name, field->row->name)) continue;
        *spelt = rg_json_key(component, field->name);
        if (!*spelt) *spelt = rg_json_key(component, field->row->name);
        found = *spelt || is_removal(component) || (type->lead && strcmp(type->lead, field->row->name) == 0);
    }
    free(rows.items);
    return found;
}

// Components apply after "props", so one that has a say must be changed itself. Returns false if one cannot be, and
// sets `*done` if one now holds the value.
static bool settle_components(json_t *fields, const char *name, const json_t *value, const json_t *table, bool *done) {
    json_t *list = rg_json_member(fields, "components");
    for (size_t i = json_array_size(list); i--;) {
        json_t *there = json_array_get(list, i);
        const char *spelt = NULL;
        if (!decides(component_at(list, i, table), name, &spelt)) continue;
        if (rg_text_matches(name, "script")) { // These add to the list, which the value replaces.
            json_array_remove(list, i);
            continue;
        }
        if (!json_is_object(there) || is_removal(there) || json_is_null(value)) return false;
        json_object_set_new(there, spelt ? spelt : "kind", json_deep_copy(value));
        *done = true;
        break;
    }
    drop_if_empty(fields, "components");
    return true;
}

static void merge_prop(json_t *fields, const char *name, const json_t *value, const json_t *table, bool inherits) {
    // An override with an empty path is of the object itself, and applies last.
    json_t *last = json_object_get(rg_json_member(fields, "overrides"), "");
    bool done = false;
    if (json_object_get(rg_json_member(last, "props"), name) || !settle_components(fields, name, value, table, &done)) {
        if (!last) json_object_set_new(rg_fields_member(fields, "overrides", json_object), "", last = json_object());
        merge_prop(last, name, value, table, true);
        return;
    }
    if (done) return;
    json_t *props = rg_fields_member(fields, "props", json_object);
    const char *spelt = rg_schema_find(&rg_object_schema, name) ? rg_json_key(props, name) : NULL;
    if (json_is_null(value) && !inherits) json_object_del(props, spelt ? spelt : name);
    else json_object_set_new(props, spelt ? spelt : name, json_deep_copy(value));
    drop_if_empty(fields, "props");
}

void rg_fields_merge(json_t *fields, const json_t *patch, const json_t *table, bool inherits) {
    inherits =
        inherits || rg_json_member(fields, "prefab") || rg_json_member(rg_json_member(fields, "props"), "prefab_file");
    const char *name, *inner;
    size_t index;
    json_t *value, *part;
    json_object_foreach ((json_t *)patch, name, value) {
        if (strcmp(name, "props") == 0) {
            json_object_foreach (value, inner, part) merge_prop(fields, inner, part, table, inherits);
        } else if (strcmp(name, "components") == 0) {
            json_array_foreach (value, index, part) merge_component(fields, part, table, inherits);
        } else if (strcmp(name, "overrides") == 0) {
            json_object_foreach (value, inner, part) {
                json_t *overrides = rg_fields_member(fields, "overrides", json_object);
                if (!json_object_get(overrides, inner)) json_object_set_new(overrides, inner, json_object());
                rg_fields_merge(json_object_get(overrides, inner), part, table, true);
            }
        } else if (strcmp(name, "enabled") == 0 && json_is_true(value) && !inherits) {
            if (rg_json_key(fields, name)) json_object_del(fields, rg_json_key(fields, name));
        } else {
            rg_fields_set(fields, name, json_deep_copy(value));
        }
    }
}
