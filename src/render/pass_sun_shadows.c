// The sun's shadow maps: each a square around one stretch of the view, nearer ones finer.
#include "render/frame.h"

enum { MAP_SIDE = 2048 };

// These three are as in shadows.glsl. A map reaches far toward the sun, so that a penumbra knows its caster's height.
static const float depth_in_widths = 3, center_depth = 1.0F / 6, margin = 0.025F;
// Each cascade ends at this share of the next one's distance.
static const float cascade_ratio = 0.3F;
// A map moves in steps of this share of its width, so that it is not redrawn for every move of the camera.
// That is a whole number of texels, so its edges do not crawl either.
static const float step_share = 1.0F / 16;

RgPoint rg_in_sun_axes(const RgSunShadows *shadows, RgPoint point) {
    return rg_affine_apply(&(RgAffine){.basis = shadows->to_sun}, point);
}

// A sphere does not change size as the camera turns.
static void fit(RgSunShadows *shadows, int cascade, const RgView *view, float near, float far) {
    float near_spread = rg_view_spread(view, near), far_spread = rg_view_spread(view, far);
    float ahead =
        fminf((far + near) / 2 + (far_spread * far_spread - near_spread * near_spread) / (2 * (far - near)), far);
    float width = 2 * hypotf(far - ahead, far_spread) / (1 - 2 * margin - step_share);
    double step = width * step_share;
    RgPoint center = rg_in_sun_axes(shadows, rg_point_add(view->origin, glms_vec3_scale(view->forward, ahead)));
    shadows->centers[cascade] =
        (RgPoint){round(center.x / step) * step, round(center.y / step) * step, round(center.z / step) * step};
    shadows->widths[cascade] = width;
}

static void draw_casters(RgFrame *frame, const RgVolume *volume, const RgTarget *target) {
    rg_batches_build(frame, frame->side_batches, volume);
    rg_gpu_target(frame->gpu, target);
    rg_batches_draw_solid(
        frame, frame->side_batches,
        &(RgPassFeatures){.stage = RG_STAGE_SHADOW, .wind = frame->side_batches->windy, .flatten_near = true});
}

// Starts the map as a copy of what keeps still, and leaves the rest in the frame's side batches.
static void start_from_kept(RgFrame *frame, RgSunShadows *shadows, int cascade, const RgVolume *volume) {
    if (rg_texture_ensure(frame->gpu, &shadows->kept_maps, shadows->maps.shape))
        for (int i = 0; i < RG_MAX_CASCADES; i++) shadows->kept_signatures[i] = 0;
    if (shadows->kept_signatures[cascade] != shadows->still_signatures[cascade]) {
        shadows->kept_signatures[cascade] = shadows->still_signatures[cascade];
        rg_batches_keep(frame, frame->side_batches, true);
        draw_casters(frame, volume, &(RgTarget){.depth = &shadows->kept_maps, .layer = cascade, .clear_depth = true});
        rg_batches_cull(frame, frame->side_batches, volume);
    }
    rg_texture_copy_layer(&shadows->kept_maps, cascade, &shadows->maps, cascade);
    rg_batches_keep(frame, frame->side_batches, false);
}

static void draw_cascade(RgFrame *frame, RgSunShadows *shadows, int cascade, const RgView *view, uint32_t layers) {
    RgMat3 axes = glms_mat3_transpose(shadows->to_sun);
    RgVec3 center = rg_point_sub(shadows->centers[cascade], rg_in_sun_axes(shadows, view->origin));
    float width = shadows->widths[cascade], depth = width * depth_in_widths;
    // It has no side toward the sun: whatever is out there is flattened onto the map.
    RgVolume volume = {.origin = view->origin,
                       .eye = view->origin,
                       .plane_count = 5,
                       .smallest = 0.35F * width / MAP_SIDE,
                       .render_layers = layers,
                       .casters_only = true};
    for (int i = 0; i < volume.plane_count; i++) {
        float side = i % 2 ? -1 : 1;
        volume.planes[i] = glms_vec4(glms_vec3_scale(axes.col[i / 2], side), width / 2 - side * center.raw[i / 2]);
    }
    uint64_t place = rg_hash_bytes(0, &shadows->centers[cascade], sizeof(RgPoint));
    place = rg_hash_bytes(rg_hash_bytes(place, &axes, sizeof axes), &width, sizeof width);
    uint64_t signature = rg_hash_number(place, rg_batches_cull(frame, frame->side_batches, &volume));
    if (signature == shadows->signatures[cascade]) return;
    uint64_t still_signature = rg_hash_number(place, frame->side_batches->still_signature);
    // While the map itself changes in every frame, as under a moving sun, a copy would never be used.
    bool from_kept = frame->side_batches->still_signature && still_signature == shadows->still_signatures[cascade];
    shadows->signatures[cascade] = signature;
    shadows->still_signatures[cascade] = still_signature;

    RgViewUniforms uniforms = rg_view_uniforms(view, view);
    uniforms.to_clip = rg_matrix_of_rows(glms_vec4_scale(glms_vec4(axes.col[0], -center.x), 2 / width),
                                         glms_vec4_scale(glms_vec4(axes.col[1], -center.y), 2 / width),
                                         glms_vec4_divs(glms_vec4(axes.col[2], center_depth * depth - center.z), depth),
                                         (RgVec4){{0, 0, 0, 1}});
    rg_bind_view(frame, uniforms, 0);
    if (from_kept) start_from_kept(frame, shadows, cascade, &volume);
    draw_casters(frame, &volume, &(RgTarget){.depth = &shadows->maps, .layer = cascade, .clear_depth = !from_kept});
}

void rg_pass_sun_shadows(RgFrame *frame, RgSunShadows *shadows, const RgView *view, uint32_t layers) {
    const RgEnvironment *environment = frame->environment;
    const RgSun *sun = &frame->lights->suns[0];
    float reach = view->far > 0 ? fminf(environment->shadow_distance, view->far * 1.12F) : environment->shadow_distance;
    bool casts = frame->lights->sun_count && sun->casts_shadow && environment->shadows > 0 && reach > view->near;
    // An orthographic view is as wide nearby as far away, so more maps would be no finer.
    shadows->cascade_count = !casts ? 0 : view->orthographic ? 1 : environment->shadow_cascades;
    if (!casts) return;
    if (rg_texture_ensure(
            frame->gpu, &shadows->maps,
            (RgTextureShape){RG_TEXTURE_ARRAY, RG_FORMAT_DEPTH16, MAP_SIDE, MAP_SIDE, shadows->cascade_count}))
        for (int i = 0; i < RG_MAX_CASCADES; i++) shadows->signatures[i] = 0;
    shadows->reach = reach;
    shadows->to_sun =
        glms_mat3_transpose(glms_quat_mat3(rg_quat_look(glms_vec3_negate(sun->toward), rg_vec3(0, 1, 0))));
    float near = view->near;
    for (int cascade = 0; cascade < shadows->cascade_count; cascade++) {
        float far =
            view->near + (reach - view->near) * powf(cascade_ratio, (float)(shadows->cascade_count - 1 - cascade));
        fit(shadows, cascade, view, near, far);
        draw_cascade(frame, shadows, cascade, view, layers);
        near = far;
    }
    rg_gpu_mark(frame->gpu, "sun_shadows");
}
