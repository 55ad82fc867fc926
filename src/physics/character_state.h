// What character.c and character_replay.c share.
#pragma once
#include "physics/character.h"
#include "physics/state.h"

struct RgCharacter {
    RgJoltCharacter *jolt;
    RgCharacterCommand command;
    float step_height, slope_limit; // Meters; radians.
    bool displaced;                 // It was put somewhere, and has yet to look for its ground.
    bool shifted;                   // To another space, so what Jolt knows to be around it is out of date.
    bool shown;                     // A server moves it.

    float rise;      // Meters a second upward, in the air.
    RgVec3 drift;    // The level velocity of the platform that it left.
    RgVec3 carried;  // By its ground, since its last step.
    RgVec3 velocity; // For scripts.

    RgObjectId ground;
    RgJoltGround footing;
    RgJoltPose ground_pose; // When it was last carried.
    RgPoint ground_origin;  // Of the space that the ground was in then.
    uint32_t ground_jumps;
};

RgCharacter *rg_character_of(RgPhysics *physics, RgObjectId id);                     // Syncs first. Or NULL.
void rg_character_step(RgPhysics *physics, RgBody *body, float seconds, bool meets); // `meets` pushes and touches.
