// Reduces the joints that move each vertex to the heaviest few.
#include <stdio.h>

#include "asset/gltf/geometry.h"

enum { MAX_SETS = 8 }; // Of four joints each. Exporters put the heaviest first, so later sets would not count.

// Keeps `weights` falling.
static void offer(uint16_t *joints, float *weights, uint16_t joint, float weight) {
    for (int i = RG_JOINTS_PER_VERTEX - 1; i >= 0 && weight > weights[i]; i--) {
        if (i + 1 < RG_JOINTS_PER_VERTEX) {
            joints[i + 1] = joints[i];
            weights[i + 1] = weights[i];
        }
        joints[i] = joint;
        weights[i] = weight;
    }
}

static bool offer_set(RgGltf *gltf, const RgGltfGeometry *geometry, int set, uint16_t *joints, RgVec4 *weights) {
    char joints_name[32], weights_name[32];
    snprintf(joints_name, sizeof joints_name, "JOINTS_%d", set);
    snprintf(weights_name, sizeof weights_name, "WEIGHTS_%d", set);
    const float *set_joints =
        rg_gltf_geometry_attribute(gltf, geometry, geometry->attributes, joints_name, RG_USE_VEC4);
    const float *set_weights =
        rg_gltf_geometry_attribute(gltf, geometry, geometry->attributes, weights_name, RG_USE_VEC4);
    if (!set_joints || !set_weights) return false;
    for (size_t i = 0; i < (size_t)geometry->positions.count * 4; i++) {
        if (set_weights[i] <= 0) continue; // Unused places may name any joint.
        if (set_joints[i] < 0 || set_joints[i] >= RG_MAX_JOINTS)
            return rg_gltf_corrupt(gltf, "joint index %g is out of range", set_joints[i]);
        offer(joints + i / 4 * RG_JOINTS_PER_VERTEX, weights[i / 4].raw, (uint16_t)set_joints[i], set_weights[i]);
    }
    return true;
}

uint32_t rg_gltf_geometry_skin(RgGltf *gltf, const RgGltfGeometry *geometry, RgPrimitive *out) {
    if (!json_object_get(geometry->attributes, "JOINTS_0") || !json_object_get(geometry->attributes, "WEIGHTS_0"))
        return 0;
    size_t count = geometry->positions.count;
    uint16_t *joints = RG_GLTF_NEW(gltf, uint16_t, count * RG_JOINTS_PER_VERTEX);
    RgVec4 *weights = RG_GLTF_NEW(gltf, RgVec4, count);
    if (!joints || !weights) return 0;
    for (int set = 0; set < MAX_SETS; set++)
        if (!offer_set(gltf, geometry, set, joints, weights)) break;

    for (size_t i = 0; i < count; i++) {
        float total = glms_vec4_hadd(weights[i]);
        weights[i] = total > 1e-12F ? glms_vec4_scale(weights[i], 1 / total) : (RgVec4){{1, 0, 0, 0}};
    }
    uint32_t highest = 0;
    for (size_t i = 0; i < count * RG_JOINTS_PER_VERTEX; i++)
        if (joints[i] > highest) highest = joints[i];
    out->joints = joints;
    out->weights = weights;
    return highest + 1;
}
