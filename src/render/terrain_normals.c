// A terrain's normals and how open its ground is to the sky. Near an edge both take in the neighboring terrains.
#include "render/terrain.h"

// Samples. Hollows are measured over both of these.
enum { NEAR_REACH = 3, FAR_REACH = 12 };

static double cell_size(const RgPlacedTerrain *terrain) {
    return glms_vec3_norm(rg_point_sub(terrain->frame.axes[0], (RgPoint){0}));
}

// The height of a neighbor's ground at a place off the map, if it goes on from this terrain's `edge`.
static bool height_beyond(const RgCardTerrains *terrains, const RgPlacedTerrain *terrain, double x, double z,
                          float *height) {
    const RgHeightMap *map = terrain->source->heights;
    uint16_t edge =
        rg_height_map_sample(map, (int)fmin(fmax(x, 0), map->columns - 1), (int)fmin(fmax(z, 0), map->rows - 1));
    double steepest = 8 * fmax(fmax(fmax(-x, x - map->columns + 1), fmax(-z, z - map->rows + 1)), 1);
    RgPoint point = rg_terrain_to_world(&terrain->frame, (RgPoint){x, edge, z});
    RG_EACH (other, terrains->neighbors) {
        RgTerrainHit hit;
        if (!rg_terrain_ground((*other)->source, &(*other)->frame, point.x, point.z, &hit) ||
            fabs(hit.point.y - point.y) > steepest * cell_size(terrain))
            continue;
        *height = (float)rg_terrain_to_map(&terrain->frame, hit.point).y;
        return true;
    }
    return false;
}

// The ground to both sides of a sample, along one axis, above the sample's own. Past an edge with no neighbor, the
// slope goes on.
static inline RgVec2 rises_beside(const RgCardTerrains *terrains, const RgPlacedTerrain *terrain, int x, int z,
                                  int east, int south) {
    const RgHeightMap *map = terrain->source->heights;
    float own = rg_height_map_sample(map, x, z), before = NAN, after = NAN;
    if (x >= east && z >= south) before = rg_height_map_sample(map, x - east, z - south);
    else if (terrains->neighbors.count) height_beyond(terrains, terrain, x - east, z - south, &before);
    if (x + east < map->columns && z + south < map->rows) after = rg_height_map_sample(map, x + east, z + south);
    else if (terrains->neighbors.count) height_beyond(terrains, terrain, x + east, z + south, &after);
    if (!isnan(before + after)) return (RgVec2){{before - own, after - own}};
    float rise = !isnan(after) ? after - own : !isnan(before) ? own - before : 0;
    return (RgVec2){{-rise, rise}};
}

// How much the ground around a sample curves up, as a slope in the map's units.
static inline float hollowness(const RgCardTerrains *terrains, const RgPlacedTerrain *terrain, int x, int z,
                               int reach) {
    RgVec2 sum =
        glms_vec2_add(rises_beside(terrains, terrain, x, z, reach, 0), rises_beside(terrains, terrain, x, z, 0, reach));
    return (sum.x + sum.y) / (float)(4 * reach);
}

static void write_rect(const RgCardTerrains *terrains, RgCardTerrain *terrain, RgTerrainRect rect) {
    const RgPlacedTerrain *placed = &terrain->placed;
    rect = rg_height_map_clip(placed->source->heights, rect);
    float per_unit = placed->source->height / RG_HEIGHT_TOP / placed->source->spacing;
    uint8_t *texels = rg_alloc((size_t)rect.width * (size_t)rect.depth, 4), *out = texels;
    for (int z = rect.z; z < rect.z + rect.depth; z++) {
        for (int x = rect.x; x < rect.x + rect.width; x++, out += 4) {
            RgVec2 across = rises_beside(terrains, placed, x, z, 1, 0),
                   down = rises_beside(terrains, placed, x, z, 0, 1);
            float east = per_unit * (across.x - across.y) / 2, south = per_unit * (down.x - down.y) / 2;
            float up = 1 / sqrtf(1 + east * east + south * south);
            float hollow =
                hollowness(terrains, placed, x, z, NEAR_REACH) + hollowness(terrains, placed, x, z, FAR_REACH);
            out[0] = (uint8_t)(128.5F + 127 * east * up);
            out[1] = (uint8_t)(128.5F + 127 * up);
            out[2] = (uint8_t)(128.5F + 127 * south * up);
            out[3] = (uint8_t)(255 / (1 + 2.5F * glm_max(hollow * per_unit * up, 0)));
        }
    }
    rg_texture_write_part(&terrain->normals, rect.x, rect.z, rect.width, rect.depth, texels, rect.width);
    free(texels);
}

void rg_terrain_write_normals(const RgCardTerrains *terrains, RgCardTerrain *terrain, RgTerrainRect changed) {
    write_rect(terrains, terrain,
               (RgTerrainRect){changed.x - FAR_REACH, changed.z - FAR_REACH, changed.width + 2 * FAR_REACH,
                               changed.depth + 2 * FAR_REACH});
}

void rg_terrain_join_neighbors(const RgCardTerrains *terrains, RgCardTerrain *terrain) {
    const RgHeightMap *map = terrain->placed.source->heights;
    RgTerrainRect sides[] = {{0, 0, 1, map->rows},
                             {map->columns - 1, 0, 1, map->rows},
                             {0, 0, map->columns, 1},
                             {0, map->rows - 1, map->columns, 1}};
    terrain->joined_sides = 0;
    for (int side = 0; side < 4; side++) {
        rg_terrain_write_normals(terrains, terrain, sides[side]);
        for (int eighth = 1; eighth < 8; eighth++) {
            double outward = side % 2 - 0.5, along = eighth / 8.0;
            double x = sides[side].x + (side < 2 ? outward : along * (map->columns - 1));
            double z = sides[side].z + (side < 2 ? along * (map->rows - 1) : outward);
            if (height_beyond(terrains, &terrain->placed, x, z, &(float){0})) terrain->joined_sides |= 1U << side;
        }
    }
}
