// One running game: its world, physics, scripts and clock. It knows nothing of windows or real time, and a process
// may hold many. The same game, options and inputs always give the same result.
#pragma once
#include "game/game.h"
#include "game/streamer.h"
#include "script/script.h"

// Whatever these point to outlives the simulation.
typedef struct {
    uint64_t seed;
    const char *camera;           // An object's name, or NULL.
    const json_t *environment;    // Values that override every level's, or NULL.
    const json_t *player_options; // What the player has chosen, or NULL.
    const char *save_folder;      // NULL leaves scripts nowhere to save.
    int view_width, view_height;  // Until the first step's input says otherwise.
    FILE *output, *backtraces;    // As in RgScriptHost,
    RgObjectId *running;          // and so is this.
    // Stands in for rg_plan_load, so that an editor can play what it has not saved. May be NULL.
    RgPlan *(*load_plan)(void *user, const RgPlanSource *source, RgReport *report, RgError *err);
    void *load_plan_user;
} RgSimOptions;

typedef enum {
    RG_SYSTEM_SCRIPTS,
    RG_SYSTEM_ANIMATION,
    RG_SYSTEM_NAVIGATION,
    RG_SYSTEM_PHYSICS,
    RG_SYSTEM_PARTICLES,
    RG_SYSTEM_REGIONS,
    RG_SYSTEM_COUNT
} RgSystem;

const char *rg_system_name(RgSystem system);

typedef struct {
    const RgGame *game;
    RgSimOptions options;
    RgWorld *world;
    RgPhysics *physics;
    RgNav *nav;
    RgAudio *audio;
    RgUi *ui;
    RgScript *script;
    RgStreamer *streamer;
    RgInput input; // What the UI left of the last step's.
    RgPlayerOptions player_options;
    uint32_t heard_revision; // Of the options, when the sound last took its volumes from them.
    const char *level;       // NULL until one is loaded.
    uint32_t level_light;    // The id of its volume of baked light, or 0.
    uint64_t steps;
    double clock, clock_before; // Game seconds after the last step and before it. They follow pause and time scale.
    double seconds_in[RG_SYSTEM_COUNT]; // Real time, for statistics only.
} RgSim;

// With an empty world. `game` and `report` outlive it.
RgSim *rg_sim_create(const RgGame *game, const RgSimOptions *options, RgReport *report, RgError *err);
void rg_sim_destroy(RgSim *sim); // Ignores NULL.

RgPlan *rg_sim_load_plan(const RgSim *sim, const RgPlanSource *source, RgError *err); // As its options say.
// Puts a level in place of the present one and runs no script in it. NULL names the game's first.
bool rg_sim_place_level(RgSim *sim, const char *name, RgError *err);
// The same, and then starts its scripts.
bool rg_sim_load_level(RgSim *sim, const char *name, RgError *err);
// Swaps in a new bake of the level. `saved` is the file that was written, or NULL. A damaged one changes nothing.
RgReloadResult rg_sim_reload_baked_light(RgSim *sim, const char *saved);
// If a script has asked for one.
bool rg_sim_load_requested_level(RgSim *sim, RgError *err);

// Between steps, after `saved` was saved: applies the differences of every scene and prefab whose files have changed.
// What is wrong goes to the world's report.
RgReloadResult rg_sim_reload_scenes(RgSim *sim, const char *saved);
// Turns one of its world's instances into another plan, which it takes, and has every system follow.
bool rg_sim_update_scene(RgSim *sim, RgSceneInstance *instance, RgPlan *plan, RgError *err);

// Advances by RG_STEP_SECONDS of the player's time. Fails only when a script asks for a level that cannot be loaded.
bool rg_sim_step(RgSim *sim, const RgInput *input, RgError *err);
