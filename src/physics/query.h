// Asks what is where. Every number must be finite. A child collider answers as the body that it is part of.
#pragma once
#include "physics/physics.h"

// All zeroes finds every solid body.
typedef struct {
    uint32_t skipped_layers; // A bit for each.
    RgObjectId ignored;      // With its descendants, and any body that it is part of.
    bool triggers;           // Finds these as well.
} RgQueryFilter;

typedef struct {
    RgObjectId object;
    RgPoint point;
    RgVec3 normal;  // Out of the surface, on the side that was hit.
    float distance; // That the ray, or the sphere's center, went.
} RgHit;

// `direction` may have any length; with none, nothing is hit. A cast leaves a convex collider that it starts in.
bool rg_physics_raycast(RgPhysics *physics, RgPoint from, RgVec3 direction, float distance, RgQueryFilter filter,
                        RgHit *hit);
bool rg_physics_sphere_cast(RgPhysics *physics, RgPoint from, float radius, RgVec3 direction, float distance,
                            RgQueryFilter filter, RgHit *hit);

// Each lists objects by their `order`. The list is valid until the next query. A mesh collider is only its surface.
const RgObjectIds *rg_physics_overlap_sphere(RgPhysics *physics, RgPoint center, float radius, RgQueryFilter filter);
const RgObjectIds *rg_physics_overlap_box(RgPhysics *physics, RgPoint center, RgVec3 half_size, RgQuat rotation,
                                          RgQueryFilter filter);
