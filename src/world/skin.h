// Where a mesh's vertices are, once its joints and copies are counted in.
#pragma once
#include "world/world.h"

const RgSkin *rg_object_skin(const RgObject *object); // NULL if it has none.

// Takes the mesh's vertices into the joint's own space.
RgAffine rg_skin_inverse_bind(const RgSkin *skin, uint32_t joint);
// Takes the mesh's vertices, as far as they follow this joint, into the world. A joint that is gone leaves them with
// the object.
RgAffine rg_joint_affine(const RgWorld *world, const RgObject *object, uint32_t joint);

// A box around its mesh as it is posed now, measured from `origin`. It reads every vertex of a skinned mesh.
RgBox rg_object_bounds(const RgWorld *world, const RgObject *object, RgPoint origin);
