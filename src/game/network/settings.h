// The "network" table of game.json.
#pragma once
#include "world/schema.h"

typedef struct {
    json_t *texts; // Holds those below. NULL if the game has no such table, and then the rest are zeroes.
    const char *player, *name, *version;
    int max_players;
    float rate, range, bytes_per_second, rewind, camera_reach, save_every;
    bool resume_position;
} RgNetworkSettings;

// A bad value is reported and keeps its default.
void rg_network_settings_read(RgNetworkSettings *settings, json_t *table, RgWhere where, RgReport *report);
