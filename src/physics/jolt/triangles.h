// A body's shape as triangles.
#pragma once
#include "physics/jolt/bridge.h"

#ifdef __cplusplus
extern "C" {
#endif

// Gives `found` the three corners of each that may lie in the box. Round shapes are approximated.
void rg_jolt_body_triangles(const RgJolt *jolt, RgJoltBody body, RgBox box,
                            void (*found)(void *user, const RgVec3 *corners), void *user);

#ifdef __cplusplus
}
#endif
