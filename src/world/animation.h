// Plays clips on objects. Each loops from its first key to its last. Of several clips that would move the same
// thing, the one named "idle" plays, or else the first.
#pragma once
#include "world/world.h"

// Advances every clip and poses its active objects.
void rg_animation_step(RgWorld *world, double seconds);

// Writes the channel's `width` floats at `time`, which is held at the first and last keys.
void rg_channel_sample(const RgChannel *channel, float time, float *out);
