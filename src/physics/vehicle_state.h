// What vehicle.c, chassis.c and wheel.c share. "The chassis's space" is its body's: turned with it, and not scaled.
#pragma once
#include "physics/state.h"
#include "physics/vehicle.h"

// It lasts as long as its object does, so that a vehicle which is made again finds the wheel's own place.
struct RgWheel {
    RgObjectId id, chassis;
    RgPose rest;  // Its local pose as modelled.
    RgPose shown; // The local pose that it was last given. Any other is a script's, and becomes `rest`.

    RgAffine place; // At rest, in the chassis's space.
    RgVec3 center;  // Likewise.
    float width;
    bool stretched; // By its ancestors' uneven scale, so that turning would bend it out of shape.
    float lift;     // Meters that it can rise from rest.
    float drop;     // Meters below that, in the last step.
    RgWheelState state;
};

struct RgVehicle {
    RgJoltVehicle *jolt; // NULL while it has no wheels.
    bool outdated;
    RgDriveCommand command;
    float steer; // It follows the command's.

    RgWheel *wheels[RG_MAX_WHEELS];
    uint32_t wheel_count;
    RgVec3 pivot;    // The middle of the wheels that do not steer, in the chassis's space.
    float wheelbase; // From there to the foremost wheel.
};

// chassis.c
void rg_chassis_fit(RgPhysics *physics, RgBody *body); // Finds its wheels, and makes Jolt's vehicle to suit them.

// wheel.c
void rg_wheel_measure(const RgPhysics *physics, RgWheel *wheel, const RgBody *chassis);
void rg_wheel_show(RgPhysics *physics, RgWheel *wheel, const RgBody *chassis, float roll);
