#include "asset/gltf/accessor.h"
#include "asset/gltf/sections.h"

static const RgMat4 *read_inverse_binds(RgGltf *gltf, const json_t *json, uint32_t joint_count) {
    RgGltfArray given = rg_gltf_accessor(gltf, json, "inverseBindMatrices", RG_USE_MATRICES);
    if (given.floats && given.count < joint_count)
        rg_gltf_corrupt(gltf, "has %u inverseBindMatrices for %u joints", given.count, joint_count);
    if (given.floats) return (const RgMat4 *)given.floats;
    RgMat4 *identities = RG_GLTF_NEW(gltf, RgMat4, joint_count);
    for (uint32_t i = 0; identities && i < joint_count; i++) identities[i] = glms_mat4_identity();
    return identities;
}

static RgSkin read_skin(RgGltf *gltf, const json_t *json, uint32_t node_count) {
    uint32_t count = rg_gltf_count(gltf, json, "joints");
    if (count == 0) rg_gltf_corrupt(gltf, "has no joints");
    if (count > RG_MAX_JOINTS)
        rg_gltf_fail(gltf, "has %u joints and the limit is %d; remove some", count, RG_MAX_JOINTS);
    uint32_t *joints = RG_GLTF_NEW(gltf, uint32_t, count);
    for (uint32_t i = 0; joints && i < count; i++)
        joints[i] = (uint32_t)rg_gltf_index_value(gltf, json_array_get(json_object_get(json, "joints"), i), "joint",
                                                  node_count);
    return (RgSkin){joints, read_inverse_binds(gltf, json, count), count};
}

void rg_gltf_read_skins(RgGltf *gltf) {
    uint32_t node_count = rg_gltf_count(gltf, gltf->root, "nodes");
    uint32_t count = gltf->model->skin_count = rg_gltf_count(gltf, gltf->root, "skins");
    RgSkin *skins = RG_GLTF_NEW(gltf, RgSkin, count);
    for (uint32_t i = 0; skins && i < count && !gltf->failed; i++)
        skins[i] = read_skin(gltf, rg_gltf_enter(gltf, gltf->root, "skins", i), node_count);
    gltf->model->skins = skins;
}
