// A server and its clients in one process and on a virtual clock, for a game's tests.
#pragma once
#include "game/sim.h"
#include "script/testing.h"

typedef struct RgRehearsal RgRehearsal;

typedef struct {
    RgSimOptions sim;  // For the server and each client. A client saves in a folder within `save_folder`.
    const char *scene; // May be NULL.
    bool (*screenshot)(void *user, RgSim *sim, const char *name, RgError *err);
    void *user;
} RgRehearsalOptions;

RgRehearsal *rg_rehearsal_open(const RgGame *game, const RgRehearsalOptions *options, RgReport *report, RgError *err);
// Destroys every simulation. Returns how many errors their scripts raised. Ignores NULL.
uint32_t rg_rehearsal_close(RgRehearsal *rehearsal);
void rg_rehearsal_step(RgRehearsal *rehearsal);
RgSim *rg_rehearsal_sim(RgRehearsal *rehearsal); // The server's.
const RgTestClients *rg_rehearsal_clients(RgRehearsal *rehearsal);
