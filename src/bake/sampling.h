// Random numbers and directions for tracing. Each probe has its own seed, so threads do not change the result.
#pragma once
#include "base/map.h"
#include "base/math.h"

// A PCG generator: a bake draws too many numbers for base/random.h.
typedef struct {
    uint64_t state;
} RgDice;

static inline RgDice rg_dice(uint64_t purpose, uint64_t number) {
    return (RgDice){rg_hash_number(purpose, number)};
}

static inline uint32_t rg_dice_bits(RgDice *dice) {
    dice->state = dice->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((dice->state ^ dice->state >> 22) >> (22 + (dice->state >> 61)));
}

static inline float rg_bits_to_unit(uint32_t bits) {
    return (float)(bits >> 8) * 0x1p-24F;
}

static inline float rg_dice_unit(RgDice *dice) {
    return rg_bits_to_unit(rg_dice_bits(dice));
}

// Maps the unit square evenly onto the sphere.
static inline RgVec3 rg_on_sphere(float down, float around) {
    float y = 1 - 2 * down, ring = sqrtf(glm_max(1 - y * y, 0)), angle = 2 * GLM_PIf * around;
    return rg_vec3(ring * cosf(angle), y, ring * sinf(angle));
}

static inline RgVec3 rg_dice_direction(RgDice *dice) {
    float down = rg_dice_unit(dice);
    return rg_on_sphere(down, rg_dice_unit(dice));
}

// As a matte surface scatters.
static inline RgVec3 rg_dice_bounce(RgDice *dice, RgVec3 normal) {
    return glms_vec3_normalize(glms_vec3_muladds(normal, 1.001F, rg_dice_direction(dice)));
}

// Sobol's sequence on the sphere: each run of 2^n directions covers it evenly.
typedef struct {
    uint32_t count, down, around;
} RgSpread;

static inline RgSpread rg_spread_start(RgDice *dice) {
    uint32_t down = rg_dice_bits(dice);
    return (RgSpread){0, down, rg_dice_bits(dice)};
}

static inline RgVec3 rg_spread_next(RgSpread *spread) {
    RgVec3 direction = rg_on_sphere(rg_bits_to_unit(spread->down), rg_bits_to_unit(spread->around));
    int bit = __builtin_ctz(++spread->count);
    uint32_t column = 1U << 31;
    for (int i = 0; i < bit; i++) column ^= column >> 1;
    spread->down ^= 1U << (31 - bit);
    spread->around ^= column;
    return direction;
}

// Roberts's sequence: any run of points covers the unit cube evenly.
static inline RgVec3 rg_in_cube(uint32_t number) {
    return rg_vec3(rg_bits_to_unit(0x80000000U + number * 0xd1b54a32U),
                   rg_bits_to_unit(0x80000000U + number * 0xabc98388U),
                   rg_bits_to_unit(0x80000000U + number * 0x8cb92ba7U));
}
