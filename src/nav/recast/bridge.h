// Recast and Detour, for C. Places are meters from the origin of their mesh.
#pragma once
#include <stdint.h>

#include "base/math.h"

#ifdef __cplusplus
extern "C" {
#endif

// A polygon's reference has 22 bits for its tile and its place in that.
enum { RG_NAV_POLY_BITS = 10, RG_NAV_MAX_POLYS = 1 << RG_NAV_POLY_BITS, RG_NAV_MAX_TILES = 1 << 12 };
enum { RG_NAV_TILE_METERS = 16, RG_NAV_MAX_EXITS = 64 };

typedef uint32_t RgNavPoly; // 0 is none.
typedef struct RgDetour RgDetour;

typedef struct {
    RgNavPoly poly;
    RgVec3 at;
} RgNavSpot;

static inline uint32_t rg_nav_poly_tile(RgNavPoly poly) {
    return poly >> RG_NAV_POLY_BITS & (RG_NAV_MAX_TILES - 1);
}

static inline uint32_t rg_nav_poly_index(RgNavPoly poly) {
    return poly & (RG_NAV_MAX_POLYS - 1);
}

// Building (build.cpp). Any number of threads may build at once.

// A run of triangles.
typedef struct {
    uint32_t first, count; // Corners.
    bool filled;           // They enclose a convex body, and nothing walks inside it.
    bool obstacle;         // Nothing walks on them.
} RgRecastRun;

typedef struct {
    RgVec3 ends[2];
    bool both_ways;
} RgRecastLink;

typedef struct {
    int x, z;
    float radius, height, step_height, slope_limit;
    const RgVec3 *corners;
    const RgRecastRun *runs;
    const RgRecastLink *links;
    uint32_t corner_count, run_count, link_count;
} RgRecastInput;

typedef struct {
    unsigned char *data; // NULL if there is nowhere to walk.
    int size;
    uint32_t poly_count;
    bool too_intricate;
} RgRecastTile;

float rg_recast_cell(float radius);   // The width of a voxel.
float rg_recast_margin(float radius); // How far around a tile the triangles matter.
RgRecastTile rg_recast_build(const RgRecastInput *input);

// Using (mesh.cpp).

RgDetour *rg_detour_create(void);
void rg_detour_destroy(RgDetour *detour);
RgNavPoly rg_detour_add(RgDetour *detour, RgRecastTile tile); // Takes the data. Returns its first polygon, or none.
void rg_detour_remove(RgDetour *detour, RgNavPoly first);

bool rg_detour_exists(const RgDetour *detour, RgNavPoly poly);
bool rg_detour_is_link(const RgDetour *detour, RgNavPoly poly);
// Its corners, of which a link has two and no polygon more than six. Bit i of `walls` is set if the edge from corner i
// leads nowhere.
int rg_detour_corners(const RgDetour *detour, RgNavPoly poly, RgVec3 corners[6], unsigned *walls);
// A bit for each side of its tile that it lies along: +X, +Z, -X, -Z.
unsigned rg_detour_tile_sides(const RgDetour *detour, RgNavPoly poly);

typedef struct {
    RgNavPoly to;
    RgVec3 left, right;
} RgNavExit;

int rg_detour_exits(const RgDetour *detour, RgNavPoly poly, RgNavExit exits[RG_NAV_MAX_EXITS]);

RgNavSpot rg_detour_nearest(const RgDetour *detour, RgVec3 point, float across, float up_and_down);
RgVec3 rg_detour_nearest_on(const RgDetour *detour, RgNavPoly poly, RgVec3 point);
// Slides `spot` toward a point close by, along any wall in the way. Lists the polygons that it crosses, its own first.
int rg_detour_slide(const RgDetour *detour, RgNavSpot *spot, RgVec3 toward, RgNavPoly *crossed, int most);
// The same in a straight line of any length, as seen from above. `share` is how much of it comes before a wall.
int rg_detour_cast(const RgDetour *detour, RgNavSpot from, RgVec3 toward, float *share, RgNavPoly *crossed, int most);

typedef struct {
    RgVec3 at;
    RgNavPoly link; // That starts here, or none.
    bool last;
} RgNavTurn;

// The taut line through a chain of polygons, with both its ends, as far as `most` points.
int rg_detour_pull(const RgDetour *detour, RgVec3 from, RgVec3 to, const RgNavPoly *chain, int count, RgNavTurn *turns,
                   int most);

#ifdef __cplusplus
}
#endif
