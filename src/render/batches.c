#include <string.h>

#include "render/frame.h"

static const float most_sway = 0.55F; // Meters in a wind of 1, as in surface_vertex.glsl.

static bool moves_by_itself(const RgFrame *frame, const RgBatches *batches, const RgInstance *instance) {
    for (uint32_t part = 0; part < instance->mesh->source->primitive_count; part++) {
        const RgSurface *surface = &frame->surfaces->surfaces.items[instance->materials[part]];
        if (surface->shader || (surface->foliage && instance->sways && batches->windy)) return true;
    }
    return false;
}

static bool keeps_still(const RgFrame *frame, const RgBatches *batches, const RgInstance *instance) {
    return instance->moving_until <= frame->stage->frame && !moves_by_itself(frame, batches, instance);
}

// docs/shaders.md promises the second term.
float rg_batches_margin(const RgFrame *frame) {
    return (frame->surfaces->any_foliage ? most_sway * frame->environment->wind : 0) +
           (frame->surfaces->any_game_vertex ? 2.0F : 0) + frame->surfaces->tallest_wave;
}

uint64_t rg_batches_cull(RgFrame *frame, RgBatches *batches, const RgVolume *volume) {
    float margin = rg_batches_margin(frame);
    rg_grid_cull(frame->stage, volume, margin, &batches->visible);
    // Under a texel of a shadow map, so a wide map is kept while its trees sway.
    batches->windy = most_sway * frame->environment->wind > (volume->casters_only ? 2.5F * volume->smallest : 0);
    batches->still_signature = rg_terrains_cull(frame, batches, volume);
    uint64_t moving = rg_scatters_cull(frame, batches, volume, margin);
    bool animated = moving != 0;
    RG_EACH (seen, batches->visible) {
        const RgInstance *instance = &frame->stage->instances.items[seen->instance];
        uint64_t revisions = 0;
        for (uint32_t part = 0; part < instance->mesh->source->primitive_count; part++)
            revisions += frame->surfaces->surfaces.items[instance->materials[part]].revision;
        animated = animated || moves_by_itself(frame, batches, instance);
        *(keeps_still(frame, batches, instance) ? &batches->still_signature : &moving) +=
            rg_hash_number(instance->revision, revisions);
    }
    const double clock[] = {frame->seconds, frame->environment->wind};
    uint64_t signature = batches->still_signature + moving;
    return animated ? rg_hash_bytes(signature, clock, sizeof clock) : signature;
}

void rg_batches_keep(RgFrame *frame, RgBatches *batches, bool still) {
    uint32_t kept = 0;
    RG_EACH (seen, batches->visible)
        if (keeps_still(frame, batches, &frame->stage->instances.items[seen->instance]) == still)
            batches->visible.items[kept++] = *seen;
    batches->visible.count = kept;
    rg_scatters_keep(frame, batches, still);
    if (!still) batches->terrains.count = batches->chunks.count = 0;
}

bool rg_batches_found_any(const RgBatches *batches) {
    return batches->visible.count || batches->scatters.count || batches->terrains.count;
}

// A radix sort: the bits of a positive float rise with its value. Its last 7 bits make no difference worth a pass.
void rg_sort_nearest_first(RgVisibles *list, RgVisibles *scratch) {
    RG_RESIZE(*scratch, list->count);
    for (int shift = 7; shift < 31; shift += 8) {
        uint32_t starts[257] = {0}, bits;
        RG_EACH (seen, *list) {
            memcpy(&bits, &seen->distance, sizeof bits);
            starts[(bits >> shift & 255) + 1]++;
        }
        for (int i = 1; i < 256; i++) starts[i] += starts[i - 1];
        RG_EACH (seen, *list) {
            memcpy(&bits, &seen->distance, sizeof bits);
            scratch->items[starts[bits >> shift & 255]++] = *seen;
        }
        RgVisibles unsorted = *list;
        *list = *scratch;
        *scratch = unsorted;
    }
}

static float smallest_at(const RgVolume *volume, float distance) {
    return volume->smallest + volume->smallest_per_meter * distance;
}

// The lightest level whose error is within a pixel, or a texel of a shadow map.
static const RgCardLevel *level_for(const RgGeometry *geometry, const RgInstance *instance, const RgVolume *volume,
                                    float distance) {
    float unseen = 2.5F * smallest_at(volume, distance - instance->radius);
    uint32_t level = geometry->level_count - 1;
    while (level && geometry->levels[level].error * instance->radius > unseen) level--;
    return &geometry->levels[level];
}

static RgBatch batch_for(const RgFrame *frame, const RgVolume *volume, RgVisible seen, uint32_t part) {
    const RgInstance *instance = &frame->stage->instances.items[seen.instance];
    const RgGeometry *geometry = &instance->mesh->parts[part];
    RgSurface *surface = &frame->surfaces->surfaces.items[instance->materials[part]];
    // A flat sheet needs its vertices once waves, wind or a game's shader move them.
    bool is_bent = !geometry->source->joints &&
                   (surface->water || surface->foliage || (surface->shader && surface->shader->has_vertex));
    return (RgBatch){.geometry = geometry,
                     .level = is_bent ? geometry->levels : level_for(geometry, instance, volume, seen.distance),
                     .surface = surface,
                     .skinned = instance->skinned,
                     .mirrored = instance->mirrored,
                     .distance = seen.distance};
}

static uint64_t key_of(const RgBatch *batch) {
    return rg_hash_number((uintptr_t)batch->level,
                          (uintptr_t)batch->surface << 2 | batch->skinned << 1 | batch->mirrored);
}

void rg_batches_note(RgBatches *batches, const RgSurface *surface) {
    batches->any_lit |= !surface->source->values.unlit;
    batches->any_glossy |= surface->glossy || surface->source->values.coat > 0;
    batches->any_transmission |= surface->transmits;
}

void rg_batches_add_solid(RgBatches *batches, RgBatch batch) {
    RG_PUSH(batches->solid, batch);
    RgBatch *at = &batches->solid.items[batches->solid.count - 1];
    for (; at > batches->solid.items && at[-1].distance > batch.distance; at--) *at = at[-1];
    *at = batch;
}

// Returns true if any part is see-through.
static bool add_solid_parts(RgFrame *frame, RgBatches *batches, const RgVolume *volume, RgVisible seen) {
    const RgInstance *instance = &frame->stage->instances.items[seen.instance];
    bool see_through = false;
    for (uint32_t part = 0; part < instance->mesh->source->primitive_count; part++) {
        RgBatch batch = batch_for(frame, volume, seen, part);
        if (batches->shadows && (batch.geometry->source->topology != RG_TRIANGLES || batch.surface->water)) continue;
        batch.mirrored = batch.mirrored && !batches->shadows; // Both sides of a surface cast its shadow.
        see_through |= batch.surface->see_through;
        rg_batches_note(batches, batch.surface);
        if (!batches->shadows && !batch.surface->solid) continue;
        uint64_t key = key_of(&batch), place = batches->solid.count;
        if (!rg_map_get(&batches->solid_by_key, key, &place)) {
            rg_map_set(&batches->solid_by_key, key, place);
            batch.pixels_across = 2 * instance->radius * volume->smallest_in_pixels /
                                  fmaxf(smallest_at(volume, seen.distance - instance->radius), 1e-9F);
            RG_PUSH(batches->solid, batch);
        }
        batches->solid.items[place].count++;
        RG_PUSH(batches->solid_items, (RgBatchItem){seen.instance, (uint32_t)place});
    }
    return see_through && !batches->shadows;
}

static void add_see_through_parts(RgFrame *frame, RgBatches *batches, const RgVolume *volume, RgVisible seen) {
    const RgInstance *instance = &frame->stage->instances.items[seen.instance];
    for (uint32_t part = 0; part < instance->mesh->source->primitive_count; part++) {
        RgBatch batch = batch_for(frame, volume, seen, part);
        if (!batch.surface->see_through) continue;
        batch.first = batches->solid_items.count + batches->see_through_items.count;
        uint32_t count = batches->see_through.count;
        if (!count || key_of(&batches->see_through.items[count - 1]) != key_of(&batch))
            RG_PUSH(batches->see_through, batch);
        batches->see_through.items[batches->see_through.count - 1].count++;
        RG_PUSH(batches->see_through_items, seen.instance);
    }
}

void rg_affine_write_rows(RgVec4 rows[3], const RgAffine *affine, RgPoint origin) {
    RgVec3 offset = rg_point_sub(affine->origin, origin);
    const RgVec3 *axes = affine->basis.col;
    for (int row = 0; row < 3; row++)
        rows[row] = (RgVec4){{axes[0].raw[row], axes[1].raw[row], axes[2].raw[row], offset.raw[row]}};
}

static RgInstanceData data_of(const RgStage *stage, uint32_t index, RgPoint origin) {
    const RgInstance *instance = &stage->instances.items[index];
    RgInstanceData data = {.tint = glms_vec4(instance->tint, instance->covers)};
    rg_affine_write_rows(data.placement, &instance->placement, origin);
    rg_affine_write_rows(data.previous_placement, &instance->previous_placement, origin);
    data.motion.z = (float)(instance->center.y - origin.y) - instance->half_size.y;
    data.motion.w = instance->sways ? instance->sway_phase : -1;
    if (instance->deformed) {
        const RgTrack *track = &stage->tracks.items[instance->slot];
        data.motion.x = (float)track->pose;
        data.motion.y =
            (float)(track->previous_pose == UINT32_MAX ? track->pose : stage->poses.count + track->previous_pose);
    }
    return data;
}

// Meters that light travels inside. Blender exports no thickness unless asked, and Cycles takes a mesh as solid, so by
// default it follows the mesh's thinnest side: a pane then bends nothing, and a ball is a lens.
static float glass_thickness(const RgInstance *instance, const RgSurface *surface) {
    const RgVec3 *axes = instance->placement.basis.col;
    RgVec3 scale = rg_vec3(glms_vec3_norm(axes[0]), glms_vec3_norm(axes[1]), glms_vec3_norm(axes[2]));
    float stated = surface->source->values.thickness * glms_vec3_min(scale);
    return stated > 0 ? stated
                      : 2 * glms_vec3_min(glms_vec3_mul(rg_box_half_size(instance->mesh->source->bounds), scale));
}

static void send_instances(RgFrame *frame, RgBatches *batches, RgPoint origin) {
    void *memory;
    size_t total = batches->solid_items.count + batches->see_through_items.count;
    batches->instances = rg_gpu_stream_room(frame->gpu, total * sizeof(RgInstanceData), &memory);
    RgInstanceData *out = memory;
    uint32_t next = 0;
    RG_EACH (batch, batches->solid) {
        batch->first = next;
        next += batch->count;
        batch->count = 0;
    }
    RG_EACH (item, batches->solid_items) {
        RgBatch *batch = &batches->solid.items[item->batch];
        out[batch->first + batch->count++] = data_of(frame->stage, item->instance, origin);
    }
    const uint32_t *index = batches->see_through_items.items;
    RG_EACH (batch, batches->see_through) {
        for (uint32_t i = 0; i < batch->count; i++, index++) {
            RgInstanceData data = data_of(frame->stage, *index, origin);
            if (batch->surface->transmits)
                data.motion.z = glass_thickness(&frame->stage->instances.items[*index], batch->surface);
            out[next++] = data;
        }
    }
}

// What lies exactly under another surface goes first, whichever center is nearer.
static int compare_back_to_front(const void *a, const void *b, void *instances) {
    const RgVisible *first = a, *second = b;
    const RgInstance *one = (const RgInstance *)instances + first->instance,
                     *other = (const RgInstance *)instances + second->instance;
    if (one->covers != other->covers) return RG_COMPARE(other->covers, one->covers);
    return first->distance != second->distance ? RG_COMPARE(second->distance, first->distance)
                                               : RG_COMPARE(one->order, other->order);
}

void rg_batches_build(RgFrame *frame, RgBatches *batches, const RgVolume *volume) {
    batches->solid.count = batches->solid_items.count = batches->see_through.count = batches->see_through_items.count =
        0;
    batches->any_lit = batches->any_glossy = batches->any_transmission = false;
    batches->shadows = volume->casters_only;
    rg_map_clear(&batches->solid_by_key);
    if (!batches->shadows) {
        rg_overlaps_update(frame->stage, &batches->visible);
        rg_sort_nearest_first(&batches->visible, &batches->sorted);
    }
    batches->sorted.count = 0;
    RG_EACH (seen, batches->visible)
        if (add_solid_parts(frame, batches, volume, *seen)) RG_PUSH(batches->sorted, *seen);
    if (batches->sorted.count)
        qsort_r(batches->sorted.items, batches->sorted.count, sizeof(RgVisible), compare_back_to_front,
                frame->stage->instances.items);
    RG_EACH (seen, batches->sorted) add_see_through_parts(frame, batches, volume, *seen);
    send_instances(frame, batches, volume->origin);
    rg_scatters_build(frame, batches, volume);
    rg_terrains_build(frame, batches, volume);
}

void rg_batches_draw(RgFrame *frame, const RgBatches *batches, const RgBatch *batch, const RgPipeline *pipeline) {
    static const RgDrawMode modes[] = {
        [RG_TRIANGLES] = RG_DRAW_TRIANGLES, [RG_LINES] = RG_DRAW_LINES, [RG_POINTS] = RG_DRAW_POINTS};
    const RgGeometry *geometry = batch->geometry;
    rg_gpu_use(frame->gpu, pipeline);
    rg_gpu_draw(frame->gpu,
                &(RgDraw){modes[geometry->source->topology], &geometry->layout, geometry->vertices,
                          batch->instances.buffer ? batch->instances : batches->instances, batch->level->indices,
                          (uint32_t)(batch->level->indices.size / sizeof(uint32_t)), batch->first, batch->count});
}

static RgPipeline bind(RgFrame *frame, const RgBatch *batch, RgSurfaceUse use, const RgPassFeatures *pass) {
    RgPipeline pipeline = rg_surface_bind(frame->surfaces, batch, use, pass);
    pipeline.cull = use == RG_USE_SHADOW || batch->surface->two_sided ? RG_CULL_NONE : RG_CULL_BACK;
    pipeline.blend = use == RG_USE_SEE_THROUGH ? RG_BLEND_OVER : RG_BLEND_NONE;
    pipeline.clockwise = batch->mirrored;
    pipeline.depth_test = true;
    pipeline.depth_write = use != RG_USE_SEE_THROUGH || batch->surface->transmits;
    pipeline.depth_clamp = pass->flatten_near;
    pipeline.alpha_to_coverage = rg_surface_uses_coverage(batch->surface, pass);
    return pipeline;
}

void rg_batches_draw_one_solid(RgFrame *frame, const RgBatches *batches, const RgBatch *batch,
                               const RgPassFeatures *pass) {
    RgPipeline pipeline = bind(frame, batch, batches->shadows ? RG_USE_SHADOW : RG_USE_SOLID, pass);
    // The clear parts of a cut-out lie in front of the depth, and would be shaded only to be discarded.
    if (pass->has_depth && (batch->surface->foliage || batch->scatter)) {
        pipeline.depth_rule = RG_DEPTH_SAME;
        pipeline.depth_write = false;
    }
    rg_batches_draw(frame, batches, batch, &pipeline);
}

void rg_batches_draw_solid(RgFrame *frame, const RgBatches *batches, const RgPassFeatures *pass) {
    RG_EACH (batch, batches->solid) rg_batches_draw_one_solid(frame, batches, batch, pass);
}

void rg_batches_draw_see_through(RgFrame *frame, const RgBatches *batches, const RgBatch *batch,
                                 const RgPassFeatures *pass) {
    RgPipeline pipeline = bind(frame, batch, RG_USE_SEE_THROUGH, pass);
    // The far side of a lone two-sided shape goes first. Copies stay in one draw instead.
    if (batch->surface->two_sided && batch->count == 1 && !batch->surface->transmits) {
        pipeline.cull = RG_CULL_FRONT;
        rg_batches_draw(frame, batches, batch, &pipeline);
        pipeline.cull = RG_CULL_BACK;
    }
    rg_batches_draw(frame, batches, batch, &pipeline);
}

void rg_batches_free(RgBatches *batches) {
    free(batches->visible.items);
    free(batches->sorted.items);
    free(batches->solid_items.items);
    free(batches->see_through_items.items);
    free(batches->solid.items);
    free(batches->see_through.items);
    for (uint32_t i = 0; i < batches->scatters.capacity; i++) free(batches->scatters.items[i].copies.items);
    free(batches->scatters.items);
    free(batches->terrains.items);
    free(batches->chunks.items);
    rg_map_free(&batches->solid_by_key);
}
