// What the files of this folder share.
#pragma once
#include "world/internal.h"

// ground.c: what lies straight above or below a place.

typedef struct {
    const RgTerrain *terrain;
    const RgTerrainSettings *settings;
    RgTerrainFrame frame;
    RgObjectId id;
    int columns, rows;
} RgGroundTerrain;

typedef struct {
    RgPoint origin;
    RgBox bounds; // From the origin.
    RG_ARRAY(RgGroundTerrain) terrains;
    RG_ARRAY(RgVec3) corners; // Three a triangle, from the origin.
    int side;                 // Of a grid of bins over `bounds`.
    RgIndices bin_starts, binned;
} RgGround;

typedef struct {
    double height;
    RgVec3 normal;
    const RgGroundTerrain *terrain; // NULL on a mesh.
    RgTerrainHit on_terrain;
} RgGroundHit;

RgGround rg_ground_gather(const RgWorld *world, RgObjectId root); // Its bounds are empty if there is none.
bool rg_ground_find(const RgGround *ground, double x, double z, RgGroundHit *hit); // The highest.
void rg_ground_renew(RgGround *ground, const RgWorld *world);                      // After the world may have changed.
void rg_ground_free(RgGround *ground);

// sow.c
// Fills `origin` and `sowing`. The copies count toward the world's limit from then on.
bool rg_sowing_start(RgWorld *world, const RgScatterOptions *options, RgScatter *scatter, RgWhere where, RgError *err);
// Adds `copies`, and ends the sowing when it has them all. Returns how many of the tries it did not need.
uint64_t rg_sowing_advance(RgWorld *world, RgScatter *scatter, uint64_t tries);
void rg_sowing_end(RgWorld *world, RgScatter *scatter); // If it has not ended.

// colliders.c
bool rg_scatter_add_colliders(RgWorld *world, RgScatter *scatter, RgObjectId template, RgError *err);
void rg_scatter_disarm_colliders(RgWorld *world, const RgScatter *scatter); // Before their data is freed.

// groups.c
RgAffine rg_template_place(const RgWorld *world, RgObjectId member, RgObjectId root, RgVec3 scale);
