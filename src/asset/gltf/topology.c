// Turns each of glTF's primitive modes into a checked list of triangles, lines or points.
#include "asset/gltf/geometry.h"

typedef enum { POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } Mode;

// With NULL indices, the vertices are used in order.
static RgGltfArray read_indices(RgGltf *gltf, const RgGltfGeometry *geometry) {
    if (geometry->draco) {
        uint64_t count = (uint64_t)rg_draco_size(geometry->draco).triangles * 3;
        RgGltfArray array = {.indices = RG_GLTF_NEW(gltf, uint32_t, count), .count = (uint32_t)count};
        if (array.indices) rg_draco_copy_indices(geometry->draco, array.indices);
        return array;
    }
    if (!json_object_get(geometry->primitive, "indices")) return (RgGltfArray){.count = geometry->positions.count};
    return rg_gltf_accessor(gltf, geometry->primitive, "indices", RG_USE_INDICES);
}

static uint64_t list_length(Mode mode, uint64_t count) {
    switch (mode) {
    case POINTS: return count;
    case LINES: return count - count % 2;
    case LINE_LOOP: return count < 2 ? 0 : count * 2;
    case LINE_STRIP: return count < 2 ? 0 : (count - 1) * 2;
    case TRIANGLES: return count - count % 3;
    default: return count < 3 ? 0 : (count - 2) * 3;
    }
}

// Which of the file's `count` indices goes at `place` in the list.
static uint32_t source_of(Mode mode, uint32_t place, uint32_t count) {
    uint32_t triangle = place / 3, corner = place % 3;
    switch (mode) {
    case LINE_LOOP:
    case LINE_STRIP: return (place + 1) / 2 % count;
    case TRIANGLE_STRIP: return triangle + (triangle % 2 && corner ? 3 - corner : corner);
    case TRIANGLE_FAN: return corner == 2 ? 0 : triangle + corner + 1;
    default: return place;
    }
}

void rg_gltf_geometry_connect(RgGltf *gltf, const RgGltfGeometry *geometry, RgPrimitive *out) {
    Mode mode = rg_gltf_whole(gltf, geometry->primitive, "mode", TRIANGLES);
    if (mode > TRIANGLE_FAN) rg_gltf_corrupt(gltf, "mode is %u, which glTF does not define", mode);
    if (geometry->draco) mode = TRIANGLES; // Draco gives back a list whatever went in.
    RgGltfArray given = read_indices(gltf, geometry);
    uint64_t length = list_length(mode, given.count);
    if (gltf->failed || length == 0 || !rg_gltf_tally(gltf, &gltf->index_total, length, RG_MAX_INDICES, "indices"))
        return;
    for (uint32_t i = 0; given.indices && i < given.count; i++) {
        if (given.indices[i] < geometry->positions.count) continue;
        rg_gltf_corrupt(gltf, "vertex index %u is out of range: there are %u vertices", given.indices[i],
                        geometry->positions.count);
        return;
    }

    uint32_t *list = given.indices;
    if (!list || (mode != POINTS && mode != LINES && mode != TRIANGLES)) {
        list = RG_GLTF_NEW(gltf, uint32_t, length);
        if (!list) return;
        for (uint32_t place = 0; place < length; place++) {
            uint32_t source = source_of(mode, place, given.count);
            list[place] = given.indices ? given.indices[source] : source;
        }
    }
    out->topology = mode == POINTS ? RG_POINTS : mode < TRIANGLES ? RG_LINES : RG_TRIANGLES;
    out->indices = list;
    out->index_count = (uint32_t)length;
}
