// Casts rays among a level's still surfaces. Places are floats, measured from an origin near the level.
// Any number of threads may cast at once.
#pragma once
#include "bake/finish.h"
#include "world/bake_input.h"

typedef struct RgTracer RgTracer;

// The world must stay as it is while the tracer lives.
RgTracer *rg_tracer_create(const RgWorld *world, const RgBakeInput *input, RgPoint origin, RgError *err);
void rg_tracer_destroy(RgTracer *tracer); // Ignores NULL.

typedef struct {
    RgVec3 from, direction; // Unit length.
    float reach;
    uint32_t chance; // Decides which half-clear surfaces it passes. 0 passes all that have gaps.
} RgRay;

typedef struct {
    float distance;
    RgVec3 place;  // Just off the surface, so that a new ray can start there.
    RgVec3 normal; // On the side that was hit.
    bool from_behind;
    const RgFinish *finish;
    RgSpot spot;
} RgRayHit;

bool rg_trace(const RgTracer *tracer, RgRay ray, RgRayHit *hit);
bool rg_trace_shadow(const RgTracer *tracer, RgRay ray); // Whether something that casts shadows is in the way.
bool rg_places_see_each_other(const RgTracer *tracer, RgVec3 a, RgVec3 b); // Through all that has gaps.
