#include "game/check.h"

#include "asset/game_file.h"
#include "asset/json.h"
#include "asset/limits.h"
#include "base/file.h"
#include "base/jobs.h"
#include "base/text.h"
#include "game/baking.h"
#include "game/border.h"
#include "game/check_sounds.h"
#include "game/check_terrain.h"
#include "game/network/common.h"
#include "game/region_scenes.h"
#include "game/sim.h"
#include "world/environment.h"
#include "world/material.h"
#include "world/object.h"
#include "world/particles.h"
#include "world/scene.h"
#include "world/transform.h"
#include "world/water.h"

enum { DEEPEST_FOLDER = 8 }; // A link may lead back up.

typedef struct {
    const RgModel *model;
    RgError *faults; // One a picture; empty if it is sound.
} PictureCheck;

static void decode_picture(void *user, uint32_t index) {
    const PictureCheck *check = user;
    const RgImageSource *source = &check->model->images[index];
    RgImage image;
    RgError err;
    if (!source->data) return;
    if (rg_image_decode(source, RG_MAX_IMAGE_SIDE, &image, &err)) free(image.pixels);
    else check->faults[index] = err;
}

static void check_pictures(const RgModel *model, RgReport *report) {
    PictureCheck check = {model, RG_NEW(RgError, model->image_count)};
    rg_parallel_for(model->image_count, decode_picture, &check);
    for (uint32_t i = 0; i < model->image_count; i++)
        if (check.faults[i].text[0]) rg_report_error(report, RG_PROBLEM, &check.faults[i]);
    free(check.faults);
}

static void check_named_picture(const RgSim *sim, const char *name, bool is_sky, RgWhere where) {
    RgError err;
    RgImageSource source;
    RgLinearImage image = {0};
    if (!rg_game_picture_read(sim->game->folder, name, is_sky, where, &source, &err) ||
        !rg_image_decode_linear(&source, is_sky ? RG_WIDEST_SKY : RG_MAX_IMAGE_SIDE, &image, &err))
        rg_report_error(rg_world_report(sim->world), RG_PROBLEM, &err);
    free(image.pixels);
    rg_game_picture_free(&source);
}

// The files that the renderer would look for. Compiling a shader needs a graphics card, so that is left to a run.
static void check_look_files(const RgSim *sim, const char *level_path) {
    const char *sky = rg_world_environment(sim->world)->sky_image;
    if (sky[0]) check_named_picture(sim, sky, true, (RgWhere){.file = level_path, .object = "sky_image"});
    RG_EACH (emitter, *rg_world_emitters(sim->world))
        if (emitter->settings.texture[0])
            check_named_picture(sim, emitter->settings.texture, false,
                                rg_object_where(rg_object_get(sim->world, emitter->owner)));
    for (uint32_t i = 0; i < rg_material_count(sim->world); i++) {
        const RgWorldMaterial *material = rg_material_get(sim->world, i);
        if (!material->scene || !material->settings.shader[0]) continue;
        RgError err;
        char *path = rg_game_file_find(
            sim->game->folder, "shaders", material->settings.shader, (const char *const[]){".glsl", NULL},
            (RgWhere){.file = material->scene->model->path, .object = material->values.name}, &err);
        char *text = path ? rg_file_read_text(path, RG_MAX_SHADER_BYTES, &err) : NULL;
        if (!text) rg_report_error(rg_world_report(sim->world), RG_PROBLEM, &err);
        free(text);
        free(path);
    }
}

// A prefab has no body until it is spawned, so a copy of each stands in for it.
static void spawn_prefabs(RgWorld *world, RgObjectId root) {
    RgObjectIds all = {0};
    if (!root.generation) rg_world_list(world, &all);
    for (RgObjectId at = root; at.generation; at = rg_object_next_under(world, root, at)) RG_PUSH(all, at);
    RgError err;
    RG_EACH (id, all)
        if (rg_object_get(world, *id)->settings.prefab && !rg_object_spawn(world, *id, &err).generation)
            rg_report_error(rg_world_report(world), RG_PROBLEM, &err);
    free(all.items);
}

static void spawn_by_camera(RgWorld *world, const char *file) {
    RgError err;
    RgObjectId camera = rg_world_camera(world), made = rg_world_spawn_file(world, file, &err);
    if (!made.generation) rg_report_error(rg_world_report(world), RG_PROBLEM, &err);
    else if (camera.generation) rg_transform_set_position(world, made, rg_transform_position(world, camera));
}

// Scripts may spawn any of them, so each is checked though no level names it.
static void spawn_prefab_files(RgSim *sim, const char *folder, int depth) {
    char *path = rg_path_find(sim->game->folder, folder);
    RgTexts names = path && depth < DEEPEST_FOLDER ? rg_folder_list(path) : (RgTexts){0};
    RG_EACH (name, names) {
        char *file = rg_path_join(folder, *name);
        if (rg_plan_is_scene_file(file)) spawn_by_camera(sim->world, file);
        else spawn_prefab_files(sim, file, depth + 1);
        free(file);
    }
    rg_texts_free(&names);
    free(path);
}

static void check_data(const char *path, int depth, RgReport *report) {
    if (rg_text_ends_with(path, ".json") && rg_file_exists(path)) {
        RgError err;
        json_t *values = rg_json_read(path, report, &err);
        if (!values) rg_report_error(report, RG_PROBLEM, &err);
        json_decref(values);
        return;
    }
    RgTexts names = depth < DEEPEST_FOLDER ? rg_folder_list(path) : (RgTexts){0};
    RG_EACH (name, names) {
        char *inner = rg_path_join(path, *name);
        check_data(inner, depth + 1, report);
        free(inner);
    }
    rg_texts_free(&names);
}

static void check_region(void *user, const RgRegion *region, RgObjectId root, const RgSceneInstance *instance) {
    RgSim *sim = user;
    rg_region_check_bounds(sim->world, region, instance);
    rg_region_light_check(sim->world, region, instance->plan->path);
    RG_EACH (model, instance->plan->models) check_pictures(*model, rg_world_report(sim->world));
    rg_water_check(sim->world);
    rg_check_terrains(sim->world);
    check_look_files(sim, rg_game_level_path(sim->game, sim->level));
    rg_script_check_level(sim->script, sim->level);
    rg_check_level_sounds(sim);
    spawn_prefabs(sim->world, root);
    rg_physics_sync(sim->physics);
}

static void check_level(RgSim *sim, const char *name, RgReport *report) {
    RgError err;
    if (!rg_sim_place_level(sim, name, &err)) {
        rg_report_error(report, RG_PROBLEM, &err);
        return;
    }
    rg_water_check(sim->world);
    rg_check_terrains(sim->world); // A prefab alone may be half of one.
    rg_regions_visit(sim->world, check_region, sim);
    if (name == sim->game->level_names.items[sim->game->level_names.count - 1]) spawn_prefab_files(sim, "prefabs", 0);
    RgModels models = {0};
    rg_world_models(sim->world, &models);
    RG_EACH (model, models) check_pictures(*model, report);
    free(models.items);
    check_look_files(sim, rg_game_level_path(sim->game, name));
    rg_script_check_level(sim->script, name);
    rg_check_level_sounds(sim);
    spawn_prefabs(sim->world, (RgObjectId){0});
    rg_physics_sync(sim->physics);
}

void rg_check(const RgGame *game, RgReport *report) {
    RgError err;
    RgSimOptions options = {.view_width = game->config.width, .view_height = game->config.height};
    RgSim *sim = rg_sim_create(game, &options, report, &err);
    if (!sim) {
        rg_report_error(report, RG_PROBLEM, &err);
        return;
    }
    rg_script_check_files(sim->script);
    rg_check_sound_files(sim);
    char *data = rg_path_find(game->folder, "data");
    if (data) check_data(data, 0, report);
    free(data);
    rg_border_check(game, report);
    const char *player = game->config.network.player;
    bool has_player = !player || !player[0];
    RG_EACH (name, game->level_names) {
        check_level(sim, *name, report);
        has_player = has_player || rg_level_has_player(sim);
    }
    if (!has_player) rg_report_missing_player(sim, RG_PROBLEM);
    rg_sim_destroy(sim);
}
