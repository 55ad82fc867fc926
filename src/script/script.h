// A Ruby VM, and the behaviours that it runs for a world's objects. One thread at a time.
// No Ruby error leaves these functions: it goes to the world's report and stops the behaviour that raised it.
#pragma once
#include <stdio.h>

#include "audio/audio.h"
#include "base/reload.h"
#include "nav/nav.h"
#include "physics/physics.h"
#include "platform/player_options.h"
#include "ui/ui.h"
#include "world/instance.h"

#define RG_STEP_SECONDS (1.0 / 60)

typedef struct RgScript RgScript;

// What scripts can reach. Everything pointed to outlives the VM.
typedef struct {
    RgWorld *world;
    RgPhysics *physics;
    RgNav *nav;
    RgAudio *audio;
    RgUi *ui;
    const RgInput *input;        // The present step's.
    const RgInputMap *input_map; // That of `player_options`.
    RgPlayerOptions *player_options;
    const RgTexts *level_names;
    const char *game_folder;
    const char *save_folder; // Made when first written to. NULL if there is nowhere to save.
    uint64_t seed;
    FILE *output;                // For `puts`. NULL discards it.
    FILE *backtraces;            // Follows an error's line in the report. NULL discards it.
    RgObjectId *running;         // Is kept at the object whose behaviour runs, for whoever reads `output`. May be NULL.
    const char *player_template; // Of a game that can be shared; may be empty. NULL for any other.
    bool resumes_position;       // Of a player who comes back.
    const struct RgSharing *sharing; // See script/sharing.h. NULL while it plays alone.
} RgScriptHost;

// What scripts have asked of whoever runs them.
typedef struct {
    const char *level; // One of the host's names, or NULL. The host clears it.
    bool quit, capture_mouse;
    bool settle_regions; // Loads them within this step. The host clears it.
    bool paused;         // This and the scale last until the level ends.
    double time_scale;
} RgScriptRequests;

RgScript *rg_script_create(const RgScriptHost *host, RgError *err);
void rg_script_destroy(RgScript *script); // Runs no hook. Ignores NULL.
RgScriptRequests *rg_script_requests(RgScript *script);
uint32_t rg_script_error_count(const RgScript *script);

// The one of `names` that a person means by "Cave" or "scenes/cave.glb". An error offers the nearest spelling.
const char *rg_script_find_level(const RgTexts *names, const char *typed, RgError *err);

// Once the world holds a level: runs its SceneScript's `setup`, then starts every behaviour. `name` outlives the VM.
void rg_script_begin_level(RgScript *script, const char *name);
void rg_script_set_up_level(RgScript *script, const char *name); // The first half of that,
void rg_script_settle(RgScript *script); // and the second: starts what is new, and removes what scripts destroyed.
// Before the world is given another: runs every `on_destroy`.
void rg_script_end_level(RgScript *script);

// The two halves of a step. The second tells of contacts, runs timers, `update` and `late_update`, and then removes
// what was destroyed.
void rg_script_before_physics(RgScript *script, double seconds);
void rg_script_after_physics(RgScript *script, const RgContacts *contacts);
void rg_script_tell_ui(RgScript *script, const RgUiEvents *events); // Runs their blocks, before either half.
bool rg_script_is_paused(const RgScript *script);
void rg_script_step_paused(RgScript *script); // In place of both halves: runs each `paused_update`.

// For regions, between steps. The first settles too. The second runs `on_region_load` or `on_region_unload`.
void rg_script_remove_objects(RgScript *script, const RgObjectIds *ids);
void rg_script_tell_region(RgScript *script, RgObjectId region, bool arrived);

// Live reload, between steps. The first two take in a saved Ruby file, or one of data/.
RgReloadResult rg_script_reload_file(RgScript *script, const char *path);
RgReloadResult rg_script_reload_data(RgScript *script, const char *path);
// After any reloads: behaviours follow their classes' hooks, stopped ones go on, and missing ones are looked for again.
void rg_script_resume(RgScript *script);
// After a scene's update: ends and destroys what was removed, follows the properties, runs `on_edit`, starts what is
// new.
void rg_script_follow_edits(RgScript *script, const RgSceneEdits *edits);
void rg_script_tell_reload(RgScript *script, const char *data_name); // Runs every `on_reload`.
size_t rg_script_memory_used(RgScript *script);                      // Bytes, once the garbage is collected.

// The object's custom properties with what scripts wrote among them, as a new reference.
json_t *rg_script_read_props(RgScript *script, RgObjectId id);

// These report what is wrong and run no hook. The first loads the classes that the world's level names; the second
// compiles every Ruby file of the game.
void rg_script_check_level(RgScript *script, const char *name);
void rg_script_check_files(RgScript *script);
