// Where objects are. Places in the world are worked out when asked for, and only after something moved.
// Every id must name an object that exists, and every number must be finite.
#pragma once
#include "world/world.h"

RgPose rg_transform_local(const RgWorld *world, RgObjectId id);
void rg_transform_set_local(RgWorld *world, RgObjectId id, const RgPose *pose);

RgAffine rg_transform_affine(const RgWorld *world, RgObjectId id);
RgPoint rg_transform_position(const RgWorld *world, RgObjectId id);
// The rotations and the scales of it and its ancestors, each multiplied together.
RgPose rg_transform_pose(const RgWorld *world, RgObjectId id);

void rg_transform_set_position(RgWorld *world, RgObjectId id, RgPoint position);
void rg_transform_set_rotation(RgWorld *world, RgObjectId id, RgQuat rotation);
void rg_transform_turn(RgWorld *world, RgObjectId id, const RgQuat *turn); // About its own axes.
void rg_transform_set_scale(RgWorld *world, RgObjectId id, RgVec3 scale);
void rg_transform_place(RgWorld *world, RgObjectId id, RgPoint position, RgQuat rotation);
// Marks this step's move, and its descendants', as a jump (RG_CHANGE_TELEPORT).
void rg_transform_mark_teleport(RgWorld *world, RgObjectId id);
