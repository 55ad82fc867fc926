// What the files of this folder share.
#pragma once
#include "world/internal.h"

// For each square of the ground, the regions that reach into it.
typedef struct {
    double side; // Meters.
    RgMap first; // From a square to an entry.
    RG_ARRAY(struct RgRegionEntry {
        RgRegion *region;
        uint32_t next; // From 1.
    }) entries;
} RgRegionGrid;

// An object of a region that has left without it.
typedef struct {
    RgObjectId id, home;
    char *region_name, *key; // The key is NULL for a copy.
    float leash;             // Meters from a follower at which it is lost. 0 for one that only goes with its parent.
    bool respawns;
} RgStray;

struct RgRegions {
    RgRegionList list;
    RgMap by_slot;
    RgRegionGrid reaches, grounds;
    float surveyed_distance; // The default load distance that `reaches` allows for.
    bool outdated;           // The grids are.
    RgObjectIds named;       // The followers that scripts chose.
    RgObjectIds views;       // Scratch.
    RG_ARRAY(RgPoint) followers;
    RG_ARRAY(RgStray) strays;
    json_t *gone;
};

RgRegions *rg_regions_ensure(RgWorld *world);

// arrival.c
bool rg_object_is_actor(const RgObject *object); // It moves or runs by itself.

// memory.c
void rg_stray_add(RgWorld *world, const RgRegion *region, const RgObject *object, float leash);
void rg_strays_prune(RgWorld *world, bool all);
const RgStray *rg_stray_of(const RgWorld *world, RgObjectId id);                     // Or NULL.
bool rg_region_omits(const RgWorld *world, const RgRegion *region, const char *key); // It is gone, or a stray.
