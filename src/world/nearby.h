// Finds tagged objects by where they are. A tag is indexed from when it is first asked for.
#pragma once
#include "world/world.h"

typedef struct RgNearby RgNearby;

typedef struct {
    const char *tag;
    RgPoint center;
    double within;
    bool only_nearest;
    bool (*accepts)(void *user, RgObjectId id); // May be NULL.
    void *user;
} RgNearbyQuery;

RgNearby *rg_nearby_create(RgWorld *world); // One a world.
void rg_nearby_destroy(RgNearby *nearby);   // Ignores NULL.
// Appends active objects, the nearest first, and equally near ones by their `order`.
void rg_nearby_find(RgNearby *nearby, const RgNearbyQuery *query, RgObjectIds *out);
