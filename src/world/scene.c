#include <string.h>

#include "base/text.h"
#include "world/internal.h"

// Lumens in a watt. Blender's exporter multiplies by it, so dividing gives Cycles's own units back.
static const float physical_scale = 1.0F / 683;

// In physical units these are a starlit night and a 3 W bulb: no lit level has nothing brighter.
static const float brightest_unitless_sun = 25, brightest_unitless_lamp = 150;

static float guess_light_scale(const RgModel *model) {
    for (uint32_t i = 0; i < model->light_count; i++) {
        const RgLight *light = &model->lights[i];
        if (light->intensity > (light->kind == RG_LIGHT_SUN ? brightest_unitless_sun : brightest_unitless_lamp))
            return physical_scale;
    }
    return 1;
}

float rg_light_scale(const RgWorld *world, const RgObject *object) {
    if (!object->scene) return physical_scale;
    if (world->environment.light_units == RG_UNITS_AUTO) return object->scene->light_scale;
    return world->environment.light_units == RG_UNITS_PHYSICAL ? physical_scale : 1;
}

static void check_variant(RgWorld *world, const RgObject *object) {
    const RgModel *model = object->scene->model;
    RgSpelling spelling = {.typed = object->settings.variant};
    for (uint32_t i = 0; i < model->variant_count; i++) rg_spelling_offer(&spelling, model->variants[i]);
    if (!spelling.best || spelling.distance)
        rg_report(world->report, RG_WARNING, rg_object_where(object), "the file has no material variant \"%s\"; %s%s",
                  spelling.typed, spelling.best ? "the nearest is " : "add it in Blender, or rename the property",
                  spelling.best ? spelling.best : "");
}

static void load_props(RgWorld *world, RgObject *object, const RgNode *node) {
    // Blender can keep a property on the object or on its data. The object's own comes last, so it wins.
    const json_t *sources[] = {object->mesh ? object->mesh->extras : NULL, object->light.extras, object->camera.extras,
                               node->extras};
    for (size_t i = 0; i < RG_COUNT(sources); i++) {
        if (!json_object_size(sources[i])) continue;
        if (object->props == world->no_props) {
            json_decref(object->props);
            object->props = json_object();
        }
        rg_schema_load(&rg_object_schema, sources[i], &object->settings, object->props, rg_object_where(object),
                       world->report);
    }
    object->active = object->active && !object->settings.prefab;
    if (object->settings.particles) rg_emitter_refresh(world, object);
    if (rg_terrain_is_wanted(&object->settings.terrain)) rg_terrain_refresh(world, object->id);
    if (object->settings.variant[0]) check_variant(world, object);
}

static RgObjectId add_node(RgWorld *world, RgScene *scene, uint32_t index, uint32_t parent) {
    const RgModel *model = scene->model;
    const RgNode *node = &model->nodes[index];
    RgObject *object = rg_object_add(world, node->name, parent);
    world->links.items[object->id.slot].local = node->pose;
    object->scene = scene;
    object->node = (int32_t)index;
    if (node->mesh >= 0) {
        object->mesh = &model->meshes[node->mesh];
        object->copies = node->copies;
        object->copy_count = node->copy_count;
        size_t keys = object->mesh->shape_key_count;
        if (keys) object->shape_weights = RG_NEW(float, keys);
        if (keys && node->weights) memcpy(object->shape_weights, node->weights, keys * sizeof(float));
    }
    object->has_light = node->light >= 0;
    if (object->has_light) object->light = model->lights[node->light];
    object->has_camera = node->camera >= 0;
    if (object->has_camera) {
        object->camera = model->cameras[node->camera];
        rg_cameras_add(world, object->id);
    }
    load_props(world, object, node);
    return object->id;
}

// The default scene's nodes, each before its children.
static bool list_nodes(const RgModel *model, RgIndices *order, RgError *err) {
    RgIndices pending = {0};
    uint32_t *depths = RG_NEW(uint32_t, model->node_count);
    bool ok = true;
    for (uint32_t i = model->root_count; i--;) RG_PUSH(pending, model->roots[i]);
    while (ok && pending.count) {
        uint32_t index = pending.items[--pending.count];
        const RgNode *node = &model->nodes[index];
        RG_PUSH(*order, index);
        depths[index] = 1 + (node->parent < 0 ? 0 : depths[node->parent]);
        if (depths[index] > RG_MAX_OBJECT_DEPTH)
            ok = rg_fail(err, (RgWhere){.file = model->path, .object = node->name},
                         "objects nest at most %d deep; clear some of its ancestors' parents", RG_MAX_OBJECT_DEPTH);
        for (uint32_t i = node->child_count; i--;) RG_PUSH(pending, node->children[i]);
    }
    free(depths);
    free(pending.items);
    return ok;
}

static void bind_skin(RgObject *object, const RgObjectId *objects) {
    const RgModel *model = object->scene->model;
    if (!object->mesh || model->nodes[object->node].skin < 0) return;
    const RgSkin *skin = &model->skins[model->nodes[object->node].skin];
    object->joints = RG_NEW(RgObjectId, skin->joint_count);
    for (uint32_t i = 0; i < skin->joint_count; i++) object->joints[i] = objects[skin->joints[i]];
}

static void add_objects(RgWorld *world, RgScene *scene, const RgIndices *order) {
    const RgModel *model = scene->model;
    RgObjectId *objects = RG_NEW(RgObjectId, model->node_count);
    RG_EACH (index, *order) {
        int32_t parent = model->nodes[*index].parent;
        objects[*index] = add_node(world, scene, *index, parent < 0 ? 0 : objects[parent].slot);
    }
    const RgObject *environment = NULL;
    RG_EACH (index, *order) {
        RgObject *object = rg_object_at(world, objects[*index].slot);
        bind_skin(object, objects);
        if (!object->settings.environment || !object->active) continue;
        if (environment)
            rg_report(world->report, RG_WARNING, rg_object_where(object),
                      "is ignored, because \"%s\" is the environment already; keep one of them", environment->name);
        else rg_environment_load(world, object);
        environment = environment ? environment : object;
    }
    rg_animation_start(world, scene, order, objects);
    free(objects);
}

RgScene *rg_scene_load(RgWorld *world, RgModel *model, RgError *err) {
    RgIndices order = {0};
    RgScene *scene = NULL;
    if (list_nodes(model, &order, err) && rg_world_has_room(world, order.count, (RgWhere){.file = model->path}, err)) {
        scene = RG_NEW(RgScene, 1);
        *scene = (RgScene){.model = rg_model_retain(model), .light_scale = guess_light_scale(model)};
        RG_PUSH(world->scenes, scene);
        rg_materials_load(world, scene);
        add_objects(world, scene, &order);
    }
    free(order.items);
    return scene;
}

void rg_scene_unload(RgWorld *world, RgScene *scene) {
    for (uint32_t slot = world->links.count; slot--;)
        if (rg_object_at(world, slot)->scene == scene) rg_object_destroy(world, rg_id_of(world, slot));
    uint32_t kept = 0;
    RG_EACH (other, world->scenes)
        if (*other != scene) world->scenes.items[kept++] = *other;
    world->scenes.count = kept;
    rg_animation_stop(world, scene);
    rg_materials_unload(world, scene);
    rg_model_release(scene->model);
    free(scene);
}
