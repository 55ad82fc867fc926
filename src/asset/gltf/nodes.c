#include "asset/gltf/accessor.h"
#include "asset/gltf/sections.h"

static RgPose read_pose(RgGltf *gltf, const json_t *json) {
    double matrix[16], position[3];
    if (rg_gltf_doubles(gltf, json, "matrix", matrix, 16)) {
        RgAffine affine = {.origin = {matrix[12], matrix[13], matrix[14]}};
        for (int axis = 0; axis < 3; axis++)
            for (int row = 0; row < 3; row++) affine.basis.raw[axis][row] = (float)matrix[axis * 4 + row];
        return rg_affine_to_pose(&affine);
    }
    RgPose pose = rg_pose_identity();
    if (rg_gltf_doubles(gltf, json, "translation", position, 3))
        pose.position = rg_point(position[0], position[1], position[2]);
    rg_gltf_floats(gltf, json, "scale", pose.scale.raw, 3);
    rg_gltf_floats(gltf, json, "rotation", pose.rotation.raw, 4);
    pose.rotation = glms_quat_norm(pose.rotation) > 1e-9F ? glms_quat_normalize(pose.rotation) : glms_quat_identity();
    return pose;
}

// Exporters do not always list one for each shape key; the rest are 0.
static const float *read_weights(RgGltf *gltf, const json_t *json, uint32_t count) {
    const json_t *list = json_object_get(json, "weights");
    if (!list) list = json_object_get(rg_gltf_follow(gltf, json, "mesh", "meshes"), "weights");
    float *weights = RG_GLTF_NEW(gltf, float, count);
    for (uint32_t i = 0; weights && i < count && i < json_array_size(list); i++) {
        const json_t *weight = json_array_get(list, i);
        if (json_is_number(weight) && fabs(json_number_value(weight)) <= RG_MAX_MAGNITUDE)
            weights[i] = (float)json_number_value(weight);
        else rg_gltf_fail(gltf, "weights[%u] is NaN or infinite; give the shape key a value and export again", i);
    }
    return weights;
}

static void read_copies(RgGltf *gltf, const json_t *attributes, RgNode *node) {
    RgGltfArray parts[] = {rg_gltf_accessor(gltf, attributes, "TRANSLATION", RG_USE_VEC3),
                           rg_gltf_accessor(gltf, attributes, "ROTATION", RG_USE_ROTATIONS),
                           rg_gltf_accessor(gltf, attributes, "SCALE", RG_USE_VEC3)};
    uint32_t count = 0;
    for (size_t i = 0; i < RG_COUNT(parts); i++) {
        if (!parts[i].floats) continue;
        if (parts[i].count == 0 || (count && parts[i].count != count))
            rg_gltf_corrupt(gltf, "its instancing attributes are empty or differ in length");
        count = parts[i].count;
    }
    if (count == 0 || !rg_gltf_tally(gltf, &gltf->copy_total, count, RG_MAX_COPIES, "instanced copies")) return;
    RgPose *copies = RG_GLTF_NEW(gltf, RgPose, count);
    if (!copies) return;
    const RgVec3 *positions = (const RgVec3 *)parts[0].floats, *scales = (const RgVec3 *)parts[2].floats;
    const RgQuat *rotations = (const RgQuat *)parts[1].floats;
    for (uint32_t i = 0; i < count; i++) {
        copies[i] = rg_pose_identity();
        if (positions) copies[i].position = rg_point_add(copies[i].position, positions[i]);
        if (rotations) copies[i].rotation = rotations[i];
        if (scales) copies[i].scale = scales[i];
    }
    node->copies = copies;
    node->copy_count = count;
}

static void read_drawing(RgGltf *gltf, const json_t *json, RgNode *node) {
    const RgModel *model = gltf->model;
    uint32_t shape_key_count = model->meshes[node->mesh].shape_key_count, needed = gltf->joints_needed[node->mesh];
    if (node->skin >= 0 && needed > model->skins[node->skin].joint_count)
        rg_gltf_corrupt(gltf, "its mesh's joint index %u is out of range: its skin has %u joints", needed - 1,
                        model->skins[node->skin].joint_count);
    if (shape_key_count) node->weights = read_weights(gltf, json, shape_key_count);
    const json_t *instancing = rg_gltf_extension(json, "EXT_mesh_gpu_instancing");
    if (instancing) read_copies(gltf, json_object_get(instancing, "attributes"), node);
}

static void read_children(RgGltf *gltf, const json_t *json, RgNode *nodes, uint32_t parent) {
    uint32_t count = rg_gltf_count(gltf, json, "children");
    uint32_t *children = count ? RG_GLTF_NEW(gltf, uint32_t, count) : NULL;
    for (uint32_t i = 0; children && i < count; i++) {
        const json_t *value = json_array_get(json_object_get(json, "children"), i);
        int32_t child = rg_gltf_index_value(gltf, value, "child", gltf->model->node_count);
        if (child < 0) return;
        if (nodes[child].parent >= 0)
            rg_gltf_corrupt(
                gltf,
                "its child nodes[%d] already has the parent nodes[%d], so the nodes form a cycle or share a child",
                child, nodes[child].parent);
        nodes[child].parent = (int32_t)parent;
        children[i] = (uint32_t)child;
    }
    nodes[parent].children = children;
    nodes[parent].child_count = count;
}

static void read_node(RgGltf *gltf, RgNode *nodes, uint32_t index) {
    const RgModel *model = gltf->model;
    const json_t *json = rg_gltf_enter(gltf, gltf->root, "nodes", index);
    RgNode *node = &nodes[index];
    node->name = rg_gltf_text(json, "name", "");
    node->extras = rg_gltf_extras(json);
    node->pose = read_pose(gltf, json);
    node->mesh = rg_gltf_index(gltf, json, "mesh", model->mesh_count);
    node->skin = rg_gltf_index(gltf, json, "skin", model->skin_count);
    node->camera = rg_gltf_index(gltf, json, "camera", model->camera_count);
    node->light = rg_gltf_index(gltf, rg_gltf_extension(json, "KHR_lights_punctual"), "light", model->light_count);
    if (node->mesh >= 0) read_drawing(gltf, json, node);
    read_children(gltf, json, nodes, index);
}

void rg_gltf_read_nodes(RgGltf *gltf) {
    uint32_t count = gltf->model->node_count = rg_gltf_count(gltf, gltf->root, "nodes");
    RgNode *nodes = RG_GLTF_NEW(gltf, RgNode, count);
    if (!nodes) return;
    for (uint32_t i = 0; i < count; i++) nodes[i].parent = -1;
    for (uint32_t i = 0; i < count && !gltf->failed; i++) read_node(gltf, nodes, i);
    gltf->model->nodes = nodes;
}
