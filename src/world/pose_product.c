#include "world/pose_product.h"

// For each axis of a thing that is turned so, the axis that it lies nearest to. No two have the same.
static const int *nearest_axes(RgQuat rotation) {
    static const int orders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {2, 1, 0}, {1, 2, 0}, {2, 0, 1}};
    const float margin = 1e-3F; // So that rounding does not decide at 45 degrees.
    RgMat3 turn = glms_quat_mat3(rotation);
    const int *best = orders[0];
    float best_fit = 0;
    for (int i = 0; i < 6; i++) {
        float fit = 0;
        for (int axis = 0; axis < 3; axis++) fit += fabsf(turn.raw[axis][orders[i][axis]]);
        if (fit <= best_fit + margin) continue;
        best = orders[i];
        best_fit = fit;
    }
    return best;
}

// With the axes that `scale` mirrors flipped, before the turn and after it. Doing it twice gives the first back.
static RgQuat mirrored(RgQuat rotation, RgVec3 scale, const int *axes) {
    if (scale.x >= 0 && scale.y >= 0 && scale.z >= 0) return rotation;
    RgMat3 turn = glms_quat_mat3(rotation);
    for (int column = 0; column < 3; column++)
        for (int row = 0; row < 3; row++)
            if ((scale.raw[row] < 0) != (scale.raw[axes[column]] < 0)) turn.raw[column][row] *= -1;
    return glms_quat_normalize(glms_mat3_quat(turn));
}

static float ratio(float whole, float part) {
    return part == 0 ? 1 : whole / part;
}

RgPose rg_pose_product(const RgPose *outer, const RgPose *inner) {
    const int *axes = nearest_axes(inner->rotation);
    RgAffine frame = rg_affine_from_pose(outer);
    RgPose product = {
        rg_affine_apply(&frame, inner->position),
        glms_quat_normalize(glms_quat_mul(outer->rotation, mirrored(inner->rotation, outer->scale, axes)))};
    for (int axis = 0; axis < 3; axis++)
        product.scale.raw[axis] = inner->scale.raw[axis] * outer->scale.raw[axes[axis]];
    return product;
}

RgPose rg_pose_outer_factor(const RgPose *product, const RgPose *inner) {
    const int *axes = nearest_axes(inner->rotation);
    RgPose outer = {0};
    for (int axis = 0; axis < 3; axis++)
        outer.scale.raw[axes[axis]] = ratio(product->scale.raw[axis], inner->scale.raw[axis]);
    outer.rotation = glms_quat_normalize(
        glms_quat_mul(product->rotation, glms_quat_conjugate(mirrored(inner->rotation, outer.scale, axes))));
    RgAffine frame = rg_affine_from_pose(&outer);
    RgPoint offset = rg_affine_apply(&frame, inner->position), at = product->position;
    outer.position = rg_point(at.x - offset.x, at.y - offset.y, at.z - offset.z);
    return outer;
}

RgPose rg_pose_inner_factor(const RgPose *product, const RgPose *outer) {
    RgQuat turn = glms_quat_normalize(glms_quat_mul(glms_quat_conjugate(outer->rotation), product->rotation));
    const int *axes = nearest_axes(turn);
    RgAffine frame = rg_affine_from_pose(outer);
    RgPose inner = {rg_affine_unapply(&frame, product->position), mirrored(turn, outer->scale, axes)};
    for (int axis = 0; axis < 3; axis++)
        inner.scale.raw[axis] = ratio(product->scale.raw[axis], outer->scale.raw[axes[axis]]);
    return inner;
}
