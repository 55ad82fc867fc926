// What surrounds the camera, on a cube: glossy surfaces mirror it, and it changes the ambient light. It holds no sky,
// only how much of it is hidden, so a sky that changes needs no new capture to show.
#include "render/frame.h"

// shading.glsl knows the number of levels.
enum { SIDE = 128, BLURRED_LEVELS = 6, FILTER_TAPS = 24 };

static const float reach = 150;       // Meters.
static const float fade_step = 0.25F; // A frame.

static void allocate(RgFrame *frame, RgCapture *capture) {
    static const RgVec4 no_terms[RG_HARMONIC_TERMS];
    RgTextureShape shape = {RG_TEXTURE_CUBE, RG_FORMAT_RGBA16F, SIDE, SIDE,
                            .levels = rg_texture_full_levels(SIDE, SIDE)};
    rg_texture_ensure(frame->gpu, &capture->sharp, shape);
    shape.levels = BLURRED_LEVELS;
    rg_texture_ensure(frame->gpu, &capture->blurred, shape);
    rg_texture_ensure(frame->gpu, &capture->depth,
                      (RgTextureShape){.format = RG_FORMAT_DEPTH32F, .width = SIDE, .height = SIDE});
    capture->terms = rg_gpu_buffer_create(no_terms, sizeof no_terms);
    // Surfaces read it before it counts, and a NaN times zero is still a NaN.
    RgVec4 *black = RG_NEW(RgVec4, (size_t)SIDE * SIDE);
    for (int i = 0; i < 6 * BLURRED_LEVELS; i++) rg_texture_write(&capture->blurred, i / 6, i % 6, black);
    free(black);
}

// Returns false if the face already shows this.
static bool draw_face(RgFrame *frame, RgCapture *capture, const RgLighting *lighting, const RgView *view, int face) {
    RgVolume volume = rg_view_volume(view);
    volume.smallest_per_meter *= 2;
    uint64_t signature = rg_batches_cull(frame, frame->side_batches, &volume);
    if (rg_batches_found_any(frame->side_batches))
        signature = rg_hash_number(rg_hash_number(signature, rg_view_signature(view)),
                                   rg_lighting_choose(frame, lighting, view));
    if (capture->faces_drawn == 6 && signature == capture->signatures[face]) return false;
    capture->signatures[face] = signature;

    rg_batches_build(frame, frame->side_batches, &volume);
    if (frame->side_batches->any_glossy) rg_sky_bind_cube(frame->sky, frame->shaders);
    rg_gpu_target(frame->gpu, &(RgTarget){.colors = {&capture->sharp},
                                          .depth = &capture->depth,
                                          .layer = face,
                                          .clear_color = true,
                                          .clear_depth = true});
    if (!rg_batches_found_any(frame->side_batches)) return true;
    // With the main view's own features, so that it needs no programs of its own.
    RgPassFeatures features = rg_lighting_features(frame, lighting);
    rg_lighting_bind(frame, lighting, view);
    rg_bind_view(frame, rg_view_uniforms(view, view), 0);
    rg_batches_draw_solid(frame, frame->side_batches, &features);
    RG_EACH (batch, frame->side_batches->see_through)
        if (!batch->surface->transmits && !batch->surface->water)
            rg_batches_draw_see_through(frame, frame->side_batches, batch, &features);
    return true;
}

static void sum_light(RgFrame *frame, RgCapture *capture, const RgLighting *lighting, const RgView *view) {
    rg_sky_bind_cube(frame->sky, frame->shaders);
    rg_lighting_choose(frame, lighting, view);
    rg_lighting_bind(frame, lighting, view);
    rg_texture_make_mips(&capture->sharp);
    rg_gpu_bind_texture(frame->gpu, 0, &capture->sharp, (RgSampler){.levels = RG_LEVELS_BLEND});
    rg_gpu_compute(frame->gpu,
                   rg_shader(frame->shaders, "capture_light.glsl", RG_PROGRAM_COMPUTE,
                             frame->sky->panorama.id ? "#define SKY_PICTURE 1\n" : "#define SKY_PICTURE 0\n"),
                   capture->terms);
}

// A face's blur takes in its neighbors, so after any change all six are blurred again, in turn.
static void blur(RgFrame *frame, RgCapture *capture, int face) {
    for (int i = 0; i < (capture->blurred_is_old ? 6 : 1); i++)
        rg_cube_filter(frame->shaders, &capture->sharp, &capture->blurred, (face + i) % 6, 0, FILTER_TAPS);
    capture->faces_to_blur = capture->blurred_is_old ? 0 : capture->faces_to_blur - 1;
    capture->blurred_is_old = false;
    capture->revision++;
}

void rg_pass_capture(RgFrame *frame, RgCapture *capture, RgLighting lighting, const RgView *view,
                     const RgBatches *seen) {
    if (frame->new_level || frame->environment->reflections == 0 ||
        glms_vec3_norm(rg_point_sub(view->origin, capture->place)) > reach / 10) {
        capture->faces_drawn = capture->faces_to_blur = 0;
        capture->weight = 0;
    }
    capture->place = view->origin;
    if (frame->environment->reflections == 0) return;
    if (!capture->terms.buffer) allocate(frame, capture);
    if (!seen->any_glossy && (!seen->any_lit || (frame->environment->ambient == 0 && capture->weight == 0))) return;

    int face = capture->next_face;
    capture->next_face = (face + 1) % 6;
    RgView face_view = rg_view_of_cube_face(view->origin, face, SIDE, glm_clamp(view->near, 0.01F, 1), reach);
    face_view.render_layers = view->render_layers;
    lighting.is_capture = true;
    bool drawn = draw_face(frame, capture, &lighting, &face_view, face);
    if (capture->faces_drawn < 6) {
        capture->faces_drawn++;
        capture->blurred_is_old = true;
    }
    if (capture->faces_drawn == 6) {
        if (drawn) {
            sum_light(frame, capture, &lighting, &face_view);
            capture->faces_to_blur = 6;
            capture->revision++;
        }
        if (capture->faces_to_blur && seen->any_glossy) blur(frame, capture, face);
        else if (capture->faces_to_blur) capture->blurred_is_old = true;
        capture->weight = fminf(capture->weight + fade_step, 1);
    }
    rg_gpu_mark(frame->gpu, "capture");
}

void rg_capture_free(RgCapture *capture, RgGpu *gpu) {
    rg_texture_destroy(gpu, &capture->sharp);
    rg_texture_destroy(gpu, &capture->depth);
    rg_texture_destroy(gpu, &capture->blurred);
    rg_gpu_buffer_destroy(&capture->terms);
}
