// A player's part in a shared world, in real time: as the guest of another's server, or as its host.
#pragma once
#include "game/network/hosting.h"

typedef struct RgOnline RgOnline;

// Each text may be NULL. docs/multiplayer.md describes them, as options of `redgem run`.
typedef struct {
    const char *connect, *name, *key;
    bool hosts;
    RgHostOptions host;
} RgOnlineOptions;

static inline bool rg_is_online(const RgOnlineOptions *options) {
    return options->connect || options->hosts;
}

// Returns once `sim`, which has no level yet, is playing. SIGINT and SIGTERM cut it short.
RgOnline *rg_online_join(RgSim *sim, const RgOnlineOptions *options, RgError *err);
// In place of rg_sim_step. Returns false once the connection has ended and no script cares to go on.
bool rg_online_step(RgOnline *online, const RgInput *input);
// The simulation takes no step and runs no script after it. Returns false, having reported why, if the connection was
// lost or a host could not save. Ignores NULL.
bool rg_online_leave(RgOnline *online);
