// Occlusion culling: leaves out the instances that nearer solid surfaces wholly hide.
#pragma once
#include "render/pixel_mask.h"
#include "render/surfaces.h"
#include "render/view.h"

enum { RG_BLOCKER_SLICES = 320 };

typedef struct {
    RgVec2 corners[3]; // In pixels.
    uint32_t next;     // In its slice: 1 more than an index, or 0.
} RgWaitingBlocker;

// One view's. Kept from frame to frame for its memory, and for `frames_to_rest`.
typedef struct {
    RgPixelMask mask;
    RG_ARRAY(RgWaitingBlocker) waiting;
    uint32_t slices[RG_BLOCKER_SLICES]; // By their farthest corners' distances. As `next`.
    RgVisibles order, scratch;
    uint32_t frames_to_rest;
} RgBlockers;

// Removes from `visible` what cannot show in the view. `margin` is as for rg_grid_cull.
void rg_blockers_cull(RgBlockers *blockers, RgStage *stage, const RgSurfaces *surfaces, const RgView *view,
                      float margin, RgVisibles *visible);
void rg_blockers_free(RgBlockers *blockers);
