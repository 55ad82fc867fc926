// What the files of this folder share. Nothing outside it includes this.
#pragma once
#include "physics/collider.h"
#include "physics/joint.h"
#include "physics/jolt/constraints.h"
#include "physics/physics.h"
#include "physics/spaces.h"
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
    RgSpace *space;  // That its positions are in.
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
    RG_ARRAY(RgEcho) echoes;
    uint64_t searched; // The last search of the spaces that found it.
    uint64_t born_step, awake_step;
    uint64_t placed_step;    // The last in which it was put somewhere, rather than moving there.
    double next_ring;        // On the water's clock.
    uint64_t terrain_serial; // When what stands on it was last looked at.

    bool driven;         // Its object was moved since the last step, and it will follow with a velocity.
    bool self_propelled; // A kinematic body that was given a velocity.
    bool held;           // Its ground is awaited.
    bool counted;        // Among its space's movers.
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

    RgJolt *jolt; // NULL until the level has a body.
    RgSpaces spaces;

    RgColliders colliders;
    RG_ARRAY(RgPhysicsSlot) slots; // As the world's.
    uint32_t body_count, trigger_count;
    bool bodies_changed; // Since the last step, some were removed or became another kind.
    bool riders_settled; // Since characters were last carried, nothing has happened but that some of them turned.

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

static inline bool rg_body_roams(const RgBody *body) {
    return body->options.motion != RG_JOLT_STATIC;
}

// spaces.c
RgSpace *rg_space_at(RgPhysics *physics, RgPoint point); // Lasts while it has a body, or until the next step.
void rg_spaces_free(RgSpaces *spaces);                   // Leaves them empty and usable.
void rg_space_extend(RgPhysics *physics, RgSpace *space, RgBox box); // Its reach.
void rg_prune_spaces(RgPhysics *physics);
// The bodies whose bounds meet a box of the space `from`, by rising slot. It lasts until the next call.
const RgIndices *rg_spaces_find(RgPhysics *physics, const RgSpace *from, RgBox box, RgJoltGroup group, bool own_too);
void rg_body_unsettle(RgPhysics *physics, const RgBody *body);       // It was made, changed or put somewhere.
void rg_settle_bodies(RgPhysics *physics);                           // Those, once Jolt has added them.
void rg_body_echo(RgPhysics *physics, RgBody *body, RgSpace *space); // If it is not there. Jolt has yet to add it.
void rg_body_drop_echoes(RgPhysics *physics, RgBody *body, const RgSpace *only); // NULL drops all.
RgJoltBody rg_body_seen_from(const RgBody *body, const RgSpace *space);          // Its echo there, or itself.

// roaming.c. `seconds` is how far ahead bodies are looked for.
void rg_body_change_space(RgPhysics *physics, RgBody *body, RgSpace *space); // It has no echoes.
void rg_body_unite(RgPhysics *physics, RgBody *body, float seconds);         // With what is near or joined to it.
void rg_join_neighbors(RgPhysics *physics, const RgIndices *slots, float seconds);
void rg_arrange_spaces(RgPhysics *physics, float seconds); // Before Jolt's step, once bodies have their velocities.

// sync.c
void rg_follow_world(RgPhysics *physics); // As rg_physics_sync, but it moves no object.

// body.c
bool rg_physics_has_room(const RgPhysics *physics, RgObjectId id); // For one more body. Reports if not.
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
RgRegionGround rg_body_ground(RgPhysics *physics, const RgBody *body);
bool rg_scenery_is_below(RgPhysics *physics, RgPoint from, float distance); // In query.c. It is safe within a step.
void rg_hold_bodies(RgPhysics *physics, float seconds);                     // Last before Jolt's step.
void rg_restore_held_bodies(RgPhysics *physics);                            // After it, which may have woken them.

// character.c
void rg_character_attach(RgPhysics *physics, RgBody *body); // Also after the body changed.
void rg_character_detach(RgPhysics *physics, RgBody *body); // Ignores a body that has none.
void rg_character_place(RgBody *body, RgJoltPose pose, bool teleport);
void rg_character_shift(RgBody *body, RgVec3 shift); // Once its body is in another space.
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

// query.c
void rg_search_box(RgPhysics *physics, RgPoint center, RgVec3 half_size, RgQuat rotation, RgJoltSearch search);

// terrain.c
void rg_lift_buried_bodies(RgPhysics *physics); // Moves the objects that a terrain has risen over.

// triggers.c
void rg_body_disturb(RgPhysics *physics, RgBody *body);
void rg_check_triggers(RgPhysics *physics);
