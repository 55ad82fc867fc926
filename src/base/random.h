// Seeded random numbers that are the same on every machine.
#pragma once
#include "base/map.h"

typedef struct {
    uint64_t seed, drawn;
} RgRandom;

static inline RgRandom rg_random_start(uint64_t seed) {
    return (RgRandom){.seed = rg_hash_number(0, seed)};
}

static inline uint64_t rg_random_bits(RgRandom *random) {
    return rg_hash_number(random->seed, random->drawn++ * 0x9e3779b97f4a7c15U);
}

// From 0 up to, but not including, 1.
static inline double rg_random_unit(RgRandom *random) {
    return (double)(rg_random_bits(random) >> 11) * 0x1p-53;
}

static inline double rg_random_between(RgRandom *random, double low, double high) {
    return low + (high - low) * rg_random_unit(random);
}

static inline uint32_t rg_random_below(RgRandom *random, uint32_t limit) {
    return (uint32_t)((rg_random_bits(random) >> 32) * limit >> 32);
}
