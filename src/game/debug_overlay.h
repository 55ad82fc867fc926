// What F3 shows: frame times by system and draw calls, at a second press the colliders, and at a third any
// navigation mesh.
// It has a UI of its own and only reads the simulation.
#pragma once
#include "game/stats.h"

typedef struct RgDebugOverlay RgDebugOverlay;

RgDebugOverlay *rg_debug_overlay_create(void);
void rg_debug_overlay_destroy(RgDebugOverlay *overlay); // Ignores NULL.
void rg_debug_overlay_take_input(RgDebugOverlay *overlay, const RgInput *input);
// Once a frame, before it is drawn. Fills the picture's debug parts, which last until the next call.
void rg_debug_overlay_show(RgDebugOverlay *overlay, const RgSim *sim, const RgFrameTimes *times, RgDisplay *display,
                           RgPicture *picture);
