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

static int within(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

// Past an edge with no neighbor, the slope goes on.
static float height_outside(const RgCardTerrains *terrains, const RgCardTerrain *terrain, int x, int z) {
    const RgHeightMap *map = terrain->placed.source->heights;
    int column = within(x, 0, map->columns - 1), row = within(z, 0, map->rows - 1);
    int side = x != column ? x > column : 2 + (z > row);
    float height = (float)(2 * rg_height_map_sample(map, column, row) -
                           rg_height_map_sample(map, within(2 * column - x, 0, map->columns - 1),
                                                within(2 * row - z, 0, map->rows - 1)));
    if (terrain->joined_sides >> side & 1) height_beyond(terrains, &terrain->placed, x, z, &height);
    return height;
}

// The heights of the rectangle and of FAR_REACH more to each side, in cells. Its corners are left out.
static float *heights_around(const RgCardTerrains *terrains, const RgCardTerrain *terrain, RgTerrainRect rect) {
    const RgTerrain *source = terrain->placed.source;
    const RgHeightMap *map = source->heights;
    float per_unit = source->height / RG_HEIGHT_TOP / source->spacing;
    size_t stride = (size_t)rect.width + 2 * (size_t)FAR_REACH;
    float *heights = RG_NEW(float, ((size_t)rect.depth + 2 * (size_t)FAR_REACH) * stride);
    for (int z = rect.z - FAR_REACH; z < rect.z + rect.depth + FAR_REACH; z++) {
        int margin = z >= rect.z && z < rect.z + rect.depth ? FAR_REACH : 0;
        float *out = heights + (size_t)(z - rect.z + FAR_REACH) * stride + FAR_REACH - margin;
        for (int x = rect.x - margin; x < rect.x + rect.width + margin; x++) {
            bool inside = (unsigned)x < (unsigned)map->columns && (unsigned)z < (unsigned)map->rows;
            *out++ =
                per_unit * (inside ? (float)rg_height_map_sample(map, x, z) : height_outside(terrains, terrain, x, z));
        }
    }
    return heights;
}

// How much the ground around a sample curves up, as a slope.
static inline float hollowness(const float *at, ptrdiff_t stride, ptrdiff_t reach) {
    return (at[-reach] + at[reach] + at[-reach * stride] + at[reach * stride] - 4 * *at) * (0.25F / (float)reach);
}

// Writes all that depends on the samples of `changed`, which may lie outside the map.
static void write_around(const RgCardTerrains *terrains, RgCardTerrain *terrain, RgTerrainRect changed) {
    RgTerrainRect rect = rg_height_map_clip(
        terrain->placed.source->heights, (RgTerrainRect){changed.x - FAR_REACH, changed.z - FAR_REACH,
                                                         changed.width + 2 * FAR_REACH, changed.depth + 2 * FAR_REACH});
    float *heights = heights_around(terrains, terrain, rect);
    ptrdiff_t stride = rect.width + 2 * FAR_REACH;
    uint8_t *texels = rg_alloc((size_t)rect.width * (size_t)rect.depth, 4), *out = texels;
    for (int z = 0; z < rect.depth; z++) {
        const float *at = heights + (z + FAR_REACH) * stride + FAR_REACH;
        for (int x = 0; x < rect.width; x++, at++, out += 4) {
            float east = (at[-1] - at[1]) / 2, south = (at[-stride] - at[stride]) / 2;
            float up = 1 / sqrtf(1 + east * east + south * south);
            float hollow = hollowness(at, stride, NEAR_REACH) + hollowness(at, stride, FAR_REACH);
            out[0] = (uint8_t)(128.5F + 127 * east * up);
            out[1] = (uint8_t)(128.5F + 127 * up);
            out[2] = (uint8_t)(128.5F + 127 * south * up);
            out[3] = (uint8_t)(255 / (1 + 2.5F * glm_max(hollow * up, 0)));
        }
    }
    rg_texture_write_part(&terrain->normals, rect.x, rect.z, rect.width, rect.depth, texels, rect.width);
    free(texels);
    free(heights);
}

// The line of samples just past that side.
static RgTerrainRect beyond(const RgHeightMap *map, int side) {
    return side < 2 ? (RgTerrainRect){side ? map->columns : -1, 0, 1, map->rows}
                    : (RgTerrainRect){0, side == 3 ? map->rows : -1, map->columns, 1};
}

static unsigned find_joined_sides(const RgCardTerrains *terrains, const RgPlacedTerrain *terrain) {
    enum { PROBES = 16 };
    unsigned sides = 0;
    for (int i = 0; i < 4 * PROBES; i++) {
        RgTerrainRect line = beyond(terrain->source->heights, i / PROBES);
        double along = (i % PROBES + 0.5) / PROBES;
        if (height_beyond(terrains, terrain, line.x + along * (line.width - 1), line.z + along * (line.depth - 1),
                          &(float){0}))
            sides |= 1U << i / PROBES;
    }
    return sides;
}

void rg_terrain_write_normals(const RgCardTerrains *terrains, RgCardTerrain *terrain, RgTerrainRect changed,
                              bool neighbors_changed) {
    const RgHeightMap *map = terrain->placed.source->heights;
    unsigned before = terrain->joined_sides, now = find_joined_sides(terrains, &terrain->placed);
    unsigned stale = neighbors_changed ? before | now : before ^ now;
    terrain->joined_sides = now;
    if (changed.width) write_around(terrains, terrain, changed);
    bool all_written = changed.width == map->columns && changed.depth == map->rows;
    for (int side = 0; side < 4 && !all_written; side++)
        if (stale >> side & 1) write_around(terrains, terrain, beyond(map, side));
    if (changed.width || stale) rg_texture_make_mips(&terrain->normals);
}
