#include "base/map.h"

#include <stdlib.h>
#include <string.h>

typedef struct RgMapEntry {
    uint64_t key, value;
    bool used;
} RgMapEntry;

uint64_t rg_hash_number(uint64_t seed, uint64_t number) {
    uint64_t mixed = seed * 0x100000001b3U + number + 0x9e3779b97f4a7c15U; // Finished as SplitMix64 does.
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return mixed ^ mixed >> 31;
}

uint64_t rg_hash_bytes(uint64_t seed, const void *bytes, size_t size) {
    uint64_t hash = rg_hash_number(seed, size);
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < sizeof word ? size - at : sizeof word);
        hash = rg_hash_number(hash, word);
    }
    return hash;
}

uint64_t rg_hash_text(uint64_t seed, const char *text) {
    return rg_hash_bytes(seed, text, strlen(text));
}

static uint32_t home_of(const RgMap *map, uint64_t key) {
    return (uint32_t)rg_hash_number(0, key) & (map->capacity - 1);
}

// The key's entry, or the free one where it belongs.
static RgMapEntry *probe(const RgMap *map, uint64_t key) {
    uint32_t at = home_of(map, key);
    while (map->entries[at].used && map->entries[at].key != key) at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

bool rg_map_get(const RgMap *map, uint64_t key, uint64_t *value) {
    if (!map->count) return false;
    const RgMapEntry *entry = probe(map, key);
    if (entry->used && value) *value = entry->value;
    return entry->used;
}

static void grow(RgMap *map) {
    RgMap old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->entries = RG_NEW(RgMapEntry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].used) *probe(map, old.entries[i].key) = old.entries[i];
    free(old.entries);
}

void rg_map_set(RgMap *map, uint64_t key, uint64_t value) {
    if (map->count >= map->capacity / 2) grow(map);
    RgMapEntry *entry = probe(map, key);
    map->count += !entry->used;
    *entry = (RgMapEntry){key, value, true};
}

void *rg_map_get_pointer(const RgMap *map, uint64_t key) {
    uint64_t bits = 0;
    void *pointer;
    rg_map_get(map, key, &bits);
    memcpy(&pointer, &bits, sizeof pointer);
    return pointer;
}

void rg_map_set_pointer(RgMap *map, uint64_t key, const void *pointer) {
    rg_map_set(map, key, (uintptr_t)pointer);
}

void rg_map_remove(RgMap *map, uint64_t key) {
    if (!rg_map_get(map, key, NULL)) return;
    uint32_t mask = map->capacity - 1, gap = (uint32_t)(probe(map, key) - map->entries);
    // Later entries of the run move back, or a search would stop at the gap before it reached them.
    for (uint32_t at = (gap + 1) & mask; map->entries[at].used; at = (at + 1) & mask) {
        if (((at - home_of(map, map->entries[at].key)) & mask) < ((at - gap) & mask)) continue;
        map->entries[gap] = map->entries[at];
        gap = at;
    }
    map->entries[gap].used = false;
    map->count--;
}

void rg_map_clear(RgMap *map) {
    if (map->count) memset(map->entries, 0, map->capacity * sizeof *map->entries);
    map->count = 0;
}

void rg_map_free(RgMap *map) {
    free(map->entries);
    *map = (RgMap){0};
}
