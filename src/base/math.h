// Meters; +Y is up and forward is -Z. Directions and sizes are cglm's floats (use its glms_ functions on them).
// Positions in the world are doubles, so that a level far from the origin behaves as one at it.
#pragma once
#include <cglm/struct/mat3.h>
#include <cglm/struct/mat4.h>
#include <cglm/struct/quat.h>
#include <cglm/struct/vec2.h>
#include <cglm/struct/vec3.h>
#include <cglm/struct/vec4.h>
#include <stdbool.h>

typedef vec2s RgVec2;
typedef vec3s RgVec3;
typedef vec4s RgVec4;
typedef versors RgQuat; // x, y, z, w.
typedef mat3s RgMat3;
typedef mat4s RgMat4;

typedef struct {
    double x, y, z;
} RgPoint;

typedef struct {
    RgPoint position;
    RgQuat rotation;
    RgVec3 scale;
} RgPose;

// Unlike a pose, this can hold the shear of a turned child under a stretched parent.
typedef struct {
    RgPoint origin;
    RgMat3 basis;
} RgAffine;

// Empty while min is above max.
typedef struct {
    RgVec3 min, max;
} RgBox;

static inline RgVec3 rg_vec3(float x, float y, float z) {
    RgVec3 vector = {{x, y, z}};
    return vector;
}

static inline RgQuat rg_quat(float x, float y, float z, float w) {
    RgQuat rotation = {{x, y, z, w}};
    return rotation;
}

static inline RgPoint rg_point(double x, double y, double z) {
    RgPoint point = {x, y, z};
    return point;
}

static inline RgPoint rg_point_add(RgPoint point, RgVec3 offset) {
    return rg_point(point.x + offset.x, point.y + offset.y, point.z + offset.z);
}

// The offset that leads from `from` to `to`.
static inline RgVec3 rg_point_sub(RgPoint to, RgPoint from) {
    return rg_vec3((float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z));
}

static inline RgPoint rg_point_lerp(RgPoint a, RgPoint b, double share) {
    return rg_point(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share);
}

static inline RgPose rg_pose_identity(void) {
    RgPose pose = {{0, 0, 0}, {{0, 0, 0, 1}}, {{1, 1, 1}}};
    return pose;
}

static inline RgBox rg_box_empty(void) {
    RgBox box = {{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}};
    return box;
}

static inline bool rg_box_is_empty(RgBox box) {
    return box.min.x > box.max.x;
}

static inline RgBox rg_box_join(RgBox a, RgBox b) {
    RgBox box = {glms_vec3_minv(a.min, b.min), glms_vec3_maxv(a.max, b.max)};
    return box;
}

static inline RgBox rg_box_add(RgBox box, RgVec3 point) {
    RgBox dot = {point, point};
    return rg_box_join(box, dot);
}

static inline RgVec3 rg_box_center(RgBox box) {
    return glms_vec3_scale(glms_vec3_add(box.min, box.max), 0.5F);
}

static inline RgVec3 rg_box_half_size(RgBox box) {
    return glms_vec3_scale(glms_vec3_sub(box.max, box.min), 0.5F);
}

// The box around `box` once it is placed by `affine`, measured from `origin`.
RgBox rg_box_place(RgBox box, const RgAffine *affine, RgPoint origin);

RgAffine rg_affine_from_pose(const RgPose *pose);
// Drops any shear. A mirror becomes a negative X scale.
RgPose rg_affine_to_pose(const RgAffine *affine);
RgAffine rg_affine_mul(const RgAffine *parent, const RgAffine *child);
RgPoint rg_affine_apply(const RgAffine *affine, RgPoint point);
// The point that `affine` takes to `point`. Axes that are scaled to nothing give 0.
RgPoint rg_affine_unapply(const RgAffine *affine, RgPoint point);
// `child` as seen from `parent`, so that rg_affine_mul(parent, result) is `child`.
RgAffine rg_affine_relative(const RgAffine *parent, const RgAffine *child);

RgQuat rg_quat_from_degrees(RgVec3 degrees); // About Z, then X, then Y.
// The rotation that points -Z along `forward`, with +Y as near to `up` as it can be.
RgQuat rg_quat_look(RgVec3 forward, RgVec3 up);
// Along the shorter arc.
RgQuat rg_quat_slerp(RgQuat from, RgQuat to, float share);

float rg_srgb_to_linear(float encoded);
float rg_linear_to_srgb(float linear);
