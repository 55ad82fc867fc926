// Poses as a text scene writes them.
#include "asset/json.h"
#include "editor/document/fields.h"
#include "world/pose_product.h"

static const float float_noise = 4e-7F;

static float turn_between(RgQuat a, RgQuat b) {
    float sign = copysignf(1, glms_quat_dot(a, b)), most = 0;
    for (int i = 0; i < 4; i++) most = fmaxf(most, fabsf(a.raw[i] * sign - b.raw[i]));
    return most;
}

RgVec3 rg_quat_to_degrees(RgQuat rotation) {
    // From the half sums and differences of the angles, which stay exact where Y and Z turn about one axis.
    double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    double along = hypot(w + x, y - z), against = hypot(w - x, y + z);
    double difference = atan2(y - z, w + x), sum = atan2(y + z, w - x);
    if (against < float_noise) sum = difference;
    if (along < float_noise) difference = sum;
    double radians[] = {2 * atan2(along, against) - M_PI / 2, sum + difference, sum - difference};
    RgVec3 degrees = {0};
    for (int unit = 1; unit <= 1000000; unit *= 10) {
        for (int i = 0; i < 3; i++)
            degrees.raw[i] = (float)(round(remainder(radians[i] * 180 / M_PI, 360) * unit) / unit) + 0.0F;
        if (turn_between(rg_quat_from_degrees(degrees), rotation) < float_noise / 2) break;
    }
    return degrees;
}

// So that 0.99999994 is not written for 1.
static RgPose with_round_scale(RgPose pose) {
    for (int i = 0; i < 3; i++) {
        float scale = pose.scale.raw[i], round_scale = roundf(scale * 1000) / 1000;
        if (fabsf(scale - round_scale) <= float_noise * fabsf(scale)) pose.scale.raw[i] = round_scale;
    }
    return pose;
}

RgPose rg_pose_seen_from(const RgAffine *frame, const RgAffine *placed) {
    RgAffine relative = rg_affine_relative(frame, placed);
    return with_round_scale(rg_affine_to_pose(&relative));
}

RgPose rg_pose_without(const RgPose *pose, const RgPose *inner) {
    return inner ? with_round_scale(rg_pose_outer_factor(pose, inner)) : *pose;
}

void rg_fields_write_pose(json_t *fields, const RgPose *pose, const RgPose *was, const RgPose *inner) {
    bool moved = glms_vec3_norm(rg_point_sub(pose->position, was->position)) > 0;
    bool turned = turn_between(pose->rotation, was->rotation) > float_noise, scaled = false;
    for (int i = 0; i < 3; i++)
        scaled |= fabsf(pose->scale.raw[i] - was->scale.raw[i]) > float_noise * fabsf(was->scale.raw[i]);
    turned |= inner && scaled;
    moved |= inner && turned;
    RgPose outer = rg_pose_without(pose, inner);
    if (moved) rg_fields_set(fields, "position", rg_json_point(outer.position));
    if (turned) rg_fields_set(fields, "rotation", rg_json_floats(rg_quat_to_degrees(outer.rotation).raw, 3));
    if (scaled) rg_fields_set(fields, "scale", rg_json_floats(outer.scale.raw, 3));
}

static bool read_vector(const json_t *fields, const char *name, RgPoint *out) {
    const json_t *written = rg_json_member(fields, name);
    double parts[3] = {0};
    for (size_t i = 0; written && i < 3; i++)
        if (!rg_value_to_number(json_is_array(written) ? json_array_get(written, i) : written, &parts[i])) return false;
    *out = rg_point(parts[0], parts[1], parts[2]);
    return written;
}

RgPose rg_fields_read_pose(const json_t *fields, RgPose was, const RgPose *inner) {
    RgPose pose = rg_pose_without(&was, inner);
    RgPoint read, origin = {0};
    if (read_vector(fields, "position", &read)) pose.position = read;
    if (read_vector(fields, "rotation", &read)) pose.rotation = rg_quat_from_degrees(rg_point_sub(read, origin));
    if (read_vector(fields, "scale", &read)) pose.scale = rg_point_sub(read, origin);
    return inner ? rg_pose_product(&pose, inner) : pose;
}
