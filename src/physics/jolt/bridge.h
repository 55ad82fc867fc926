// Jolt, as C sees it. Positions are measured from the origin of their space. Every body carries the world slot of
// its object, and results name bodies by that slot. Nothing here checks its arguments.
#pragma once
#include <stdint.h>

#include "base/math.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct RgJolt RgJolt; // One system, with any number of spaces. Bodies of different spaces never meet.
typedef struct RgJoltShape RgJoltShape;
typedef struct RgJoltCharacter RgJoltCharacter;
typedef uint32_t RgJoltBody;

#define RG_NO_SLOT UINT32_MAX

typedef struct {
    RgVec3 position;
    RgQuat rotation;
} RgJoltPose;

// Systems.

typedef struct {
    uint32_t bodies, body_pairs, contacts;
    uint32_t threads;      // Beside the caller's.
    const uint32_t *meets; // As in RgLayers. It outlives the system.
} RgJoltOptions;

typedef struct {
    uint32_t a, b; // Slots.
    RgVec3 point;
    RgVec3 normal; // From `a` toward `b`.
    float impulse;
} RgJoltTouch;

bool rg_jolt_start(void); // Before anything else. False if the library is not the one that was compiled against.
RgJolt *rg_jolt_create(const RgJoltOptions *options);
void rg_jolt_destroy(RgJolt *jolt); // With its bodies. Ignores NULL.
void rg_jolt_set_gravity(RgJolt *jolt, RgVec3 gravity);
bool rg_jolt_step(RgJolt *jolt, float seconds); // False if there were more contacts than it has room for.
// Each list is in the same order in every run, and lasts until the next call for it.
uint32_t rg_jolt_awake_slots(RgJolt *jolt, const uint32_t **slots);
uint32_t rg_jolt_new_touches(RgJolt *jolt, const RgJoltTouch **touches); // Of the last step; a pair's hardest first.
// Whether they touched in the last step. Only true if one of them was awake for it.
bool rg_jolt_touched(const RgJolt *jolt, RgJoltBody a, RgJoltBody b);

// Shapes. They are counted, belong to no system, and come with one reference. NULL means that there is no such solid.

typedef struct {
    const RgJoltShape *shape;
    RgJoltPose pose;
} RgJoltPiece;

const RgJoltShape *rg_jolt_box(RgVec3 half_size, float rounding);
const RgJoltShape *rg_jolt_sphere(float radius);
const RgJoltShape *rg_jolt_capsule(float half_shaft, float radius); // Along Y.
const RgJoltShape *rg_jolt_hull(const RgVec3 *points, uint32_t count, float rounding);
const RgJoltShape *rg_jolt_mesh(const RgVec3 *corners, uint32_t count); // Three a triangle.
const RgJoltShape *rg_jolt_scaled(const RgJoltShape *shape, RgVec3 scale);
const RgJoltShape *rg_jolt_compound(const RgJoltPiece *pieces, uint32_t count);
const RgJoltShape *rg_jolt_shape_retain(const RgJoltShape *shape);
void rg_jolt_shape_release(const RgJoltShape *shape); // Ignores NULL.
bool rg_jolt_shape_is_shared(const RgJoltShape *shape);
float rg_jolt_shape_volume(const RgJoltShape *shape);
float rg_jolt_shape_inner_radius(const RgJoltShape *shape);
RgBox rg_jolt_shape_bounds(const RgJoltShape *shape);

// Bodies.

typedef enum { RG_JOLT_STATIC, RG_JOLT_KINEMATIC, RG_JOLT_DYNAMIC } RgJoltMotion;
// Each has its own search tree. Ghosts meet nothing in a step; only queries find them.
typedef enum { RG_JOLT_FIXED, RG_JOLT_MOVING, RG_JOLT_GHOSTS, RG_JOLT_GROUP_COUNT } RgJoltGroup;

typedef struct {
    const RgJoltShape *shape;
    RgJoltMotion motion;
    bool ghost;
    uint32_t layer;
    uint32_t space;
    bool echo; // It stands for a body of another space, and has its slot.
    uint32_t slot;
    uint32_t carrier; // The slot of a body that it passes through, or RG_NO_SLOT.
    float mass, friction, bounce;
} RgJoltBodyOptions;

// Until the next rg_jolt_add_bodies, nothing may be done with a new body and no query finds it.
RgJoltBody rg_jolt_body_create(RgJolt *jolt, const RgJoltBodyOptions *options, RgJoltPose pose);
void rg_jolt_add_bodies(RgJolt *jolt);
void rg_jolt_body_change(RgJolt *jolt, RgJoltBody body, const RgJoltBodyOptions *options);
void rg_jolt_body_destroy(RgJolt *jolt, RgJoltBody body);
RgJoltPose rg_jolt_body_pose(const RgJolt *jolt, RgJoltBody body);
void rg_jolt_body_place(RgJolt *jolt, RgJoltBody body, RgJoltPose pose); // Wakes nothing.
// Into the space that `options` names. Nothing else about it changes.
void rg_jolt_body_shift(RgJolt *jolt, RgJoltBody body, const RgJoltBodyOptions *options, RgVec3 shift);
// Gives a kinematic body the velocities that take it to `pose`.
void rg_jolt_body_drive(RgJolt *jolt, RgJoltBody body, RgJoltPose pose, float seconds);
void rg_jolt_body_wake(RgJolt *jolt, RgJoltBody body);
bool rg_jolt_body_halt(RgJolt *jolt, RgJoltBody body); // Puts it to sleep, at rest. Returns whether it was awake.
void rg_jolt_body_wake_near(RgJolt *jolt, RgJoltBody body);
void rg_jolt_wake_all(RgJolt *jolt);
void rg_jolt_body_velocities(const RgJolt *jolt, RgJoltBody body, RgVec3 *linear, RgVec3 *angular);
void rg_jolt_body_set_velocities(RgJolt *jolt, RgJoltBody body, RgVec3 linear, RgVec3 angular);
RgVec3 rg_jolt_body_center_of_mass(const RgJolt *jolt, RgJoltBody body);
void rg_jolt_body_add_force(RgJolt *jolt, RgJoltBody body, RgVec3 force, RgVec3 torque);
void rg_jolt_body_add_impulse(RgJolt *jolt, RgJoltBody body, RgVec3 linear, RgVec3 angular);

// Queries.

typedef struct {
    uint32_t groups, layers;                    // A bit for each that is searched.
    bool (*accepts)(void *user, uint32_t slot); // May be NULL.
    void (*found)(void *user, uint32_t slot);   // For overlaps and sweeps: once a body, in no set order.
    void *user;
    uint32_t space;
    bool echoes; // Are found too.
} RgJoltSearch;

typedef struct {
    uint32_t slot;
    RgVec3 point, normal;
    float fraction;
} RgJoltHit;

// Both pass through a convex shape that `from` lies in.
bool rg_jolt_cast_ray(const RgJolt *jolt, RgVec3 from, RgVec3 travel, const RgJoltSearch *search, RgJoltHit *hit);
bool rg_jolt_cast_sphere(const RgJolt *jolt, RgVec3 from, float radius, RgVec3 travel, const RgJoltSearch *search,
                         RgJoltHit *hit);
void rg_jolt_overlap_sphere(const RgJolt *jolt, RgVec3 center, float radius, const RgJoltSearch *search);
void rg_jolt_overlap_box(const RgJolt *jolt, RgJoltPose pose, RgVec3 half_size, const RgJoltSearch *search);
void rg_jolt_overlap_bounds(const RgJolt *jolt, RgBox box, const RgJoltSearch *search); // By their bounds alone.
// `shift` takes the body to the space that is searched.
void rg_jolt_overlap_body(const RgJolt *jolt, RgJoltBody body, RgVec3 shift, const RgJoltSearch *search);
// What the body passed on a straight `travel` that ended where it is now.
void rg_jolt_sweep_body(const RgJolt *jolt, RgJoltBody body, RgVec3 shift, RgVec3 travel, const RgJoltSearch *search);

// Characters. Each moves a kinematic body of the same shape, through which everything else meets it.

typedef struct {
    RgJoltBody body;
    float mass;
    float slope_limit; // Radians.
} RgJoltCharacterOptions;

typedef struct {
    uint32_t slot; // RG_NO_SLOT unless it stands on ground that it can walk on.
    RgVec3 point, normal;
} RgJoltGround;

typedef struct {
    uint32_t slot;
    RgVec3 point;
    RgVec3 normal; // Toward the character.
    float gap;
    bool pressed; // It ran into this, or rests on it.
} RgJoltNeighbor;

// Takes its shape, pose and layer from the body.
RgJoltCharacter *rg_jolt_character_create(RgJolt *jolt, const RgJoltCharacterOptions *options);
void rg_jolt_character_destroy(RgJoltCharacter *character); // Leaves the body. Ignores NULL.
void rg_jolt_character_place(RgJoltCharacter *character, RgJoltPose pose);
void rg_jolt_character_look_around(RgJoltCharacter *character); // Finds its ground and neighbors without moving.
// Each of these returns the new position. `on_foot` makes a wall of whatever is too steep to walk up.
RgVec3 rg_jolt_character_advance(RgJoltCharacter *character, RgVec3 velocity, float seconds, bool on_foot);
RgVec3 rg_jolt_character_settle(RgJoltCharacter *character, float depth); // Stays if nothing is that near below.
RgVec3 rg_jolt_character_slide(RgJoltCharacter *character, RgVec3 travel, RgJoltBody ignored);
RgJoltGround rg_jolt_character_ground(const RgJoltCharacter *character);
bool rg_jolt_character_neighbor(const RgJoltCharacter *character, uint32_t index, RgJoltNeighbor *neighbor);

#ifdef __cplusplus
}
#endif
