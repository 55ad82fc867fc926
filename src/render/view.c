#include "render/view.h"

// Pixels of radius. Anything smaller covers a pixel's center so seldom that it only sparkles.
static const float smallest_seen = 0.4F;

RgView rg_view_of_camera(const RgCamera *camera, const RgAffine *placement, int width, int height) {
    RgMat3 axes = glms_quat_mat3(rg_quat_look(glms_vec3_negate(placement->basis.col[2]), placement->basis.col[1]));
    float half_height =
        camera->orthographic ? camera->half_height : tanf(glm_clamp(camera->field_of_view, 1e-4F, 3.13F) / 2);
    half_height = fmaxf(fabsf(half_height), 1e-6F);
    float near = camera->orthographic ? camera->near : fmaxf(camera->near, 1e-5F),
          far = camera->far > near ? camera->far : 0;
    return (RgView){.origin = placement->origin,
                    .right = axes.col[0],
                    .up = axes.col[1],
                    .forward = glms_vec3_negate(axes.col[2]),
                    .orthographic = camera->orthographic,
                    .half_width = half_height * (float)width / (float)height,
                    .half_height = half_height,
                    .near = near,
                    .far = camera->orthographic && far == 0 ? near + 1000 : far,
                    .width = width,
                    .height = height,
                    .render_layers = UINT32_MAX};
}

RgVec3 rg_cube_direction(int face, RgVec2 place) {
    float side = face % 2 ? -1 : 1;
    if (face < 2) return rg_vec3(side, -place.y, -place.x * side);
    return face < 4 ? rg_vec3(place.x, side, place.y * side) : rg_vec3(place.x * side, -place.y, side);
}

RgView rg_view_of_cube_face(RgPoint origin, int face, int side, float near, float far) {
    RgVec3 forward = rg_cube_direction(face, (RgVec2){{0, 0}});
    return (RgView){.origin = origin,
                    .right = glms_vec3_sub(rg_cube_direction(face, (RgVec2){{1, 0}}), forward),
                    .up = glms_vec3_sub(rg_cube_direction(face, (RgVec2){{0, 1}}), forward),
                    .forward = forward,
                    .half_width = 1,
                    .half_height = 1,
                    .near = near,
                    .far = far,
                    .width = side,
                    .height = side,
                    .render_layers = UINT32_MAX};
}

static float pixel_size(const RgView *view) {
    return 2 * view->half_height / (float)view->height;
}

RgVolume rg_view_volume(const RgView *view) {
    RgVolume volume = {.origin = view->origin, .eye = view->origin, .render_layers = view->render_layers};
    for (int i = 0; i < 4; i++) {
        RgVec3 inward = glms_vec3_scale(i < 2 ? view->right : view->up, i % 2 ? -1 : 1);
        float half = (i < 2 ? view->half_width : view->half_height) + pixel_size(view); // Jitter sees a little more.
        volume.planes[volume.plane_count++] =
            view->orthographic ? glms_vec4(inward, half)
                               : glms_vec4(glms_vec3_normalize(glms_vec3_muladds(view->forward, half, inward)), 0);
    }
    if (view->far > 0) volume.planes[volume.plane_count++] = glms_vec4(glms_vec3_negate(view->forward), view->far);
    volume.planes[volume.plane_count++] = glms_vec4(view->forward, -view->near);
    volume.smallest_in_pixels = smallest_seen;
    *(view->orthographic ? &volume.smallest : &volume.smallest_per_meter) = smallest_seen * pixel_size(view);
    return volume;
}

float rg_view_spread(const RgView *view, float distance) {
    return hypotf(view->half_width, view->half_height) * (view->orthographic ? 1 : distance);
}

RgMat4 rg_matrix_of_rows(RgVec4 x, RgVec4 y, RgVec4 z, RgVec4 w) {
    return glms_mat4_transpose((RgMat4){.col = {x, y, z, w}});
}

// Clip space's z is x times the distance, plus y. Depth is 1 at the near plane and 0 at the far one.
static RgVec2 depth_line(const RgView *view) {
    float span = view->far - view->near;
    if (view->orthographic) return (RgVec2){{-1 / span, view->far / span}};
    return view->far > 0 ? (RgVec2){{-view->near / span, view->near * (view->far / span)}} : (RgVec2){{0, view->near}};
}

// For positions that are measured from `origin`. `jitter` is in clip space.
static RgMat4 to_clip(const RgView *view, RgPoint origin, RgVec2 jitter) {
    RgVec3 offset = rg_point_sub(origin, view->origin);
    RgVec4 x = glms_vec4(view->right, glms_vec3_dot(view->right, offset)),
           y = glms_vec4(view->up, glms_vec3_dot(view->up, offset));
    RgVec4 distance = glms_vec4(view->forward, glms_vec3_dot(view->forward, offset));
    RgVec4 w = view->orthographic ? (RgVec4){{0, 0, 0, 1}} : distance,
           z = glms_vec4_scale(distance, depth_line(view).x);
    z.w += depth_line(view).y;
    return rg_matrix_of_rows(glms_vec4_muladds(w, jitter.x, glms_vec4_divs(x, view->half_width)),
                             glms_vec4_muladds(w, jitter.y, glms_vec4_divs(y, view->half_height)), z, w);
}

RgViewUniforms rg_view_uniforms(const RgView *view, const RgView *previous) {
    float width = (float)view->width, height = (float)view->height;
    RgVec2 jitter = {{2 * view->jitter.x / width, 2 * view->jitter.y / height}}, line = depth_line(view);
    // See rg_push_back. A float's last bit is worth 6e-8 of it, and interpolation loses several.
    float push = pixel_size(view) / 64 * fabsf(view->orthographic ? line.x : line.y), least_push = 1e-6F * line.y;
    return (RgViewUniforms){.to_clip = to_clip(view, view->origin, jitter),
                            .to_previous_clip = to_clip(previous, view->origin, (RgVec2){{0, 0}}),
                            .right = glms_vec4(view->right, view->half_width),
                            .up = glms_vec4(view->up, view->half_height),
                            .forward = glms_vec4(view->forward, view->orthographic),
                            .depth_terms = view->orthographic ? (RgVec4){{1 / line.x, -line.y / line.x, 0, 1}}
                                                              : (RgVec4){{0, line.y, 1, 1e-20F - line.x}},
                            .picture = {{width, height, 1 / width, 1 / height}},
                            .eye = glms_vec4(rg_point_sub(view->origin, (RgPoint){0}), pixel_size(view)),
                            .jitter = {{jitter.x, jitter.y, push, least_push}}};
}

uint64_t rg_view_signature(const RgView *view) {
    RgMat4 lens = to_clip(view, view->origin, (RgVec2){{0, 0}});
    return rg_hash_bytes(rg_hash_bytes(view->render_layers, &view->origin, sizeof view->origin), &lens, sizeof lens);
}
