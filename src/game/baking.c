#include "game/baking.h"

#include "game/region_scenes.h"

#include "base/file.h"
#include "base/tree.h"
#include "world/bake_input.h"
#include "world/environment.h"
#include "world/instance.h"
#include "world/light_volumes.h"
#include "world/object.h"
#include "world/transform.h"

// The level's environment, and its suns as the region's own axes see them.
static void borrow_sky(RgWorld *world, const RgWorld *level, RgObjectId region) {
    RgError err;
    const RgSchema *schema = &rg_environment_schema;
    for (const RgProp *row = schema->rows; row < schema->rows + schema->count; row++) {
        json_t *value = rg_prop_read(row, rg_world_environment(level));
        if (!json_is_null(value)) rg_environment_set(world, row->name, value, (RgWhere){0}, &err);
        json_decref(value);
    }
    RgQuat to_region = glms_quat_conjugate(rg_transform_pose(level, region).rotation);
    for (uint32_t slot = 0; slot < rg_world_slot_count(level); slot++) {
        const RgObject *sun = rg_world_slot(level, slot);
        if (!sun || !sun->active || !sun->has_light || sun->light.kind != RG_LIGHT_SUN ||
            (sun->instance && sun->instance->kind == RG_INSTANCE_PART))
            continue;
        RgObjectId id = rg_object_create(world, sun->name, (RgObjectId){0}, &err);
        if (!id.generation) return;
        RgObject *copy = rg_object_edit(world, id, RG_CHANGE_LOOK);
        copy->has_light = true;
        copy->light = sun->light;
        copy->light_scale = sun->light_scale;
        copy->settings.visible = sun->settings.visible;
        copy->settings.cast_shadow = sun->settings.cast_shadow;
        rg_transform_set_rotation(world, id, glms_quat_mul(to_region, rg_transform_pose(level, sun->id).rotation));
    }
}

static bool place_region(RgWorld *world, RgPlan *plan, const RgBakeRequest *request, RgError *err) {
    RgObjectId root = rg_object_create(world, "", (RgObjectId){0}, err);
    rg_transform_set_scale(world, root, rg_transform_pose(request->level, request->region).scale);
    if (!rg_instance_place(world, plan, RG_INSTANCE_PART, root, err)) return false;
    borrow_sky(world, request->level, request->region);
    return true;
}

static bool load_scene(RgWorld *world, const RgBakeRequest *request, RgError *err) {
    rg_world_set_game_folder(world, request->game_folder);
    RgPlanSource source = {.game = request->game_folder, .path = request->scene_path};
    RgPlan *plan = rg_plan_load(&source, rg_world_report(world), err);
    return plan && (request->level ? place_region(world, plan, request, err) : rg_world_place_level(world, plan, err));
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
        rg_file_remove(path);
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

typedef struct {
    RgBakeRequest request;
    void (*bake)(void *user, RgBakeRequest request, RgReport *report);
    void *user;
} RegionBakes;

static void offer_region(void *user, const RgRegion *region, RgObjectId root, const RgSceneInstance *instance) {
    (void)root;
    RegionBakes *bakes = user;
    const RgWorld *level = bakes->request.level;
    if (!rg_object_get(level, region->id)->settings.bake) return;
    bakes->request.scene_path = instance->plan->path;
    bakes->request.region = region->id;
    bakes->bake(bakes->user, bakes->request, rg_world_report(level));
}

void rg_bake_regions(RgBakeRequest request, void (*bake)(void *user, RgBakeRequest request, RgReport *report),
                     void *user, RgReport *report) {
    RgWorld *world = rg_world_create(report);
    RegionBakes bakes = {request, bake, user};
    bakes.request.level = world;
    if (load_scene(world, &request, &(RgError){0})) rg_regions_visit(world, offer_region, &bakes);
    rg_world_destroy(world);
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

void rg_region_light_check(const RgWorld *level, const RgRegion *region, const char *scene_path) {
    RgBakedLight *light = rg_scene_light_read(scene_path, rg_world_report(level));
    if (!light) return;
    RgWorld *world = rg_world_create(rg_world_report(level));
    RgBakeRequest request = {rg_world_game_folder(level), scene_path, .level = level, .region = region->id};
    if (load_scene(world, &request, &(RgError){0})) rg_scene_light_check(world, (RgObjectId){0}, light, scene_path);
    rg_world_destroy(world);
    rg_baked_light_free(light);
}

RgReloadResult rg_regions_reload_light(RgWorld *world, const char *saved) {
    RgReloadResult result = RG_RELOAD_UNUSED;
    RG_EACH (at, *rg_world_regions(world)) {
        RgRegion *region = *at;
        if (region->state != RG_REGION_PRESENT || !rg_object_exists(world, region->id)) continue;
        char *path = rg_baked_light_path(region->instance->plan->path);
        bool is_its = !saved || rg_file_is_same(path, saved);
        free(path);
        RgBakedLight *light = is_its ? rg_scene_light_read(region->instance->plan->path, rg_world_report(world)) : NULL;
        if (is_its && (light || saved)) result = rg_reload_join(result, light ? RG_RELOAD_DONE : RG_RELOAD_REFUSED);
        if (!light) continue;
        RgPose pose = rg_transform_pose(world, region->id);
        rg_light_volume_remove(world, region->light);
        region->light = rg_light_volume_add(world, light, pose.position, pose.rotation);
    }
    return result;
}
