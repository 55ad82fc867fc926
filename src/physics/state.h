// What the files of this folder share. Nothing outside it includes this.
#pragma once
#include "physics/collider.h"
#include "physics/joint.h"
#include "physics/jolt/constraints.h"
#include "physics/physics.h"
#include "world/object.h"
#include "world/region.h"
#include "world/transform.h"

typedef struct RgCharacter RgCharacter;
typedef struct RgJoint RgJoint;
typedef struct RgVehicle RgVehicle;
typedef struct RgWheel RgWheel;

typedef struct {
    RgObjectId id;
    RgBodyKind kind; // As rg_body_kind gives it.
    RgJoltBody jolt;
    RgJoltBodyOptions options; // A trigger is a ghost.
    RgCharacter *character;    // Or NULL.
    RgVehicle *vehicle;        // Or NULL.

    RgAffine seen;  // Its object's place when the two last agreed.
    RgMat3 stretch; // The scale, mirror and shear that its shape was made for.
    // What a character's capsule goes around, in its object's space. Measured once, so that what it picks up or how
    // it waves its arms does not change its size.
    RgBox figure;
    uint64_t figure_mesh; // Its fingerprint.
    RgBox standing;       // A character's shape when it is not crouching.
    float crouch_height;  // Meters; 0 while it stands.

    RgJoltPose pose;
    RgJoltPose drive_start;               // Where the next step moves it from, while it is `driven`.
    RgVec3 sweep_start;                   // Where triggers last saw it.
    RgVec3 linear_before, angular_before; // As the step began, if it was awake and some joint can break.
    RgVec3 held_linear, held_angular;     // What it goes on with, once it is no longer `held`.
    uint32_t jumps;                       // Rises whenever it is put somewhere without crossing the space between.
    uint64_t born_step, awake_step;
    uint64_t placed_step;    // The last in which it was put somewhere, rather than moving there.
    double next_ring;        // On the water's clock.
    uint64_t terrain_serial; // When what stands on it was last looked at.

    bool driven;         // Its object was moved since the last step, and it will follow with a velocity.
    bool self_propelled; // A kinematic body that was given a velocity.
    bool held;           // Its ground is awaited.
    bool jointed;        // It is, or once was, an end of a joint.
    bool disturbed;      // Triggers have to look at it again.
} RgBody;

// A collider that is part of an ancestor's body.
typedef struct {
    RgObjectId owner;
    RgAffine place; // In the owner's space.
} RgPart;

typedef struct {
    RgBody *body;
    RgPart *part;
    RgJoint *joint;
    RgWheel *wheel;
    uint64_t reviewed; // The last pass over the world's changes that looked at its properties.
    bool outdated;     // Its body is to be made, or made to match its object again.
} RgPhysicsSlot;

// Two bodies that touch, or a trigger and a body in it.
typedef struct {
    RgObjectId a, b;
    uint64_t confirmed_step;
    bool trigger;
    bool passing; // `b` went right through the trigger within one step.
} RgPair;

struct RgPhysics {
    RgWorld *world;
    RgLayers layers;
    RgVec3 gravity;
    uint32_t level;
    uint64_t step, pass;

    // Jolt's floats are good for a few kilometers, so they are measured from a place among the bodies.
    RgJolt *jolt; // NULL until the level has a body.
    RgPoint origin;

    RgColliders colliders;
    RG_ARRAY(RgPhysicsSlot) slots; // As the world's.
    uint32_t body_count, trigger_count;
    bool bodies_changed; // Since the last step, some were removed or became another kind.

    // Lists of slots. Only `characters` and `vehicles` are kept clear of bodies that are gone.
    RgIndices characters, vehicles, outdated, moved, driven, coasting, awake, disturbed;
    RgObjectIds held;
    RG_ARRAY(uint64_t) sorted; // Scratch.

    RG_ARRAY(RgJoint *) joints;
    bool joints_outdated;
    RgJointBreaks broken_joints;

    RG_ARRAY(RgPair) pairs;
    RgMap pair_indices;
    RgContacts contacts;
    RgObjectIds found;
};

static inline RgBody *rg_body_in_slot(const RgPhysics *physics, uint32_t slot) {
    return slot < physics->slots.count ? physics->slots.items[slot].body : NULL;
}

static inline RgBody *rg_body_of(const RgPhysics *physics, RgObjectId id) {
    RgBody *body = rg_body_in_slot(physics, id.slot);
    return body && body->id.generation == id.generation ? body : NULL;
}

static inline bool rg_object_is_within(const RgWorld *world, RgObjectId id, RgObjectId root) {
    while (id.generation && !rg_object_same(id, root)) id = rg_object_parent(world, id);
    return id.generation;
}

// Holds a value from a script or a file where Jolt can square it without overflowing.
static inline RgVec3 rg_within_reason(RgVec3 vector) {
    return glms_vec3_clamp(vector, -1e9F, 1e9F);
}

static inline RgVec3 rg_to_space(const RgPhysics *physics, RgPoint point) {
    return rg_within_reason(rg_point_sub(point, physics->origin));
}

// sync.c
void rg_follow_world(RgPhysics *physics); // As rg_physics_sync, but it moves no object.

// body.c
void rg_body_create(RgPhysics *physics, RgObjectId id);
void rg_body_update(RgPhysics *physics, RgBody *body); // Its shape and settings. May remove it.
void rg_body_remove(RgPhysics *physics, RgBody *body);
bool rg_body_was_stretched(const RgPhysics *physics, const RgBody *body);
RgQuat rg_body_rotation(RgBodyKind kind, const RgAffine *affine);
RgMat3 rg_body_stretch(RgBodyKind kind, const RgAffine *affine);

// motion.c
void rg_body_follow_object(RgPhysics *physics, RgBody *body, bool teleport);
void rg_drive_bodies(RgPhysics *physics, float seconds); // Before Jolt's step.
void rg_move_objects(RgPhysics *physics);                // After it.

// holding.c
RgRegionGround rg_body_ground(const RgPhysics *physics, const RgBody *body);
void rg_hold_bodies(RgPhysics *physics, float seconds); // Last before Jolt's step.
void rg_restore_held_bodies(RgPhysics *physics);        // After it, which may have woken them.

// character.c
void rg_character_attach(RgPhysics *physics, RgBody *body); // Also after the body changed.
void rg_character_detach(RgPhysics *physics, RgBody *body); // Ignores a body that has none.
void rg_character_place(RgBody *body, RgJoltPose pose, bool teleport);
void rg_carry_characters(RgPhysics *physics);
void rg_step_characters(RgPhysics *physics, float seconds);

// joint.c
void rg_joint_review(RgPhysics *physics, uint32_t index);       // Whether that slot holds a joint.
void rg_joints_release(RgPhysics *physics, const RgBody *body); // Before the body goes.
void rg_refit_joints(RgPhysics *physics);                       // Once the bodies match the world.
void rg_run_motors(RgPhysics *physics);                         // Before Jolt's step.
void rg_joints_free(RgPhysics *physics);

// joint_breaking.c
void rg_note_momentum(RgPhysics *physics);               // Before Jolt's step, once the awake bodies are known.
void rg_break_joints(RgPhysics *physics, float seconds); // After it, once its touches are.

// vehicle.c
void rg_vehicle_attach(RgPhysics *physics, RgBody *body);    // Also after the body changed.
void rg_vehicle_detach(RgPhysics *physics, RgBody *body);    // Ignores a body that has none.
void rg_refit_vehicles(RgPhysics *physics);                  // Once the bodies match the world.
void rg_control_vehicles(RgPhysics *physics, float seconds); // Before Jolt's step.
void rg_move_wheels(RgPhysics *physics);                     // After it.

// wheel.c
void rg_wheel_review(RgPhysics *physics, uint32_t index); // Whether that slot holds a wheel, and whose.
void rg_wheel_notice_move(RgPhysics *physics, RgWheel *wheel);

// water.c
void rg_float_bodies(RgPhysics *physics, float seconds); // Before Jolt's step.
void rg_stir_water(RgPhysics *physics, float seconds);   // After it, once characters have moved.

// contacts.c
void rg_contacts_begin(RgPhysics *physics);
bool rg_contacts_keep(RgPhysics *physics, uint32_t a, uint32_t b); // Whether they were touching. If so they still are.
void rg_contacts_touch(RgPhysics *physics, const RgJoltTouch *touch);
void rg_contacts_overlap(RgPhysics *physics, uint32_t trigger, uint32_t body, bool passing);
void rg_contacts_finish(RgPhysics *physics);

// terrain.c
void rg_lift_buried_bodies(RgPhysics *physics); // Moves the objects that a terrain has risen over.

// triggers.c
void rg_body_disturb(RgPhysics *physics, RgBody *body);
void rg_check_triggers(RgPhysics *physics);
