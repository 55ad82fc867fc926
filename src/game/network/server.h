// The authority over one shared world. It needs no graphics and reads no clock, so a test can step it.
#pragma once
#include "game/sim.h"
#include "net/link.h"
#include "net/store.h"

typedef struct RgServer RgServer;

typedef struct {
    RgTransport *transport; // The server takes this,
    RgTransport *beside;    // this, which is for a player who hosts and may be NULL,
    RgStore *store;         // and this, even if it fails.
    RgIdentity identity;
    uint32_t max_players; // 0 leaves it to the game.
    const char *scene;    // May be NULL.
    RgSimOptions sim;
    bool real_time;                            // A step never waits for a region to be read.
    void (*log)(void *user, const char *line); // May be NULL. A line holds no control characters.
    void *log_user;
} RgServerSetup;

typedef struct {
    uint32_t players, objects;
    uint64_t snapshots, saves, failed_saves;
    uint64_t drops[RG_CAUSE_COUNT];
    RgTraffic traffic;
} RgServerCounts;

RgServer *rg_server_create(const RgGame *game, const RgServerSetup *setup, RgReport *report, RgError *err);
// Saves every player and tells them. Returns whether all is on the disk. Ignores NULL.
bool rg_server_destroy(RgServer *server);
void rg_server_step(RgServer *server, double now);
void rg_server_log(const RgServer *server, const char *format, ...) RG_PRINTF(2, 3);
RgSim *rg_server_sim(RgServer *server);
RgServerCounts rg_server_counts(const RgServer *server);
