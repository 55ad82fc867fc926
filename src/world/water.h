// The level water surfaces of a world: where they are, how high they stand, and the rings on them. Each is one
// primitive of an object whose material has `water = true`. A world that has none pays nothing.
#pragma once
#include "world/water/triangle_tree.h"
#include "world/water/waves.h"
#include "world/world.h"

enum {
    RG_MAX_WATER_SURFACES = 1024,
    RG_MAX_WATER_TRIANGLES = 2097152, // Of all surfaces together.
    RG_MAX_RINGS = 32,                // On one surface.
};

#define RG_RING_SECONDS 3.0

typedef struct {
    double x, z, born;
    float radius;   // Meters, at birth.
    float strength; // From 0 to 1.
} RgRing;

typedef struct {
    RgObjectId object;
    uint32_t primitive, material;
    const RgPrimitive *part;
    RgAffine placement;
    RgBox bounds; // At rest, from the placement's origin.
    double level; // Its height at rest.
    bool moved;   // It is new or has moved, and physics has yet to wake what should float on it.
    RgRing rings[RG_MAX_RINGS];
    uint32_t ring_count; // Some may have died out.

    // Made when first needed.
    RgTriangleTree tree;
    RgWaves waves;
    uint32_t waves_revision;
    uint32_t triangle_count;
} RgWaterSurface;

typedef RG_ARRAY(RgWaterSurface) RgWaterSurfaces;

// Catches up with the world's objects and materials. Everything below answers for the last call of this.
void rg_water_sync(RgWorld *world);
void rg_water_set_clock(RgWorld *world, double seconds); // The game's, which the renderer is given too.
double rg_water_clock(const RgWorld *world);
RgWaterSurfaces *rg_water_surfaces(const RgWorld *world); // NULL if there are none.
RgWaterSurface *rg_water_surface_of(const RgWorld *world, RgObjectId object, uint32_t primitive); // Or NULL.
const RgWaterSettings *rg_water_settings(const RgWorld *world, const RgWaterSurface *surface);

typedef struct {
    double height;
    RgVec3 normal;
} RgWaterSample;

// The surface as it is drawn at that time, rings apart: the triangle there, between its three moved corners.
// Returns false if it has no triangle over or under `place`.
bool rg_water_sample(const RgWorld *world, RgWaterSurface *surface, RgPoint place, double seconds, RgWaterSample *out);
// The lowest surface that is above `place`, or under it by no more than `slack` meters, and whose `water_depth`
// reaches down to it. NULL if there is none.
RgWaterSurface *rg_water_around(const RgWorld *world, RgPoint place, float slack, double seconds, RgWaterSample *out);
// The surface that `place` is under, else the highest below it. NULL if there is neither.
RgWaterSurface *rg_water_at(const RgWorld *world, RgPoint place, RgWaterSample *out);
// Whether a triangle lies within `reach` meters of `place`, seen from above.
bool rg_water_touches(RgWaterSurface *surface, RgPoint place, float reach);

// Starts a ring now. On a full surface it replaces the faintest, if that is fainter.
void rg_water_add_ring(const RgWorld *world, RgWaterSurface *surface, RgPoint center, float radius, float strength);
uint32_t rg_water_ring_count(const RgWorld *world, const RgWaterSurface *surface); // Those that are alive.

// Reports each water mesh that is too coarse for its waves, or that bodies cannot meet.
void rg_water_check(RgWorld *world);
