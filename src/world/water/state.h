// What the world keeps about its water.
#pragma once
#include "world/water.h"

typedef struct {
    uint32_t birth;
    bool water;
} RgMaterialSeen;

typedef struct {
    RgWaterSurfaces surfaces;
    RgMap slots;                        // Of the objects that have any.
    RG_ARRAY(RgMaterialSeen) materials; // By the world's index.
    uint32_t triangle_count;
} RgWater;

void rg_water_free(RgWater *water); // Ignores NULL.
// Why the simulation leaves out this part of an object, as the start of a sentence. NULL if it does not.
const char *rg_water_fault(const RgObject *object, const RgPrimitive *part, const RgAffine *placement);
