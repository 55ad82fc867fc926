// What a surface does to light, as far as a bake cares: every surface scatters as a matte one.
#pragma once
#include "world/material.h"
#include "world/terrain.h"

// Small copies of the materials' pictures. All zeroes is empty.
typedef struct {
    RG_ARRAY(RgImage *) images;
    RgMap by_source;
    float linear[256]; // Of each sRGB byte.
} RgSwatches;

void rg_swatches_free(RgSwatches *swatches);

typedef struct {
    RgTerrainPalette palette;
    RgTerrainFrame frame;
    const RgTerrain *terrain;
    RgPoint origin; // Of the bake's places.
} RgGround;

// One primitive as one object wears it, or one terrain.
typedef struct {
    const RgPrimitive *part; // NULL for a terrain.
    const RgMaterial *material;
    const RgImage *color_map, *emission_map; // Either may be NULL.
    const float *linear;
    RgGround *ground;
    RgVec3 color, emission;
    bool has_gaps; // Some light passes through it.
    bool casts_shadow, two_sided;
} RgFinish;

// Returns false if light passes as if it were not there.
bool rg_finish_of_primitive(RgFinish *finish, RgSwatches *swatches, const RgWorld *world, const RgObject *object,
                            uint32_t primitive);
RgFinish rg_finish_of_terrain(const RgWorld *world, const RgTerrain *terrain, RgPoint origin); // Free its `ground`.

// `u` and `v` are the shares of a triangle's second and third corners.
typedef struct {
    uint32_t triangle;
    float u, v;
} RgSpot;

float rg_finish_cover(const RgFinish *finish, RgSpot spot); // The share of light that it stops.

typedef struct {
    RgVec3 albedo, emission;
} RgSpotColors;

RgSpotColors rg_finish_colors(const RgFinish *finish, RgSpot spot, RgVec3 place, RgVec3 normal);
