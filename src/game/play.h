// Plays a game from start to end: the frame loop, and the files that a run leaves behind.
#pragma once
#include "game/network/online.h"

// Each text may be NULL. docs/commands.md describes them, as the options of `redgem run`.
typedef struct {
    bool headless, no_render;
    bool watch; // Reload the game's files as they are saved.
    bool has_frames, has_seed;
    uint64_t frames, seed;
    int width, height; // 0 leaves them to the recording or the game.
    const char *scene, *camera, *gpu;
    json_t *environment;
    const char *screenshot, *dump, *stats, *record_input, *replay, *record_frames;
    RgOnlineOptions online;
    double process_start; // By rg_clock_seconds.
} RgPlayOptions;

// Returns false, having reported why, if the run failed; with `has_frames`, a script error counts. Call it before the
// process has other threads: it blocks SIGINT and SIGTERM, and takes them as the end of the run.
bool rg_play(RgGame *game, const RgPlayOptions *options, RgReport *report);
