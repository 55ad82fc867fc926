#include "world/baked_light.h"

#include "base/map.h"

enum { BLOCK_SIDE = 1 << RG_BLOCK_LEVEL, MOST_INDEX_ENTRIES = 1 << 23 };

// Cells before a wall at which a probe's weight begins to fall. As in probes.glsl.
static const float wall_approach = 0.2F;

void rg_baked_light_free(RgBakedLight *light) {
    if (!light) return;
    free(light->bricks.items);
    free(light->probes.items);
    free(light->lattice.items);
    free(light->index.items);
    free(light);
}

static void number_probes(RgBakedLight *light) {
    RgMap numbers = {0};
    light->lattice.count = 0;
    RG_EACH (brick, light->bricks) {
        for (int i = 0; i < RG_BRICK_PROBES; i++) {
            uint64_t key = brick->level, number = numbers.count;
            for (int axis = 0, rest = i; axis < 3; axis++, rest /= RG_BRICK_SIDE)
                key = key << 20 |
                      (uint64_t)((brick->corner[axis] >> brick->level) * RG_BRICK_CELLS + rest % RG_BRICK_SIDE);
            if (!rg_map_get(&numbers, key, &number)) rg_map_set(&numbers, key, number);
            RG_PUSH(light->lattice, (uint32_t)number);
        }
    }
    RG_RESIZE(light->probes, numbers.count);
    rg_map_free(&numbers);
}

static uint32_t block_number(const RgBakedLight *light, const uint32_t at[3]) {
    return (at[2] / BLOCK_SIDE * light->blocks[1] + at[1] / BLOCK_SIDE) * light->blocks[0] + at[0] / BLOCK_SIDE;
}

// `at` is in bricks of level 0.
static uint32_t entry_number(const RgBakedLight *light, const uint32_t at[3]) {
    uint32_t block = light->index.items[block_number(light, at)], level = block & 7, side = BLOCK_SIDE >> level;
    uint32_t x = at[0] % BLOCK_SIDE >> level, y = at[1] % BLOCK_SIDE >> level, z = at[2] % BLOCK_SIDE >> level;
    return (block >> 3) + (z * side + y) * side + x;
}

static void enter_brick(RgBakedLight *light, uint32_t number) {
    RgBrick brick = light->bricks.items[number];
    uint32_t at[3] = {brick.corner[0], brick.corner[1], brick.corner[2]}, end[3];
    uint32_t step = 1 << (light->index.items[block_number(light, at)] & 7);
    for (int axis = 0; axis < 3; axis++) {
        end[axis] = at[axis] + (1 << brick.level);
        if (end[axis] > light->size[axis]) end[axis] = light->size[axis];
    }
    for (at[2] = brick.corner[2]; at[2] < end[2]; at[2] += step)
        for (at[1] = brick.corner[1]; at[1] < end[1]; at[1] += step)
            for (at[0] = brick.corner[0]; at[0] < end[0]; at[0] += step)
                light->index.items[entry_number(light, at)] = number << 4 | brick.level;
}

bool rg_baked_light_index(RgBakedLight *light) {
    for (int axis = 0; axis < 3; axis++) light->blocks[axis] = (light->size[axis] + BLOCK_SIDE - 1) / BLOCK_SIDE;
    uint32_t block_count = light->blocks[0] * light->blocks[1] * light->blocks[2], total = block_count;
    RG_RESIZE(light->index, block_count);
    RG_EACH (block, light->index) *block = RG_BLOCK_LEVEL;
    RG_EACH (brick, light->bricks) {
        uint32_t at[3] = {brick->corner[0], brick->corner[1], brick->corner[2]};
        uint32_t *finest = &light->index.items[block_number(light, at)];
        if (brick->level < *finest) *finest = brick->level;
    }
    RG_EACH (block, light->index) {
        uint32_t side = BLOCK_SIDE >> *block;
        *block |= total << 3;
        total += side * side * side;
        if (total > MOST_INDEX_ENTRIES) return false;
    }
    RG_RESIZE(light->index, total);
    for (uint32_t i = 0; i < light->bricks.count; i++) enter_brick(light, i);
    number_probes(light);
    return true;
}

RgVec3 rg_baked_light_extent(const RgBakedLight *light) {
    return glms_vec3_scale(rg_vec3((float)light->size[0], (float)light->size[1], (float)light->size[2]),
                           RG_BRICK_CELLS * light->spacing);
}

RgVec3 rg_brick_place(const RgBakedLight *light, RgBrick brick, int probe) {
    RgVec3 place;
    for (int axis = 0; axis < 3; axis++, probe /= RG_BRICK_SIDE)
        place.raw[axis] =
            (float)(brick.corner[axis] * RG_BRICK_CELLS + (probe % RG_BRICK_SIDE << brick.level)) * light->spacing;
    return place;
}

uint32_t rg_brick_at(const RgBakedLight *light, RgVec3 place) {
    uint32_t at[3];
    float per_meter = 1 / (RG_BRICK_CELLS * light->spacing);
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (uint32_t)glm_clamp(place.raw[axis] * per_meter, 0, (float)(light->size[axis] - 1));
    return light->index.items[entry_number(light, at)] >> 4;
}

float rg_baked_light_lift(const RgBakedLight *light) {
    return glm_clamp(0.15F * light->usual_spacing, 0.06F, 0.12F);
}

RgProbeCell rg_probe_cell(const RgBakedLight *light, uint32_t brick, RgVec3 place) {
    RgBrick found = light->bricks.items[brick];
    RgProbeCell cell = {light->lattice.items + (size_t)brick * RG_BRICK_PROBES,
                        .spacing = rg_brick_spacing(light, found.level)};
    float per_meter = 1 / cell.spacing;
    for (int axis = 0, stride = 1; axis < 3; axis++, stride *= RG_BRICK_SIDE) {
        int first = (found.corner[axis] >> found.level) * RG_BRICK_CELLS;
        float cells = glm_clamp(place.raw[axis] * per_meter - (float)first, 0, RG_BRICK_CELLS - 1e-4F);
        int whole = (int)cells;
        cell.lattice += (ptrdiff_t)whole * stride;
        cell.within.raw[axis] = cells - (float)whole;
    }
    return cell;
}

float rg_cell_nearness(const RgProbeCell *cell, int corner) {
    RgVec3 at = cell->within;
    return (corner & 1 ? at.x : 1 - at.x) * (corner & 2 ? at.y : 1 - at.y) * (corner & 4 ? at.z : 1 - at.z);
}

float rg_cell_visibility(const RgProbeCell *cell, int corner, const RgProbe *probe) {
    RgVec3 offset =
        glms_vec3_sub(cell->within, rg_vec3((float)(corner & 1), (float)(corner >> 1 & 1), (float)(corner >> 2)));
    float room = INFINITY, depth = RG_WALL_DEPTH / cell->spacing;
    for (const RgProbeWall *wall = probe->walls; wall < probe->walls + RG_PROBE_WALLS; wall++) {
        float along = glms_vec3_dot(offset, rg_vec3(wall->normal[0], wall->normal[1], wall->normal[2]));
        room = glm_min(room, (float)wall->distance / 64 - along * (1.0F / 127));
    }
    float seen = glm_clamp((room + depth) / (wall_approach + depth), 0, 1);
    // Never quite 0, so that a place which no probe sees still has their plain blend.
    return (seen * seen + 1e-7F) * (float)probe->trust * (1.0F / 255);
}

RgPackedCube rg_cube_pack(const RgLightCube *cube) {
    float brightest = 0;
    for (int face = 0; face < RG_PROBE_FACES; face++) brightest = glm_max(brightest, glms_vec3_max(cube->faces[face]));
    RgPackedCube packed = {0};
    if (!(brightest > rg_exponent_scale(0))) return packed;
    uint32_t bits;
    memcpy(&bits, &brightest, sizeof bits);
    uint32_t exponent = (bits >> 21) + 1 - 380;
    packed.exponent = exponent < 255 ? (uint8_t)exponent : 255;
    float inverse = 1 / rg_exponent_scale(packed.exponent);
    for (int face = 0; face < RG_PROBE_FACES; face++)
        for (int i = 0; i < 3; i++)
            packed.faces[face][i] = (uint8_t)(sqrtf(glm_clamp(cube->faces[face].raw[i] * inverse, 0, 1)) * 255 + 0.5F);
    return packed;
}

void rg_cube_add_packed(RgLightCube *sum, const RgPackedCube *packed, RgVec3 scale) {
    if (!packed->exponent) return;
    scale = glms_vec3_scale(scale, rg_exponent_scale(packed->exponent) * (1.0F / (255 * 255)));
    for (int face = 0; face < RG_PROBE_FACES; face++)
        for (int i = 0; i < 3; i++)
            sum->faces[face].raw[i] += (float)(packed->faces[face][i] * packed->faces[face][i]) * scale.raw[i];
}

void rg_cube_weights(RgVec3 normal, float weights[RG_PROBE_FACES]) {
    for (size_t axis = 0; axis < 3; axis++) {
        float along = normal.raw[axis];
        weights[2 * axis] = along * (along + 1) / 2;
        weights[2 * axis + 1] = along * (along - 1) / 2;
    }
}
