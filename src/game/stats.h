// How long a run's frames took, as the --stats file.
#pragma once
#include "game/display.h"
#include "game/sim.h"

typedef struct {
    double first_frame_ms; // From the start of the process.
    RG_ARRAY(float) frame_ms;
    double seconds_drawing;
} RgFrameTimes;

// `display` may be NULL.
bool rg_stats_write(const RgFrameTimes *times, const RgSim *sim, const RgDisplay *display, const char *path,
                    RgError *err);
