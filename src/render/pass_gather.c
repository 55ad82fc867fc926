// Dense foliage and far crowds are many tiny triangles, and a card shades a block of pixels for each: several times
// what the picture needs. So they only gather their color and normals, and one pass lights each pixel that is left.
#include "render/frame.h"

// With fewer triangles than one to this many pixels, a pass over the picture costs more than it saves.
enum { PIXELS_A_TRIANGLE = 32 };

static const float least_roughness = 0.5F; // A sharper highlight would show that normals are kept in 8 bits.

static uint32_t triangles_of_one(const RgBatch *batch) {
    return (uint32_t)(batch->level->indices.size / (3 * sizeof(uint32_t)));
}

static bool is_fine_and_rough(const RgBatch *batch) {
    const RgSurface *surface = batch->surface;
    return !batch->terrain && batch->pixels_across * batch->pixels_across < 32.0F * (float)triangles_of_one(batch) &&
           glms_vec4_max(surface->uniforms.base_color) <= 1 && surface->source->values.roughness >= least_roughness &&
           !surface->maps[RG_MAP_ROUGHNESS_METAL];
}

// All that varies over its surface has to fit in what is gathered.
static bool can_gather(const RgBatch *batch) {
    const RgSurface *surface = batch->surface;
    const RgMaterial *values = &surface->source->values;
    return (batch->scatter || is_fine_and_rough(batch)) && batch->geometry->source->topology == RG_TRIANGLES &&
           !values->unlit && surface->source->settings.lit == 1 && !surface->shader && values->metallic == 0 &&
           values->coat == 0 && !surface->maps[RG_MAP_OCCLUSION] && !surface->maps[RG_MAP_EMISSION] &&
           !surface->maps[RG_MAP_SPECULAR] && !surface->maps[RG_MAP_SPECULAR_COLOR];
}

static bool is_lit_like(const RgBatch *batch, const RgSurface *other) {
    const RgSurface *surface = batch->surface;
    return can_gather(batch) && surface->glossy == other->glossy &&
           glms_vec4_eqv(surface->uniforms.emission, other->uniforms.emission) &&
           glms_vec4_eqv(surface->uniforms.specular, other->uniforms.specular);
}

static uint64_t triangles_of(const RgBatch *batch) {
    return (uint64_t)batch->count * triangles_of_one(batch);
}

// The heaviest batch, if enough is lit like it. Otherwise it has no surface.
static RgBatch choose_leader(const RgBatches *batches, const RgView *view) {
    const RgBatch *leader = NULL;
    RG_EACH (batch, batches->solid)
        if (can_gather(batch) && (!leader || triangles_of(batch) > triangles_of(leader))) leader = batch;
    if (!leader) return (RgBatch){0};
    uint64_t triangles = 0;
    RG_EACH (batch, batches->solid)
        if (is_lit_like(batch, leader->surface)) triangles += triangles_of(batch);
    return triangles * PIXELS_A_TRIANGLE >= (uint64_t)view->width * (uint64_t)view->height ? *leader : (RgBatch){0};
}

void rg_pass_gather(RgFrame *frame, RgViewport *viewport, RgPassFeatures features, const RgTarget *target) {
    RgBatches *batches = &viewport->batches;
    if (features.multisampled) return;
    RgBatch leader = choose_leader(batches, &viewport->view);
    if (!leader.surface) return;

    RgTexture *gathered = viewport->gathered;
    for (int i = 0; i < 2; i++)
        rg_texture_ensure(frame->gpu, &gathered[i],
                          (RgTextureShape){.format = RG_FORMAT_RGBA8, viewport->view.width, viewport->view.height});
    rg_gpu_target(frame->gpu, &(RgTarget){{&gathered[0], &gathered[1]}, target->depth, .clear_color = true});
    features.gather = RG_GATHER_WRITE;
    uint32_t kept = 0;
    RG_EACH (batch, batches->solid) {
        if (is_lit_like(batch, leader.surface)) rg_batches_draw_one_solid(frame, batches, batch, &features);
        else batches->solid.items[kept++] = *batch;
    }
    batches->solid.count = kept;

    rg_gpu_target(frame->gpu, &(RgTarget){{target->colors[0]}, target->depth});
    features.gather = RG_GATHER_LIGHT;
    RgPipeline pipeline = rg_surface_bind(frame->surfaces, &leader, RG_USE_SOLID, &features);
    pipeline.depth_test = true;
    pipeline.depth_rule = RG_DEPTH_FARTHER; // It lies on the far plane, so this skips where nothing was drawn.
    const RgTexture *inputs[] = {&gathered[0], &gathered[1], target->depth};
    for (int i = 0; i < 3; i++)
        rg_gpu_bind_texture(frame->gpu, i, inputs[i], (RgSampler){.magnify_nearest = true, .minify_nearest = true});
    rg_gpu_use(frame->gpu, &pipeline);
    rg_gpu_draw(frame->gpu, &(RgDraw){.count = 3});
}
