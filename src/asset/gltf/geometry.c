#include "asset/gltf/geometry.h"

#include "asset/gltf/view.h"

// Roughly what Draco's own tables take while it decodes.
enum { DRACO_BYTES_PER_TRIANGLE = 64, DRACO_BYTES_PER_VERTEX = 32 };

typedef struct {
    const RgDraco *draco;
    uint32_t id;
} DracoAttribute;

static RgDraco *decode_draco(RgGltf *gltf, const json_t *extension) {
    const RgGltfView *view = rg_gltf_view(gltf, extension);
    if (!view) return NULL;
    RgDracoSize size;
    RgDraco *draco = NULL;
    if (rg_draco_peek(view->data, view->size, &size) && rg_gltf_spend(gltf, view->size, 1) &&
        rg_gltf_spend(gltf, size.triangles, DRACO_BYTES_PER_TRIANGLE) &&
        rg_gltf_spend(gltf, size.vertices, DRACO_BYTES_PER_VERTEX))
        draco = rg_draco_decode(view->data, view->size);
    if (!draco) rg_gltf_corrupt(gltf, "its Draco data is corrupt");
    return draco;
}

static bool unpack_draco(const void *source, uint32_t width, float *out) {
    const DracoAttribute *attribute = source;
    return rg_draco_copy_attribute(attribute->draco, attribute->id, width, out);
}

static RgGltfArray read_attribute(RgGltf *gltf, const RgGltfGeometry *geometry, const json_t *attributes,
                                  const char *name, RgGltfUse use) {
    if (!geometry->draco || attributes != geometry->attributes || !json_object_get(geometry->draco_ids, name))
        return rg_gltf_accessor(gltf, attributes, name, use);
    DracoAttribute source = {geometry->draco, rg_gltf_whole(gltf, geometry->draco_ids, name, 0)};
    return rg_gltf_accessor_unpacked(gltf, attributes, name, use, rg_draco_size(geometry->draco).vertices, unpack_draco,
                                     &source);
}

RgGltfGeometry rg_gltf_geometry_open(RgGltf *gltf, const json_t *primitive) {
    const json_t *draco = rg_gltf_extension(primitive, "KHR_draco_mesh_compression");
    RgGltfGeometry geometry = {.primitive = primitive,
                               .attributes = json_object_get(primitive, "attributes"),
                               .draco = draco ? decode_draco(gltf, draco) : NULL,
                               .draco_ids = json_object_get(draco, "attributes")};
    if (!json_is_object(geometry.attributes)) rg_gltf_corrupt(gltf, "attributes is missing");
    geometry.positions = read_attribute(gltf, &geometry, geometry.attributes, "POSITION", RG_USE_VEC3);
    return geometry;
}

void rg_gltf_geometry_close(RgGltfGeometry *geometry) {
    rg_draco_free(geometry->draco);
    geometry->draco = NULL;
}

const void *rg_gltf_geometry_attribute(RgGltf *gltf, const RgGltfGeometry *geometry, const json_t *attributes,
                                       const char *name, RgGltfUse use) {
    RgGltfArray array = read_attribute(gltf, geometry, attributes, name, use);
    if (!array.floats || array.count == geometry->positions.count) return array.floats;
    rg_gltf_corrupt(gltf, "%s has %u items for %u vertices", name, array.count, geometry->positions.count);
    return NULL;
}
