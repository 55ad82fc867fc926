// What a ray meets among the things that are drawn. It needs neither colliders nor a renderer.
#pragma once
#include "world/face_trees.h"
#include "world/world.h"

typedef struct {
    RgPoint from;
    RgVec3 direction; // Unit length.
} RgRay;

typedef struct {
    RgObjectId object;
    RgPoint point;
    RgVec3 normal; // Toward the ray.
    double distance;
} RgPick;

// `across` and `up` are from the middle of the picture, in halves of its height.
RgRay rg_camera_ray(const RgWorld *world, const RgObject *camera, float across, float up);
// The nearest mesh or terrain, as the `pick` properties have it. `layers` is a camera's list of render layers.
bool rg_world_pick(const RgWorld *world, RgFaceTrees *trees, RgRay ray, const char *layers, RgPick *pick);
// For a tool: the same, among the objects that `wanted` accepts, whatever their `pick` says. NULL accepts all.
bool rg_world_pick_among(const RgWorld *world, RgFaceTrees *trees, RgRay ray,
                         bool (*wanted)(void *user, const RgObject *object), void *user, RgPick *pick);
bool rg_object_is_pickable(const RgWorld *world, const RgObject *object); // Neither it nor an ancestor says "none".
