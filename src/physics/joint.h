// Joints. Each is the `joint` properties of one object: a body, or something under one that marks the pivot.
// An object that is no joint reads as loose and ignores what is done to it.
#pragma once
#include "physics/physics.h"

typedef struct {
    RgObjectId body, other; // `other` is no object for the world.
    bool holding;           // It is not broken, and both ends are there.
    bool broken;
    float position;      // A hinge's degrees, a slider's meters, or the meters between a rope's ends.
    float force, torque; // What it bore in the last step.
} RgJointState;

typedef struct {
    RgObjectId joint, body, other;
} RgJointBreak;

typedef RG_ARRAY(RgJointBreak) RgJointBreaks;

RgJointState rg_joint_state(RgPhysics *physics, RgObjectId id);
// Chooses among objects of the same name: this one stands for `joint_to` until that property changes.
void rg_joint_connect(RgPhysics *physics, RgObjectId id, RgObjectId to);
// Mending joins the ends as they now stand.
void rg_joint_set_broken(RgPhysics *physics, RgObjectId id, bool broken);
// Those that their load broke in the last step. Valid until the next step.
const RgJointBreaks *rg_physics_broken_joints(const RgPhysics *physics);
