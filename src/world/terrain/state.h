// What the files of this folder share.
#pragma once
#include "world/internal.h"

static inline RgTerrain *rg_terrain_edit(const RgWorld *world, RgObjectId id) {
    return (RgTerrain *)rg_terrain_of(world, id);
}

static inline RgTerrainRect rg_terrain_whole(const RgHeightMap *heights) {
    return (RgTerrainRect){0, 0, heights->columns, heights->rows};
}

// store.c
void rg_terrain_renew(RgWorld *world, RgTerrain *terrain); // Tells every mirror to start over.

// files.c. Each reports a picture that cannot be read, and gives NULL.
RgHeightMap *rg_terrain_load_heights(RgWorld *world, const RgObject *object);
RgTerrainPaint *rg_terrain_load_paint(RgWorld *world, const RgObject *object, const RgHeightMap *heights);
// Frees `paint`, which may be NULL, and returns it stretched over the samples of `heights`.
RgTerrainPaint *rg_terrain_fit_paint(RgTerrainPaint *paint, int columns, int rows, const RgHeightMap *heights);
void rg_terrain_replace_heights(RgTerrain *terrain, RgHeightMap *heights);
