// What the files that write edits into a glTF file share.
#pragma once
#include "editor/document/describe.h"
#include "editor/document/gltf.h"

typedef struct {
    int32_t node;  // In the file, or -1 for a part that only its prefab has.
    bool touched;  // It or a part of it has an entry.
    bool unpacked; // It is, or is in, an instance of this very file: a copy of a rig. Those become nodes.
} RgWrittenItem;

typedef struct {
    RgDoc *doc;
    const RgModel *model;
    const RgPlanItem *items;
    RgGltfFile file;
    RgDescriber describer;
    RgWrittenItem *written; // By item.
    RgMap meshes;           // From a shape or a look, to its index.
    float light_scale;
    bool whole; // Not a prefab of some objects.
} RgGltfFolding;

static inline json_t *rg_folded_node(const RgGltfFolding *folding, int32_t index) {
    return json_array_get(rg_gltf_list(folding->file.json, RG_GLTF_NODES), (size_t)index);
}

static inline int32_t rg_index_in(const json_t *owner, const char *name) {
    return json_is_number(json_object_get(owner, name)) ? (int32_t)json_number_value(json_object_get(owner, name)) : -1;
}

static inline void rg_set_index(json_t *owner, const char *name, int64_t index) {
    if (index < 0) json_object_del(owner, name);
    else if (index != rg_index_in(owner, name)) json_object_set_new(owner, name, json_integer(index));
}

// fold_rigs.c
void rg_fold_cast(RgGltfFolding *folding, const RgPlanCast *cast);
void rg_fold_weight_channels(const RgGltfFolding *folding);
