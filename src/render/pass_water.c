// Water, drawn over the solid surfaces from a copy of their light and depth. Each surface is one draw.
#include <stdio.h>

#include "render/frame.h"
#include "render/water_uniforms.h"

// Meters above the surface at which a camera's near plane may still dip under it.
static float dip_of(const RgView *view) {
    return view->near + rg_view_spread(view, view->near);
}

static const RgInstance *instance_of(const RgFrame *frame, const RgBatches *batches, const RgBatch *batch, uint32_t i) {
    return &frame->stage->instances
                .items[batches->see_through_items.items[batch->first + i - batches->solid_items.count]];
}

static bool has_moving_water(const RgFrame *frame, const RgWaterDraw *draw) {
    const RgWaterSettings *water = &draw->batch.surface->source->settings.water;
    return (water->wave_height > 0 && water->wave_speed > 0) ||
           (draw->simulated && rg_water_ring_count(frame->world, draw->simulated));
}

uint64_t rg_water_choose(RgFrame *frame, RgWaterPass *pass, const RgViewport *viewport) {
    pass->draws.count = 0;
    pass->around = NULL;
    if (!frame->surfaces->any_water) return 0;
    const RgView *view = &viewport->view;
    bool moving = false;
    RG_EACH (batch, viewport->batches.see_through) {
        for (uint32_t i = 0; batch->surface->water && i < batch->count; i++) {
            const RgInstance *instance = instance_of(frame, &viewport->batches, batch, i);
            RgWaterDraw draw = {*batch, instance,
                                rg_water_surface_of(frame->world, frame->stage->tracks.items[instance->slot].id,
                                                    (uint32_t)(batch->geometry - instance->mesh->parts))};
            draw.batch.first += i;
            draw.batch.count = 1;
            moving |= has_moving_water(frame, &draw);
            RG_PUSH(pass->draws, draw);
        }
    }
    pass->around = rg_water_around(frame->world, view->origin, dip_of(view), frame->seconds, &pass->overhead);
    const RgTrack *track = pass->around && pass->around->object.slot < frame->stage->tracks.count
                               ? &frame->stage->tracks.items[pass->around->object.slot]
                               : NULL;
    // Water that this camera does not show is not around it either.
    pass->around_instance =
        track && track->instances.count ? &frame->stage->instances.items[track->instances.items[0]] : NULL;
    if (!pass->around_instance || !(pass->around_instance->render_layer & view->render_layers)) pass->around = NULL;
    uint64_t signature = moving ? rg_hash_bytes(1, &frame->seconds, sizeof frame->seconds) : 0;
    if (!pass->around) return signature;
    signature = rg_hash_number(signature, rg_material_get(frame->world, pass->around->material)->revision);
    return rg_hash_bytes(signature, &pass->overhead.height, sizeof pass->overhead.height);
}

static RgSlice stream_uniforms(RgFrame *frame, const RgWorldMaterial *material, const RgInstance *instance,
                               const RgWaterSurface *rings, RgWaterSample overhead, RgPoint eye) {
    RgWaterUniforms uniforms;
    rg_water_uniforms(&uniforms, &material->settings.water, rings, eye,
                      (const double[]){frame->seconds, frame->previous_seconds});
    uniforms.level.x = (float)(overhead.height - eye.y);
    uniforms.level.y = -overhead.normal.x / overhead.normal.y;
    uniforms.level.z = -overhead.normal.z / overhead.normal.y;
    uniforms.deep_color = glms_vec4_mul(material->values.color, glms_vec4(instance->tint, 1));
    return rg_gpu_stream(frame->gpu, &uniforms, sizeof uniforms);
}

// Whether water lies between the eye and a see-through batch, going by the middle of its farthest copy.
static bool is_beyond_water(const RgFrame *frame, const RgWaterPass *pass, const RgViewport *viewport,
                            const RgBatch *batch) {
    if (batch->scatter) return false; // A group has no one place, and plants mostly stand above the water.
    RgPoint middle = instance_of(frame, &viewport->batches, batch, 0)->center, eye = viewport->view.origin;
    RG_EACH (draw, pass->draws) {
        const RgInstance *water = draw->instance;
        double level = draw->simulated ? draw->simulated->level : water->center.y;
        if ((eye.y > level) == (middle.y > level)) continue;
        RgVec3 crossing = rg_point_sub(rg_point_lerp(eye, middle, (level - eye.y) / (middle.y - eye.y)), water->center);
        if (fabsf(crossing.x) <= water->half_size.x && fabsf(crossing.z) <= water->half_size.z) return true;
    }
    return false;
}

// Draws what shows through the water, and leaves in the viewport's list only what is still to be drawn over it.
static void draw_beyond(RgFrame *frame, const RgWaterPass *pass, RgViewport *viewport, const RgPassFeatures *features,
                        const RgTarget *target) {
    uint32_t kept = 0;
    bool has_copy = false;
    RG_EACH (batch, viewport->batches.see_through) {
        if (batch->surface->water) continue;
        if (!is_beyond_water(frame, pass, viewport, batch)) {
            viewport->batches.see_through.items[kept++] = *batch;
            continue;
        }
        if (batch->surface->transmits && !has_copy) {
            rg_viewport_keep_behind(frame, viewport, target->colors[0]);
            rg_gpu_target(frame->gpu, target);
            has_copy = true;
        }
        rg_batches_draw_see_through(frame, &viewport->batches, batch, features);
    }
    viewport->batches.see_through.count = kept;
}

static void draw_side(RgFrame *frame, const RgViewport *viewport, const RgWaterDraw *draw, RgPassFeatures features,
                      RgCull cull) {
    features.under_water = cull == RG_CULL_FRONT;
    RgPipeline pipeline = rg_surface_bind(frame->surfaces, &draw->batch, RG_USE_SOLID, &features);
    pipeline.cull = cull;
    pipeline.clockwise = draw->batch.mirrored;
    pipeline.depth_test = pipeline.depth_write = true;
    rg_gpu_bind_uniforms(frame->gpu, RG_BLOCK_PASS, draw->uniforms);
    rg_batches_draw(frame, &viewport->batches, &draw->batch, &pipeline);
}

// Nearest first, so that what it hides is not shaded.
static void draw_surfaces(RgFrame *frame, const RgWaterPass *pass, const RgViewport *viewport,
                          const RgPassFeatures *features) {
    const RgView *view = &viewport->view;
    for (uint32_t i = pass->draws.count; i--;) {
        const RgWaterDraw *draw = &pass->draws.items[i];
        double top = draw->instance->center.y + draw->instance->half_size.y +
                     draw->batch.surface->source->settings.water.wave_height;
        draw_side(frame, viewport, draw, *features, RG_CULL_BACK);
        // From the air, the back of a crest is hidden by its front.
        bool in_the_air = draw->simulated && !pass->around && view->origin.y > draw->simulated->level;
        if (view->orthographic ? view->forward.y > 0 : view->origin.y < top + dip_of(view) && !in_the_air)
            draw_side(frame, viewport, draw, *features, RG_CULL_FRONT);
    }
}

void rg_pass_water(RgFrame *frame, RgWaterPass *pass, RgViewport *viewport, const RgPassFeatures *features,
                   const RgTarget *target) {
    if (!pass->draws.count && !pass->around) return;
    RgGpu *gpu = frame->gpu;
    RgPoint eye = viewport->view.origin;
    draw_beyond(frame, pass, viewport, features, target);
    rg_gpu_mark(gpu, "color");
    rg_viewport_keep_behind(frame, viewport, target->colors[0]);
    rg_texture_ensure(gpu, &viewport->solid_depth, viewport->depth.shape);
    rg_gpu_copy(gpu, target->depth, &viewport->solid_depth);
    rg_gpu_bind_texture(gpu, 0, &viewport->solid_depth, (RgSampler){.magnify_nearest = true, .minify_nearest = true});
    rg_gpu_target(gpu, target);
    if (pass->around) {
        rg_gpu_bind_uniforms(gpu, RG_BLOCK_PASS,
                             stream_uniforms(frame, rg_material_get(frame->world, pass->around->material),
                                             pass->around_instance, NULL, pass->overhead, eye));
        char defines[128];
        snprintf(defines, sizeof defines,
                 "#define SKY_PICTURE %d\n#define CASCADES %d\n#define SOFT_SHADOWS 0\n#define LAMP_SHADOWS 0\n",
                 features->sky_picture, features->cascades);
        rg_cover(frame, "underwater.glsl", defines, NULL, 0, (RgPipeline){0});
    }
    RG_EACH (draw, pass->draws) {
        double level = draw->simulated ? draw->simulated->level : draw->instance->center.y;
        bool joins_around = pass->around && fabs(pass->around->level - level) < 0.01;
        draw->uniforms = stream_uniforms(frame, draw->batch.surface->source, draw->instance, draw->simulated,
                                         joins_around ? pass->overhead : (RgWaterSample){level, {{0, 1, 0}}}, eye);
    }
    draw_surfaces(frame, pass, viewport, features);
    if (frame->environment->antialias == RG_ANTIALIAS_TEMPORAL) {
        rg_gpu_target(gpu, &(RgTarget){.colors = {&viewport->motion}, .depth = &viewport->depth});
        draw_surfaces(frame, pass, viewport, &(RgPassFeatures){.stage = RG_STAGE_MOTION});
        rg_gpu_target(gpu, target);
    }
    rg_gpu_mark(gpu, "water");
}
