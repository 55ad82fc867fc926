// The indirect light of one scene, as probes in space. The space is a box cut into cubic bricks, each a lattice of
// 5 x 5 x 5 probes and each as fine as its place needs. Once made it never changes, and any thread may read it.
// A "place" is in meters from the box's lowest corner.
#pragma once
#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "base/math.h"

// The sources whose light is kept apart, so that each can be dimmed or recolored in play.
typedef enum { RG_SHARE_SKY, RG_SHARE_SUN, RG_SHARE_LAMPS, RG_SHARE_COUNT } RgLightShare;

enum {
    RG_PROBE_FACES = 6, // +X, -X, +Y, -Y, +Z, -Z.
    RG_PROBE_WALLS = 3,
    RG_BRICK_CELLS = 4,
    RG_BRICK_SIDE = RG_BRICK_CELLS + 1,
    RG_BRICK_PROBES = RG_BRICK_SIDE * RG_BRICK_SIDE * RG_BRICK_SIDE,
    RG_MAX_BRICKS = 1 << 15,
    RG_MAX_BRICK_LEVEL = 11,
    RG_BLOCK_LEVEL = 4, // A block of the index is as large as a brick of this level.
};

// Meters behind a wall at which a probe counts for nothing. Less than rg_baked_light_lift.
#define RG_WALL_DEPTH 0.03F

// What a white matte surface shows when it faces each way.
typedef struct {
    RgVec3 faces[RG_PROBE_FACES];
} RgLightCube;

// Each value is the square root of a share of the scale that `exponent` stands for.
typedef struct {
    uint8_t exponent, faces[RG_PROBE_FACES][3];
} RgPackedCube;

// A plane that the probe does not see past. Measured in cells from its lattice point, the hidden side is where
// dot(normal, offset) / 127 exceeds distance / 64.
typedef struct {
    int8_t normal[3], distance;
} RgProbeWall;

typedef struct {
    RgPackedCube shares[RG_SHARE_COUNT];
    RgProbeWall walls[RG_PROBE_WALLS];
    uint8_t trust;  // Its weight, of 255. Low if it seems to be inside something.
    uint8_t sunlit; // 255 if the sun shines on it.
} RgProbe;

typedef struct {
    uint16_t corner[3]; // In bricks of level 0.
    uint16_t level;     // Each doubles its size.
} RgBrick;

typedef struct {
    uint64_t fingerprint;   // Of what was baked: see world/bake_input.h.
    RgPoint corner;         // In the scene.
    uint32_t size[3];       // In bricks of level 0.
    float spacing;          // Between the probes of level 0.
    float usual_spacing;    // Between most probes that are near surfaces.
    float fade;             // How far inside the box its light has fully taken over.
    RgLightCube sky;        // The light of the sky that it was baked under: see rg_baked_sky_cube.
    RgVec3 sun, sun_toward; // The light of the suns together, and the way to the brightest.
    RG_ARRAY(RgBrick) bricks;
    RG_ARRAY(RgProbe) probes;

    // Made from the bricks by rg_baked_light_index.
    RgIndices lattice; // For each brick, its probes, with X fastest. Neighbors of one level share theirs.
    // For each block, its first entry << 3 | the level of its entries. Then the entries: a brick << 4 | its level.
    RgIndices index;
    uint32_t blocks[3];
} RgBakedLight;

void rg_baked_light_free(RgBakedLight *light); // Ignores NULL.
// Sizes `probes` too. Fails if the bricks would need an absurd index.
bool rg_baked_light_index(RgBakedLight *light);

static inline float rg_brick_spacing(const RgBakedLight *light, uint32_t level) {
    return light->spacing * (float)(1 << level);
}

RgVec3 rg_baked_light_extent(const RgBakedLight *light);
RgVec3 rg_brick_place(const RgBakedLight *light, RgBrick brick, int probe); // Of one of its lattice points.
uint32_t rg_brick_at(const RgBakedLight *light, RgVec3 place);              // The nearest, if it is outside.
// How far off a surface its light is read, so that a sheet with no thickness has two sides.
float rg_baked_light_lift(const RgBakedLight *light);

// The lattice cell around a place.
typedef struct {
    const uint32_t *lattice; // At its lowest corner.
    RgVec3 within;           // From 0 to 1.
    float spacing;
} RgProbeCell;

RgProbeCell rg_probe_cell(const RgBakedLight *light, uint32_t brick, RgVec3 place);

// Corners are numbered with X in the lowest bit.
static inline uint32_t rg_cell_probe(const RgProbeCell *cell, int corner) {
    return cell->lattice[(corner & 1) + RG_BRICK_SIDE * ((corner >> 1 & 1) + RG_BRICK_SIDE * (corner >> 2))];
}

float rg_cell_nearness(const RgProbeCell *cell, int corner); // The eight add up to 1.
// From 0 to 1: how much the probe at this corner has to say about the place, given its walls and its trust.
float rg_cell_visibility(const RgProbeCell *cell, int corner, const RgProbe *probe);

RgPackedCube rg_cube_pack(const RgLightCube *cube);
void rg_cube_add_packed(RgLightCube *sum, const RgPackedCube *packed, RgVec3 scale);
// What each face counts for in the light on a surface. Exact for light that varies linearly with direction.
void rg_cube_weights(RgVec3 normal, float weights[RG_PROBE_FACES]);

// Four steps to an octave, from 2^-32 up. As in probes.glsl.
static inline float rg_exponent_scale(uint8_t exponent) {
    uint32_t bits = (exponent + 380U) << 21;
    float scale;
    memcpy(&scale, &bits, sizeof scale);
    return scale;
}

// The file beside a level: "scenes/cave.glb" gives "scenes/cave.light". The caller frees it.
char *rg_baked_light_path(const char *level_path);
// Replaces the file whole or not at all.
bool rg_baked_light_write(const RgBakedLight *light, const char *path, RgError *err);
RgBakedLight *rg_baked_light_read(const char *path, RgError *err); // Checks all of it.
