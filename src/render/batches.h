// Turns what a view can see into instanced draws: one for all the copies of a mesh that wear the same material.
#pragma once
#include "render/surfaces.h"

typedef struct {
    uint32_t instance, batch;
} RgBatchItem;

typedef struct {
    const RgCardScatter *scatter;
    RgVisibles copies; // With their origins' distances from the eye.
} RgScatterSight;

typedef struct {
    const RgCardTerrain *terrain;
    uint32_t first, count; // Chunks.
    float distance;
} RgTerrainSight;

// Filled anew for each view or shadow map, and kept only for its memory.
typedef struct {
    RgVisibles visible, sorted;
    RG_ARRAY(RgBatchItem) solid_items;
    RgIndices see_through_items;
    RG_ARRAY(RgBatch) solid;       // Nearest first.
    RG_ARRAY(RgBatch) see_through; // Farthest first.
    RG_ARRAY(RgScatterSight) scatters;
    RG_ARRAY(RgTerrainSight) terrains;
    RgVectors chunks; // As terrain_vertex.glsl takes them.
    RgMap solid_by_key;
    RgSlice instances;
    uint64_t still_signature; // As rg_batches_cull gives, for only those that keep still.
    bool windy;               // The wind moves foliage far enough to show.
    bool shadows, any_lit, any_glossy, any_transmission;
} RgBatches;

typedef struct RgFrame RgFrame;

float rg_batches_margin(const RgFrame *frame); // Meters that a shader may move a vertex out of its bounds.
// Finds the instances in the volume. The result changes whenever they would be drawn differently.
uint64_t rg_batches_cull(RgFrame *frame, RgBatches *batches, const RgVolume *volume);
// Of what was culled for a shadow map, keeps either what keeps still or all the rest.
void rg_batches_keep(RgFrame *frame, RgBatches *batches, bool still);
bool rg_batches_found_any(const RgBatches *batches);
// Groups what was culled and sends it to the card, relative to the volume's origin.
void rg_batches_build(RgFrame *frame, RgBatches *batches, const RgVolume *volume);
void rg_batches_draw(RgFrame *frame, const RgBatches *batches, const RgBatch *batch, const RgPipeline *pipeline);
void rg_batches_draw_one_solid(RgFrame *frame, const RgBatches *batches, const RgBatch *batch,
                               const RgPassFeatures *pass);
void rg_batches_draw_solid(RgFrame *frame, const RgBatches *batches, const RgPassFeatures *pass);
void rg_batches_draw_see_through(RgFrame *frame, const RgBatches *batches, const RgBatch *batch,
                                 const RgPassFeatures *pass);
void rg_batches_free(RgBatches *batches);

// For scatter_batches.c and terrain_batches.c, which do for their own what the first two above do for instances.
void rg_batches_note(RgBatches *batches, const RgSurface *surface); // That it is in view.
void rg_batches_add_solid(RgBatches *batches, RgBatch batch);       // At its distance.
// Returns the signature of those that move by themselves, or 0, and adds the others' to `still_signature`.
uint64_t rg_scatters_cull(RgFrame *frame, RgBatches *batches, const RgVolume *volume, float margin);
void rg_scatters_keep(const RgFrame *frame, RgBatches *batches, bool still);
void rg_scatters_build(RgFrame *frame, RgBatches *batches, const RgVolume *volume);
uint64_t rg_terrains_cull(RgFrame *frame, RgBatches *batches, const RgVolume *volume);
void rg_terrains_build(RgFrame *frame, RgBatches *batches, const RgVolume *volume);

void rg_sort_nearest_first(RgVisibles *list, RgVisibles *scratch);
