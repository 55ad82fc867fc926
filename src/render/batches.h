// Turns what a view can see into instanced draws: one for all the copies of a mesh that wear the same material.
#pragma once
#include "render/surfaces.h"

typedef struct {
    uint32_t instance, batch;
} RgBatchItem;

// Filled anew for each view or shadow map, and kept only for its memory.
typedef struct {
    RgVisibles visible, sorted;
    RG_ARRAY(RgBatchItem) solid_items;
    RgIndices see_through_items;
    RG_ARRAY(RgBatch) solid;       // Nearest first.
    RG_ARRAY(RgBatch) see_through; // Farthest first.
    RgMap solid_by_key;
    RgSlice instances;
    bool shadows, any_lit, any_glossy, any_transmission;
} RgBatches;

typedef struct RgFrame RgFrame;

// Finds the instances in the volume. The result changes whenever they would be drawn differently.
uint64_t rg_batches_cull(RgFrame *frame, RgBatches *batches, const RgVolume *volume);
// Groups what was culled and sends it to the card, relative to the volume's origin.
void rg_batches_build(RgFrame *frame, RgBatches *batches, const RgVolume *volume);
void rg_batches_draw(RgFrame *frame, const RgBatches *batches, const RgBatch *batch, const RgPipeline *pipeline);
void rg_batches_draw_solid(RgFrame *frame, const RgBatches *batches, const RgPassFeatures *pass);
void rg_batches_draw_see_through(RgFrame *frame, const RgBatches *batches, const RgBatch *batch,
                                 const RgPassFeatures *pass);
void rg_batches_free(RgBatches *batches);

void rg_sort_nearest_first(RgVisibles *list, RgVisibles *scratch);
