// What a tool adds to a frame without changing the world: a camera of its own, outlines, a grid and shading.
#pragma once
#include "world/world.h"

typedef struct {
    RgObjectId object; // Its descendants are outlined with it.
    RgVec3 color;      // Linear.
} RgHighlight;

typedef RG_ARRAY(RgHighlight) RgHighlights;

// See-through triangles of one color.
typedef struct {
    const RgPoint *corners;
    uint32_t corner_count;
    RgVec4 color; // Linear, and then its opacity.
} RgToolShade;

// All zeroes adds nothing.
typedef struct RgToolView {
    bool has_eye; // The frame is this one view, in place of the world's cameras.
    RgCamera lens;
    RgAffine eye;
    RgHighlights highlights; // Over the objects' own `outline`.
    float grid_step;         // Meters between the finest lines on the plane y = 0. 0 is no grid.
    float grid_fade;         // From 0 to 1: how far those lines have given way to every tenth.
    RgToolShade shade;
} RgToolView;
