// The file that keeps a player's options for one game from run to run.
#pragma once
#include "platform/player_options.h"

// All zeroes keeps nothing.
typedef struct {
    char *path;   // NULL if there is nowhere to keep them, or the file there must not be replaced.
    json_t *read; // The options in it, or NULL.
    uint32_t written_revision, seen_revision;
    int steady_steps;
} RgKeptOptions;

// What is wrong with the file is reported, and the game goes on without it.
void rg_kept_options_open(RgKeptOptions *kept, const char *game_name, RgReport *report);
// Call it after each step, and at the end. A change is written once it has settled, or at once if `closing`.
void rg_kept_options_follow(RgKeptOptions *kept, const RgPlayerOptions *options, bool closing, RgReport *report);
void rg_kept_options_free(RgKeptOptions *kept);
