// Reads from an object's properties and family which colliders make up its body.
#pragma once
#include "physics/shape.h"

// All zeroes is ready for use.
typedef struct {
    RgShapeCache cache;
    RG_ARRAY(RgPiece) pieces;   // Scratch.
    const RgJoltShape *terrain; // The last one made.
} RgColliders;

bool rg_object_is_physical(const RgObject *object); // It asks for a body, a collider or a trigger.
bool rg_object_is_trigger(const RgObject *object);
RgBodyKind rg_body_kind(const RgObject *object); // How it moves: a bare collider is static, and a vehicle dynamic.
// The ancestor whose moving body this physical object is part of. No object if it is a body itself.
RgObjectId rg_collider_owner(const RgWorld *world, const RgObject *object);
// From the local poses between the two, so that it stays exactly the same while the ancestor moves.
RgAffine rg_place_within(const RgWorld *world, RgObjectId id, RgObjectId ancestor);
// In the object's space: around its own mesh, or else its descendants'. Empty if there is none.
RgBox rg_collider_figure(const RgWorld *world, const RgObject *object);

// The shape of a body, lasting as rg_shape_of_pieces says. `stretch` takes the object's space to the body's.
// `figure` is for a character. Reports what is amiss, and gives NULL if that leaves no shape.
const RgJoltShape *rg_collider_shape(RgColliders *colliders, const RgWorld *world, const RgObject *object,
                                     RgMat3 stretch, RgBox figure);
const RgJoltShape *rg_collider_terrain(RgColliders *colliders, const RgWorld *world, const RgObject *object,
                                       RgMat3 stretch);
// A capsule with the feet and the width of `standing`, and no lower than it is wide. It lasts as the above does.
const RgJoltShape *rg_collider_crouched(RgColliders *colliders, RgBox standing, float height);
void rg_colliders_free(RgColliders *colliders); // Leaves it empty and usable.
