// Load for a server: many players in one process, who have no world of their own. Each walks about, uses the game's
// actions, and decodes and acknowledges all that it is sent.
#pragma once
#include <stdio.h>

#include "game/game.h"

typedef struct {
    const char *address;
    uint32_t count;
    double seconds; // From when the last has joined.
    uint64_t seed;  // Of their moves.
    FILE *progress;
} RgBotOptions;

// Rates are for one bot, over the time after the last joined. Bytes count 40 a datagram for the headers of ENet and
// UDP.
typedef struct {
    uint32_t joined, lasted; // The second got updates to the end.
    double seconds;
    double updates_a_second, fewest_updates_a_second;
    double bytes_in_a_second, most_bytes_in_a_second, bytes_out_a_second;
    double objects, round_trip; // Means, at the end. Seconds.
} RgBotResults;

// False if they could not set out. Why any failed later goes to `report`. SIGINT and SIGTERM cut it short.
bool rg_run_bots(const RgGame *game, const RgBotOptions *options, RgBotResults *results, RgReport *report,
                 RgError *err);
