#include "game/sim.h"

#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "game/baking.h"
#include "game/nav_host.h"
#include "physics/character.h"
#include "world/animation.h"
#include "world/debug_lines.h"
#include "world/environment.h"
#include "world/object.h"
#include "world/particles.h"
#include "world/scene.h"
#include "world/water.h"

static bool override_environment(RgSim *sim, RgError *err) {
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)sim->options.environment, name, value)
        if (!rg_environment_override(sim->world, name, value, (RgWhere){0}, err)) return false;
    return true;
}

static RgScript *create_script(RgSim *sim, RgError *err) {
    RgScriptHost host = {.world = sim->world,
                         .physics = sim->physics,
                         .nav = sim->nav,
                         .audio = sim->audio,
                         .ui = sim->ui,
                         .input = &sim->input,
                         .input_map = &sim->player_options.now.input_map,
                         .player_options = &sim->player_options,
                         .level_names = &sim->game->level_names,
                         .game_folder = sim->game->folder,
                         .save_folder = sim->options.save_folder,
                         .seed = sim->options.seed,
                         .output = sim->options.output,
                         .backtraces = sim->options.backtraces,
                         .running = sim->options.running,
                         .player_template = sim->game->config.network.player,
                         .resumes_position = sim->game->config.network.resume_position};
    return rg_script_create(&host, err);
}

RgSim *rg_sim_create(const RgGame *game, const RgSimOptions *options, RgReport *report, RgError *err) {
    RgSim *sim = RG_NEW(RgSim, 1);
    *sim = (RgSim){.game = game,
                   .options = *options,
                   .world = rg_world_create(report),
                   .ui = rg_ui_create(),
                   .input = {.view_width = options->view_width, .view_height = options->view_height}};
    rg_ui_keep_width(sim->ui, rg_screen_kept_shape(&game->config.screen));
    rg_world_set_game_folder(sim->world, game->folder);
    sim->audio = rg_audio_create(sim->world, game->folder);
    rg_player_options_init(&sim->player_options, &game->config.input_map, game->config.fullscreen, game->config.vsync);
    bool ok = !options->player_options || rg_player_options_choose(&sim->player_options, options->player_options, err);
    if (ok && override_environment(sim, err)) sim->physics = rg_physics_create(sim->world, &game->config.layers, err);
    if (sim->physics) sim->nav = rg_nav_over_physics(sim->world, sim->physics);
    if (sim->physics) sim->script = create_script(sim, err);
    if (sim->script) sim->streamer = rg_streamer_create(sim->world, sim->physics, sim->script);
    if (sim->script) return sim;
    rg_sim_destroy(sim);
    return NULL;
}

void rg_sim_destroy(RgSim *sim) {
    if (!sim) return;
    rg_streamer_destroy(sim->streamer);
    rg_script_destroy(sim->script);
    rg_ui_destroy(sim->ui);
    rg_audio_destroy(sim->audio);
    rg_nav_destroy(sim->nav);
    rg_physics_destroy(sim->physics);
    rg_world_destroy(sim->world);
    rg_player_options_free(&sim->player_options);
    free(sim);
}

RgPlan *rg_sim_load_plan(const RgSim *sim, const RgPlanSource *source, RgError *err) {
    RgReport *report = rg_world_report(sim->world);
    if (sim->options.load_plan) return sim->options.load_plan(sim->options.load_plan_user, source, report, err);
    return rg_plan_load(source, report, err);
}

bool rg_sim_place_level(RgSim *sim, const char *name, RgError *err) {
    const RgGame *game = sim->game;
    const char *level = name ? rg_script_find_level(&game->level_names, name, err) : game->level_names.items[0];
    if (!level) return false;
    RgPlanSource source = {.game = game->folder, .path = rg_game_level_path(game, level)};
    RgPlan *plan = rg_sim_load_plan(sim, &source, err);
    if (!plan) return false;
    rg_streamer_end_level(sim->streamer);
    if (sim->level) rg_script_end_level(sim->script);
    rg_ui_clear(sim->ui);
    rg_audio_end_level(sim->audio);
    sim->level = level;
    rg_regions_set_level(sim->world, level);
    if (!rg_world_place_level(sim->world, plan, err)) return false;
    sim->level_light = 0;
    rg_level_light_load(sim->world, source.path, true, &sim->level_light);
    return true;
}

RgReloadResult rg_sim_reload_baked_light(RgSim *sim, const char *saved) {
    if (!sim->level) return RG_RELOAD_UNUSED;
    const char *level_path = rg_game_level_path(sim->game, sim->level);
    char *path = rg_baked_light_path(level_path);
    bool is_ours = !saved || rg_file_is_same(path, saved);
    free(path);
    RgReloadResult of_regions = rg_regions_reload_light(sim->world, saved);
    if (!is_ours) return of_regions;
    bool loaded = rg_level_light_load(sim->world, level_path, false, &sim->level_light);
    return rg_reload_join(of_regions, loaded ? RG_RELOAD_DONE : RG_RELOAD_REFUSED);
}

static bool choose_camera(RgSim *sim, RgError *err) {
    const char *name = sim->options.camera;
    if (!name) return true;
    RgSpelling spelling = {.typed = name};
    const RgObject *found = NULL;
    for (uint32_t slot = 0; slot < rg_world_slot_count(sim->world); slot++) {
        const RgObject *object = rg_world_slot(sim->world, slot);
        if (!object || !object->has_camera) continue;
        // Some exporters put the lens on a child of the object that bears the name.
        const RgObject *parent = rg_object_get(sim->world, rg_object_parent(sim->world, object->id));
        bool named =
            strcmp(object->name, name) == 0 || (parent && !parent->has_camera && strcmp(parent->name, name) == 0);
        if (named && (!found || object->order < found->order)) found = object;
        rg_spelling_offer(&spelling, object->name);
    }
    if (found) rg_world_choose_camera(sim->world, found->id);
    RgWhere where = {.file = rg_game_level_path(sim->game, sim->level)};
    if (found) return true;
    if (spelling.best) return rg_fail(err, where, "has no camera \"%s\"; did you mean \"%s\"?", name, spelling.best);
    return rg_fail(err, where, "has no camera \"%s\"; name a camera object, and export with Cameras ticked", name);
}

bool rg_sim_load_level(RgSim *sim, const char *name, RgError *err) {
    bool first = !sim->level;
    if (!rg_sim_place_level(sim, name, err)) return false;
    // Before the scripts start, so that they see it, and after, so that it wins over their own first choice.
    choose_camera(sim, err);
    rg_script_set_up_level(sim->script, sim->level);
    rg_streamer_settle(
        sim->streamer); // `setup` may have put the player where a save says, and `start` finds the ground.
    rg_script_settle(sim->script);
    rg_streamer_settle(sim->streamer);
    rg_physics_sync(sim->physics); // So that riders are on their platforms before the first move.
    bool ok = choose_camera(sim, err) || !first;
    rg_water_sync(sim->world);
    rg_ui_follow(sim->ui, sim->world);
    return ok;
}

bool rg_sim_load_requested_level(RgSim *sim, RgError *err) {
    RgScriptRequests *requests = rg_script_requests(sim->script);
    const char *level = requests->level;
    requests->level = NULL;
    return !level || rg_sim_load_level(sim, level, err);
}

const char *rg_system_name(RgSystem system) {
    static const char *const names[RG_SYSTEM_COUNT] = {
        [RG_SYSTEM_SCRIPTS] = "scripts",     [RG_SYSTEM_ANIMATION] = "animation", [RG_SYSTEM_PHYSICS] = "physics",
        [RG_SYSTEM_PARTICLES] = "particles", [RG_SYSTEM_REGIONS] = "regions",     [RG_SYSTEM_NAVIGATION] = "navigation",
    };
    return names[system];
}

static void charge(RgSim *sim, RgSystem system, double *since) {
    double now = rg_clock_seconds();
    sim->seconds_in[system] += now - *since;
    *since = now;
}

// Everything that follows game time: it stops in a pause, and `seconds` is already scaled.
static void advance_world(RgSim *sim, double seconds) {
    double since = rg_clock_seconds();
    sim->clock += seconds;
    rg_water_set_clock(sim->world, sim->clock);
    rg_debug_lines_age(sim->world, seconds);
    rg_animation_step(sim->world, seconds);
    RG_EACH (stride, *rg_animation_strides(sim->world))
        rg_character_move(sim->physics, stride->character, stride->velocity);
    charge(sim, RG_SYSTEM_ANIMATION, &since);
    rg_script_before_physics(sim->script, seconds);
    charge(sim, RG_SYSTEM_SCRIPTS, &since);
    rg_nav_step(sim->nav, seconds);
    charge(sim, RG_SYSTEM_NAVIGATION, &since);
    rg_physics_step(sim->physics, seconds);
    charge(sim, RG_SYSTEM_PHYSICS, &since);
    rg_script_after_physics(sim->script, rg_physics_contacts(sim->physics));
    charge(sim, RG_SYSTEM_SCRIPTS, &since);
    rg_particles_step(sim->world, seconds);
    charge(sim, RG_SYSTEM_PARTICLES, &since);
}

// Fast time takes several steps of the world, since physics would go wrong in one long one.
static void advance_scaled(RgSim *sim) {
    const RgScriptRequests *requests = rg_script_requests(sim->script);
    int count = (int)ceil(requests->time_scale);
    double seconds = RG_STEP_SECONDS * requests->time_scale / count;
    advance_world(sim, seconds);
    for (int i = 1; i < count && !requests->level && !rg_script_is_paused(sim->script); i++) {
        rg_input_take(&sim->input); // A press happens once.
        advance_world(sim, seconds);
    }
}

static void follow_volumes(RgSim *sim) {
    if (sim->heard_revision == sim->player_options.revision) return;
    sim->heard_revision = sim->player_options.revision;
    for (uint32_t group = 0; group < RG_MAX_SOUND_GROUPS; group++) rg_audio_set_player_volume(sim->audio, group, 1);
    const char *name;
    json_t *volume;
    json_object_foreach (json_object_get(sim->player_options.chosen, "volumes"), name, volume) {
        uint32_t group;
        if (rg_audio_group(sim->audio, name, &group, (RgWhere){0}, &(RgError){0}))
            rg_audio_set_player_volume(sim->audio, group, (float)json_number_value(volume));
    }
}

static void stream_regions(RgSim *sim, bool loading) {
    double since = rg_clock_seconds();
    RgScriptRequests *requests = rg_script_requests(sim->script);
    bool settles = requests->settle_regions;
    requests->settle_regions = false;
    if (settles) rg_streamer_settle(sim->streamer);
    else rg_streamer_step(sim->streamer, loading);
    charge(sim, RG_SYSTEM_REGIONS, &since);
}

bool rg_sim_step(RgSim *sim, const RgInput *input, RgError *err) {
    sim->input = *input;
    sim->steps++;
    sim->clock_before = sim->clock;
    double since = rg_clock_seconds();
    rg_script_tell_ui(sim->script, rg_ui_step(sim->ui, &sim->input, rg_script_requests(sim->script)->capture_mouse));
    charge(sim, RG_SYSTEM_SCRIPTS, &since);
    if (rg_script_is_paused(sim->script)) rg_script_step_paused(sim->script);
    else advance_scaled(sim);
    stream_regions(sim, input->loading);
    rg_ui_follow(sim->ui, sim->world);
    follow_volumes(sim);
    rg_audio_hush_level(sim->audio, rg_script_is_paused(sim->script));
    rg_audio_step(sim->audio, RG_STEP_SECONDS);
    rg_water_sync(sim->world); // The renderer reads it next.
    return rg_sim_load_requested_level(sim, err);
}
