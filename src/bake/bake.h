// Bakes a world's indirect light, on every core. It needs Embree, and no graphics card.
#pragma once
#include "world/baked_light.h"
#include "world/world.h"

// Called on the baking thread, many times a second, with the share that is done. Returning false cancels the bake.
typedef struct {
    bool (*report)(void *user, float done); // May be NULL.
    void *user;
} RgBakeProgress;

// Nothing else may use the world meanwhile. The same world always gives the same result. NULL if it is cancelled too.
RgBakedLight *rg_bake(const RgWorld *world, RgBakeProgress progress, RgError *err);
