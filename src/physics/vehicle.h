// Bodies that drive. An object that is not an active vehicle with wheels reads as still and ignores commands.
// A vehicle is a dynamic body too, so all of rigidbody.h works on it.
#pragma once
#include "physics/physics.h"

enum { RG_MAX_WHEELS = 32 };

// All that a step needs from a script, so that the step can be played again without it.
typedef struct {
    float throttle;          // -1 to 1. Against the way that it rolls, it brakes first.
    float steer;             // -1 to 1; right is positive.
    float brake, hand_brake; // 0 to 1.
} RgDriveCommand;

typedef struct {
    float speed; // Meters a second over its ground; backward is negative.
    float rpm;
    int gear; // 0 is neutral and -1 is reverse.
    uint32_t wheel_count;
    RgObjectId wheels[RG_MAX_WHEELS]; // In the order of the hierarchy.
} RgVehicleState;

typedef struct {
    RgObjectId ground; // No object in the air.
    RgPoint point;     // Where it touches that.
    float slip;        // Meters a second that its tread slides.
    float radius;
    float steering; // Degrees; right is positive.
    bool steers;
} RgWheelState;

// Kept until changed. Values are held to their ranges.
void rg_vehicle_drive(RgPhysics *physics, RgObjectId id, RgDriveCommand command);
RgVehicleState rg_vehicle_state(RgPhysics *physics, RgObjectId id);
RgWheelState rg_wheel_state(RgPhysics *physics, RgObjectId wheel); // As of the last step.
