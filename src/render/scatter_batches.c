// Culls groups of copies, and makes one draw of each part of each of their levels.
#include "render/frame.h"
#include "render/scatter.h"

// A copy casts a shadow up to this many times its longest side from the camera.
static const float shadow_reach = 100;
// Meters. For that test the camera moves in steps, or a shadow map would change with its every move.
static const double shadow_eye_step = 4;
// A shadow map's dither has this many thresholds, so a fade changes the map only so often.
static const float shadow_fade_steps = 4;

// Mirrors the Copies block of scatter_vertex.glsl.
typedef struct {
    RgVec4 group[3], previous_group[3], part[3];
    RgVec4 tint, shape;
} Uniforms;

typedef struct {
    float number;
    RgVec2 cover;
} Entry;

// Places are measured from the volume's origin.
typedef struct {
    const RgVolume *volume;
    const RgCardScatter *scatter;
    RgVec3 offset, eye, shadow_eye;
    float scale, margin;
    float nearest, farthest; // From the eye.
    float shadow_per_radius;
    RgVisibles *out;
} Cull;

static RgVec3 placed(const Cull *cull, RgVec3 point) {
    const RgVec3 *axes = cull->scatter->placement.basis.col;
    return glms_vec3_muladds(axes[0], point.x,
                             glms_vec3_muladds(axes[1], point.y, glms_vec3_muladds(axes[2], point.z, cull->offset)));
}

static float gap_to_box(RgVec3 point, RgVec3 center, RgVec3 half_size) {
    return glms_vec3_norm(
        glms_vec3_maxv(glms_vec3_sub(glms_vec3_abs(glms_vec3_sub(center, point)), half_size), glms_vec3_zero()));
}

static bool patch_shows(const Cull *cull, const RgPatch *patch, unsigned *planes) {
    const RgVolume *volume = cull->volume;
    RgBox box = rg_box_place(patch->bounds, &cull->scatter->placement, volume->origin);
    RgVec3 center = rg_box_center(box), half = rg_box_half_size(box);
    float largest = patch->largest * cull->scale;
    return rg_volume_touches_box(volume, center, half, cull->margin, planes) &&
           gap_to_box(cull->eye, center, half) < cull->farthest &&
           largest >= volume->smallest + volume->smallest_per_meter * gap_to_box(glms_vec3_zero(), center, half) &&
           (!volume->casters_only || gap_to_box(cull->shadow_eye, center, half) <= largest * cull->shadow_per_radius);
}

static void cull_copies(const Cull *cull, const RgPatch *patch, unsigned planes) {
    const RgVolume *volume = cull->volume;
    RG_RESERVE(*cull->out, cull->out->count + patch->count);
    for (uint32_t index = patch->first; index < patch->first + patch->count; index++) {
        const RgCopyBounds *copy = &cull->scatter->copy_bounds.items[index];
        RgVec3 center = placed(cull, copy->center);
        float radius = copy->radius * cull->scale;
        bool outside =
            radius < volume->smallest + volume->smallest_per_meter * glms_vec3_norm(center) ||
            (volume->casters_only && glms_vec3_distance(center, cull->shadow_eye) > radius * cull->shadow_per_radius);
        for (unsigned left = planes; left && !outside; left &= left - 1) {
            RgVec4 plane = volume->planes[__builtin_ctz(left)];
            outside = glms_vec3_dot(glms_vec3(plane), center) + plane.w < -radius - cull->margin;
        }
        if (outside) continue;
        float distance = glms_vec3_distance(placed(cull, copy->origin), cull->eye);
        if (distance >= cull->nearest && distance < cull->farthest)
            cull->out->items[cull->out->count++] = (RgVisible){index, distance};
    }
}

static void cull_group(const RgCardScatter *scatter, const RgVolume *volume, float margin, RgVisibles *out) {
    const RgVec3 *axes = scatter->placement.basis.col;
    RgVec3 half = rg_box_half_size(scatter->bounds);
    RgPoint stepped = {round(volume->eye.x / shadow_eye_step) * shadow_eye_step,
                       round(volume->eye.y / shadow_eye_step) * shadow_eye_step,
                       round(volume->eye.z / shadow_eye_step) * shadow_eye_step};
    Cull cull = {volume,
                 scatter,
                 .offset = rg_point_sub(scatter->placement.origin, volume->origin),
                 .eye = rg_point_sub(volume->eye, volume->origin),
                 .shadow_eye = rg_point_sub(stepped, volume->origin),
                 .scale = fmaxf(glms_vec3_norm(axes[0]), fmaxf(glms_vec3_norm(axes[1]), glms_vec3_norm(axes[2]))),
                 .margin = margin,
                 .nearest = scatter->levels.starts[0],
                 .farthest = scatter->levels.starts[scatter->levels.count] + scatter->levels.fade,
                 .shadow_per_radius = shadow_reach * 2 * glms_vec3_max(half) / glms_vec3_norm(half),
                 .out = out};
    out->count = 0;
    RG_EACH (block, scatter->blocks) {
        unsigned block_planes = (1U << volume->plane_count) - 1;
        if (!patch_shows(&cull, block, &block_planes)) continue;
        for (uint32_t i = block->first; i < block->first + block->count; i++) {
            unsigned planes = block_planes;
            if (patch_shows(&cull, &scatter->patches.items[i], &planes))
                cull_copies(&cull, &scatter->patches.items[i], planes);
        }
    }
}

static bool moves_by_itself(const RgFrame *frame, const RgBatches *batches, const RgCardScatter *scatter,
                            bool casters_only) {
    RG_EACH (part, scatter->parts) {
        if (casters_only && !part->casts_shadow) continue;
        const RgSurface *surface = &frame->surfaces->surfaces.items[part->material];
        if (surface->shader || (surface->foliage && part->sways && batches->windy)) return true;
    }
    return false;
}

void rg_scatters_keep(const RgFrame *frame, RgBatches *batches, bool still) {
    uint32_t kept = 0;
    RG_EACH (sight, batches->scatters) {
        if (moves_by_itself(frame, batches, sight->scatter, true) == still) continue;
        RgScatterSight dropped = batches->scatters.items[kept]; // Each owns its memory.
        batches->scatters.items[kept++] = *sight;
        if (sight != &batches->scatters.items[kept - 1]) *sight = dropped;
    }
    batches->scatters.count = kept;
}

static uint64_t signature_of(const RgFrame *frame, const RgScatterSight *sight) {
    const RgCardScatter *scatter = sight->scatter;
    uint64_t signature = scatter->revision;
    RG_EACH (part, scatter->parts)
        signature = rg_hash_number(signature, frame->surfaces->surfaces.items[part->material].revision);
    bool one_look = scatter->levels.count == 1 && scatter->levels.fade == 0;
    RG_EACH (seen, sight->copies) {
        uint64_t look = seen->instance;
        for (uint32_t level = 0; !one_look && level < scatter->levels.count; level++) {
            RgVec2 cover =
                glms_vec2_scale(rg_scatter_cover(&scatter->levels, level, seen->distance), shadow_fade_steps);
            look = look * 64 + (uint64_t)(cover.x + 0.5F) * 8 + (uint64_t)(cover.y + 0.5F);
        }
        signature = (signature ^ look) * 0x100000001b3U;
    }
    return rg_hash_number(signature, sight->copies.count);
}

uint64_t rg_scatters_cull(RgFrame *frame, RgBatches *batches, const RgVolume *volume, float margin) {
    uint64_t signature = 0;
    batches->scatters.count = 0;
    RG_EACH (entry, frame->stage->scatters) {
        const RgCardScatter *scatter = *entry;
        if (!scatter->shown || !(scatter->render_layer & volume->render_layers) ||
            (volume->casters_only && !scatter->casts_shadow))
            continue;
        RG_RESERVE(batches->scatters, batches->scatters.count + 1);
        RgScatterSight *sight = &batches->scatters.items[batches->scatters.count];
        sight->scatter = scatter;
        cull_group(scatter, volume, margin, &sight->copies);
        if (!sight->copies.count) continue;
        batches->scatters.count++;
        bool moves = moves_by_itself(frame, batches, scatter, volume->casters_only);
        *(moves ? &signature : &batches->still_signature) += signature_of(frame, sight);
    }
    return signature;
}

// Fills the batch's instances with the copies that show this level.
static void send_entries(RgFrame *frame, const RgScatterSight *sight, uint32_t level, bool far_first, RgBatch *batch) {
    const RgCardScatter *scatter = sight->scatter;
    Entry *out = NULL;
    batch->count = 0;
    for (uint32_t i = 0, total = sight->copies.count; i < total; i++) {
        RgVisible seen = sight->copies.items[far_first ? total - 1 - i : i];
        RgVec2 cover = rg_scatter_cover(&scatter->levels, level, seen.distance);
        if (cover.x >= cover.y ||
            (scatter->any_mirrored && scatter->copy_bounds.items[seen.instance].mirrored != batch->mirrored))
            continue;
        if (!out) {
            batch->instances = rg_gpu_stream_room(frame->gpu, (total - i) * sizeof *out, (void **)&out);
            batch->distance = seen.distance;
        }
        out[batch->count++] = (Entry){(float)seen.instance, cover};
    }
}

static RgBatch batch_of_part(RgFrame *frame, const RgCardScatter *scatter, const RgCopyPart *part, RgBatch copies,
                             RgPoint origin) {
    Uniforms uniforms = {.tint = glms_vec4(part->tint, part->sways),
                         .shape = {{scatter->bounds.min.y, scatter->normals_up}}};
    rg_affine_write_rows(uniforms.group, &scatter->placement, origin);
    rg_affine_write_rows(uniforms.previous_group, &scatter->previous_placement, origin);
    rg_affine_write_rows(uniforms.part, &part->place, (RgPoint){0});
    copies.geometry = &part->geometry;
    copies.level = &part->geometry.levels[0];
    copies.surface = &frame->surfaces->surfaces.items[part->material];
    copies.mirrored ^= (glms_mat3_det(scatter->placement.basis) < 0) ^ (glms_mat3_det(part->place.basis) < 0);
    copies.scatter = scatter;
    copies.uniforms = rg_gpu_stream(frame->gpu, &uniforms, sizeof uniforms);
    return copies;
}

// Copies are not sorted among other see-through things, and go before them.
static void add_see_through(RgBatches *batches, RgBatch batch) {
    RG_PUSH(batches->see_through, batch);
    RgBatch *at = &batches->see_through.items[batches->see_through.count - 1];
    for (; at > batches->see_through.items && (!at[-1].scatter || at[-1].distance < batch.distance); at--) *at = at[-1];
    *at = batch;
}

static void add_level(RgFrame *frame, RgBatches *batches, const RgScatterSight *sight, uint32_t level, bool mirrored,
                      RgPoint origin) {
    RgBatch near_first = {.mirrored = mirrored}, far_first = near_first;
    send_entries(frame, sight, level, false, &near_first);
    RG_EACH (part, sight->scatter->parts) {
        const RgSurface *surface = &frame->surfaces->surfaces.items[part->material];
        if (!near_first.count || part->level != level || surface->water ||
            (batches->shadows && (!part->casts_shadow || part->geometry.source->topology != RG_TRIANGLES)))
            continue;
        rg_batches_note(batches, surface);
        if (batches->shadows || surface->solid)
            rg_batches_add_solid(batches, batch_of_part(frame, sight->scatter, part, near_first, origin));
        if (batches->shadows || !surface->see_through) continue;
        if (!far_first.count) send_entries(frame, sight, level, true, &far_first);
        add_see_through(batches, batch_of_part(frame, sight->scatter, part, far_first, origin));
    }
}

void rg_scatters_build(RgFrame *frame, RgBatches *batches, const RgVolume *volume) {
    RG_EACH (sight, batches->scatters) {
        if (!batches->shadows) rg_sort_nearest_first(&sight->copies, &batches->sorted);
        for (uint32_t level = 0; level < sight->scatter->levels.count; level++)
            for (int mirrored = 0; mirrored <= sight->scatter->any_mirrored; mirrored++)
                add_level(frame, batches, sight, level, mirrored, volume->origin);
    }
}
