// A primitive's attributes and indices, from accessors or from a Draco stream.
#pragma once
#include "asset/gltf/accessor.h"
#include "asset/gltf/draco_bridge.h"

typedef struct {
    const json_t *primitive, *attributes;
    RgDraco *draco; // Or NULL.
    const json_t *draco_ids;
    RgGltfArray positions; // None if there is nothing to draw.
} RgGltfGeometry;

// Close it even after a failure.
RgGltfGeometry rg_gltf_geometry_open(RgGltf *gltf, const json_t *primitive);
void rg_gltf_geometry_close(RgGltfGeometry *geometry);

// One item for each position, or NULL. `attributes` is the geometry's own or a shape key's.
const void *rg_gltf_geometry_attribute(RgGltf *gltf, const RgGltfGeometry *geometry, const json_t *attributes,
                                       const char *name, RgGltfUse use);
// Sets `topology`, `indices` and `index_count`, which is 0 if they make nothing whole.
void rg_gltf_geometry_connect(RgGltf *gltf, const RgGltfGeometry *geometry, RgPrimitive *out);
// Sets `joints` and `weights` if it has them. Returns its highest joint index plus 1.
uint32_t rg_gltf_geometry_skin(RgGltf *gltf, const RgGltfGeometry *geometry, RgPrimitive *out);
