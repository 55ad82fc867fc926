// The sky, the suns and the lamps of a bake.
#pragma once
#include "bake/sampling.h"
#include "bake/tracer.h"
#include "world/light_volumes.h"
#include "world/shine.h"

enum { RG_SKY_MAP_SIDE = 128, RG_LAMPS_IN_CELL = 24 };

typedef struct {
    uint32_t count, lamps[RG_LAMPS_IN_CELL];
} RgLampCell;

typedef struct {
    RgVec3 *sky;                   // An octahedral map.
    RgLightCube sky_cube;          // Above 0 in every color.
    RG_ARRAY(RgShine) suns, lamps; // The brightest sun is first.
    // A grid over all that the lamps reach, with those that matter most in each cell.
    RgLampCell *cells;
    RgBox reach;
    RgVec3 cells_per_meter;
    int sides[3];
} RgSources;

void rg_sources_gather(RgSources *sources, const RgWorld *world, const RgBakeInput *input, RgPoint origin);
void rg_sources_free(RgSources *sources);

RgVec3 rg_sources_sky(const RgSources *sources, RgVec3 direction);
// What a white matte surface at the hit shows of direct light. For lamps it is right on average.
RgVec3 rg_sources_sunlight(const RgSources *sources, const RgTracer *tracer, const RgRayHit *hit, RgDice *dice);
RgVec3 rg_sources_lamplight(const RgSources *sources, const RgTracer *tracer, const RgRayHit *hit, RgDice *dice);
