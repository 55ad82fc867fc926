// A game's Ruby tests, which run in the same VM as the game and drive its simulation from inside.
#pragma once
#include "script/script.h"

typedef struct RgTestHost {
    void *user;
    RgInput *next_input; // What the test holds down, for the next step.
    // Each is called from inside the test. `step` runs a whole step of the simulation that owns the VM.
    bool (*step)(void *user, RgError *err);
    bool (*load_requested_level)(void *user, RgError *err);
    bool (*screenshot)(void *user, const char *name, RgError *err);
} RgTestHost;

// Runs a test file, which only declares its tests. Returns them as a new JSON array of {"name", "scene", "seed"},
// where the last two may be null. Returns NULL if the file raised an error. `host` outlives the VM.
json_t *rg_script_load_tests(RgScript *script, const RgTestHost *host, const char *path);
// Runs the test at this place in that array. A failure is reported as any other script error is.
void rg_script_run_test(RgScript *script, RgWhere where, size_t index);
