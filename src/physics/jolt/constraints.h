// Jolt's constraints, as C sees them: joints between two bodies, and wheels under one. Angles are in radians.
// Each must be destroyed before its bodies, and made only after rg_jolt_add_bodies has taken them.
#pragma once
#include "physics/jolt/bridge.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct RgJoltJoint RgJoltJoint;
typedef struct RgJoltVehicle RgJoltVehicle;

// Joints.

#define RG_JOLT_WORLD UINT32_MAX // In place of a body.

typedef enum { RG_JOLT_HINGE, RG_JOLT_SLIDER, RG_JOLT_BALL, RG_JOLT_ROPE, RG_JOLT_WELD } RgJoltJointKind;

typedef struct {
    RgJoltJointKind kind;
    RgJoltBody bodies[2]; // The second moves against the first.
    RgJoltPose frames[2]; // From each body's origin. The axis is their Y, and the position is 0 where they agree.
    bool collide;
    float min, max;     // A hinge's or a slider's, which must include 0. A rope's length is `max`.
    float swing, twist; // A ball's.
    float friction;
} RgJoltJointOptions;

typedef struct {
    float position;       // Of a hinge or a slider.
    float push, twisting; // What it took to hold in the last step: newton seconds, and newton meter seconds.
} RgJoltJointState;

RgJoltJoint *rg_jolt_joint_create(RgJolt *jolt, const RgJoltJointOptions *options);
void rg_jolt_joint_destroy(RgJoltJoint *joint); // Wakes its bodies. Ignores NULL.
// False if the options or the bodies' shapes differ by more than limits and friction, so that it must be made anew.
bool rg_jolt_joint_adjust(RgJoltJoint *joint, const RgJoltJointOptions *options);
void rg_jolt_joint_drive(RgJoltJoint *joint, float speed, float force); // A hinge or a slider. No force is no motor.
RgJoltJointState rg_jolt_joint_state(const RgJoltJoint *joint);

// Vehicles. Places are from the chassis's origin; it faces -Z.

typedef struct {
    RgVec3 top; // Its center with the suspension fully pressed.
    float radius, width;
    float travel;             // Meters from `top` to where its spring is slack.
    float stiffness, damping; // Newtons a meter; newton seconds a meter.
    float inertia;
    float brake_torque, hand_brake_torque;
} RgJoltWheel;

typedef struct {
    RgJoltBody body;
    const RgJoltShape *shape; // The body's own.
    RgVec3 center_of_mass;
    RgVec3 size; // It turns as a solid box of this size would.
    float mass;
    float top_speed, acceleration; // The latter in first gear.
    float tilt_limit;
    const RgJoltWheel *wheels;
    uint32_t wheel_count; // At least 1.
} RgJoltVehicleOptions;

typedef struct {
    uint32_t ground; // A slot, or RG_NO_SLOT in the air.
    RgVec3 point;    // This and `slip` only on the ground.
    float slip;      // Meters a second that the tread slides.
    float drop;      // Meters below its `top`.
    float roll;      // Forward is positive.
} RgJoltWheelState;

// Takes over the running engine of `previous`, which may be NULL, and destroys it.
RgJoltVehicle *rg_jolt_vehicle_create(RgJolt *jolt, const RgJoltVehicleOptions *options, RgJoltVehicle *previous);
void rg_jolt_vehicle_destroy(RgJoltVehicle *vehicle); // Ignores NULL.
void rg_jolt_vehicle_set_pedals(RgJoltVehicle *vehicle, float throttle, float brake, float hand_brake);
// Right is positive. `grip` is the tire's friction on ground of the usual friction.
void rg_jolt_vehicle_set_wheel(RgJoltVehicle *vehicle, uint32_t index, float steering, float grip);
RgJoltWheelState rg_jolt_vehicle_wheel(const RgJoltVehicle *vehicle, uint32_t index);
RgVec3 rg_jolt_vehicle_ground_velocity(const RgJoltVehicle *vehicle); // Zero in the air.
float rg_jolt_vehicle_rpm(const RgJoltVehicle *vehicle);
int rg_jolt_vehicle_gear(const RgJoltVehicle *vehicle);

#ifdef __cplusplus
}
#endif
