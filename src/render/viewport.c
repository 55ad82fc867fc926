// One camera's part of a frame, from culling to an anti-aliased picture in linear light.
#include "render/frame.h"
#include "render/terrain.h"
#include "world/debug_lines.h"
#include "world/object.h"

static RgRect area_of(RgVec4 shares, int width, int height) {
    int left = (int)lroundf(shares.x * (float)width),
        right = (int)lroundf(fminf(shares.x + shares.z, 1) * (float)width);
    int top = (int)lroundf(shares.y * (float)height),
        bottom = (int)lroundf(fminf(shares.y + shares.w, 1) * (float)height);
    return (RgRect){left, height - bottom, right > left ? right - left : 1, bottom > top ? bottom - top : 1};
}

void rg_viewport_aim(RgFrame *frame, RgViewport *viewport, const RgObject *camera, int frame_width, int frame_height) {
    static const RgCamera plain_lens = {.field_of_view = 0.87F, .near = 0.1F};
    const RgTrack *track =
        camera && camera->id.slot < frame->stage->tracks.count ? &frame->stage->tracks.items[camera->id.slot] : NULL;
    RgObjectId id = camera ? camera->id : (RgObjectId){0};
    viewport->area =
        area_of(camera ? camera->settings.camera_viewport : (RgVec4){{0, 0, 1, 1}}, frame_width, frame_height);
    viewport->shows_sky = !camera || camera->settings.camera_clear == RG_CLEAR_SKY;
    RgView view = rg_view_of_camera(camera ? &camera->camera : &plain_lens,
                                    track ? &track->shown : &(RgAffine){.basis = GLMS_MAT3_IDENTITY_INIT},
                                    viewport->area.width, viewport->area.height);
    if (frame->tool && frame->tool->has_eye)
        view = rg_view_of_camera(&frame->tool->lens, &frame->tool->eye, frame_width, frame_height);
    view.half_width *= frame->lens_stretch;
    view.half_height *= frame->lens_stretch;
    if (camera)
        view.render_layers = rg_stage_layer_mask(frame->stage, camera->settings.camera_layers, rg_object_where(camera));

    bool temporal = frame->environment->antialias == RG_ANTIALIAS_TEMPORAL;
    bool cut = frame->new_level || !rg_object_same(id, viewport->camera) || (track && track->jumped);
    if (cut || !temporal) viewport->history.frames = 0;
    if (temporal && viewport->history.frames) view.jitter = rg_temporal_jitter(viewport->history.frames);
    viewport->camera = id;
    viewport->previous_view = cut ? view : viewport->view;
    viewport->view = view;
}

static RgTexture *sized(RgFrame *frame, RgTexture *texture, const RgView *view, RgFormat format, int samples) {
    rg_texture_ensure(
        frame->gpu, texture,
        (RgTextureShape){.format = format, .width = view->width, .height = view->height, .samples = samples});
    return texture;
}

// The noise stands still unless there is history to average it.
static void bind_view(RgFrame *frame, const RgViewport *viewport) {
    rg_bind_view(frame, rg_view_uniforms(&viewport->view, &viewport->previous_view),
                 (float)fmod(viewport->history.frames * 0.618034, 1));
}

// Depth, and motion if it is wanted, at one sample a pixel.
static void draw_depth(RgFrame *frame, RgViewport *viewport, bool with_motion) {
    const RgTexture *motion =
        with_motion ? sized(frame, &viewport->motion, &viewport->view, RG_FORMAT_RGBA16F, 0) : NULL;
    rg_gpu_target(
        frame->gpu,
        &(RgTarget){.colors = {motion}, .depth = &viewport->depth, .clear_color = with_motion, .clear_depth = true});
    rg_batches_draw_solid(frame, &viewport->batches,
                          &(RgPassFeatures){.stage = with_motion ? RG_STAGE_MOTION : RG_STAGE_DEPTH,
                                            .wind = frame->environment->wind > 0});
    rg_gpu_mark(frame->gpu, "depth");
}

// Glass shows the picture so far, blurred by its roughness.
void rg_viewport_keep_behind(RgFrame *frame, RgViewport *viewport, const RgTexture *color) {
    RgTextureShape shape = viewport->color.shape;
    shape.levels = rg_texture_full_levels(shape.width, shape.height);
    rg_texture_ensure(frame->gpu, &viewport->behind, shape);
    rg_gpu_copy(frame->gpu, color, &viewport->behind);
    rg_texture_make_mips(&viewport->behind);
    rg_gpu_bind_texture(frame->gpu, RG_UNIT_BEHIND, &viewport->behind, (RgSampler){.levels = RG_LEVELS_BLEND});
}

// The picture is kept anew for the farthest glass and for the nearest, which covers most of it. More would cost a copy
// of the whole picture for each.
static void draw_see_through(RgFrame *frame, RgViewport *viewport, const RgPassFeatures *features,
                             const RgTarget *target) {
    const RgBatch *farthest = NULL, *nearest = NULL;
    RG_EACH (batch, viewport->batches.see_through) {
        if (batch->surface->transmits) nearest = batch;
        if (!farthest) farthest = nearest;
    }
    RG_EACH (batch, viewport->batches.see_through) {
        if (batch == farthest || batch == nearest) {
            rg_viewport_keep_behind(frame, viewport, target->colors[0]);
            rg_gpu_target(frame->gpu, target);
        }
        rg_batches_draw_see_through(frame, &viewport->batches, batch, features);
    }
}

static void draw_color(RgFrame *frame, RgViewport *viewport, RgPassFeatures features, bool has_depth,
                       bool has_particles) {
    const RgView *view = &viewport->view;
    int most = rg_gpu_info(frame->gpu)->max_samples,
        samples = frame->environment->msaa < most ? frame->environment->msaa : most;
    features.multisampled = samples > 1;
    RgTarget target = {.colors = {sized(frame, &viewport->color, view, RG_FORMAT_RGBA16F, 0)},
                       .depth = &viewport->depth,
                       .clear_color = !viewport->shows_sky,
                       .clear_depth = !has_depth || features.multisampled};
    if (features.multisampled) {
        target.colors[0] = sized(frame, &viewport->sampled_color, view, RG_FORMAT_RGBA16F, samples);
        target.depth = sized(frame, &viewport->sampled_depth, view, RG_FORMAT_DEPTH32F, samples);
    }
    features.has_depth = !target.clear_depth;
    rg_gpu_target(frame->gpu, &target);
    rg_pass_gather(frame, viewport, features, &target);
    rg_batches_draw_solid(frame, &viewport->batches, &features);
    if (viewport->shows_sky) rg_pass_sky(frame, view);
    rg_pass_water(frame, &viewport->water, viewport, &features,
                  &(RgTarget){.colors = {target.colors[0]}, .depth = target.depth});
    // Particles read the solid surfaces' depth, at one sample a pixel and before glass adds its own.
    const RgTexture *solid_depth = &viewport->depth;
    if (has_particles && (features.multisampled || viewport->batches.any_transmission)) {
        solid_depth = sized(frame, &viewport->solid_depth, view, RG_FORMAT_DEPTH32F, 0);
        rg_gpu_copy(frame->gpu, target.depth, solid_depth);
        rg_gpu_target(frame->gpu, &(RgTarget){.colors = {target.colors[0]}, .depth = target.depth});
    }
    draw_see_through(frame, viewport, &features, &(RgTarget){.colors = {target.colors[0]}, .depth = target.depth});
    rg_pass_grid(frame, view);
    rg_pass_lines(frame, view);
    if (features.multisampled) rg_gpu_copy(frame->gpu, target.colors[0], &viewport->color);
    rg_gpu_mark(frame->gpu, "color");
    if (has_particles) rg_pass_particles(frame, frame->particles, viewport, solid_depth, &features);
}

// What changes the picture besides its instances and their light.
static uint64_t signature_of_the_rest(const RgFrame *frame, const RgViewport *viewport) {
    const RgDebugLines *lines = rg_debug_lines(frame->world);
    float settings[] = {frame->environment->sun_glow,
                        frame->environment->shadow_softness,
                        (float)frame->environment->msaa,
                        viewport->shows_sky,
                        frame->tool ? frame->tool->grid_step : 0,
                        frame->debug_lines ? (float)frame->debug_lines->count : 0};
    uint64_t signature = rg_hash_bytes(rg_view_signature(&viewport->view), settings, sizeof settings);
    RG_EACH (line, *lines)
        signature = rg_hash_bytes(signature, line, offsetof(RgDebugLine, color) + sizeof line->color);
    return signature;
}

void rg_viewport_draw(RgFrame *frame, RgViewport *viewport, const RgViewport *main, const RgLampShadows *lamp_shadows,
                      RgCapture *capture) {
    const RgView *view = &viewport->view;
    bool temporal = frame->environment->antialias == RG_ANTIALIAS_TEMPORAL;
    rg_terrains_aim(frame->stage->terrains, view);
    // The level's own things shade a weapon view too.
    rg_pass_sun_shadows(frame, &viewport->sun_shadows, view, view->render_layers | main->view.render_layers);
    RgVolume volume = rg_view_volume(view);
    uint64_t signature = rg_batches_cull(frame, &viewport->batches, &volume);
    rg_blockers_cull(&viewport->blockers, frame->stage, frame->surfaces, view, rg_batches_margin(frame),
                     &viewport->batches.visible);
    rg_batches_build(frame, &viewport->batches, &volume);
    if (viewport->batches.any_glossy) rg_sky_bind_cube(frame->sky, frame->shaders);

    RgLighting lighting = {&viewport->sun_shadows, lamp_shadows, capture};
    RgPassFeatures features = rg_lighting_features(frame, &lighting);
    bool has_depth = temporal || features.occlusion;
    sized(frame, &viewport->depth, view, RG_FORMAT_DEPTH32F, 0);
    bind_view(frame, viewport);
    if (has_depth) draw_depth(frame, viewport, temporal);
    if (features.occlusion) {
        rg_pass_occlusion(frame, &viewport->occlusion, &viewport->depth);
        lighting.occlusion = &viewport->occlusion.smooth;
    }
    if (viewport == main) {
        rg_pass_capture(frame, capture, lighting, view, &viewport->batches);
        bind_view(frame, viewport);
    }
    signature = rg_hash_number(signature, rg_lighting_choose(frame, &lighting, view));
    rg_lighting_bind(frame, &lighting, view);
    signature += rg_water_choose(frame, &viewport->water, viewport);
    bool has_particles = rg_particles_cull(frame, frame->particles, view);
    if (has_particles) signature = rg_hash_number(signature, frame->number);
    draw_color(frame, viewport, features, has_depth, has_particles);
    viewport->picture = temporal
                            ? rg_pass_temporal(frame, &viewport->history, &viewport->color, &viewport->motion,
                                               &viewport->depth, has_particles ? &viewport->particle_presence : NULL,
                                               rg_hash_number(signature, signature_of_the_rest(frame, viewport)))
                            : &viewport->color;
}

void rg_viewport_free(RgViewport *viewport, RgGpu *gpu) {
    RgTexture *textures[] = {&viewport->color,
                             &viewport->depth,
                             &viewport->motion,
                             &viewport->behind,
                             &viewport->gathered[0],
                             &viewport->gathered[1],
                             &viewport->sampled_color,
                             &viewport->sampled_depth,
                             &viewport->solid_depth,
                             &viewport->particle_glow,
                             &viewport->particle_presence,
                             &viewport->sun_shadows.maps,
                             &viewport->sun_shadows.kept_maps,
                             &viewport->occlusion.noisy,
                             &viewport->occlusion.smooth,
                             &viewport->history.pictures[0],
                             &viewport->history.pictures[1],
                             &viewport->history.facts[0],
                             &viewport->history.facts[1]};
    for (size_t i = 0; i < RG_COUNT(textures); i++) rg_texture_destroy(gpu, textures[i]);
    rg_batches_free(&viewport->batches);
    rg_blockers_free(&viewport->blockers);
    free(viewport->water.draws.items);
}
