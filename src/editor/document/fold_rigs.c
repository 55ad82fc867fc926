// Keeps a glTF file's skins and clips true to its edited nodes.
#include <string.h>

#include "editor/document/fold_gltf.h"

static int32_t copy_of(const RgGltfFolding *folding, const RgPlanCast *cast, int32_t node) {
    int32_t item = node >= 0 && (uint32_t)node < cast->model->node_count ? cast->items[node] : -1;
    return item >= 0 && folding->written[item].unpacked ? folding->written[item].node : -1;
}

static void copy_skin(RgGltfFolding *folding, const RgPlanCast *cast, json_t *node, RgMap *skins) {
    int32_t old = rg_index_in(node, "skin");
    uint64_t index;
    if (old < 0) return;
    if (!rg_map_get(skins, (uint64_t)old, &index)) {
        json_t *skin = json_deep_copy(json_array_get(rg_gltf_list(folding->file.json, RG_GLTF_SKINS), (size_t)old)),
               *joint;
        size_t at;
        json_array_foreach (json_object_get(skin, "joints"), at, joint) {
            int32_t copy = copy_of(folding, cast, (int32_t)json_number_value(joint));
            if (copy >= 0) json_array_set_new(json_object_get(skin, "joints"), at, json_integer(copy));
        }
        rg_set_index(skin, "skeleton", copy_of(folding, cast, rg_index_in(skin, "skeleton")));
        rg_map_set(skins, (uint64_t)old, index = rg_gltf_append(&folding->file, RG_GLTF_SKINS, skin));
    }
    rg_set_index(node, "skin", (int64_t)index);
}

// A copy of a rig gets skins of its own, and joins each clip that moves the original.
void rg_fold_cast(RgGltfFolding *folding, const RgPlanCast *cast) {
    RgMap skins = {0};
    bool any = false;
    for (int32_t node = 0; cast->model == folding->model && node < (int32_t)cast->model->node_count; node++) {
        if (copy_of(folding, cast, node) < 0) continue;
        copy_skin(folding, cast, rg_folded_node(folding, copy_of(folding, cast, node)), &skins);
        any = true;
    }
    rg_map_free(&skins);
    size_t index, at;
    json_t *animation, *channel;
    json_array_foreach (any ? rg_gltf_list(folding->file.original, RG_GLTF_ANIMATIONS) : NULL, index, animation) {
        json_t *channels =
            json_object_get(json_array_get(rg_gltf_list(folding->file.json, RG_GLTF_ANIMATIONS), index), "channels");
        json_array_foreach (json_object_get(animation, "channels"), at, channel) {
            int32_t copy = copy_of(folding, cast, rg_index_in(json_object_get(channel, "target"), "node"));
            if (copy < 0) continue;
            json_array_append_new(channels, channel = json_deep_copy(channel));
            rg_set_index(json_object_get(channel, "target"), "node", copy);
        }
    }
}

// A clip cannot drive the shape keys of a mesh that was taken away.
void rg_fold_weight_channels(const RgGltfFolding *folding) {
    json_t *animations = rg_gltf_list(folding->file.json, RG_GLTF_ANIMATIONS);
    for (size_t i = json_array_size(animations); i--;) {
        json_t *channels = json_object_get(json_array_get(animations, i), "channels");
        for (size_t at = json_array_size(channels); at--;) {
            const json_t *target = json_object_get(json_array_get(channels, at), "target");
            const char *path = json_string_value(json_object_get(target, "path"));
            int32_t node = rg_index_in(target, "node");
            if (!path || strcmp(path, "weights") != 0 || node < 0 || (uint32_t)node >= folding->model->node_count)
                continue;
            const json_t *mesh = json_array_get(rg_gltf_list(folding->file.json, RG_GLTF_MESHES),
                                                (size_t)rg_index_in(rg_folded_node(folding, node), "mesh"));
            if (!folding->model->nodes[node].weights ||
                json_object_get(json_array_get(json_object_get(mesh, "primitives"), 0), "targets"))
                continue;
            json_array_remove(channels, at);
        }
        if (channels && !json_array_size(channels)) json_array_remove(animations, i);
    }
}
