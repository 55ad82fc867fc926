// The renderer's mirror of a world: where each object is shown between steps, and the instances that draw it.
#pragma once
#include "render/card_model.h"
#include "world/world.h"

typedef struct RgCardScatter RgCardScatter;
typedef struct RgCardTerrain RgCardTerrain;
typedef struct RgCardTerrains RgCardTerrains;

// One object.
typedef struct {
    RgObjectId id;
    RgAffine before, now; // At the last two steps.
    RgAffine shown;       // In this frame.
    uint32_t moved_step;
    bool moving;               // It is in the stage's `moving`.
    bool jumped;               // Since the last frame, so it has no motion to show.
    bool lit;                  // It is in `lights`.
    bool deformed;             // It is in `deformed`.
    bool outlined;             // It is in `outlined`.
    uint32_t unshadowed_frame; // The last in which its lamp was in view and had no shadow.

    RgCardModel *model;
    RgCardMesh *mesh;
    RgIndices materials;                     // One for each part.
    RgIndices instances;                     // None while it is hidden.
    RgCardScatter *scatter;                  // Instead of instances, for a node with many copies. Or NULL.
    RgBox bounds;                            // Of its mesh as it is posed, in its own space.
    uint32_t pose, previous_pose, pose_size; // In the stage's `poses`, and `previous_poses` or else UINT32_MAX.
} RgTrack;

// One drawn copy of a mesh.
typedef struct {
    RgPoint center;
    RgVec3 half_size;
    float radius;
    float visible_from, visible_to;
    uint32_t render_layer; // One bit.
    bool casts_shadow, sways, mirrored, skinned, deformed;
    bool unchecked; // Since it moved, nothing has looked for surfaces that lie exactly on it.
    uint8_t covers; // How many deep they lie.
    uint32_t slot;  // Its track's.
    uint32_t cell, place_in_cell;
    uint32_t moving_until; // The stage's frame from which it counts as still.
    uint64_t order;
    uint64_t revision; // Different after any change, and from every other instance's.
    const RgCardMesh *mesh;
    const uint32_t *materials;
    RgVec3 tint;
    float sway_phase;
    RgAffine placement, previous_placement;
} RgInstance;

// Instances of about one size whose centers lie in one cube.
typedef struct {
    RgPoint corner;
    RgBox bounds; // From the corner. It only grows until the cell empties.
    uint64_t key;
    RgIndices members;
} RgCell;

typedef struct {
    RG_ARRAY(RgCell) cells;
    RgIndices free_cells;
    RgMap by_key;
    uint32_t used_levels; // A bit for each size of cell.
} RgGrid;

typedef struct {
    uint32_t under, over; // Instances; `over` is the later in the level.
} RgOverlap;

typedef RG_ARRAY(RgVec4) RgVectors;

typedef struct {
    RgGpu *gpu;
    RgReport *report;
    RG_ARRAY(RgCardModel *) models;
    RgMap pictures;           // That the models share.
    RG_ARRAY(RgTrack) tracks; // By slot.
    RG_ARRAY(RgInstance) instances;
    RgIndices free_instances;
    RgIndices moving, lights, deformed, outlined; // Slots.
    RgVectors poses, previous_poses;              // As surface_vertex.glsl reads them.
    RgGrid grid;
    RG_ARRAY(RgCardScatter *) scatters;
    RgCardTerrains *terrains; // NULL until there is one.
    RG_ARRAY(RgOverlap) overlaps;
    RgIndices neighbors; // Scratch.
    RgTexts render_layers;
    uint32_t step, frame;
    uint64_t revision;
} RgStage;

void rg_stage_observe(RgStage *stage, const RgWorld *world);
// Places everything for a frame.
void rg_stage_show(RgStage *stage, const RgWorld *world, float blend);
void rg_stage_end_frame(RgStage *stage);
void rg_stage_clear(RgStage *stage);                                            // Frees all but `gpu` and `report`.
RgCardModel *rg_stage_find_model(const RgStage *stage, const RgModel *source);  // NULL if no object draws from it.
uint32_t rg_stage_layer_mask(RgStage *stage, const char *names, RgWhere where); // Every bit for an empty list.

RgCardModel *rg_stage_use_model(RgStage *stage, RgModel *source);   // Counts one more of its `users`.
const RgTrack *rg_stage_track(const RgStage *stage, RgObjectId id); // NULL if it has not seen that object.

bool rg_affine_same(const RgAffine *a, const RgAffine *b);
void rg_affine_write_rows(RgVec4 rows[3], const RgAffine *affine, RgPoint origin); // As shaders take a placement.

// Poses a skinned or shape-keyed track and sets its bounds. Returns true if the pose differs from the last frame's.
bool rg_track_pose(RgStage *stage, RgTrack *track, const RgObject *object);

void rg_grid_place(RgStage *stage, uint32_t instance); // Adds it, or moves it to where it now is.
void rg_grid_remove(RgStage *stage, uint32_t instance);
void rg_grid_find_touching(const RgStage *stage, uint32_t instance, RgIndices *out);
void rg_grid_free(RgGrid *grid);

typedef struct {
    uint32_t instance;
    float distance; // Of its center from the origin.
} RgVisible;

typedef RG_ARRAY(RgVisible) RgVisibles;

// What a view or a shadow map takes in.
typedef struct {
    RgPoint origin;
    RgVec4 planes[6]; // Unit normals that point inward, and offsets, from the origin.
    int plane_count;
    RgPoint eye; // The camera, for `visible_from` and `visible_to`.
    // What has a radius below smallest + smallest_per_meter * its distance from the origin is too small to see.
    float smallest, smallest_per_meter;
    float smallest_in_pixels; // The same radius. 0 for a shadow map.
    uint32_t render_layers;
    bool casters_only;
} RgVolume;

// Replaces `out`. `margin` is how far, in meters, a shader may move a vertex out of its bounds.
void rg_grid_cull(const RgStage *stage, const RgVolume *volume, float margin, RgVisibles *out);
bool rg_volume_touches(const RgVolume *volume, RgVec3 center, float radius);
// Tests the planes whose bits are set, and clears the bit of each that the box lies wholly inside.
bool rg_volume_touches_box(const RgVolume *volume, RgVec3 center, RgVec3 half_size, float margin, unsigned *planes);

// Brings `covers` up to date for these instances.
void rg_overlaps_update(RgStage *stage, const RgVisibles *visible);
