#include "world/plan/text_place.h"

#include <string.h>

#include "asset/json.h"
#include "base/text.h"

char *rg_text_place_path(const RgTextPlace *place) {
    if (!place->outer) return rg_copy_text("");
    char *outer = rg_text_place_path(place->outer);
    char *path = place->name ? rg_format("%s%s%s", outer, *outer ? "." : "", place->name)
                             : rg_format("%s[%zu]", outer, place->index);
    free(outer);
    return path;
}

json_t *rg_text_fail(const RgTextPlace *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = rg_format_list(format, arguments), *path = rg_text_place_path(place);
    va_end(arguments);
    rg_fail(place->file->err, (RgWhere){.file = place->file->path, .object = *path ? path : NULL}, "%s", text);
    free(path);
    free(text);
    return NULL;
}

json_t *rg_text_refuse(const RgTextPlace *place, const json_t *written, const char *wanted) {
    char *shown = json_dumps(written, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    rg_text_fail(place, "is %.80s; set it to %s", shown ? shown : "missing", wanted);
    free(shown);
    return NULL;
}

const char *rg_text_table_key(const RgTextPlace *place, const char *typed) {
    return rg_json_key(place->file->table, typed);
}

const RgComponentType *rg_text_type_of(const json_t *component) {
    const char *name = json_string_value(rg_json_member(component, "type"));
    return name ? rg_component_type_find(name) : NULL;
}

static json_t *refuse_key(const RgTextPlace *place, const char *typed) {
    RgSpelling spelling = {.typed = typed};
    const char *key;
    json_t *entry;
    json_object_foreach ((json_t *)place->file->table, key, entry) rg_spelling_offer(&spelling, key);
    if (spelling.best)
        return rg_text_fail(place, "\"%s\" is an unknown key; did you mean \"%s\"?", typed, spelling.best);
    return rg_text_fail(place, "\"%s\" is an unknown key; add it to \"objects\"", typed);
}

json_t *rg_text_reference(const RgTextPlace *place, const json_t *written, bool to_component) {
    RgTextFile *file = place->file;
    if (!json_is_string(written)) return rg_text_refuse(place, written, "a key of \"objects\"");
    const char *key = rg_text_table_key(place, json_string_value(written));
    if (!key) return refuse_key(place, json_string_value(written));
    const json_t *entry = json_object_get(file->table, key);
    bool is_component = rg_json_member(entry, "type");
    if (is_component && !to_component)
        return rg_text_fail(place, "\"%s\" is a component, not an object; list it in an object's \"components\"", key);
    if (!is_component && to_component)
        return rg_text_fail(place, "\"%s\" is an object, not a component; list it in \"children\", or give it a type",
                            key);
    if (!to_component) return json_string(key);
    if (!json_object_get(file->components, key)) {
        RgTextPlace top = {file}, table = {file, &top, "objects"};
        json_object_set_new(file->components, key,
                            rg_text_clean_component(&(RgTextPlace){file, &table, key}, entry, NULL));
    }
    return json_incref(json_object_get(file->components, key));
}

bool rg_text_check_value(const RgTextPlace *place, const RgProp *row, const char *name, const json_t *value) {
    if (json_is_null(value)) return true;
    RgProp alone = *row;
    alone.name = name;
    alone.offset = 0;
    RgVec4 field;
    RgError why;
    json_t *kept = json_object();
    bool ok = rg_prop_store(&alone, value, &field, kept, (RgWhere){0}, &why);
    json_decref(kept);
    if (!ok) rg_text_fail(place, "%s", why.text);
    return ok;
}

static const RgComponentField *find_field(const RgTextPlace *place, const RgComponentType *type,
                                          const RgComponentFields *fields) {
    RG_EACH (field, *fields)
        if (rg_text_matches(place->name, field->name) || rg_text_matches(place->name, field->row->name)) return field;
    RgSpelling spelling = {.typed = place->name};
    RG_EACH (field, *fields) rg_spelling_offer(&spelling, field->name);
    if (spelling.best)
        rg_text_fail(place, "is an unknown key of a %s; did you mean \"%s\"?", type->name, spelling.best);
    else
        rg_text_fail(place, "is an unknown key of a %s; a game's own value goes in the object's \"props\"", type->name);
    return NULL;
}

// What one of a mesh's materials changes, by its name.
static json_t *clean_materials(const RgTextPlace *place, const json_t *written, const RgComponentType *type) {
    if (!json_is_object(written)) return rg_text_refuse(place, written, "names of materials and their values in { }");
    json_t *clean = json_object(), *values;
    const char *name;
    json_object_foreach ((json_t *)written, name, values) {
        json_t *one = rg_text_clean_component(&(RgTextPlace){place->file, place, name}, values, type);
        if (!one) {
            json_decref(clean);
            return NULL;
        }
        json_object_set(clean, name, json_object_get(one, "values"));
        json_decref(one);
    }
    return clean;
}

static bool clean_member(const RgTextPlace *place, json_t *value, const RgComponentType *type,
                         const RgComponentFields *fields, json_t *clean) {
    json_t *values = json_object_get(clean, "values");
    bool is_mesh = type->rows[0].home == RG_HOME_MESH, removed;
    if (rg_text_matches(place->name, "type") || rg_text_matches(place->name, "comment")) return true;
    if (rg_text_matches(place->name, "removed")) {
        if (!rg_value_to_flag(value, &removed)) return rg_text_refuse(place, value, "true or false");
        return !removed || json_object_set_new(clean, "removed", json_true()) == 0;
    }
    if (is_mesh && rg_text_matches(place->name, "materials"))
        return json_object_set_new(values, "materials", clean_materials(place, value, type)) == 0;
    if (is_mesh && rg_text_matches(place->name, "uniforms"))
        return json_is_object(value) ? json_object_set(values, "uniforms", value) == 0
                                     : rg_text_refuse(place, value, "names and values in { }") != NULL;
    const RgComponentField *field = find_field(place, type, fields);
    return field && rg_text_check_value(place->outer, field->row, field->name, value) &&
           json_object_set(field->home == RG_HOME_PROPS ? json_object_get(clean, "props") : values, field->row->name,
                           value) == 0;
}

static json_t *refuse_type(const RgTextPlace *place, const json_t *written) {
    const char *typed = json_string_value(rg_json_member(written, "type"));
    RgSpelling spelling = {.typed = typed ? typed : ""};
    char names[256], *end = names;
    for (const RgComponentType *type = rg_component_types; type->name; type++) {
        end = stpcpy(stpcpy(end, end == names ? "" : ", "), type->name);
        if (typed) rg_spelling_offer(&spelling, type->name);
    }
    if (spelling.best)
        return rg_text_fail(place, "\"%s\" is an unknown type; did you mean \"%s\"?", typed, spelling.best);
    if (typed) return rg_text_fail(place, "\"%s\" is an unknown type; set it to one of %s", typed, names);
    return rg_text_fail(place, "has no type; set \"type\" to one of %s", names);
}

json_t *rg_text_clean_component(const RgTextPlace *place, const json_t *written, const RgComponentType *type) {
    if (!json_is_object(written)) return rg_text_refuse(place, written, "a component in { }");
    if (!type) type = rg_text_type_of(written);
    if (!type) return refuse_type(place, written);
    json_t *clean = json_pack("{sis{}s{}}", "type", (int)(type - rg_component_types), "props", "values"), *value;
    RgComponentFields fields = {0};
    rg_component_fields(type, &fields);
    const char *name;
    json_object_foreach ((json_t *)written, name, value) {
        if (clean_member(&(RgTextPlace){place->file, place, name}, value, type, &fields, clean)) continue;
        json_decref(clean);
        clean = NULL;
        break;
    }
    free(fields.items);
    return clean;
}
