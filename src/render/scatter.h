// Copies that stay on the card: a world's scatter groups, and instanced glTF nodes. A view sends only their numbers.
#pragma once
#include "render/stage.h"
#include "world/scatter.h"

// Mirrors what scatter_vertex.glsl fetches.
typedef struct {
    RgVec4 placement[3]; // Rows, in the group's space.
    RgVec4 tint;         // w: its sway's phase.
} RgCardCopy;

// What culling reads of a copy, in the group's space.
typedef struct {
    RgVec3 center;
    float radius;
    RgVec3 origin;
    bool mirrored;
} RgCopyBounds;

// A square of 16 m and its copies, or a block of 16 by 16 such patches.
typedef struct {
    RgBox bounds;
    float largest; // Radius.
    uint32_t first, count;
} RgPatch;

// One primitive of one of a template's meshes.
typedef struct {
    RgCardModel *model;
    RgGeometry geometry; // The mesh's own, but for the inputs of an instance.
    uint32_t material, level;
    RgAffine place;
    RgVec3 tint;
    bool casts_shadow, sways;
} RgCopyPart;

struct RgCardScatter {
    uint64_t id;             // Of the world's group, or 0 for a node's copies.
    uint32_t parts_revision; // That group's.
    RgObjectId owner;        // May be no object.
    RgAffine on_owner;
    const RgPose *node_copies;

    RG_ARRAY(RgCopyPart) parts;
    RgScatterLevels levels;
    RgBox bounds; // Of the parts, in a copy.
    float normals_up;
    uint32_t render_layer;
    bool casts_shadow, any_mirrored;

    struct RgScatterUpload *upload; // NULL once the copies are all on the card.
    RgSlice copies;                 // RgCardCopy, by patch.
    RG_ARRAY(RgCopyBounds) copy_bounds;
    RG_ARRAY(RgPatch) patches, blocks;

    bool awaits_copies, shown;
    RgAffine placement, previous_placement;
    uint64_t revision;
};

// card_scatter.c
bool rg_node_is_scattered(const RgWorld *world, const RgObject *object); // Whether its copies are drawn this way.
void rg_track_set_scatter(RgStage *stage, RgTrack *track, const RgObject *object); // NULL takes it away.
void rg_stage_show_scatters(RgStage *stage, const RgWorld *world);                 // Once the tracks are placed.
void rg_stage_clear_scatters(RgStage *stage);

// patches.c. A source gives each of its copies, in any order and more than once.
typedef RgCardCopy RgCopyAt(const void *source, uint32_t index);

void rg_scatter_upload_start(RgCardScatter *scatter, uint32_t count, float patch_side); // Its `bounds` must be set.
// Does an even share of what is left, so that it is done after `later_calls` more.
void rg_scatter_upload(RgCardScatter *scatter, RgCopyAt *copy_at, const void *source, uint32_t later_calls);
void rg_scatter_upload_end(RgCardScatter *scatter); // If it has not ended.
