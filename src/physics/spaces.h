// Jolt's floats are exact for about a kilometer, so each body is measured from the origin of a space near it. All
// spaces lie over each other in one Jolt system, and bodies of different spaces ignore each other. So a body changes
// space by a shift alone, and keeps its joints, its engine and its contacts.
//
// Moving bodies that could touch in a step are kept in one space (roaming.c). A fixed body has an echo in each other
// space whose moving bodies reach it (spaces.c). While a level has only ever had one space, none of this runs.
#pragma once
#include "base/array.h"
#include "base/map.h"
#include "physics/jolt/bridge.h"

typedef struct {
    RgPoint origin;
    uint32_t index; // Jolt's name for it.
    uint32_t bodies;

    // Only once the level is divided.
    uint32_t movers, echoes;
    RgBox bounds; // Around its own bodies, wherever they have been.
    RgBox reach;  // Around its moving ones likewise, with room to spare. All that is fixed in here is in the space.
    bool crowded; // Another's reach overlaps that.
} RgSpace;

typedef struct {
    RgSpace *space;
    RgJoltBody jolt;
} RgEcho;

typedef struct {
    RG_ARRAY(RgSpace *) list;
    RgMap by_origin;
    RgIndices free_indices;
    RgPoint anchor; // The first origin. The others lie on a lattice from it.
    bool divided;
    bool astray; // A body is far from its origin.
    uint32_t echoes;
    uint64_t search;
    RgIndices unsettled, found, cluster; // Slots.
} RgSpaces;

// Holds a value from a script or a file where Jolt can square it without overflowing.
static inline RgVec3 rg_within_reason(RgVec3 vector) {
    return glms_vec3_clamp(vector, -1e9F, 1e9F);
}

static inline RgVec3 rg_to_space(const RgSpace *space, RgPoint point) {
    return rg_within_reason(rg_point_sub(point, space->origin));
}

static inline RgPoint rg_from_space(const RgSpace *space, RgVec3 position) {
    return rg_point_add(space->origin, position);
}

// What is added to a position in one space to give the same place in another.
static inline RgVec3 rg_space_shift(const RgSpace *from, const RgSpace *to) {
    return rg_to_space(to, from->origin);
}

// Meters. A body stays in its space a little past the middle between two origins, so that it does not go to and fro.
enum { RG_SPACE_SIDE = 2048, RG_SPACE_LEEWAY = RG_SPACE_SIDE / 2 + 128 };

static inline bool rg_is_astray(RgVec3 position) {
    return fabsf(position.x) > RG_SPACE_LEEWAY || fabsf(position.y) > RG_SPACE_LEEWAY ||
           fabsf(position.z) > RG_SPACE_LEEWAY;
}

static inline RgBox rg_box_moved(RgBox box, RgVec3 shift) {
    return (RgBox){glms_vec3_add(box.min, shift), glms_vec3_add(box.max, shift)};
}

static inline RgBox rg_box_widened(RgBox box, float margin) {
    return (RgBox){glms_vec3_subs(box.min, margin), glms_vec3_adds(box.max, margin)};
}

static inline bool rg_boxes_overlap(RgBox a, RgBox b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z && b.min.z <= a.max.z && a.min.y <= b.max.y &&
           b.min.y <= a.max.y;
}

// Whether a search of the box, which is in the space's own measure, may find anything.
static inline bool rg_space_may_hold(const RgSpaces *spaces, const RgSpace *space, RgBox box) {
    return !spaces->divided || rg_boxes_overlap(space->bounds, box);
}
