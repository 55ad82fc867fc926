// How long a run's frames took, as the --stats file.
#pragma once
#include "game/display.h"
#include "game/sim.h"

typedef struct {
    double first_frame_ms; // From the start of the process.
    RG_ARRAY(float) frame_ms;
    double seconds_drawing;
    json_t *reloads; // For each, "file", and "ms" from its save to the end of the frame that took it in. Or NULL.
} RgFrameTimes;

void rg_stats_add_reload(RgFrameTimes *times, const char *game_folder, const char *file);

// `display` may be NULL.
bool rg_stats_write(const RgFrameTimes *times, const RgSim *sim, const RgDisplay *display, const char *path,
                    RgError *err);
