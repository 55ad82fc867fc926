// The Jolt shape of an object's body.
#pragma once
#include "physics/shape.h"

// All zeroes is ready for use.
typedef struct {
    RgShapeCache cache;
    RgPieces pieces;            // Scratch.
    const RgJoltShape *terrain; // The last one made.
} RgColliders;

// The shape of a body, lasting as rg_shape_of_pieces says. `stretch` takes the object's space to the body's.
// `figure` is for a character. Reports what is amiss, and gives NULL if that leaves no shape.
const RgJoltShape *rg_collider_shape(RgColliders *colliders, const RgWorld *world, const RgObject *object,
                                     RgMat3 stretch, RgBox figure);
const RgJoltShape *rg_collider_terrain(RgColliders *colliders, const RgWorld *world, const RgObject *object,
                                       RgMat3 stretch);
// A capsule with the feet and the width of `standing`, and no lower than it is wide. It lasts as the above does.
const RgJoltShape *rg_collider_crouched(RgColliders *colliders, RgBox standing, float height);
void rg_colliders_free(RgColliders *colliders); // Leaves it empty and usable.
