#include "editor/document/describe.h"

#include <string.h>

#include "asset/json.h"
#include "base/text.h"
#include "editor/document/fields.h"

void rg_describer_free(RgDescriber *describer) {
    RG_EACH (plan, describer->bare) rg_plan_free(*plan);
    free(describer->bare.items);
    rg_map_free(&describer->mesh_names);
    json_decref(describer->kept);
}

// "FILE#NAME", or "FILE#@INDEX" if the name would find something else.
static json_t *name_part(const RgDoc *doc, const RgModel *model, const char *name, bool is_clear, uint32_t index) {
    char *file = rg_doc_name_in_game(doc, model->path);
    is_clear = is_clear && *name && rg_text_trim(name).length == (int)strlen(name);
    json_t *text = is_clear ? json_sprintf("%s#%s", file, name) : json_sprintf("%s#@%u", file, index);
    free(file);
    return text;
}

json_t *rg_describe_mesh_name(const RgDoc *doc, const RgPlanItem *item) {
    const RgModel *model = item->model;
    if (!model->document) return json_string(model->path);
    int32_t mesh = (int32_t)(item->mesh - model->meshes), meant = -1;
    const char *name = item->node >= 0 ? model->nodes[item->node].name : item->mesh->name;
    for (uint32_t i = 0; meant < 0 && i < model->node_count; i++)
        if (strcmp(model->nodes[i].name, name) == 0) meant = model->nodes[i].mesh;
    for (uint32_t i = 0; meant < 0 && i < model->mesh_count; i++)
        if (strcmp(model->meshes[i].name, name) == 0) meant = (int32_t)i;
    return name_part(doc, model, name, meant == mesh, (uint32_t)mesh);
}

json_t *rg_describe_mesh(RgDescriber *describer, const RgPlanItem *item) {
    json_t *component = json_pack("{sssn}", "type", "MeshRenderer", "mesh");
    if (item->mesh_values) json_object_update_new(component, json_deep_copy(item->mesh_values));
    if (!item->mesh) return component;
    json_t *name = rg_map_get_pointer(&describer->mesh_names, (uintptr_t)item->mesh);
    if (!name) {
        if (!describer->kept) describer->kept = json_array();
        json_array_append_new(describer->kept, name = rg_describe_mesh_name(describer->doc, item));
        rg_map_set_pointer(&describer->mesh_names, (uintptr_t)item->mesh, name);
    }
    json_object_set(component, "mesh", name);
    return component;
}

json_t *rg_props_difference(const json_t *was, const json_t *props) {
    json_t *difference = json_object(), *value;
    const char *name;
    json_object_foreach ((json_t *)was, name, value)
        if (!json_object_get(props, name) && !json_is_null(value)) json_object_set_new(difference, name, json_null());
    json_object_foreach ((json_t *)props, name, value)
        if (!json_equal(value, json_object_get(was, name)))
            json_object_set_new(difference, name, json_deep_copy(value));
    return difference;
}

// `was` may be NULL. Colors are written linear, since eight bits would change them.
static void add_rows(json_t *list, const char *type, const RgSchema *schema, const void *was, const void *values) {
    json_t *component = json_pack("{ss}", "type", type);
    for (const RgProp *row = schema->rows; row < schema->rows + schema->count; row++) {
        const char *field = (const char *)values + row->offset;
        size_t size = row->type == RG_PROP_COLOR  ? sizeof(RgVec3)
                      : row->type == RG_PROP_FLAG ? sizeof(bool)
                                                  : sizeof(float);
        if (was && memcmp(field, (const char *)was + row->offset, size) == 0) continue;
        json_t *value = row->type == RG_PROP_COLOR ? rg_json_floats((const float *)field, 3)
                        : row->type == RG_PROP_NUMBER
                            ? rg_json_float(glm_clamp(*(const float *)field, row->min, row->max))
                            : rg_prop_read(row, values);
        json_object_set_new(component, row->name, value);
    }
    if (!was || json_object_size(component) > 1) json_array_append(list, component);
    json_decref(component);
}

static void add_removal(json_t *list, const char *type) {
    json_array_append_new(list, json_pack("{sssb}", "type", type, "removed", true));
}

static void add_mesh(RgDescriber *describer, json_t *list, const RgPlanItem *was, const RgPlanItem *item) {
    bool had = was->mesh || was->mesh_values, has = item->mesh || item->mesh_values;
    if (had && !has) add_removal(list, "MeshRenderer");
    if (!has) return;
    json_t *before = had ? rg_describe_mesh(describer, was) : json_object(), *now = rg_describe_mesh(describer, item);
    json_t *difference = rg_props_difference(before, now), *component = json_pack("{ss}", "type", "MeshRenderer");
    if (json_is_null(json_object_get(difference, "materials")))
        json_object_set_new(difference, "materials", json_object());
    if (json_is_null(json_object_get(difference, "uniforms")))
        json_object_set_new(difference, "uniforms", json_object());
    json_object_update(component, difference);
    if (json_object_size(difference)) json_array_append(list, component);
    json_decref(component);
    json_decref(difference);
    json_decref(before);
    json_decref(now);
}

static json_t *components_of(RgDescriber *describer, const RgPlanItem *was, const RgPlanItem *item) {
    json_t *list = json_array();
    add_mesh(describer, list, was, item);
    if (was->light && !item->light) add_removal(list, "Light");
    if (was->camera && !item->camera) add_removal(list, "Camera");
    if (item->light) {
        RgLightValues values = rg_light_values(item->light),
                      before = rg_light_values(was->light ? was->light : item->light);
        float text_scale = rg_doc_level_plan(describer->doc)->text_light_scale;
        float scale = item->light_scale > 0 ? item->light_scale : text_scale;
        values.light.intensity *= scale / (was->light && was->light_scale > 0 ? was->light_scale : text_scale);
        add_rows(list, "Light", &rg_light_schema, was->light ? &before : NULL, &values);
    }
    if (item->camera) {
        RgCameraValues values = rg_camera_values(item->camera);
        RgCameraValues before = rg_camera_values(was->camera ? was->camera : item->camera);
        add_rows(list, "Camera", &rg_camera_schema, was->camera ? &before : NULL, &values);
    }
    return list;
}

static void set_unless_empty(json_t *fields, const char *name, json_t *value) {
    if (json_object_size(value) || json_array_size(value)) json_object_set(fields, name, value);
    json_decref(value);
}

static json_t *difference_of(RgDescriber *describer, const RgPlanItem *was, const RgPlanItem *item) {
    json_t *fields = json_object();
    if (strcmp(was->name, item->name) != 0) json_object_set_new(fields, "name", json_string(item->name));
    rg_fields_write_pose(fields, &item->pose, &was->pose, was->inner);
    if (was->enabled != item->enabled) json_object_set_new(fields, "enabled", json_boolean(item->enabled));
    set_unless_empty(fields, "props", rg_props_difference(was->props, item->props));
    set_unless_empty(fields, "components", components_of(describer, was, item));
    return fields;
}

static const RgPlan *bare_plan(RgDescriber *describer, const char *name) {
    RG_EACH (plan, describer->bare)
        if (strcmp((*plan)->path, name) == 0) return *plan;
    const RgDoc *doc = describer->doc;
    RgPlan *plan = rg_doc_load_plan(doc, (RgPlanSource){.path = name, .as_prefab = true}, doc->report, &(RgError){0});
    if (plan) RG_PUSH(describer->bare, plan);
    return plan;
}

// Compares an instance, or a rig that is copied as one, with its file.
typedef struct {
    RgDescriber *describer;
    const RgPlanItem *bare;
    json_t *overrides;
    bool with_children; // Those that the file does not have.
} Comparison;

// By their ordinals, the children that it has had from the start. Names do not tell, since overrides change them.
static RgMap born_children(const RgPlanItem *items, const RgPlanItem *item) {
    RgMap born = {0};
    size_t length = strlen(item->key);
    for (const RgPlanItem *child = item + 1; child < items + item->end; child = items + child->end) {
        if (strncmp(child->key, item->key, length) != 0 || child->key[length] != '/') continue;
        const char *rest = child->key + length + 1;
        free(rg_key_next(&rest, &(uint32_t){0}));
        if (!*rest) rg_map_set_pointer(&born, child->ordinal, child);
    }
    return born;
}

static void compare_part(const Comparison *comparison, const RgPlanItem *was, const RgPlanItem *item);

// Overrides find their objects by name and in turn, so the last comes first: no new name then hides another.
static void compare_children(const Comparison *comparison, const RgPlanItem *was, const RgPlanItem *item,
                             json_t *fields) {
    const RgDoc *doc = comparison->describer->doc;
    const RgPlanItem *bare = comparison->bare, *items = rg_doc_items(doc);
    RgMap born = born_children(items, item), matched = {0};
    for (const RgPlanItem *child = bare + was->end - 1; child > was; child--) {
        if (child->parent != was - bare) continue;
        const RgPlanItem *now = rg_map_get_pointer(&born, child->ordinal);
        rg_map_set(&matched, (uintptr_t)now, 1);
        compare_part(comparison, child, now);
    }
    json_t *children = json_array();
    for (const RgPlanItem *child = item + 1; comparison->with_children && child < items + item->end;
         child = items + child->end)
        if (!rg_map_get(&matched, (uintptr_t)child, NULL))
            json_array_append_new(children, rg_describe(comparison->describer, child));
    set_unless_empty(fields, "children", children);
    rg_map_free(&matched);
    rg_map_free(&born);
}

static void compare_part(const Comparison *comparison, const RgPlanItem *was, const RgPlanItem *item) {
    json_t *fields = item ? difference_of(comparison->describer, was, item) : json_pack("{sb}", "removed", true);
    if (item) compare_children(comparison, was, item, fields);
    char *path = json_object_size(fields) ? rg_items_path(comparison->bare, was, comparison->bare) : NULL;
    if (path) json_object_set(comparison->overrides, path, fields);
    json_decref(fields);
    free(path);
}

// The instance's own properties were handed down to its root, and are written where its author would look.
static void lift_props(json_t *fields, json_t *overrides, const RgPlanItem *bare) {
    char *path = rg_items_path(bare, bare + 1, bare);
    json_t *root = json_object_get(overrides, path), *props = json_object_get(root, "props");
    if (props) json_object_update(rg_fields_member(fields, "props", json_object), props);
    json_object_del(root, "props");
    if (root && !json_object_size(root)) json_object_del(overrides, path);
    free(path);
}

static json_t *describe_instance(RgDescriber *describer, const RgPlanItem *item, const char *name, bool with_children) {
    const RgPlan *plan = name ? bare_plan(describer, name) : NULL;
    if (!plan) return NULL;
    const RgPlanItem *bare = plan->items.items;
    Comparison comparison = {describer, bare, json_object(), with_children};
    json_t *fields = json_pack("{ss}", "name", item->name);
    if (bare->hands_down && !item->is_host) { // A clip moves it, so its copy needs a parent that can be placed.
        compare_part(&comparison, bare + 1, item);
    } else {
        json_object_update_new(fields, difference_of(describer, bare, item));
        compare_children(&comparison, bare, item, fields);
    }
    if (bare->hands_down && item->hands_down) lift_props(fields, comparison.overrides, bare);
    json_object_set_new(rg_fields_member(fields, "props", json_object), "prefab_file", json_string(name));
    set_unless_empty(fields, "overrides", comparison.overrides);
    return fields;
}

static const char *prefab_of(const RgPlanItem *item) {
    return item->is_host ? json_string_value(rg_json_member(item->props, "prefab_file")) : NULL;
}

json_t *rg_describe_overrides(RgDescriber *describer, const RgPlanItem *host) {
    static const char *const own[] = {"name", "position", "rotation", "scale", "enabled"};
    json_t *fields = describe_instance(describer, host, prefab_of(host), false);
    for (size_t i = 0; i < RG_COUNT(own); i++) json_object_del(fields, own[i]);
    return fields;
}

bool rg_node_is_animated(const RgModel *model, uint32_t node) {
    for (uint32_t clip = 0; clip < model->clip_count; clip++)
        for (uint32_t i = 0; i < model->clips[clip].channel_count; i++)
            if (model->clips[clip].channels[i].node == node) return true;
    return false;
}

// Whether it or a node below it has something that only a glTF node can.
static bool is_rig(const RgModel *model, uint32_t index) {
    const RgNode *node = &model->nodes[index];
    if (node->skin >= 0 || node->weights || node->copies || rg_node_is_animated(model, index)) return true;
    for (uint32_t i = 0; i < node->child_count; i++)
        if (is_rig(model, node->children[i])) return true;
    return false;
}

static json_t *describe_rig(RgDescriber *describer, const RgPlanItem *item) {
    const RgModel *model = item->model;
    if (item->is_host || item->node < 0 || !is_rig(model, (uint32_t)item->node)) return NULL;
    const char *name = model->nodes[item->node].name;
    int32_t first = 0;
    while (strcmp(model->nodes[first].name, name) != 0) first++;
    json_t *part = name_part(describer->doc, model, name, first == item->node, (uint32_t)item->node);
    json_t *fields = describe_instance(describer, item, json_string_value(part), true);
    json_decref(part);
    return fields;
}

json_t *rg_describe(RgDescriber *describer, const RgPlanItem *item) {
    json_t *fields = describe_instance(describer, item, prefab_of(item), true);
    if (!fields) fields = describe_rig(describer, item);
    if (fields) return fields;
    const RgPlanItem nothing = {.name = item->name, .pose = rg_pose_identity(), .enabled = true};
    const RgPlanItem *items = rg_doc_items(describer->doc);
    fields = json_pack("{ss}", "name", item->name);
    json_object_update_new(fields, difference_of(describer, &nothing, item));
    json_t *children = json_array();
    for (const RgPlanItem *child = item + 1; child < items + item->end; child = items + child->end)
        json_array_append_new(children, rg_describe(describer, child));
    set_unless_empty(fields, "children", children);
    return fields;
}
