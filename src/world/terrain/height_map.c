#include "world/height_map.h"

#include <stdlib.h>

#include "base/memory.h"

// Cells. A ray along an edge must meet one of the triangles beside it, however its numbers round.
static const double edge_slack = 1e-6;

static int least(int a, int b) {
    return a < b ? a : b;
}

static int most(int a, int b) {
    return a > b ? a : b;
}

static int blocks_along(int samples, int level) {
    return (samples - 2) / (RG_HEIGHT_BLOCK << level) + 1;
}

RgTerrainRect rg_terrain_rect_join(RgTerrainRect a, RgTerrainRect b) {
    if (!a.width || !b.width) return a.width ? a : b;
    int x = least(a.x, b.x), z = least(a.z, b.z);
    return (RgTerrainRect){x, z, most(a.x + a.width, b.x + b.width) - x, most(a.z + a.depth, b.z + b.depth) - z};
}

RgTerrainRect rg_height_map_clip(const RgHeightMap *map, RgTerrainRect rect) {
    int x = most(rect.x, 0), z = most(rect.z, 0);
    int width = least(rect.x + rect.width, map->columns) - x, depth = least(rect.z + rect.depth, map->rows) - z;
    return width > 0 && depth > 0 ? (RgTerrainRect){x, z, width, depth} : (RgTerrainRect){0};
}

RgHeightMap *rg_height_map_create(int columns, int rows, uint16_t *samples) {
    RgHeightMap *map = RG_NEW(RgHeightMap, 1);
    *map = (RgHeightMap){.columns = columns, .rows = rows, .references = 1};
    map->samples = samples;
    for (size_t blocks = 0; blocks != 1; map->level_count++) {
        blocks = (size_t)blocks_along(columns, map->level_count) * (size_t)blocks_along(rows, map->level_count);
        map->ranges[map->level_count] = RG_NEW(RgHeightRange, blocks);
    }
    rg_height_map_refit(map, (RgTerrainRect){0, 0, columns, rows});
    return map;
}

RgHeightMap *rg_height_map_retain(RgHeightMap *map) {
    map->references++;
    return map;
}

void rg_height_map_release(RgHeightMap *map) {
    if (!map || --map->references) return;
    for (int level = 0; level < map->level_count; level++) free(map->ranges[level]);
    free(map->samples);
    free(map);
}

RgHeightRange rg_height_map_range(const RgHeightMap *map, int level, int x, int z) {
    if (level >= map->level_count) return map->ranges[map->level_count - 1][0];
    return map->ranges[level][z * blocks_along(map->columns, level) + x];
}

static RgHeightRange range_of_cells(const RgHeightMap *map, int first_x, int first_z, int side) {
    int low = RG_HEIGHT_TOP, high = 0;
    int last_x = least(first_x + side, map->columns - 1), last_z = least(first_z + side, map->rows - 1);
    for (int z = first_z; z <= last_z; z++) {
        for (int x = first_x; x <= last_x; x++) {
            low = least(low, rg_height_map_sample(map, x, z));
            high = most(high, rg_height_map_sample(map, x, z));
        }
    }
    return (RgHeightRange){(uint16_t)low, (uint16_t)high};
}

static RgHeightRange range_of_quarters(const RgHeightMap *map, int level, int x, int z) {
    int low = RG_HEIGHT_TOP, high = 0;
    for (int i = 0; i < 4; i++) {
        RgHeightRange quarter =
            rg_height_map_range(map, level - 1, least(2 * x + i % 2, blocks_along(map->columns, level - 1) - 1),
                                least(2 * z + i / 2, blocks_along(map->rows, level - 1) - 1));
        low = least(low, quarter.low);
        high = most(high, quarter.high);
    }
    return (RgHeightRange){(uint16_t)low, (uint16_t)high};
}

void rg_height_map_refit(RgHeightMap *map, RgTerrainRect changed) {
    for (int level = 0; changed.width && level < map->level_count; level++) {
        int side = RG_HEIGHT_BLOCK << level, across = blocks_along(map->columns, level);
        int last_x = least((changed.x + changed.width - 1) / side, across - 1);
        int last_z = least((changed.z + changed.depth - 1) / side, blocks_along(map->rows, level) - 1);
        for (int z = most(changed.z - 1, 0) / side; z <= last_z; z++)
            for (int x = most(changed.x - 1, 0) / side; x <= last_x; x++)
                map->ranges[level][z * across + x] =
                    level ? range_of_quarters(map, level, x, z) : range_of_cells(map, x * side, z * side, side);
    }
}

static RgVec2 slope_of(const RgHeightMap *map, int x, int z, bool far_half) {
    int first = rg_height_map_sample(map, x, z), last = rg_height_map_sample(map, x + 1, z + 1);
    int middle = rg_height_map_sample(map, x + !far_half, z + far_half);
    float to_middle = (float)(middle - first), from_middle = (float)(last - middle);
    return far_half ? (RgVec2){{from_middle, to_middle}} : (RgVec2){{to_middle, from_middle}};
}

double rg_height_map_surface(const RgHeightMap *map, double x, double z, RgVec2 *slope) {
    int column = least(most((int)x, 0), map->columns - 2), row = least(most((int)z, 0), map->rows - 2);
    RgVec2 rise = slope_of(map, column, row, z - row > x - column);
    if (slope) *slope = rise;
    return rg_height_map_sample(map, column, row) + rise.x * (x - column) + rise.y * (z - row);
}

static bool narrow(double from, double travel, double low, double high, double *enter, double *leave) {
    if (travel == 0) return from >= low && from <= high;
    double near = ((travel > 0 ? low : high) - from) / travel, far = ((travel > 0 ? high : low) - from) / travel;
    if (near > *enter) *enter = near;
    if (far < *leave) *leave = far;
    return *enter <= *leave;
}

static bool reaches(const RgHeightSweep *sweep, int x, int z, int side, RgHeightRange range) {
    double enter = 0, leave = sweep->limit;
    RgPoint half = sweep->half_size;
    return narrow(sweep->from.x, sweep->travel.x, x - half.x, x + side + half.x, &enter, &leave) &&
           narrow(sweep->from.z, sweep->travel.z, z - half.z, z + side + half.z, &enter, &leave) &&
           narrow(sweep->from.y, sweep->travel.y, range.low - half.y, range.high + half.y, &enter, &leave);
}

// Below level 0 the ranges are read from the samples, down to single cells.
static void sweep_block(const RgHeightMap *map, RgHeightSweep *sweep, int level, int x, int z, int side) {
    if (sweep->limit < 0 || x > map->columns - 2 || z > map->rows - 2) return;
    RgHeightRange range =
        level < 0 ? range_of_cells(map, x, z, side) : rg_height_map_range(map, level, x / side, z / side);
    if (!reaches(sweep, x, z, side, range)) return;
    if (side == 1) {
        sweep->limit = sweep->visit(sweep->user, x, z);
        return;
    }
    for (int i = 0, half = side / 2; i < 4; i++)
        sweep_block(map, sweep, level - 1, x + half * (i % 2 ^ (sweep->travel.x < 0)),
                    z + half * (i / 2 ^ (sweep->travel.z < 0)), half);
}

void rg_height_map_sweep(const RgHeightMap *map, RgHeightSweep sweep) {
    sweep_block(map, &sweep, map->level_count - 1, 0, 0, RG_HEIGHT_BLOCK << (map->level_count - 1));
}

typedef struct {
    const RgHeightMap *map;
    RgPoint from, travel;
    RgHeightHit nearest;
    bool found;
} Ray;

static double cast_at_cell(void *user, int x, int z) {
    Ray *ray = user;
    for (int far_half = 0; far_half < 2; far_half++) {
        RgVec2 rise = slope_of(ray->map, x, z, far_half);
        double above = ray->from.y - rg_height_map_sample(ray->map, x, z) - rise.x * (ray->from.x - x) -
                       rise.y * (ray->from.z - z);
        double share = above / (rise.x * ray->travel.x + rise.y * ray->travel.z - ray->travel.y);
        if (!(share >= 0 && share <= ray->nearest.share)) continue;
        double u = ray->from.x + ray->travel.x * share - x, v = ray->from.z + ray->travel.z * share - z;
        double small = far_half ? u : v, large = far_half ? v : u;
        if (small < -edge_slack || large > 1 + edge_slack || small > large + edge_slack) continue;
        ray->nearest = (RgHeightHit){share, x, z, far_half};
        ray->found = true;
    }
    return ray->nearest.share;
}

bool rg_height_map_cast(const RgHeightMap *map, RgPoint from, RgPoint travel, double limit, RgHeightHit *hit) {
    Ray ray = {map, from, travel, {.share = limit}};
    rg_height_map_sweep(map, (RgHeightSweep){from, travel, {edge_slack, 0.5, edge_slack}, limit, cast_at_cell, &ray});
    if (ray.found) *hit = ray.nearest;
    return ray.found;
}
