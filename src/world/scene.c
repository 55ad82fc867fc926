#include "world/internal.h"

float rg_light_scale(const RgWorld *world, const RgObject *object) {
    if (object->light_scale == 0) return RG_PHYSICAL_LIGHT_SCALE;
    if (world->environment.light_units == RG_UNITS_AUTO) return object->light_scale;
    return world->environment.light_units == RG_UNITS_PHYSICAL ? RG_PHYSICAL_LIGHT_SCALE : 1;
}

RgScene *rg_scene_of(const RgWorld *world, const RgModel *model) {
    return rg_map_get_pointer(&world->scene_by_model, (uintptr_t)model);
}

RgScene *rg_scene_use(RgWorld *world, RgModel *model) {
    RgScene *scene = rg_scene_of(world, model);
    if (!scene) {
        scene = RG_NEW(RgScene, 1);
        scene->model = rg_model_retain(model);
        RG_PUSH(world->scenes, scene);
        rg_map_set_pointer(&world->scene_by_model, (uintptr_t)model, scene);
        rg_materials_load(world, scene);
    }
    scene->users++;
    return scene;
}

void rg_scene_release(RgWorld *world, RgScene *scene) {
    if (!scene || --scene->users) return;
    uint32_t kept = 0;
    RG_EACH (other, world->scenes)
        if (*other != scene) world->scenes.items[kept++] = *other;
    world->scenes.count = kept;
    rg_map_remove(&world->scene_by_model, (uintptr_t)scene->model);
    rg_animation_stop(world, scene);
    rg_materials_unload(world, scene);
    rg_model_release(scene->model);
    free(scene);
}

void rg_scene_succeed(RgWorld *world, RgScene *old, RgScene *fresh) {
    rg_materials_succeed(world, old, fresh);
    RG_EACH (scene, world->scenes) // So that a material is still found first by its name.
        if (*scene == old || *scene == fresh) *scene = *scene == old ? fresh : old;
    RG_EACH (slot, world->slots)
        if (slot->object.scene == old) rg_world_mark(world, slot->object.id.slot, RG_CHANGE_LOOK);
}

void rg_world_models(const RgWorld *world, RgModels *out) {
    RG_EACH (scene, world->scenes) RG_PUSH(*out, (*scene)->model);
}
