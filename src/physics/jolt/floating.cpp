#include "physics/jolt/space.hpp"

#include "physics/jolt/floating.h"

using namespace JPH;

RgBox rg_jolt_body_bounds(const RgJolt *jolt, RgJoltBody body) {
    const AABox &bounds = jolt->body(body).GetWorldSpaceBounds();
    return {from_jolt(bounds.mMin), from_jolt(bounds.mMax)};
}

float rg_jolt_body_submerged(const RgJolt *jolt, RgJoltBody body, RgVec3 point, RgVec3 normal, RgVec3 *arm) {
    float whole = 0, under = 0;
    Vec3 center = Vec3::sZero();
    jolt->body(body).GetSubmergedVolume(to_jolt(point), to_jolt(normal), whole, under, center);
    *arm = from_jolt(center);
    return whole > 0 ? Clamp(under / whole, 0.0F, 1.0F) : 0;
}
