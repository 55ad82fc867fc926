#include "asset/gltf/view.h"

#include <meshoptimizer.h>

enum { MAX_STRIDE = 256 };

typedef enum { MODE_ATTRIBUTES, MODE_TRIANGLES, MODE_INDICES } MeshoptMode;
typedef enum { FILTER_NONE, FILTER_OCTAHEDRAL, FILTER_QUATERNION, FILTER_EXPONENTIAL, FILTER_COLOR } MeshoptFilter;

static bool read_range(RgGltf *gltf, const json_t *json, RgGltfView *out) {
    int32_t index = rg_gltf_required_index(gltf, json, "buffer", gltf->document->buffer_count);
    size_t offset = rg_gltf_whole(gltf, json, "byteOffset", 0), size = rg_gltf_whole(gltf, json, "byteLength", 0);
    uint32_t stride = rg_gltf_whole(gltf, json, "byteStride", 0);
    if (gltf->failed) return false;
    RgBuffer buffer = gltf->document->buffers[index];
    if (!buffer.data) return rg_gltf_corrupt(gltf, "buffers[%d] has no data", index);
    if (offset + size > buffer.size)
        return rg_gltf_corrupt(gltf, "bytes %zu to %zu run past the end of buffers[%d], which has %zu", offset,
                               offset + size, index, buffer.size);
    if (stride > MAX_STRIDE) return rg_gltf_corrupt(gltf, "byteStride is %u and the limit is %d", stride, MAX_STRIDE);
    *out = (RgGltfView){buffer.data + offset, size, stride};
    return true;
}

// meshoptimizer asserts these rules instead of returning an error.
static bool is_valid_meshopt(MeshoptMode mode, MeshoptFilter filter, uint32_t count, uint32_t stride) {
    if (mode != MODE_ATTRIBUTES)
        return filter == FILTER_NONE && (stride == 2 || stride == 4) && (mode == MODE_INDICES || count % 3 == 0);
    if (filter == FILTER_QUATERNION) return stride == 8;
    if (filter == FILTER_OCTAHEDRAL || filter == FILTER_COLOR) return stride == 4 || stride == 8;
    return stride > 0 && stride % 4 == 0;
}

static bool decode_meshopt(RgGltf *gltf, const json_t *json, RgGltfView *out) {
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"};
    static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    static void (*const unfilters[])(void *, size_t, size_t) = {NULL, meshopt_decodeFilterOct, meshopt_decodeFilterQuat,
                                                                meshopt_decodeFilterExp, meshopt_decodeFilterColor};

    MeshoptMode mode = rg_gltf_choice(gltf, json, "mode", modes, RG_COUNT(modes), -1);
    MeshoptFilter filter = rg_gltf_choice(gltf, json, "filter", filters, RG_COUNT(filters), FILTER_NONE);
    uint32_t count = rg_gltf_whole(gltf, json, "count", 0);
    RgGltfView packed = {0};
    if (!read_range(gltf, json, &packed)) return false;
    if (!is_valid_meshopt(mode, filter, count, packed.stride))
        return rg_gltf_corrupt(gltf, "meshopt cannot hold %u items of %u bytes as %s with filter %s", count,
                               packed.stride, modes[mode], filters[filter]);
    uint8_t *data = rg_gltf_alloc(gltf, count, packed.stride);
    if (!data) return false;
    if (decoders[mode](data, count, packed.stride, packed.data, packed.size) != 0)
        return rg_gltf_corrupt(gltf, "its meshopt data is corrupt");
    if (filter != FILTER_NONE) unfilters[filter](data, count, packed.stride);
    *out = (RgGltfView){data, (size_t)count * packed.stride, mode == MODE_ATTRIBUTES ? packed.stride : 0};
    return true;
}

const RgGltfView *rg_gltf_view(RgGltf *gltf, const json_t *owner) {
    int32_t index = rg_gltf_required_index(gltf, owner, "bufferView", rg_gltf_count(gltf, gltf->root, "bufferViews"));
    if (gltf->failed) return NULL;
    uint64_t key = rg_hash_text((uint64_t)index, "view");
    RgGltfView *view = rg_gltf_recall(gltf, key);
    if (view) return view;

    RgGltfPlace user = gltf->place;
    const json_t *json = rg_gltf_enter(gltf, gltf->root, "bufferViews", (uint32_t)index);
    const json_t *meshopt = rg_gltf_meshopt_extension(json);
    view = RG_ARENA_NEW(&gltf->scratch, RgGltfView, 1);
    bool ok = meshopt ? decode_meshopt(gltf, meshopt, view) : read_range(gltf, json, view);
    if (ok && meshopt && !json_object_get(json, "byteStride")) view->stride = 0;
    gltf->place = user;
    if (!ok) return NULL;
    rg_gltf_remember(gltf, key, view);
    return view;
}
