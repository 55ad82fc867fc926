#include "game/baking.h"

#include <unistd.h>

#include "base/file.h"
#include "world/bake_input.h"
#include "world/instance.h"
#include "world/light_volumes.h"

static bool load_scene(RgWorld *world, const RgBakeRequest *request, RgError *err) {
    rg_world_set_game_folder(world, request->game_folder);
    RgPlanSource source = {.game = request->game_folder, .path = request->scene_path};
    RgPlan *plan = rg_plan_load(&source, rg_world_report(world), err);
    return plan && rg_world_place_level(world, plan, err);
}

static bool is_up_to_date(const RgWorld *world, const char *path) {
    RgBakedLight *light = rg_file_exists(path) ? rg_baked_light_read(path, &(RgError){0}) : NULL;
    bool same = light && light->fingerprint == rg_bake_fingerprint(world, (RgObjectId){0});
    rg_baked_light_free(light);
    return same;
}

static RgBakeOutcome bake_world(const RgWorld *world, const RgBakeRequest *request, const char *path, RgError *err) {
    RgBakeInput input = rg_bake_input(world, (RgObjectId){0});
    bool empty = !input.meshes.count && !input.terrains.count;
    rg_bake_input_free(&input);
    if (empty) {
        unlink(path);
        return RG_BAKE_EMPTY;
    }
    if (request->only_if_needed && is_up_to_date(world, path)) return RG_BAKE_UP_TO_DATE;
    RgError fault;
    RgBakedLight *light = rg_bake(world, request->progress, &fault);
    bool ok = light ? rg_baked_light_write(light, path, err)
                    : rg_fail(err, (RgWhere){.file = request->scene_path}, "%s", fault.text);
    rg_baked_light_free(light);
    return ok ? RG_BAKE_WRITTEN : RG_BAKE_FAILED;
}

RgBakeOutcome rg_bake_scene(const RgBakeRequest *request, RgReport *report, RgError *err) {
    RgWorld *world = rg_world_create(report);
    char *path = rg_baked_light_path(request->scene_path);
    RgBakeOutcome outcome = load_scene(world, request, err) ? bake_world(world, request, path, err) : RG_BAKE_FAILED;
    free(path);
    rg_world_destroy(world);
    return outcome;
}

RgBakedLight *rg_scene_light_read(const char *scene_path, RgReport *report) {
    char *path = rg_baked_light_path(scene_path);
    RgError err;
    RgBakedLight *light = NULL;
    if (rg_file_exists(path)) {
        light = rg_baked_light_read(path, &err);
        if (!light) rg_report_error(report, RG_WARNING, &err);
    }
    free(path);
    return light;
}

void rg_scene_light_check(const RgWorld *world, RgObjectId root, const RgBakedLight *light, const char *scene_path) {
    if (light->fingerprint != rg_bake_fingerprint(world, root))
        rg_report(rg_world_report(world), RG_WARNING, (RgWhere){.file = scene_path},
                  "its geometry or lights have changed since its light was baked; run `redgem bake` again");
}

bool rg_level_light_load(RgWorld *world, const char *level_path, bool check, uint32_t *id) {
    RgBakedLight *light = rg_scene_light_read(level_path, rg_world_report(world));
    if (!light) return false;
    if (check) rg_scene_light_check(world, (RgObjectId){0}, light, level_path);
    rg_light_volume_remove(world, *id);
    *id = rg_light_volume_add(world, light, (RgPoint){0}, glms_quat_identity());
    return true;
}
