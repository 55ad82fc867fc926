// Brings regions into a simulation and takes them out, a little in each step. Which step a region arrives in follows
// from the inputs alone: the only thing that real time decides is RgInput.loading, which a recording keeps.
#pragma once
#include "game/region_reader.h"
#include "script/script.h"

typedef struct RgStreamer RgStreamer;

// All of these outlive it.
RgStreamer *rg_streamer_create(RgWorld *world, RgPhysics *physics, RgScript *script);
void rg_streamer_destroy(RgStreamer *streamer); // Before them. Ignores NULL.
// Regions that are asked for from now on go to the card ahead of their arrival. The renderer, which may be NULL,
// observes this world until the streamer ends or this is called again.
void rg_streamer_set_renderer(RgStreamer *streamer, RgRenderer *renderer);

// Once a step. Unless `loading`, it waits for a region that is due and still being read.
void rg_streamer_step(RgStreamer *streamer, bool loading);
// Before a step in real time: sends a little to the card, and gives what RgInput.loading should be so that nothing
// waits.
bool rg_streamer_is_behind(RgStreamer *streamer);
void rg_streamer_wait(RgStreamer *streamer); // For all that is being read. It changes nothing in the simulation.

// Has every wanted region present and no other, however long that takes.
void rg_streamer_settle(RgStreamer *streamer);
// After files were saved and before scenes are reloaded: leaves no region half in, and has broken ones read again.
// Returns whether one of those has arrived.
bool rg_streamer_prepare_reload(RgStreamer *streamer);
void rg_streamer_end_level(RgStreamer *streamer); // Tells scripts that each region leaves, and removes none.
