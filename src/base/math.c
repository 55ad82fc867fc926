#include "base/math.h"

RgBox rg_box_place(RgBox box, const RgAffine *affine, RgPoint origin) {
    if (rg_box_is_empty(box)) return box;
    RgVec3 half = rg_box_half_size(box), reach = {0};
    for (int axis = 0; axis < 3; axis++)
        reach = glms_vec3_muladds(glms_vec3_abs(affine->basis.col[axis]), half.raw[axis], reach);
    RgVec3 center =
        glms_vec3_add(rg_point_sub(affine->origin, origin), glms_mat3_mulv(affine->basis, rg_box_center(box)));
    return (RgBox){glms_vec3_sub(center, reach), glms_vec3_add(center, reach)};
}

RgAffine rg_affine_from_pose(const RgPose *pose) {
    RgAffine affine = {pose->position, glms_quat_mat3(pose->rotation)};
    for (int axis = 0; axis < 3; axis++)
        affine.basis.col[axis] = glms_vec3_scale(affine.basis.col[axis], pose->scale.raw[axis]);
    return affine;
}

// Returns false, and leaves `direction` alone, if it has no length.
static bool make_unit(RgVec3 *direction) {
    float length = glms_vec3_norm(*direction);
    if (!(length > 1e-18F)) return false;
    *direction = glms_vec3_divs(*direction, length);
    return true;
}

static RgVec3 any_perpendicular(RgVec3 unit) {
    return glms_vec3_normalize(glms_vec3_cross(fabsf(unit.y) < 0.9F ? rg_vec3(0, 1, 0) : rg_vec3(0, 0, -1), unit));
}

static RgQuat rotation_from_axes(RgVec3 x, RgVec3 z) {
    return glms_quat_normalize(glms_mat3_quat((RgMat3){.col = {x, glms_vec3_cross(z, x), z}}));
}

RgPose rg_affine_to_pose(const RgAffine *affine) {
    RgVec3 x = affine->basis.col[0], y = affine->basis.col[1], z = affine->basis.col[2];
    RgPose pose = {.position = affine->origin, .scale = {{glms_vec3_norm(x), glms_vec3_norm(y), glms_vec3_norm(z)}}};
    if (glms_mat3_det(affine->basis) < 0) {
        pose.scale.x = -pose.scale.x;
        x = glms_vec3_negate(x);
    }
    if (!make_unit(&z)) {
        z = glms_vec3_cross(x, y);
        if (!make_unit(&z)) z = rg_vec3(0, 0, 1);
    }
    RgVec3 right = glms_vec3_cross(y, z);
    if (!make_unit(&right)) {
        right = glms_vec3_muladds(z, -glms_vec3_dot(x, z), x);
        if (!make_unit(&right)) right = any_perpendicular(z);
    }
    pose.rotation = rotation_from_axes(right, z);
    return pose;
}

RgPoint rg_affine_apply(const RgAffine *affine, RgPoint point) {
    const RgVec3 *axes = affine->basis.col;
    return (RgPoint){affine->origin.x + axes[0].x * point.x + axes[1].x * point.y + axes[2].x * point.z,
                     affine->origin.y + axes[0].y * point.x + axes[1].y * point.y + axes[2].y * point.z,
                     affine->origin.z + axes[0].z * point.x + axes[1].z * point.y + axes[2].z * point.z};
}

RgAffine rg_affine_mul(const RgAffine *parent, const RgAffine *child) {
    return (RgAffine){rg_affine_apply(parent, child->origin), glms_mat3_mul(parent->basis, child->basis)};
}

static RgPoint widen(RgVec3 vector) {
    return (RgPoint){vector.x, vector.y, vector.z};
}

static double dot(RgPoint a, RgPoint b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double volume(RgPoint a, RgPoint b, RgPoint c) {
    return dot(a, (RgPoint){b.y * c.z - b.z * c.y, b.z * c.x - b.x * c.z, b.x * c.y - b.y * c.x});
}

static double share_of(RgPoint axis, RgPoint offset) {
    return dot(axis, axis) > 0 ? dot(axis, offset) / dot(axis, axis) : 0;
}

// Cramer's rule, in doubles: a float inverse would lose millimeters under a parent 100 km away.
static RgPoint solve(const RgMat3 *basis, RgPoint offset) {
    RgPoint x = widen(basis->col[0]), y = widen(basis->col[1]), z = widen(basis->col[2]);
    double whole = volume(x, y, z);
    if (fabs(whole) < 1e-30) return (RgPoint){share_of(x, offset), share_of(y, offset), share_of(z, offset)};
    return (RgPoint){volume(offset, y, z) / whole, volume(x, offset, z) / whole, volume(x, y, offset) / whole};
}

RgPoint rg_affine_unapply(const RgAffine *affine, RgPoint point) {
    return solve(&affine->basis,
                 (RgPoint){point.x - affine->origin.x, point.y - affine->origin.y, point.z - affine->origin.z});
}

RgAffine rg_affine_relative(const RgAffine *parent, const RgAffine *child) {
    RgAffine relative = {.origin = rg_affine_unapply(parent, child->origin)};
    for (int axis = 0; axis < 3; axis++)
        relative.basis.col[axis] = rg_point_sub(solve(&parent->basis, widen(child->basis.col[axis])), (RgPoint){0});
    return relative;
}

RgQuat rg_quat_look(RgVec3 forward, RgVec3 up) {
    RgVec3 back = glms_vec3_negate(forward);
    if (!make_unit(&back)) return rg_quat(0, 0, 0, 1);
    RgVec3 right = glms_vec3_cross(glms_vec3_normalize(up), back);
    right = glms_vec3_norm(right) > 1e-5F ? glms_vec3_normalize(right) : any_perpendicular(back);
    return rotation_from_axes(right, back);
}

// cglm 0.8's own slerp takes the long way round between rotations that are close but of opposite sign.
RgQuat rg_quat_slerp(RgQuat from, RgQuat to, float share) {
    float cosine = glms_quat_dot(from, to), keep = 1 - share, take = share;
    if (fabsf(cosine) < 0.9995F) {
        float angle = acosf(fabsf(cosine));
        keep = sinf(keep * angle);
        take = sinf(take * angle);
    }
    RgQuat mixed;
    for (int i = 0; i < 4; i++) mixed.raw[i] = from.raw[i] * keep + to.raw[i] * (cosine < 0 ? -take : take);
    return glms_quat_normalize(mixed);
}

float rg_srgb_to_linear(float encoded) {
    return encoded <= 0.04045F ? encoded / 12.92F : powf((encoded + 0.055F) / 1.055F, 2.4F);
}

float rg_linear_to_srgb(float linear) {
    return linear <= 0.0031308F ? linear * 12.92F : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}

// The sine and cosine of half the angle. A step's turn is nearly always small enough for a short series.
static inline RgVec2 half_turn(float degrees) {
    double half = degrees * (M_PI / 360), square = half * half;
    if (square > 0.01) return (RgVec2){{(float)sin(half), (float)cos(half)}};
    return (RgVec2){{(float)(half * (1 - square * (1.0 / 6 - square * (1.0 / 120)))),
                     (float)(1 - square * (0.5 - square * (1.0 / 24)))}};
}

RgQuat rg_quat_from_degrees(RgVec3 degrees) {
    RgVec2 x = half_turn(degrees.x), y = half_turn(degrees.y), z = half_turn(degrees.z);
    float sx = x.x, sy = y.x, sz = z.x, cx = x.y, cy = y.y, cz = z.y;
    return rg_quat(cy * sx * cz + sy * cx * sz, sy * cx * cz - cy * sx * sz, cy * cx * sz - sy * sx * cz,
                   cy * cx * cz + sy * sx * sz);
}
