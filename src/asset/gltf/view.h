// Buffer views, with meshopt compression undone.
#pragma once
#include "asset/gltf/reader.h"

typedef struct {
    const uint8_t *data;
    size_t size;
    uint32_t stride; // 0 if the items are packed.
} RgGltfView;

// The view that `owner`'s "bufferView" names. NULL after a failure.
const RgGltfView *rg_gltf_view(RgGltf *gltf, const json_t *owner);
