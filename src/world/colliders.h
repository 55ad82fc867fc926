// Reads from an object's properties and family which colliders make up its body. Physics and navigation share this.
#pragma once
#include "world/world.h"

enum {
    RG_MAX_BODY_PIECES = 262144,    // Child colliders and instanced copies in one body.
    RG_MAX_COLLIDER_SIZE = 1000000, // Meters from its object's origin.
};

// One collider, as it lies in its body.
typedef struct {
    RgColliderKind kind;
    const RgMesh *mesh; // NULL for one that only has bounds.
    RgBox bounds;       // Before `place`.
    RgAffine place;
    bool rounded; // Edges are blunt, which is quicker to collide but would leave grooves in a floor.
    bool roomy;   // A sphere holds all of its bounds' faces, however flat they are.
} RgPiece;

typedef RG_ARRAY(RgPiece) RgPieces;

bool rg_object_is_physical(const RgObject *object); // It asks for a body, a collider or a trigger.
bool rg_object_is_trigger(const RgObject *object);
RgBodyKind rg_body_kind(const RgObject *object); // How it moves: a bare collider is static, and a vehicle dynamic.
// The ancestor whose moving body this physical object is part of. No object if it is a body itself.
RgObjectId rg_collider_owner(const RgWorld *world, const RgObject *object);
// From the local poses between the two, so that it stays exactly the same while the ancestor moves.
RgAffine rg_place_within(const RgWorld *world, RgObjectId id, RgObjectId ancestor);
// In the object's space: around its own mesh, or else its descendants'. Empty if there is none.
RgBox rg_collider_figure(const RgWorld *world, const RgObject *object);

// Replaces `pieces` by those of a body that is not a terrain. `stretch` takes the object's space to the body's.
// `figure` is for a character. Reports what is amiss, and gives false if that leaves it no shape.
bool rg_collider_pieces(const RgWorld *world, const RgObject *object, RgMat3 stretch, RgBox figure, RgPieces *pieces);
