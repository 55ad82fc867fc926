// What water needs to know about a body.
#pragma once
#include "physics/jolt/bridge.h"

#ifdef __cplusplus
extern "C" {
#endif

RgBox rg_jolt_body_bounds(const RgJolt *jolt, RgJoltBody body);
// The share of a dynamic body's volume that is under a plane. `arm` leads from its center of mass to that share's.
float rg_jolt_body_submerged(const RgJolt *jolt, RgJoltBody body, RgVec3 point, RgVec3 normal, RgVec3 *arm);

#ifdef __cplusplus
}
#endif
