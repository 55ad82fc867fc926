// Rigid bodies, characters and triggers for a world's objects, made from their properties.
// Meters, kilograms, seconds. Deterministic. One thread at a time.
#pragma once
#include "world/colliders.h"

typedef struct RgPhysics RgPhysics;

enum {
    RG_MAX_LAYERS = 32,
    RG_MAX_BODIES = 262144,   // Triggers and characters included.
    RG_MAX_CONTACTS = 131072, // Between awake bodies, in one step.
};

// Layer 0 is "default". Two layers meet if bit b of meets[a] is set; the table is symmetric.
typedef struct {
    const char *names[RG_MAX_LAYERS];
    uint32_t meets[RG_MAX_LAYERS];
    uint32_t count;
} RgLayers;

typedef enum { RG_TRIGGER_ENTER, RG_TRIGGER_EXIT, RG_COLLISION_ENTER, RG_COLLISION_EXIT } RgContactKind;

// One a pair: both objects should hear of it. In an exit, either may no longer exist.
typedef struct {
    RgContactKind kind;
    RgObjectId a, b;
    RgPoint point; // This and the rest only for RG_COLLISION_ENTER.
    RgVec3 normal; // From `a` toward `b`.
    float impulse; // Newton seconds.
} RgContact;

typedef RG_ARRAY(RgContact) RgContacts;

// Copies `layers`, whose names must outlive it; NULL gives "default" alone. Fails if the Jolt library is not
// the one that the program was built for. What is wrong with an object's physics goes to the world's report.
RgPhysics *rg_physics_create(RgWorld *world, const RgLayers *layers, RgError *err);
// As above. Each layer that it has already keeps its number. Sleeping bodies notice when they wake.
void rg_physics_set_layers(RgPhysics *physics, const RgLayers *layers);
void rg_physics_destroy(RgPhysics *physics); // Ignores NULL.

// Catches up with the world: makes, changes, moves and removes bodies. Steps and queries do this themselves.
// Characters that stand on something that moved go along with it now, so this may move objects.
void rg_physics_sync(RgPhysics *physics);
// Simulates, and moves the world's objects to match.
void rg_physics_step(RgPhysics *physics, double seconds);
// What began and ended in the last step, in an order that is the same in every run. Valid until the next step.
const RgContacts *rg_physics_contacts(const RgPhysics *physics);

// Meters a second squared. Each level starts with (0, -9.81, 0).
RgVec3 rg_physics_gravity(RgPhysics *physics);
void rg_physics_set_gravity(RgPhysics *physics, RgVec3 gravity);

// Forgives letter case. An unknown name is an error that offers the nearest spelling.
bool rg_physics_find_layer(const RgPhysics *physics, const char *name, uint32_t *layer, RgWhere where, RgError *err);
