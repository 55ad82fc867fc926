// Groups of copies of a template that are only drawn: they are not objects, and run no scripts. A group follows its
// owner, is hidden while that is inactive, and goes with it or with the level. It outlives its templates.
#pragma once
#include "world/world.h"

enum { RG_MAX_SCATTER_COPIES = 2000000, RG_MAX_SCATTER_LEVELS = 4, RG_MAX_SCATTER_PARTS = 256 };

// Both ends are allowed.
typedef struct {
    double low, high;
} RgRange;

// Start from rg_scatter_options(). Meters and degrees.
typedef struct {
    RgObjectId templates[RG_MAX_SCATTER_LEVELS]; // The full one, then ever lighter ones.
    float distances[RG_MAX_SCATTER_LEVELS];      // From which each takes over. The first is unused.
    uint32_t level_count;
    uint64_t count, seed;
    bool has_area; // Otherwise it is all of the ground.
    RgPoint corners[2];
    RgObjectId ground; // The meshes and terrains of it and its descendants. With none, copies fill the area's box.
    RgObjectId owner;  // No object selects the ground.
    RgRange scale, slope, height;
    const char *density; // A gray picture over the area, with its top row at -Z. May be NULL.
    int layer;           // From 1: copies are as dense as this layer of a terrain shows. 0 is any.
    RgVec3 tints[2];
    float tint_variation, fade, normals_up;
    bool align, collide;
} RgScatterOptions;

RgScatterOptions rg_scatter_options(void);

typedef struct {
    RgVec3 position; // From the group's origin.
    float scale;
    RgQuat rotation;
    RgVec3 tint;
    float sway_phase; // Radians.
} RgScatterCopy;

// One of a template's meshes.
typedef struct {
    RgObject shown; // Holds what rg_object_material reads, and `tint`, `cast_shadow` and `sway`. It is in no world.
    RgAffine place; // In a copy, with the template's scale.
    uint32_t level;
} RgScatterPart;

typedef RG_ARRAY(RgScatterPart) RgScatterParts;

// How a group's levels share out the distances from the camera.
typedef struct {
    float starts[RG_MAX_SCATTER_LEVELS + 1]; // Each fades in from its own, and out from the next.
    uint32_t count;
    float fade;
} RgScatterLevels;

// What a group took from its template when it was placed.
typedef struct {
    RgVec3 scale, tint;
    bool cast_shadow, sway;
    const char *render_layer;
} RgScatterStyle;

// Once it is sown only its parts ever change, when a reload gives its templates other meshes.
typedef struct {
    uint64_t id; // Above 0, and never used again.
    RgObjectId owner;
    RgPoint origin;
    RgAffine on_owner; // From the copies' space to the owner's, if it has one.
    RG_ARRAY(RgScatterCopy) copies;
    struct RgSowing *sowing; // NULL once it has all its copies.
    uint32_t spare_steps;    // That may pass after that, before it has to be drawn.
    RgScatterParts parts;    // By level.
    uint32_t parts_revision;
    RgObjectId templates[RG_MAX_SCATTER_LEVELS]; // They may be gone.
    RgScatterStyle style;
    RgScatterLevels levels;
    float normals_up;

    // With `collide`, hidden objects whose instanced meshes are the colliders.
    RgObjectIds colliders;
    RG_ARRAY(const RgPose *) collider_poses;
    RgArena data; // Of those, and the parts' texts.
} RgScatter;

typedef RG_ARRAY(RgScatter *) RgScatters;

// Sets `*id`, to 0 if the group would pass RG_MAX_SCATTER_COPIES, which is reported at `where`. It holds fewer copies
// than asked for only if nearly all of the area is ruled out, which is reported too. On failure it adds nothing.
bool rg_scatter_place(RgWorld *world, const RgScatterOptions *options, RgWhere where, uint64_t *id, RgError *err);
void rg_scatter_remove(RgWorld *world, uint64_t id);                           // Ignores one that is gone.
const RgScatter *rg_scatter_get(const RgWorld *world, uint64_t id);            // NULL if it is gone.
const RgScatters *rg_world_scatters(const RgWorld *world);                     // By rising id.
RgAffine rg_scatter_placement(const RgWorld *world, const RgScatter *scatter); // From the copies' space to the world.

// While this is on, groups that do not collide get their copies over the next steps: the same ones, a few at a time.
void rg_scatters_defer(RgWorld *world, bool on);
void rg_scatters_step(RgWorld *world);
void rg_scatters_finish(RgWorld *world, uint64_t id); // At once. 0 is all of them.

// The range of a dither's thresholds, within 0 to 1, in which a level shows at that distance. Empty if it does not.
static inline RgVec2 rg_scatter_cover(const RgScatterLevels *levels, uint32_t level, float distance) {
    float in = distance - levels->starts[level], out = distance - levels->starts[level + 1];
    if (levels->fade == 0) return (RgVec2){{out >= 0, in >= 0}};
    return (RgVec2){{glm_clamp_zo(out / levels->fade), glm_clamp_zo(in / levels->fade)}};
}
