// Makes the objects of a plan.
#include <string.h>

#include "base/text.h"
#include "world/instance/placing.h"

const RgSceneInstances *rg_world_instances(const RgWorld *world) {
    return &world->instances;
}

const RgPlanItem *rg_object_item(const RgObject *object) {
    return object->instance ? &object->instance->plan->items.items[object->item] : NULL;
}

const char *rg_object_key(const RgObject *object) {
    return object->instance && !object->family ? rg_object_item(object)->key : NULL;
}

void rg_instance_hold_scenes(RgWorld *world, RgSceneInstance *instance) {
    RG_EACH (model, instance->plan->models) RG_PUSH(instance->scenes, rg_scene_use(world, *model));
}

void rg_check_variant(RgWorld *world, const RgObject *object) {
    if (!object->settings.variant[0] || !object->scene) return;
    const RgModel *model = object->scene->model;
    RgSpelling spelling = {.typed = object->settings.variant};
    for (uint32_t i = 0; i < model->variant_count; i++) rg_spelling_offer(&spelling, model->variants[i]);
    if (!spelling.best || spelling.distance)
        rg_report(world->report, RG_WARNING, rg_object_where(object), "the file has no material variant \"%s\"; %s%s",
                  spelling.typed, spelling.best ? "the nearest is " : "add it in Blender, or rename the property",
                  spelling.best ? spelling.best : "");
}

static void load_props(RgWorld *world, RgObject *object, const json_t *props) {
    if (!json_object_size(props)) return;
    json_decref(object->props);
    object->props = json_object();
    rg_schema_load(&rg_object_schema, props, &object->settings, object->props, rg_object_where(object), world->report);
    object->active = object->active && !object->settings.prefab;
    if (object->settings.particles) rg_emitter_refresh(world, object);
    if (object->settings.ui) rg_ui_element_check(object->props, rg_object_where(object), world->report);
    if (rg_terrain_is_wanted(&object->settings.terrain)) rg_terrain_refresh(world, object->id);
    rg_regions_notice(world, object);
    rg_check_variant(world, object);
}

const float *rg_item_shape_weights(const RgPlanItem *item) {
    return item->mesh && item->node >= 0 ? item->model->nodes[item->node].weights : NULL;
}

void rg_item_dress(RgWorld *world, RgObject *object, const RgPlanItem *item) {
    RgScene *before[] = {object->scene, object->look};
    object->scene = item->model ? rg_scene_use(world, item->model) : NULL;
    object->look = item->look ? rg_scene_use(world, item->look) : NULL;
    for (size_t i = 0; i < RG_COUNT(before); i++) rg_scene_release(world, before[i]);
    object->light_scale = item->light_scale > 0 ? item->light_scale : world->text_light_scale;
    object->node = item->node;
    object->mesh = object->has_terrain ? NULL : item->mesh;
    const RgNode *node = object->mesh && item->model && item->node >= 0 ? &item->model->nodes[item->node] : NULL;
    object->copies = node ? node->copies : NULL;
    object->copy_count = node ? node->copy_count : 0;
    free(object->joints);
    free(object->shape_weights);
    object->joints = NULL;
    size_t keys = object->mesh ? object->mesh->shape_key_count : 0;
    object->shape_weights = keys ? RG_NEW(float, keys) : NULL;
    if (keys && node && node->weights) memcpy(object->shape_weights, node->weights, keys * sizeof(float));
}

RgObjectId rg_item_place(RgWorld *world, RgSceneInstance *instance, uint32_t index, uint32_t family,
                         RgObjectId parent) {
    const RgPlanItem *item = &instance->plan->items.items[index];
    RgObject *object = rg_object_add(world, item->name, parent.slot);
    world->links.items[object->id.slot].local = item->pose;
    object->instance = instance;
    object->item = index;
    object->family = family;
    object->enabled = item->enabled;
    object->active &= item->enabled;
    rg_item_dress(world, object, item);
    object->has_light = item->light;
    if (item->light) object->light = *item->light;
    object->has_camera = item->camera;
    if (item->camera) object->camera = *item->camera;
    if (item->camera) rg_cameras_add(world, object->id);
    object->light.extras = object->camera.extras = NULL; // They are among its properties, and outlive no reload.
    load_props(world, object, item->props);
    return object->id;
}

static void bind_skin(RgObject *object, const RgObjectId *by_node) {
    const RgModel *model = object->scene->model;
    if (!object->mesh || model->nodes[object->node].skin < 0) return;
    const RgSkin *skin = &model->skins[model->nodes[object->node].skin];
    object->joints = rg_resize(object->joints, skin->joint_count, sizeof *object->joints);
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        RgObjectId joint = by_node[skin->joints[i]];
        object->joints[i] = joint;
    }
}

static void bind_cast(RgWorld *world, const RgPlan *plan, int32_t index, const RgObjectId *objects, uint32_t first,
                      uint32_t end) {
    const RgPlanCast *cast = &plan->casts.items[index];
    RgObjectId *by_node = NULL;
    for (uint32_t node = 0; node < cast->model->node_count; node++) {
        int32_t item = cast->items[node];
        if (item < (int32_t)first || item >= (int32_t)end || !rg_object_exists(world, objects[item])) continue;
        if (!by_node) by_node = RG_NEW(RgObjectId, cast->model->node_count);
        by_node[node] = objects[item];
    }
    if (!by_node) return;
    for (uint32_t node = 0; node < cast->model->node_count; node++) {
        const RgPlanItem *item = by_node[node].slot ? &plan->items.items[cast->items[node]] : NULL;
        if (item && item->cast == index && item->node == (int32_t)node)
            bind_skin(rg_object_at(world, by_node[node].slot), by_node);
    }
    rg_animation_start(world, rg_scene_of(world, cast->model), by_node);
    free(by_node);
}

void rg_items_bind(RgWorld *world, const RgPlan *plan, const RgObjectId *objects, uint32_t first, uint32_t end) {
    for (uint32_t i = 0; i < plan->casts.count; i++) bind_cast(world, plan, (int32_t)i, objects, first, end);
}

RgObject *rg_instance_environment(RgWorld *world, const RgSceneInstance *instance) {
    RgObject *found = NULL;
    for (uint32_t i = 0; instance->kind == RG_INSTANCE_LEVEL && i < instance->plan->items.count; i++) {
        RgObject *object =
            rg_object_exists(world, instance->objects[i]) ? rg_object_at(world, instance->objects[i].slot) : NULL;
        if (!object || !object->settings.environment || !object->active) continue;
        if (!found) found = object;
        else
            rg_report(world->report, RG_WARNING, rg_object_where(object),
                      "is ignored, because \"%s\" is the environment already; keep one of them", found->name);
    }
    return found;
}

// The caller frees the result, which is by item.
static RgObjectId *place_items(RgWorld *world, RgSceneInstance *instance, uint32_t family) {
    const RgPlan *plan = instance->plan;
    RgObjectId *objects = RG_NEW(RgObjectId, plan->items.count);
    for (uint32_t i = 0; i < plan->items.count; i++) {
        int32_t parent = plan->items.items[i].parent;
        objects[i] = rg_item_place(world, instance, i, family, parent < 0 ? instance->parent : objects[parent]);
    }
    rg_items_bind(world, plan, objects, 0, plan->items.count);
    return objects;
}

RgSceneInstance *rg_instance_place(RgWorld *world, RgPlan *plan, RgInstanceKind kind, RgObjectId parent, RgError *err) {
    if (!rg_world_has_room(world, plan->items.count, (RgWhere){.file = plan->path}, err)) {
        rg_plan_free(plan);
        return NULL;
    }
    RgSceneInstance *instance = RG_NEW(RgSceneInstance, 1);
    *instance = (RgSceneInstance){.plan = plan, .kind = kind, .parent = parent};
    RG_PUSH(world->instances, instance);
    if (kind == RG_INSTANCE_LEVEL) world->text_light_scale = plan->text_light_scale;
    rg_instance_hold_scenes(world, instance);
    if (kind != RG_INSTANCE_PREFAB) instance->objects = place_items(world, instance, 0);
    RgObject *environment = rg_instance_environment(world, instance);
    if (environment) rg_environment_load(world, environment);
    return instance;
}

RgPlan *rg_instance_withdraw(RgWorld *world, RgSceneInstance *instance) {
    for (uint32_t i = instance->objects ? instance->plan->items.count : 0; i--;)
        rg_object_destroy(world, instance->objects[i]);
    RG_EACH (slot, world->slots)
        if (slot->object.instance == instance) slot->object.instance = NULL;
    uint32_t kept = 0;
    RG_EACH (other, world->instances)
        if (*other != instance) world->instances.items[kept++] = *other;
    world->instances.count = kept;
    RG_EACH (scene, instance->scenes) rg_scene_release(world, *scene);
    RgPlan *plan = instance->plan;
    free(instance->scenes.items);
    free(instance->objects);
    free(instance);
    return plan;
}

void rg_instance_remove(RgWorld *world, RgSceneInstance *instance) {
    rg_plan_free(rg_instance_withdraw(world, instance));
}

static RgSceneInstance *prefab_named(RgWorld *world, const char *name, RgError *err) {
    RG_EACH (instance, world->instances)
        if ((*instance)->kind == RG_INSTANCE_PREFAB && strcmp((*instance)->plan->path, name) == 0) return *instance;
    RgModels known = {0};
    rg_world_models(world, &known);
    RgPlanSource source = {.game = rg_world_game_folder(world), .path = name, .as_prefab = true, .known = &known};
    RgPlan *plan = rg_plan_load(&source, world->report, err);
    free(known.items);
    return plan ? rg_instance_place(world, plan, RG_INSTANCE_PREFAB, (RgObjectId){0}, err) : NULL;
}

RgObjectId rg_world_spawn_file(RgWorld *world, const char *name, RgError *err) {
    RgSceneInstance *instance = prefab_named(world, name, err);
    if (!instance || !rg_world_has_room(world, instance->plan->items.count, (RgWhere){.file = name}, err))
        return (RgObjectId){0};
    RgObjectId *objects = place_items(world, instance, ++world->last_family), root = objects[0];
    free(objects);
    return root;
}

RgObjectId rg_instance_spawn_item(RgWorld *world, RgSceneInstance *instance, uint32_t item, RgError *err) {
    const RgPlan *plan = instance->plan;
    uint32_t end = plan->items.items[item].end, family = ++world->last_family;
    if (!rg_world_has_room(world, end - item, (RgWhere){.file = plan->path}, err)) return (RgObjectId){0};
    RgObjectId *objects = RG_NEW(RgObjectId, plan->items.count);
    for (uint32_t i = item; i < end; i++)
        objects[i] = rg_item_place(world, instance, i, family,
                                   i == item ? (RgObjectId){0} : objects[plan->items.items[i].parent]);
    rg_items_bind(world, plan, objects, item, end);
    RgObjectId root = objects[item];
    free(objects);
    if (rg_object_get(world, root)->settings.prefab) rg_object_set_prop(world, root, "prefab", json_false(), err);
    rg_object_set_enabled(world, root, true);
    return root;
}
