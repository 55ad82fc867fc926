// Checks a text scene or an overlay, and gives it a clean form that needs no more checking: exact names and keys,
// children and components written out, a file prefab as `prefab_file`, and each object's place in the file as "at".
#include "world/plan/text_form.h"

#include <string.h>

#include "asset/json.h"
#include "asset/limits.h"
#include "base/text.h"
#include "world/plan/planner.h"
#include "world/plan/text_place.h"
#include "world/settings.h"

const RgTextField rg_file_fields[] = {
    {"version", RG_FIELD_VERSION, "Of the format. 1 if it is left out."},
    {"$schema", RG_FIELD_TEXT, "For text editors: the file that `redgem schema` wrote."},
    {"comment", RG_FIELD_TEXT, "Ignored."},
    {"objects", RG_FIELD_TABLE, "Objects and components under unique keys. Each reference to a key makes an instance."},
    {"root", RG_FIELD_ROOT, "The key of the object that the scene or prefab is."},
    {"add", RG_FIELD_ADD, "Objects that the overlay adds.", true},
    {"change", RG_FIELD_CHANGE, "From the keys of exported objects to what changes in them.", true},
    {"remove", RG_FIELD_KEYS, "The keys of exported objects to leave out, with their children.", true},
    {"order", RG_FIELD_ORDER, "From a parent's key, or \"\" for the top, to the children that come first.", true},
    {0},
};

const RgTextField rg_object_fields[] = {
    {"name", RG_FIELD_TEXT, "Its key, or its prefab's name, if this is left out."},
    {"comment", RG_FIELD_TEXT, "Ignored."},
    {"prefab", RG_FIELD_PREFAB,
     "What it is an instance of: a key of this file, or a file such as \"prefabs/crate.glb\"."},
    {"position", RG_FIELD_VECTOR, "Meters from its parent."},
    {"rotation", RG_FIELD_VECTOR, "Degrees about X, Y and Z. It turns about Z, then X, then Y."},
    {"scale", RG_FIELD_SCALE, "One number, or three."},
    {"enabled", RG_FIELD_FLAG, "false leaves it and its children hidden and inert, until a script enables it."},
    {"removed", RG_FIELD_FLAG, "true leaves it out."},
    {"props", RG_FIELD_PROPS, "Custom properties, as in Blender. null takes one away."},
    {"components", RG_FIELD_COMPONENTS,
     "Keys, or components written in place. One of a type that it has changes that."},
    {"children", RG_FIELD_CHILDREN, "Keys, or objects written in place."},
    {"overrides", RG_FIELD_OVERRIDES, "From paths below it, such as \"Arm/Hand\" or \"Bulb/Light\", to what changes."},
    {"parent", RG_FIELD_TEXT, "In an overlay's add or change: the key of its parent, or \"\" for the top.", true},
    {"key", RG_FIELD_TEXT, "In an overlay's add: a key that no name or parent changes. It starts with # and a letter.",
     true},
    {0},
};

static json_t *clean_fields(const RgTextPlace *place, const json_t *written, const RgTextField *fields,
                            bool in_overlay);

static json_t *clean_object(const RgTextPlace *place, const json_t *written, bool takes_parent) {
    if (!json_is_object(written)) return rg_text_refuse(place, written, "an object in { }, or the key of one");
    json_t *clean = clean_fields(place, written, rg_object_fields, takes_parent);
    if (!clean) return NULL;
    json_t *file = json_object_get(clean, "prefab");
    if (json_is_object(file)) {
        json_object_update(file, json_object_get(clean, "props"));
        json_object_set(clean, "props", file);
        json_object_del(clean, "prefab");
    }
    char *at = rg_text_place_path(place);
    json_object_set_new(clean, "at", json_string(at));
    free(at);
    return clean;
}

static json_t *clean_child(const RgTextPlace *place, const json_t *written, bool takes_parent) {
    if (!json_is_string(written)) return clean_object(place, written, takes_parent);
    json_t *instance = json_pack("{sO}", "prefab", written), *clean = clean_object(place, instance, takes_parent);
    json_decref(instance);
    return clean;
}

// A file comes back as the properties that name it.
static json_t *clean_prefab(const RgTextPlace *place, const json_t *written) {
    const char *name = json_string_value(written);
    bool is_file = name && !rg_text_table_key(place, name) && strpbrk(name, "./\\");
    return is_file ? json_pack("{sO}", "prefab_file", written) : rg_text_reference(place, written, false);
}

static json_t *clean_vector(const RgTextPlace *place, const json_t *written, bool is_scale) {
    double parts[3] = {0};
    bool ok = is_scale && rg_value_to_number(written, &parts[0]);
    if (ok) parts[2] = parts[1] = parts[0];
    else ok = json_array_size(written) == 3;
    for (size_t i = 0; ok && i < 3; i++)
        ok = (!json_is_array(written) || rg_value_to_number(json_array_get(written, i), &parts[i])) &&
             fabs(parts[i]) <= RG_MAX_MAGNITUDE;
    if (ok) return json_pack("[fff]", parts[0], parts[1], parts[2]);
    return rg_text_refuse(place, written, is_scale ? "a number, or three as [x, y, z]" : "three numbers, as [x, y, z]");
}

static json_t *clean_props(const RgTextPlace *place, const json_t *written) {
    if (!json_is_object(written)) return rg_text_refuse(place, written, "names and values in { }");
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)written, name, value) {
        const RgProp *row = rg_schema_find(&rg_object_schema, name);
        if (row && !rg_text_check_value(place, row, row->name, value)) return NULL;
    }
    return json_incref((json_t *)written);
}

// "Bulb/Light" changes the Bulb's component of that type, as does the key of such a component in place of the type.
static json_t *clean_override(const RgTextPlace *place, const char *path, const json_t *written) {
    const char *slash = strrchr(path, '/'), *last = slash && (slash == path || slash[-1] != '\\') ? slash + 1 : path;
    const char *key = rg_text_table_key(place, last);
    const RgComponentType *type = key ? rg_text_type_of(json_object_get(place->file->table, key)) : NULL;
    if (!type) type = rg_component_type_find(last);
    json_t *clean = clean_object(place, written, false);
    if (clean || !type) {
        if (clean) json_object_set_new(clean, "path", json_string(path));
        return clean;
    }
    json_t *component = rg_text_clean_component(place, written, type);
    if (!component) return NULL;
    char *at = rg_text_place_path(place);
    clean = json_pack("{s[o]ss%ss}", "components", component, "path", path, (size_t)(last - path), "at", at);
    free(at);
    return clean;
}

static json_t *clean_entry(const RgTextPlace *place, const json_t *written) {
    if (rg_json_member(written, "type")) return rg_text_clean_component(place, written, NULL);
    json_t *clean = clean_object(place, written, false);
    if (clean && !json_object_get(clean, "name")) json_object_set_new(clean, "name", json_string(place->name));
    return clean;
}

static json_t *clean_value(const RgTextPlace *place, const json_t *written, RgFieldKind kind);

static json_t *clean_member(const RgTextPlace *place, const json_t *written, RgFieldKind container) {
    switch (container) {
    case RG_FIELD_COMPONENTS:
        return json_is_string(written) ? rg_text_reference(place, written, true)
                                       : rg_text_clean_component(place, written, NULL);
    case RG_FIELD_CHILDREN: return clean_child(place, written, false);
    case RG_FIELD_ADD: return clean_child(place, written, true);
    case RG_FIELD_CHANGE: return clean_object(place, written, true);
    case RG_FIELD_OVERRIDES: return clean_override(place, place->name, written);
    case RG_FIELD_TABLE: return clean_entry(place, written);
    case RG_FIELD_ORDER: return clean_value(place, written, RG_FIELD_KEYS);
    default: return clean_value(place, written, RG_FIELD_TEXT);
    }
}

static json_t *clean_list(const RgTextPlace *place, const json_t *written, RgFieldKind kind) {
    if (!json_is_array(written)) return rg_text_refuse(place, written, "a list in [ ]");
    json_t *clean = json_array(), *item;
    size_t index;
    json_array_foreach (written, index, item) {
        if (json_array_append_new(clean, clean_member(&(RgTextPlace){place->file, place, NULL, index}, item, kind)) ==
            0)
            continue;
        json_decref(clean);
        return NULL;
    }
    return clean;
}

static json_t *clean_table(const RgTextPlace *place, const json_t *written, RgFieldKind kind) {
    if (!json_is_object(written)) return rg_text_refuse(place, written, "a table of keys in { }");
    json_t *clean = json_object(), *item;
    const char *key;
    json_object_foreach ((json_t *)written, key, item) {
        if (json_object_set_new(clean, key, clean_member(&(RgTextPlace){place->file, place, key}, item, kind)) == 0)
            continue;
        json_decref(clean);
        return NULL;
    }
    return clean;
}

static bool is_known_version(const json_t *written) {
    double version;
    return rg_value_to_number(written, &version) && version == RG_TEXT_SCENE_VERSION;
}

static json_t *clean_value(const RgTextPlace *place, const json_t *written, RgFieldKind kind) {
    bool flag;
    switch (kind) {
    case RG_FIELD_TEXT:
        return json_is_string(written) ? json_incref((json_t *)written) : rg_text_refuse(place, written, "text");
    case RG_FIELD_FLAG:
        return rg_value_to_flag(written, &flag) ? json_boolean(flag) : rg_text_refuse(place, written, "true or false");
    case RG_FIELD_VERSION:
        if (is_known_version(written)) return json_integer(RG_TEXT_SCENE_VERSION);
        return rg_text_refuse(place, written, "1, or use the newer redgem that wrote it");
    case RG_FIELD_VECTOR:
    case RG_FIELD_SCALE: return clean_vector(place, written, kind == RG_FIELD_SCALE);
    case RG_FIELD_PREFAB: return clean_prefab(place, written);
    case RG_FIELD_ROOT: return rg_text_reference(place, written, false);
    case RG_FIELD_PROPS: return clean_props(place, written);
    case RG_FIELD_COMPONENTS:
    case RG_FIELD_CHILDREN:
    case RG_FIELD_ADD:
    case RG_FIELD_KEYS: return clean_list(place, written, kind);
    default: return clean_table(place, written, kind);
    }
}

static const RgTextField *find_field(const RgTextPlace *place, const RgTextField *fields, bool in_overlay) {
    RgSpelling spelling = {.typed = place->name};
    for (const RgTextField *field = fields; field->name; field++) {
        if (!rg_text_matches(place->name, field->name)) continue;
        if (in_overlay || !field->overlay_only) return field;
        rg_text_fail(place, "%s",
                     fields == rg_file_fields ? "is for an overlay, and there is no .glb of this name beside "
                                                "it; export that, or remove this"
                                              : "is only for an overlay's add and change; use children");
        return NULL;
    }
    for (const RgTextField *field = fields; field->name; field++) rg_spelling_offer(&spelling, field->name);
    if (spelling.best) rg_text_fail(place, "is an unknown key; did you mean \"%s\"?", spelling.best);
    else if (fields == rg_file_fields) rg_text_fail(place, "is an unknown key; a scene has \"root\" and \"objects\"");
    else rg_text_fail(place, "is an unknown key; a property goes in \"props\", and a component needs a \"type\"");
    return NULL;
}

static json_t *clean_fields(const RgTextPlace *place, const json_t *written, const RgTextField *fields,
                            bool in_overlay) {
    json_t *clean = json_object(), *value;
    const char *name;
    json_object_foreach ((json_t *)written, name, value) {
        RgTextPlace inner = {place->file, place, name};
        const RgTextField *field = find_field(&inner, fields, in_overlay);
        if (field && json_object_set_new(clean, field->name, clean_value(&inner, value, field->kind)) == 0) continue;
        json_decref(clean);
        return NULL;
    }
    return clean;
}

json_t *rg_text_scene_clean(const json_t *written, const char *path, bool is_overlay, RgError *err) {
    RgTextFile file = {path, rg_json_member(written, "objects"), json_object(), err};
    RgTextPlace top = {&file};
    const json_t *version = rg_json_member(written, "version");
    json_t *clean = NULL;
    if (!json_is_object(written)) rg_text_refuse(&top, written, "an object in { } with \"root\" and \"objects\"");
    // A newer file is told by its version, and not by the first key that is new in it.
    else if (version && !is_known_version(version))
        clean_value(&(RgTextPlace){&file, &top, "version"}, version, RG_FIELD_VERSION);
    else clean = clean_fields(&top, written, rg_file_fields, is_overlay);
    json_decref(file.components);
    json_t *root = is_overlay ? json_object_get(clean, "root") : NULL;
    if (root && !json_object_get(clean, "add")) json_object_set_new(clean, "add", json_array());
    if (root) json_array_insert_new(json_object_get(clean, "add"), 0, json_pack("{sO}", "prefab", root));
    return clean;
}

json_t *rg_plan_check_text(const json_t *written, const char *path, RgError *err) {
    return rg_text_scene_clean(written, path, false, err);
}

json_t *rg_plan_check_overlay(const json_t *written, const char *path, RgError *err) {
    return rg_text_scene_clean(written, path, true, err);
}

json_t *rg_plan_check_entry(const json_t *overlay, const json_t *entry, const char *path, const char *key, size_t index,
                            RgError *err) {
    RgTextFile file = {path, rg_json_member(overlay, "objects"), json_object(), err};
    RgTextPlace top = {&file}, section = {&file, &top, key ? "change" : "add"};
    json_t *clean =
        clean_member(&(RgTextPlace){&file, &section, key, index}, entry, key ? RG_FIELD_CHANGE : RG_FIELD_ADD);
    json_decref(file.components);
    return clean;
}

json_t *rg_text_scene_read(const char *path, bool is_overlay, RgError *err) {
    json_t *written = rg_json_read_unique(path, err);
    json_t *clean = written ? rg_text_scene_clean(written, path, is_overlay, err) : NULL;
    json_decref(written);
    return clean;
}
