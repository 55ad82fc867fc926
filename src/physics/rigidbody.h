// Dynamic and kinematic bodies. Vectors are in the world's axes and must be finite; angles are in radians.
// An object with no such body, or an inactive one, reads as still and ignores what is done to it.
// Its mass and its kind are the `mass` and `body` properties: change them with rg_object_set_prop.
#pragma once
#include "physics/physics.h"

RgVec3 rg_rigidbody_velocity(RgPhysics *physics, RgObjectId id);
RgVec3 rg_rigidbody_angular_velocity(RgPhysics *physics, RgObjectId id);
// A kinematic body keeps what it is given, and moves its object, until both are zero again.
void rg_rigidbody_set_velocity(RgPhysics *physics, RgObjectId id, RgVec3 velocity);
void rg_rigidbody_set_angular_velocity(RgPhysics *physics, RgObjectId id, RgVec3 velocity);

// The `mass` property, or while that is unset the mass that the body was given for its size.
float rg_rigidbody_mass(RgPhysics *physics, RgObjectId id);

// These move only dynamic bodies. A force or a torque lasts for the next step. A NULL `at` is the center of mass.
void rg_rigidbody_add_force(RgPhysics *physics, RgObjectId id, RgVec3 force, const RgPoint *at);
void rg_rigidbody_add_impulse(RgPhysics *physics, RgObjectId id, RgVec3 impulse, const RgPoint *at);
void rg_rigidbody_add_torque(RgPhysics *physics, RgObjectId id, RgVec3 torque);
void rg_rigidbody_add_angular_impulse(RgPhysics *physics, RgObjectId id, RgVec3 impulse);
