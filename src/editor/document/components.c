// Reads and changes the fields of an object's components.
#include <string.h>

#include "asset/json.h"
#include "base/text.h"
#include "editor/document/describe.h"
#include "editor/document/fields.h"
#include "world/object.h"

static bool find_field(RgDocField wanted, RgComponentField *out) {
    RgComponentFields fields = {0};
    rg_component_fields(wanted.type, &fields);
    *out = (RgComponentField){0};
    RG_EACH (field, fields)
        if (!out->row && (rg_text_matches(wanted.name, field->name) || rg_text_matches(wanted.name, field->row->name)))
            *out = *field;
    free(fields.items);
    return out->row;
}

// The property that gives an object a component whose home is its properties.
static const char *marker_of(const RgComponentType *type) {
    if (type->lead) return type->lead;
    return strcmp(type->name, "Script") == 0   ? "script"
           : strcmp(type->name, "Region") == 0 ? "region"
           : strcmp(type->name, "Sound") == 0  ? "sound"
                                               : "terrain_samples";
}

static bool is_set(const json_t *props, const char *name) {
    const json_t *value = rg_json_member(props, name);
    bool flag = true;
    if (json_is_string(value) && !json_string_length(value)) return true;
    if (json_is_string(value) && rg_text_matches(json_string_value(value), "none")) return false;
    return value && (!rg_value_to_flag(value, &flag) || flag);
}

bool rg_doc_has_component(const RgDoc *doc, RgDocId id, const RgComponentType *type) {
    const RgPlanItem *item = rg_doc_item(doc, id);
    if (!item) return false;
    switch (type->rows[0].home) {
    case RG_HOME_MESH:
        return (item->mesh_values || item->mesh) && !rg_terrain_of(doc->sim->world, rg_doc_object(doc, id));
    case RG_HOME_LIGHT: return item->light;
    case RG_HOME_CAMERA: return item->camera;
    default:
        return is_set(item->props, marker_of(type)) ||
               (strcmp(type->name, "Terrain") == 0 && is_set(item->props, "terrain")) ||
               (strcmp(type->name, "Collider") == 0 && is_set(item->props, "trigger"));
    }
}

static void patch_component(RgDoc *doc, RgDocId id, const RgComponentType *type, json_t *values) {
    json_t *component = json_pack("{ss}", "type", type->name);
    json_object_update_new(component, values);
    rg_doc_patch(doc, rg_doc_item(doc, id), json_pack("{s[o]}", "components", component));
}

static bool put_component(RgDoc *doc, RgDocId id, const RgComponentType *type, RgError *err) {
    if (!rg_doc_need(doc, id, err)) return false;
    if (rg_doc_has_component(doc, id, type)) return true;
    RgHome home = type->rows[0].home;
    if (home == RG_HOME_MESH && rg_terrain_of(doc->sim->world, rg_doc_object(doc, id)))
        return rg_fail(err, rg_doc_where(doc, rg_doc_item(doc, id)),
                       "is a terrain, which draws no mesh; give the mesh to a child");
    if (home != RG_HOME_PROPS) {
        patch_component(doc, id, type, home == RG_HOME_MESH ? json_pack("{ss}", "mesh", "cube") : json_object());
        return true;
    }
    const char *marker = marker_of(type);
    json_t *value = strcmp(marker, "terrain_samples") == 0 ? json_integer(257)
                    : strcmp(marker, "environment") == 0   ? json_true()
                                                           : json_string(type->lead_default ? type->lead_default : "");
    bool ok = rg_doc_put_prop(doc, id, marker, value, err);
    json_decref(value);
    return ok;
}

static void begin_titled(RgDoc *doc, const char *verb, const char *noun) {
    char *title = rg_format("%s %s", verb, noun);
    rg_doc_begin(doc, title);
    free(title);
}

bool rg_doc_add_component(RgDoc *doc, const RgDocId *ids, uint32_t count, const RgComponentType *type, RgError *err) {
    begin_titled(doc, "Add", type->name);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) ok = put_component(doc, ids[i], type, err);
    return rg_doc_finish(doc, ok, err);
}

// A body and a collider share fields, and so do a mesh and a light.
static bool another_needs(const RgDoc *doc, RgDocId id, const RgComponentType *leaving, const RgProp *row) {
    if (leaving->lead && strcmp(row->name, leaving->lead) == 0) return false;
    if (strcmp(leaving->name, "Collider") == 0 && strcmp(row->name, "trigger") == 0) return false;
    RgComponentField shared;
    for (const RgComponentType *type = rg_component_types; type->name; type++)
        if (type != leaving && rg_doc_has_component(doc, id, type) &&
            find_field((RgDocField){type, row->name}, &shared) && shared.row == row)
            return true;
    return false;
}

bool rg_doc_remove_component(RgDoc *doc, const RgDocId *ids, uint32_t count, const RgComponentType *type,
                             RgError *err) {
    begin_titled(doc, "Remove", type->name);
    RgComponentFields fields = {0};
    rg_component_fields(type, &fields);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        if (!rg_doc_has_component(doc, ids[i], type)) continue;
        if (type->rows[0].home != RG_HOME_PROPS) patch_component(doc, ids[i], type, json_pack("{sb}", "removed", true));
        RG_EACH (field, fields)
            if (field->home == RG_HOME_PROPS && rg_json_member(rg_doc_item(doc, ids[i])->props, field->row->name) &&
                !another_needs(doc, ids[i], type, field->row))
                ok = ok && rg_doc_put_prop(doc, ids[i], field->row->name, NULL, err);
    }
    free(fields.items);
    return rg_doc_finish(doc, ok, err);
}

static RgMaterial material_of(const RgPlanItem *item, uint32_t primitive) {
    if (item->look) return item->look->materials[primitive];
    int32_t index = item->mesh->primitives[primitive].material;
    return index < 0 ? rg_material_default() : item->model->materials[index];
}

const char *rg_doc_material(const RgDoc *doc, RgDocId id, uint32_t index) {
    const RgPlanItem *item = rg_doc_item(doc, id);
    for (uint32_t i = 0; item && item->mesh && i < item->mesh->primitive_count; i++) {
        uint32_t first = 0;
        while (strcmp(material_of(item, first).name, material_of(item, i).name) != 0) first++;
        if (first == i && !index--) return material_of(item, i).name;
    }
    return NULL;
}

// `value`, which may be NULL or wrong, in its clean form; or else the row's default.
static json_t *read_written(const RgProp *row, const json_t *value) {
    RgProp alone = *row;
    alone.offset = 0;
    RgVec4 field;
    json_t *kept = json_object();
    rg_prop_reset(&alone, &field);
    if (value) rg_prop_store(&alone, value, &field, kept, (RgWhere){0}, &(RgError){0});
    json_t *clean = rg_prop_read(&alone, &field);
    json_decref(kept);
    return clean;
}

static json_t *read_mesh_field(const RgDoc *doc, const RgPlanItem *item, const RgProp *row, const char *name) {
    const json_t *written = json_object_get(item->mesh_values, row->name);
    if (row == rg_mesh_schema.rows && !json_is_string(written) && item->mesh) return rg_describe_mesh_name(doc, item);
    if (row == rg_mesh_schema.rows || !item->mesh || !item->mesh->primitive_count) return read_written(row, written);
    uint32_t primitive = item->mesh->primitive_count - 1;
    while (primitive && !(name && strcmp(material_of(item, primitive).name, name) == 0)) primitive--;
    RgLookValues values = {.material = material_of(item, primitive)};
    if (row != rg_schema_find(&rg_look_schema, row->name))
        return read_written(row, rg_json_member(values.material.extras, row->name));
    const json_t *own = json_object_get(json_object_get(item->mesh_values, "materials"), values.material.name);
    if (json_object_get(own, row->name)) written = json_object_get(own, row->name);
    if (row->offset < sizeof(RgMaterial)) return rg_prop_read(row, &values);
    size_t map = (row->offset - offsetof(RgLookValues, pictures)) / sizeof(char *);
    bool packed = row->type == RG_PROP_TEXT && !json_is_string(written) && values.material.maps[map].image >= 0;
    return packed ? json_string(RG_DOC_PACKED_TEXTURE) : read_written(row, written);
}

json_t *rg_doc_field(const RgDoc *doc, RgDocId id, RgDocField field) {
    const RgPlanItem *item = rg_doc_item(doc, id);
    RgComponentField found;
    if (!item || !find_field(field, &found)) return NULL;
    if (found.home == RG_HOME_MESH) return read_mesh_field(doc, item, found.row, field.material);
    if (found.home == RG_HOME_LIGHT && item->light) {
        RgLightValues values = rg_light_values(item->light);
        return rg_prop_read(found.row, &values);
    }
    if (found.home == RG_HOME_CAMERA && item->camera) {
        RgCameraValues values = rg_camera_values(item->camera);
        return rg_prop_read(found.row, &values);
    }
    const json_t *written = found.home == RG_HOME_PROPS ? rg_json_member(item->props, found.row->name) : NULL;
    return read_written(found.row, written);
}

// "materials" replaces an earlier one whole, and what it has for one material wins over what is set for all.
static json_t *mesh_values(const RgPlanItem *item, const char *name, const char *material, json_t *value) {
    json_t *each = json_deep_copy(json_object_get(item->mesh_values, "materials")), *own;
    json_t *values = material ? json_object() : json_pack("{sO}", name, value);
    const char *key;
    if (!material)
        json_object_foreach (each, key, own) json_object_del(own, name);
    if (material && !each) each = json_object();
    if (material && !json_object_get(each, material)) json_object_set_new(each, material, json_object());
    if (material) json_object_set(json_object_get(each, material), name, value);
    if (each) json_object_set_new(values, "materials", each);
    return values;
}

static bool put_field(RgDoc *doc, RgDocId id, RgDocField wanted, const RgComponentField *field, json_t *value,
                      RgError *err) {
    const RgPlanItem *item = rg_doc_need(doc, id, err);
    if (!item || !rg_doc_check_value(field->row, value, rg_doc_where(doc, item), err) ||
        !put_component(doc, id, wanted.type, err))
        return false;
    const char *name = field->row->name;
    if (field->home == RG_HOME_PROPS) return rg_doc_put_prop(doc, id, name, value, err);
    if (json_is_string(value) && strcmp(json_string_value(value), RG_DOC_PACKED_TEXTURE) == 0) value = json_null();
    bool by_material = field->row != rg_mesh_schema.rows && rg_doc_material(doc, id, 1);
    patch_component(doc, id, wanted.type,
                    field->home == RG_HOME_MESH ? mesh_values(item, name, by_material ? wanted.material : NULL, value)
                                                : json_pack("{sO}", name, value));
    return true;
}

bool rg_doc_set_field(RgDoc *doc, const RgDocId *ids, uint32_t count, RgDocField field, const json_t *value,
                      RgError *err) {
    RgComponentField found;
    if (!find_field(field, &found))
        return rg_fail(err, (RgWhere){.file = doc->path}, "a %s has no field \"%s\"; `redgem schema` lists them",
                       field.type->name, field.name);
    begin_titled(doc, "Set", found.name);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++)
        ok = put_field(doc, ids[i], field, &found, value ? (json_t *)value : json_null(), err);
    return rg_doc_finish(doc, ok, err);
}
