#include "editor/view/eye.h"

static const float field_of_view = 50 * GLM_PIf / 180;
static const float nearest = 0.02F, farthest = 2e5F; // Meters from the pivot.
static const float orthographic_setback = 4;         // In distances, so that little of the level is behind it.
enum { RING_POINTS = 48 };

static RgQuat rotation_of(const RgViewCamera *camera) {
    return rg_quat_from_degrees(rg_vec3(camera->pitch, camera->yaw, 0));
}

static RgVec3 reach_of(const RgViewCamera *camera) {
    return glms_quat_rotatev(rotation_of(camera), rg_vec3(0, 0, -camera->distance));
}

RgEye rg_eye_of(const RgViewCamera *camera, RgGuiBox box) {
    RgQuat rotation = rotation_of(camera);
    float setback = camera->orthographic ? orthographic_setback : 1;
    return (RgEye){rg_point_add(camera->pivot, glms_vec3_scale(reach_of(camera), -setback)),
                   glms_quat_rotatev(rotation, rg_vec3(1, 0, 0)),
                   glms_quat_rotatev(rotation, rg_vec3(0, 1, 0)),
                   glms_quat_rotatev(rotation, rg_vec3(0, 0, -1)),
                   {.orthographic = camera->orthographic,
                    .field_of_view = field_of_view,
                    .half_height = camera->distance * tanf(field_of_view / 2),
                    .near = fminf(camera->distance / 50, 0.1F),
                    .far = camera->orthographic ? fmaxf(camera->distance * 20, 1000) : 0},
                   box};
}

RgAffine rg_eye_placement(const RgEye *eye) {
    return (RgAffine){eye->origin, {.col = {eye->right, eye->up, glms_vec3_negate(eye->forward)}}};
}

static float depth_of(const RgEye *eye, RgPoint place) {
    return glms_vec3_dot(rg_point_sub(place, eye->origin), eye->forward);
}

static float meters_a_point_at(const RgEye *eye, float depth) {
    float half = eye->lens.orthographic ? eye->lens.half_height : depth * tanf(field_of_view / 2);
    return 2 * half / fmaxf(eye->box.height, 1);
}

float rg_eye_meters_a_point(const RgEye *eye, RgPoint place) {
    return meters_a_point_at(eye, fmaxf(depth_of(eye, place), eye->lens.near));
}

bool rg_eye_project(const RgEye *eye, RgPoint place, RgVec2 *point) {
    RgVec3 offset = rg_point_sub(place, eye->origin);
    float size = rg_eye_meters_a_point(eye, place);
    *point = (RgVec2){{eye->box.x + eye->box.width / 2 + glms_vec3_dot(offset, eye->right) / size,
                       eye->box.y + eye->box.height / 2 - glms_vec3_dot(offset, eye->up) / size}};
    return depth_of(eye, place) > eye->lens.near;
}

RgRay rg_eye_ray(const RgEye *eye, RgVec2 point) {
    float size = meters_a_point_at(eye, 1);
    RgVec3 aside = glms_vec3_scale(eye->right, (point.x - eye->box.x - eye->box.width / 2) * size);
    aside = glms_vec3_muladds(eye->up, (eye->box.y + eye->box.height / 2 - point.y) * size, aside);
    if (eye->lens.orthographic) return (RgRay){rg_point_add(eye->origin, aside), eye->forward};
    return (RgRay){eye->origin, glms_vec3_normalize(glms_vec3_add(eye->forward, aside))};
}

RgVec3 rg_eye_toward(const RgEye *eye, RgPoint place) {
    return eye->lens.orthographic ? eye->forward : glms_vec3_normalize(rg_point_sub(place, eye->origin));
}

void rg_eye_draw_line(const RgEye *eye, RgPoint from, RgPoint to, RgGuiColor color, float width) {
    float a = depth_of(eye, from) - eye->lens.near, b = depth_of(eye, to) - eye->lens.near;
    if (a <= 0 && b <= 0) return;
    RgVec2 ends[2];
    rg_eye_project(eye, a < 0 ? rg_point_lerp(from, to, a / (a - b)) : from, &ends[0]);
    rg_eye_project(eye, b < 0 ? rg_point_lerp(to, from, b / (b - a)) : to, &ends[1]);
    rg_gui_lines(ends, 2, false, color, width);
}

void rg_eye_draw_ring(const RgEye *eye, RgPoint center, RgVec3 across, RgVec3 along, RgGuiColor color, float width) {
    RgPoint last = rg_point_add(center, across);
    for (int i = 1; i <= RING_POINTS; i++) {
        float angle = 2 * GLM_PIf * (float)i / RING_POINTS;
        RgPoint next =
            rg_point_add(center, glms_vec3_muladds(along, sinf(angle), glms_vec3_scale(across, cosf(angle))));
        rg_eye_draw_line(eye, last, next, color, width);
        last = next;
    }
}

bool rg_ray_meets_plane(RgRay ray, RgPoint on_plane, RgVec3 normal, RgPoint *hit) {
    float slope = glms_vec3_dot(ray.direction, normal);
    if (fabsf(slope) < 0.01F) return false; // Any flatter, and one point of the pointer is a great way.
    float distance = glms_vec3_dot(rg_point_sub(on_plane, ray.from), normal) / slope;
    if (distance > 0) *hit = rg_point_add(ray.from, glms_vec3_scale(ray.direction, distance));
    return distance > 0;
}

void rg_camera_orbit(RgViewCamera *camera, RgVec2 degrees) {
    camera->yaw = remainderf(camera->yaw - degrees.x, 360);
    camera->pitch = glm_clamp(camera->pitch - degrees.y, -90, 90);
}

void rg_camera_look(RgViewCamera *camera, RgVec2 degrees) {
    RgVec3 before = reach_of(camera);
    rg_camera_orbit(camera, degrees);
    if (!camera->orthographic) camera->pivot = rg_point_add(camera->pivot, glms_vec3_sub(reach_of(camera), before));
}

void rg_camera_aim(RgViewCamera *camera, RgVec3 forward) {
    float level = hypotf(forward.x, forward.z);
    camera->yaw = level > 1e-4F ? glm_deg(atan2f(-forward.x, -forward.z)) : 0;
    camera->pitch = glm_deg(atan2f(forward.y, level));
}

void rg_camera_zoom(RgViewCamera *camera, float notches) {
    camera->distance = glm_clamp(camera->distance * powf(0.86F, notches), nearest, farthest);
}

void rg_camera_frame(RgViewCamera *camera, RgPoint center, float radius) {
    camera->pivot = center;
    camera->distance = glm_clamp(radius / sinf(field_of_view / 2), nearest, farthest);
}
