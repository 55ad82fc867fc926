// One step of a character that is on the ground: along slopes, and up and down stairs.
#pragma once
#include "physics/state.h"

typedef struct {
    const RgPhysics *physics;
    const RgBody *body;
    RgJoltCharacter *jolt;
    float step_height, slope_limit; // Meters; radians.
} RgWalker;

typedef struct {
    RgVec3 position;
    RgJoltGround footing;
} RgStance;

// `velocity` is level.
RgStance rg_walk(const RgWalker *walker, RgStance from, RgVec3 velocity, float seconds);
bool rg_has_headroom(const RgWalker *walker, float height); // To grow to this many meters where it is.
