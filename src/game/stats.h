// How long a run's frames took, as the --stats file.
#pragma once
#include "game/display.h"
#include "game/sim.h"

typedef struct {
    char *file;
    double saved, shown; // By rg_clock_seconds.
} RgReloadTime;

typedef struct {
    double first_frame_ms; // From the start of the process.
    RG_ARRAY(float) frame_ms, frame_cpu_ms;
    double seconds_drawing;
    RG_ARRAY(RgReloadTime) reloads;
} RgFrameTimes;

void rg_stats_begin_reload(RgFrameTimes *times, const char *game_folder, const char *file); // As it is taken in.
void rg_stats_end_reloads(RgFrameTimes *times);                                             // After each frame.
void rg_stats_free(RgFrameTimes *times);

// `display` may be NULL.
bool rg_stats_write(const RgFrameTimes *times, const RgSim *sim, const RgDisplay *display, const char *path,
                    RgError *err);
