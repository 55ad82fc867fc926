// A hash map from 64-bit keys to 64-bit values. All zeroes is an empty map.
#pragma once
#include "base/memory.h"

typedef struct {
    struct RgMapEntry *entries;
    uint32_t count, capacity;
} RgMap;

bool rg_map_get(const RgMap *map, uint64_t key, uint64_t *value); // `value` may be NULL.
void rg_map_set(RgMap *map, uint64_t key, uint64_t value);
void *rg_map_get_pointer(const RgMap *map, uint64_t key); // NULL if there is none.
void rg_map_set_pointer(RgMap *map, uint64_t key, const void *pointer);
void rg_map_remove(RgMap *map, uint64_t key);
void rg_map_clear(RgMap *map); // Keeps the memory.
void rg_map_free(RgMap *map);

// The same on every machine. Pass an earlier result as `seed` to hash several things together.
uint64_t rg_hash_bytes(uint64_t seed, const void *bytes, size_t size);
uint64_t rg_hash_text(uint64_t seed, const char *text);
uint64_t rg_hash_number(uint64_t seed, uint64_t number);
