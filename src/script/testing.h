// A game's Ruby tests, which run in the same VM as the game and drive its simulation from inside.
#pragma once
#include "net/transport.h"
#include "script/script.h"

typedef struct {
    RgScript *script;
    uint32_t player; // 0 until it is known.
    bool playing;
    const char *reason;      // Why its connection ended, or NULL.
    bool *stalled;           // While this is set it takes no steps.
    uint32_t *steps_a_frame; // It takes them together, as on a slow machine.
} RgTestClient;

// The clients of a test that runs on a server. They are numbered from 1.
typedef struct {
    void *user;
    uint32_t (*join)(void *user, const char *name, const char *key, RgError *err); // 0 on failure.
    void (*set_network)(void *user, const RgNetworkConditions *conditions);
    bool (*look_up)(void *user, uint32_t client, RgTestClient *found);
    void (*leave)(void *user, uint32_t client);
} RgTestClients;

typedef struct RgTestHost {
    void *user;
    RgInput *next_input; // What the test holds down, for the next step.
    // Each is called from inside the test. `step` runs a whole step of the simulation that owns the VM.
    bool (*step)(void *user, RgError *err);
    bool (*load_requested_level)(void *user, RgError *err);
    bool (*screenshot)(void *user, const char *name, RgError *err);
    const RgTestClients *clients; // Or NULL.
} RgTestHost;

// Runs a test file, which only declares its tests. Returns them as a new JSON array of {"name", "scene", "seed",
// "server"}, where the last three may be null. Returns NULL if the file raised an error. `host` outlives the VM.
// With no `path` it only readies a client's VM.
json_t *rg_script_load_tests(RgScript *script, const RgTestHost *host, const char *path);
// Runs the test at this place in that array. A failure is reported as any other script error is.
void rg_script_run_test(RgScript *script, RgWhere where, size_t index);
