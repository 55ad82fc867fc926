// Bodies that walk. Up is +Y. An object that is not an active character reads as still and ignores commands.
#pragma once
#include "physics/physics.h"

// Meters a second over the ground, kept until changed. Its y is not used.
void rg_character_move(RgPhysics *physics, RgObjectId id, RgVec3 velocity);
// Leaves with this upward speed in the next step, from the ground or from the air.
void rg_character_jump(RgPhysics *physics, RgObjectId id, float speed);
// From the next step on it is this many meters tall, with its feet where they are. 0 selects 55% of its height.
void rg_character_crouch(RgPhysics *physics, RgObjectId id, float height);
void rg_character_stand(RgPhysics *physics, RgObjectId id); // In the first step that there is room to.

bool rg_character_is_crouching(RgPhysics *physics, RgObjectId id);
float rg_character_height(RgPhysics *physics, RgObjectId id);
// What it stands on, if that is no steeper than its slope limit. Otherwise no object.
RgObjectId rg_character_ground(RgPhysics *physics, RgObjectId id);
RgVec3 rg_character_ground_normal(RgPhysics *physics, RgObjectId id); // Up while it has no ground.
// How it really moved in the last step, less what its ground carried it.
RgVec3 rg_character_velocity(RgPhysics *physics, RgObjectId id);
