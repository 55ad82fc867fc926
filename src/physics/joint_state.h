// What joint.c, joint_ends.c and joint_breaking.c share.
#pragma once
#include "physics/state.h"

typedef struct {
    RgObjectId body; // No object for the world.
    RgPoint point;   // In that object's space.
    RgQuat rotation; // In its body's.
} RgJointEnd;

struct RgJoint {
    RgObjectId id;
    RgJoltJoint *jolt; // NULL while it holds nothing.
    bool broken;

    RgObjectId to;    // What `joint_to` was found to mean. It stays that object, even once it is destroyed.
    uint64_t to_name; // A hash of that text.

    // Measured once, so that an open door which is disabled and enabled again still knows where shut is.
    RgJointEnd ends[2]; // The other's, then its own.
    RgJointKind kind;   // RG_JOINT_NONE until they are measured.
    RgJointAxis axis;
    uint64_t measured_step;
    float length; // Between the ends, then.

    float middle; // The position, in radians or meters, that Jolt takes for 0.
    float force, torque;
};

static inline const RgJointSettings *rg_joint_settings(const RgPhysics *physics, const RgJoint *joint) {
    return &rg_object_get(physics->world, joint->id)->settings.physics.joint;
}

// joint.c
void rg_joint_let_go(RgJoint *joint);

// joint_ends.c
// Brings `to` and `ends` up to date. False while an end has no body to hold.
bool rg_joint_find_ends(RgPhysics *physics, RgJoint *joint);
float rg_joint_span(const RgPhysics *physics, const RgJoint *joint); // Meters between its ends, which must exist.
