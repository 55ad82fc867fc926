// A shape that reads a terrain's own heights, so that it takes no time to make and agrees with them exactly.
#pragma once
#include "physics/jolt/bridge.h"
#include "world/height_map.h"

#ifdef __cplusplus
extern "C" {
#endif

// Retains `map`. `to_body` takes places on the map to the body's space. Its bounds are those of the heights as they
// are now, so make another after they change.
const RgJoltShape *rg_jolt_terrain(RgHeightMap *map, const RgAffine *to_body);

#ifdef __cplusplus
}
#endif
