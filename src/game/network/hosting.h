// A server on a real port and in real time, with its files, its log and its metrics.
#pragma once
#include "game/network/server.h"

typedef struct RgHost RgHost;

enum { RG_USUAL_PORT = 7777 };

// Each text may be NULL. docs/multiplayer.md describes them, as the options of `redgem serve`.
typedef struct {
    const char *bind, *data, *scene;
    uint16_t port, metrics_port; // 0 selects any that is free.
    bool has_metrics, has_seed;
    uint32_t max_players; // 0 leaves it to the game.
    uint64_t seed;
} RgHostOptions;

// `beside` carries a player in this process, and may be NULL. The host takes it, even if it fails.
RgHost *rg_host_open(const RgGame *game, const RgHostOptions *options, RgTransport *beside, RgReport *report,
                     RgError *err);
bool rg_host_close(RgHost *host); // Returns whether every player is saved. Ignores NULL.
void rg_host_step(RgHost *host, double now);
RgServer *rg_host_server(RgHost *host);

// Serves until SIGINT, SIGTERM, a script's `quit`, or `seconds` if that is above 0. `stats` is a file to write, or
// NULL. Returns false, having reported why, on failure. Call it before the process has other threads.
bool rg_serve(const RgGame *game, const RgHostOptions *options, double seconds, const char *stats, RgReport *report);
