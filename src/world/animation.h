// Steps the animation of a world. Until world/animator.h says otherwise every clip loops from its first key to its
// last; of several that would move the same thing, the one named "idle" plays, or else the first.
#pragma once
#include "world/world.h"

// A moment that a clip has just passed, with the number that was given for it.
typedef struct {
    RgObjectId root; // Of the animator.
    uint32_t cue;
} RgAnimationEvent;

// Root motion for a character, which only physics may move.
typedef struct {
    RgObjectId character;
    RgVec3 velocity;
} RgStride;

typedef RG_ARRAY(RgAnimationEvent) RgAnimationEvents;
typedef RG_ARRAY(RgStride) RgStrides;

// Advances and poses every active rig.
void rg_animation_step(RgWorld *world, double seconds);
// Turns the bones that look at or reach for something. Call it once the step has moved everything else.
void rg_animation_aim_bones(RgWorld *world, double seconds);

// What the last rg_animation_step brought.
const RgAnimationEvents *rg_animation_events(const RgWorld *world);
const RgStrides *rg_animation_strides(const RgWorld *world);
