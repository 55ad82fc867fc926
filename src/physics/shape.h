// Fits Jolt's shapes to meshes and their bounds, and shares them among the bodies that are alike.
#pragma once
#include "physics/jolt/bridge.h"
#include "world/colliders.h"

// All zeroes is an empty cache.
typedef struct RgShapeCache {
    RG_ARRAY(struct RgCachedShape) entries;
    RgMap indices;
    uint32_t kept;                    // By the last sweep.
    const struct RgShapeCache *ahead; // Is asked for what this one lacks. Or NULL.
} RgShapeCache;

// The cache owns the result, which lasts until the next call or for as long as a body has it.
// NULL if Jolt cannot hold so much in one shape.
const RgJoltShape *rg_shape_of_pieces(RgShapeCache *cache, const RgPiece *pieces, uint32_t count);
void rg_shape_cache_sweep(RgShapeCache *cache); // Of the shapes that no body has.
void rg_shape_cache_free(RgShapeCache *cache);  // Leaves it empty and usable.
