// Brings a running game's scenes and prefabs up to date with their files.
#include <string.h>

#include "game/sim.h"
#include "world/water.h"

bool rg_sim_update_scene(RgSim *sim, RgSceneInstance *instance, RgPlan *plan, RgError *err) {
    RgSceneEdits edits = {0};
    bool is_level = instance->kind == RG_INSTANCE_LEVEL,
         ok = rg_instance_update(sim->world, instance, plan, &edits, err);
    rg_script_follow_edits(sim->script, &edits);
    rg_scene_edits_free(&edits);
    if (is_level) rg_level_refresh_stand_ins(sim->world);
    rg_physics_sync(sim->physics);
    rg_water_sync(sim->world);
    return ok;
}

// Of the same file, as it was loaded before. Or NULL.
static const RgImageSource *earlier_picture(const RgPlan *earlier, const char *name) {
    RG_EACH (model, earlier->models)
        for (uint32_t i = 0; i < (*model)->image_count; i++)
            if ((*model)->images[i].data && strcmp((*model)->images[i].name, name) == 0) return &(*model)->images[i];
    return NULL;
}

// A model does without a picture that is damaged, and would so lose the good one.
static bool keeps_its_pictures(const RgPlan *plan, const RgPlan *earlier, RgError *err) {
    RG_EACH (model, plan->models) {
        for (uint32_t i = 0; i < (*model)->image_count; i++) {
            const RgImageSource *image = &(*model)->images[i], *good = earlier_picture(earlier, image->name);
            if (!good || good == image) continue;
            if (!image->data)
                return rg_fail(err, (RgWhere){.file = image->name}, "stays as it was; save the picture again");
            if (good->size == image->size && memcmp(good->data, image->data, image->size) == 0) continue;
            RgImage decoded;
            if (!rg_image_decode(image, RG_MAX_IMAGE_SIDE, &decoded, err)) return false;
            free(decoded.pixels);
        }
    }
    return true;
}

static bool reload(RgSim *sim, RgSceneInstance *instance, const char *saved) {
    RgModels known = {0};
    rg_world_models(sim->world, &known);
    // What ran without a file at the start may go on without it.
    RgPlanSource source = {.game = sim->game->folder,
                           .path = instance->plan->path,
                           .as_prefab = instance->kind == RG_INSTANCE_PREFAB,
                           .known = &known,
                           .saved = saved,
                           .strict = !instance->plan->incomplete};
    RgError err;
    RgPlan *plan = rg_sim_load_plan(sim, &source, &err);
    free(known.items);
    if (plan && !keeps_its_pictures(plan, instance->plan, &err)) {
        rg_plan_free(plan);
        plan = NULL;
    }
    if (plan && rg_sim_update_scene(sim, instance, plan, &err)) return true;
    rg_report_error(rg_world_report(sim->world), RG_PROBLEM, &err);
    return false;
}

RgReloadResult rg_sim_reload_scenes(RgSim *sim, const char *saved) {
    const RgSceneInstances *instances = rg_world_instances(sim->world);
    RgReloadResult result = rg_streamer_prepare_reload(sim->streamer) ? RG_RELOAD_DONE : RG_RELOAD_UNUSED;
    for (uint32_t i = 0, count = instances->count; i < count; i++) { // A hook may spawn from another file.
        RgSceneInstance *instance = instances->items[i];
        if (instance->plan->incomplete || rg_stamped_files_changed(&instance->plan->files, saved))
            result = rg_reload_join(result, reload(sim, instance, saved) ? RG_RELOAD_DONE : RG_RELOAD_REFUSED);
    }
    return result;
}
