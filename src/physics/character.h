// Bodies that walk. Up is +Y. An object that is not an active character reads as still and ignores commands.
#pragma once
#include "physics/physics.h"

// Meters a second over the ground, kept until changed. Its y is not used.
void rg_character_move(RgPhysics *physics, RgObjectId id, RgVec3 velocity);
// Leaves with this upward speed in the next step, from the ground or from the air.
void rg_character_jump(RgPhysics *physics, RgObjectId id, float speed);
// From the next step on it is this many meters tall, with its feet where they are. 0 selects 55% of its height.
void rg_character_crouch(RgPhysics *physics, RgObjectId id, float height);
void rg_character_stand(RgPhysics *physics, RgObjectId id); // In the first step that there is room to.

bool rg_character_is_crouching(RgPhysics *physics, RgObjectId id);
float rg_character_height(RgPhysics *physics, RgObjectId id);
// What it stands on, if that is no steeper than its slope limit. Otherwise no object.
RgObjectId rg_character_ground(RgPhysics *physics, RgObjectId id);
RgVec3 rg_character_ground_normal(RgPhysics *physics, RgObjectId id); // Up while it has no ground.
// How it really moved in the last step, less what its ground carried it.
RgVec3 rg_character_velocity(RgPhysics *physics, RgObjectId id);

// For a client of a shared world.

// All that a step needs from a script, so that the step can be played again without it.
typedef struct {
    RgVec3 velocity;
    float jump_speed;
    bool jump;
    float crouch_height; // Meters; 0 to stand.
} RgCharacterCommand;

RgCharacterCommand rg_character_command(RgPhysics *physics, RgObjectId id); // For the next step.
void rg_character_set_command(RgPhysics *physics, RgObjectId id, RgCharacterCommand command);
RgVec3 rg_character_momentum(RgPhysics *physics, RgObjectId id); // What it keeps in the air without a command.
void rg_character_restore(RgPhysics *physics, RgObjectId id, RgPoint position, RgVec3 momentum);
// Steps it alone, among the other bodies as they now are. It pushes nothing, and makes no contact.
void rg_character_replay(RgPhysics *physics, RgObjectId id, float seconds);
// It stays wherever it is put, and claims this velocity. NULL has it walk by itself again.
void rg_character_show(RgPhysics *physics, RgObjectId id, const RgVec3 *velocity);
