// Which of a world's objects a bake takes in. Ask as the level is loaded, before scripts change it.
#pragma once
#include "world/world.h"

typedef struct {
    RgObjectIds meshes; // Those that are drawn and stand still.
    RgObjectIds terrains, lights;
    RgObjectIds bounds; // Those with `bake_volume`.
} RgBakeInput;

// Of the whole world, or with a `root` of what is below it.
RgBakeInput rg_bake_input(const RgWorld *world, RgObjectId root);
void rg_bake_input_free(RgBakeInput *input);

// Changes with whatever would change the bake, but for the sky, and is the same on every machine. Places are measured
// in the space of `root`, so a scene has the same one wherever it is put.
uint64_t rg_bake_fingerprint(const RgWorld *world, RgObjectId root);
