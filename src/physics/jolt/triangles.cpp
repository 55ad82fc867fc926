#include "physics/jolt/triangles.h"

#include "physics/jolt/space.hpp"

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>

void rg_jolt_body_triangles(const RgJolt *jolt, RgJoltBody body, RgBox box,
                            void (*found)(void *user, const RgVec3 *corners), void *user) {
    JPH::AABox within(to_jolt(box.min), to_jolt(box.max));
    if (!within.Overlaps(jolt->body(body).GetWorldSpaceBounds())) return;
    JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> leaves; // Only they have triangles.
    jolt->body(body).GetTransformedShape().CollectTransformedShapes(within, leaves);
    for (const JPH::TransformedShape &leaf : leaves.mHits) {
        constexpr int batch = JPH::Shape::cGetTrianglesMinTrianglesRequested;
        JPH::Float3 points[3 * batch];
        JPH::Shape::GetTrianglesContext context;
        leaf.GetTrianglesStart(context, within, JPH::RVec3::sZero());
        while (int count = leaf.GetTrianglesNext(context, batch, points)) {
            for (const JPH::Float3 *at = points; at < points + 3 * count; at += 3) {
                RgVec3 corners[3];
                for (int i = 0; i < 3; i++) corners[i] = from_jolt(JPH::Vec3(at[i]));
                found(user, corners);
            }
        }
    }
}
