// A grid of heights, with a tree of their ranges for searching it. Places here are in the grid's own units: x is the
// column, z the row, and y runs from 0 to RG_HEIGHT_TOP. Each cell is two triangles that meet on the diagonal from
// (x, z) to (x + 1, z + 1). Any number of threads may read one.
#pragma once
#include <stdint.h>

#include "base/math.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { RG_HEIGHT_TOP = 65535, RG_MAX_TERRAIN_SAMPLES = 2049, RG_HEIGHT_BLOCK = 4, RG_HEIGHT_LEVELS = 10 };

// Samples, from a column and a row. No width is empty.
typedef struct {
    int x, z, width, depth;
} RgTerrainRect;

RgTerrainRect rg_terrain_rect_join(RgTerrainRect a, RgTerrainRect b);

typedef struct {
    uint16_t low, high;
} RgHeightRange;

typedef struct {
    int columns, rows; // From 2 to RG_MAX_TERRAIN_SAMPLES.
    uint16_t *samples;
    RgHeightRange *ranges[RG_HEIGHT_LEVELS]; // Of square blocks of RG_HEIGHT_BLOCK << level cells.
    int level_count;                         // The last has one block.
    uint32_t references;
} RgHeightMap;

RgHeightMap *rg_height_map_create(int columns, int rows, uint16_t *samples); // Takes over `samples`.
RgHeightMap *rg_height_map_retain(RgHeightMap *map);
void rg_height_map_release(RgHeightMap *map);                      // Ignores NULL.
void rg_height_map_refit(RgHeightMap *map, RgTerrainRect changed); // After writing to `samples`.

RgTerrainRect rg_height_map_clip(const RgHeightMap *map, RgTerrainRect rect);
// `x` and `z` count that level's blocks. A level past the last is the whole map.
RgHeightRange rg_height_map_range(const RgHeightMap *map, int level, int x, int z);

static inline uint16_t rg_height_map_sample(const RgHeightMap *map, int x, int z) {
    return map->samples[z * map->columns + x];
}

// The surface at a place on the map. `slope`, which may be NULL, gets its triangle's rise along x and along z.
double rg_height_map_surface(const RgHeightMap *map, double x, double z, RgVec2 *slope);

// A box that moves in a straight line.
typedef struct {
    RgPoint from, travel, half_size;
    double limit;                              // The share of `travel` that is searched.
    double (*visit)(void *user, int x, int z); // Gets a cell, and returns the new limit. Below 0 ends the search.
    void *user;
} RgHeightSweep;

// Visits each cell that the box may touch, near ones first.
void rg_height_map_sweep(const RgHeightMap *map, RgHeightSweep sweep);

typedef struct {
    double share;  // Of `travel`.
    int x, z;      // The cell.
    bool far_half; // Its triangle with the corner (x, z + 1).
} RgHeightHit;

// Meets the surface from above or below, within `limit` times `travel`.
bool rg_height_map_cast(const RgHeightMap *map, RgPoint from, RgPoint travel, double limit, RgHeightHit *hit);

#ifdef __cplusplus
}
#endif
