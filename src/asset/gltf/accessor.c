#include "asset/gltf/accessor.h"

#include <string.h>

#include "asset/gltf/view.h"

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

static const uint32_t width_for[] = {
    [RG_USE_SCALARS] = 1,   [RG_USE_TIMES] = 1,     [RG_USE_VEC2] = 2,     [RG_USE_VEC3] = 3,
    [RG_USE_VEC4] = 4,      [RG_USE_NORMALS] = 3,   [RG_USE_TANGENTS] = 4, [RG_USE_COLORS] = 4,
    [RG_USE_ROTATIONS] = 4, [RG_USE_MATRICES] = 16, [RG_USE_INDICES] = 1,
};

typedef struct {
    uint32_t component, width;
    bool normalized;
    bool whole; // Decodes to uint32_t instead of float.
} Format;

static size_t size_of(uint32_t component) {
    return component <= UNSIGNED_BYTE ? 1 : component <= UNSIGNED_SHORT ? 2 : 4;
}

static bool is_unsigned(uint32_t component) {
    return component == UNSIGNED_BYTE || component == UNSIGNED_SHORT || component == UNSIGNED_INT;
}

static Format read_format(RgGltf *gltf, const json_t *json, const char *role, RgGltfUse use) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"};
    static const uint32_t widths[] = {1, 2, 3, 4, 0, 0, 16}; // Nothing that is read here is a small matrix.
    int type = rg_gltf_choice(gltf, json, "type", types, RG_COUNT(types), -1);
    Format format = {.component = rg_gltf_whole(gltf, json, "componentType", 0),
                     .width = widths[type],
                     .normalized = json_is_true(json_object_get(json, "normalized")) || use == RG_USE_COLORS,
                     .whole = use == RG_USE_INDICES};
    bool known = is_unsigned(format.component) || format.component == BYTE || format.component == SHORT ||
                 format.component == FLOAT;
    if (!known || (format.whole && !is_unsigned(format.component)))
        rg_gltf_corrupt(gltf, "componentType %u does not suit %s", format.component, role);
    if (format.width != width_for[use] && !(use == RG_USE_COLORS && format.width == 3))
        rg_gltf_corrupt(gltf, "type %s does not suit %s", types[type], role);
    return format;
}

static uint32_t read_unsigned(const uint8_t *in, uint32_t component) {
    if (component == UNSIGNED_BYTE) return in[0];
    if (component == UNSIGNED_SHORT) return in[0] | in[1] << 8;
    return in[0] | in[1] << 8 | in[2] << 16 | (uint32_t)in[3] << 24;
}

static void read_item(Format format, const uint8_t *in, RgGltfArray out, size_t item) {
    if (format.whole) {
        out.indices[item] = read_unsigned(in, format.component);
        return;
    }
    float *numbers = out.floats + item * format.width;
    if (format.component == FLOAT) {
        memcpy(numbers, in, format.width * sizeof(float));
        return;
    }
    for (uint32_t i = 0; i < format.width; i++, in += size_of(format.component)) {
        if (format.component == BYTE) numbers[i] = (int8_t)in[0];
        else if (format.component == SHORT) numbers[i] = (int16_t)read_unsigned(in, UNSIGNED_SHORT);
        else numbers[i] = (float)read_unsigned(in, format.component);
    }
}

// The first of `count` items in the view that `owner` names, once all are known to lie inside it.
static const uint8_t *locate(RgGltf *gltf, const json_t *owner, uint32_t count, size_t item_size, size_t *stride) {
    size_t offset = rg_gltf_whole(gltf, owner, "byteOffset", 0);
    const RgGltfView *view = rg_gltf_view(gltf, owner);
    if (!view) return NULL;
    *stride = view->stride ? view->stride : item_size;
    size_t end = offset + (count ? (count - 1) * *stride + item_size : 0);
    if (*stride < item_size)
        rg_gltf_corrupt(gltf, "byteStride %zu is less than an item's %zu bytes", *stride, item_size);
    else if (end > view->size)
        rg_gltf_corrupt(gltf, "its count of %u items runs to byte %zu, past the end of its bufferView, which has %zu",
                        count, end, view->size);
    return gltf->failed ? NULL : view->data + offset;
}

static void apply_sparse(RgGltf *gltf, const json_t *sparse, Format format, RgGltfArray out) {
    const json_t *places_json = json_object_get(sparse, "indices");
    uint32_t count = rg_gltf_whole(gltf, sparse, "count", 0);
    uint32_t component = rg_gltf_whole(gltf, places_json, "componentType", 0);
    if (!is_unsigned(component)) rg_gltf_corrupt(gltf, "componentType %u does not suit sparse indices", component);
    if (count > out.count) rg_gltf_corrupt(gltf, "has %u sparse values for %u items", count, out.count);
    size_t place_stride = 0, value_stride = 0;
    const uint8_t *places = locate(gltf, places_json, count, size_of(component), &place_stride);
    const uint8_t *values =
        locate(gltf, json_object_get(sparse, "values"), count, size_of(format.component) * format.width, &value_stride);
    for (size_t i = 0; places && values && i < count && !gltf->failed; i++) {
        uint32_t place = read_unsigned(places + i * place_stride, component);
        if (place < out.count) read_item(format, values + i * value_stride, out, place);
        else rg_gltf_corrupt(gltf, "sparse index %u is out of range: there are %u items", place, out.count);
    }
}

static void undo_quantisation(Format format, RgGltfArray array) {
    static const float largest[] = {127, 255, 32767, 65535, 0, 4294967295.0F};
    if (!format.normalized || format.component == FLOAT) return;
    for (size_t i = 0; i < (size_t)array.count * format.width; i++)
        array.floats[i] = fmaxf(array.floats[i] / largest[format.component - BYTE], -1);
}

static void add_alpha(RgGltfArray colors) {
    for (size_t i = colors.count; i-- > 0;) {
        memmove(colors.floats + i * 4, colors.floats + i * 3, 3 * sizeof(float));
        colors.floats[i * 4 + 3] = 1;
    }
}

// A vector with no direction becomes the unit vector along `fallback_axis`.
static void make_unit(float *vector, uint32_t width, uint32_t fallback_axis) {
    float squared = 0;
    for (uint32_t i = 0; i < width; i++) squared += vector[i] * vector[i];
    bool usable = squared > 1e-30F && isfinite(squared);
    float scale = usable ? 1 / sqrtf(squared) : 0;
    for (uint32_t i = 0; i < width; i++) vector[i] = usable ? vector[i] * scale : (float)(i == fallback_axis);
}

static void keep_promise(RgGltf *gltf, RgGltfUse use, RgGltfArray array) {
    for (size_t i = 0; i < array.count; i++) {
        float *item = array.floats + i * width_for[use];
        switch (use) {
        case RG_USE_NORMALS: make_unit(item, 3, 1); break;
        case RG_USE_ROTATIONS: make_unit(item, 4, 3); break;
        case RG_USE_TANGENTS:
            make_unit(item, 3, 0);
            item[3] = item[3] < 0 ? -1 : 1;
            break;
        case RG_USE_COLORS:
            for (int channel = 0; channel < 4; channel++) item[channel] = fmaxf(item[channel], 0);
            break;
        case RG_USE_TIMES:
            if (i == 0 || item[0] >= item[-1]) break;
            rg_gltf_corrupt(gltf, "key %zu at %g s comes before the key that it follows", i, item[0]);
            return;
        default: return;
        }
    }
}

static void finish_floats(RgGltf *gltf, Format format, const char *role, RgGltfUse use, RgGltfArray array) {
    undo_quantisation(format, array);
    if (format.width < width_for[use]) add_alpha(array);
    // Exporters give a triangle with no area in its UV map NaN tangents. Any direction serves there.
    for (size_t i = 0; use != RG_USE_TANGENTS && i < (size_t)array.count * width_for[use]; i++) {
        if (fabsf(array.floats[i]) <= (float)RG_MAX_MAGNITUDE) continue;
        rg_gltf_fail(gltf, "item %zu of %s is %s; mend it and export again", i / width_for[use], role,
                     isnan(array.floats[i]) ? "NaN" : "infinite or past the limit of 1e+12");
        return;
    }
    keep_promise(gltf, use, array);
}

static RgGltfArray decode(RgGltf *gltf, const json_t *json, const char *role, RgGltfUse use) {
    Format format = read_format(gltf, json, role, use);
    RgGltfArray array = {.count = rg_gltf_whole(gltf, json, "count", 0)};
    if (!json_object_get(json, "count")) rg_gltf_corrupt(gltf, "count is missing");
    size_t stride = 0;
    const uint8_t *items = json_object_get(json, "bufferView") // With none, the items start as zero.
                               ? locate(gltf, json, array.count, size_of(format.component) * format.width, &stride)
                               : NULL;
    array.floats = RG_GLTF_NEW(gltf, float, (uint64_t)array.count *width_for[use]);
    if (!array.floats) return (RgGltfArray){0};
    for (size_t i = 0; items && i < array.count; i++) read_item(format, items + i * stride, array, i);
    const json_t *sparse = json_object_get(json, "sparse");
    if (sparse) apply_sparse(gltf, sparse, format, array);
    if (!format.whole) finish_floats(gltf, format, role, use, array);
    return array;
}

// Messages then name the accessor, under the name of the mesh or clip that uses it.
static const json_t *enter_accessor(RgGltf *gltf, int32_t index) {
    const char *user = gltf->place.name;
    const json_t *json = rg_gltf_enter(gltf, gltf->root, "accessors", (uint32_t)index);
    if (user) gltf->place.name = user;
    return json;
}

RgGltfArray rg_gltf_accessor(RgGltf *gltf, const json_t *owner, const char *key, RgGltfUse use) {
    if (!json_object_get(owner, key)) return (RgGltfArray){0};
    int32_t index = rg_gltf_index(gltf, owner, key, rg_gltf_count(gltf, gltf->root, "accessors"));
    if (gltf->failed) return (RgGltfArray){0};
    uint64_t memo = rg_hash_text((uint64_t)index << 8 | use, "accessor");
    RgGltfArray *array = rg_gltf_recall(gltf, memo);
    if (array) return *array;

    RgGltfPlace user = gltf->place;
    array = RG_ARENA_NEW(&gltf->scratch, RgGltfArray, 1);
    *array = decode(gltf, enter_accessor(gltf, index), key, use);
    gltf->place = user;
    if (gltf->failed) return (RgGltfArray){0};
    rg_gltf_remember(gltf, memo, array);
    return *array;
}

RgGltfArray rg_gltf_accessor_unpacked(RgGltf *gltf, const json_t *owner, const char *key, RgGltfUse use, uint32_t count,
                                      bool (*unpack)(const void *source, uint32_t width, float *out),
                                      const void *source) {
    int32_t index = rg_gltf_index(gltf, owner, key, rg_gltf_count(gltf, gltf->root, "accessors"));
    if (index < 0) return (RgGltfArray){0};
    RgGltfPlace user = gltf->place;
    Format format = read_format(gltf, enter_accessor(gltf, index), key, use);
    RgGltfArray array = {.floats = RG_GLTF_NEW(gltf, float, (uint64_t)count *width_for[use]), .count = count};
    if (array.floats && unpack(source, format.width, array.floats)) finish_floats(gltf, format, key, use, array);
    else rg_gltf_corrupt(gltf, "the compressed data has no %s that matches", key);
    gltf->place = user;
    return gltf->failed ? (RgGltfArray){0} : array;
}

RgBox rg_gltf_accessor_box(RgGltf *gltf, const json_t *owner, const char *key, RgBox fallback) {
    const json_t *json = rg_gltf_follow(gltf, owner, key, "accessors");
    Format format = read_format(gltf, json, key, RG_USE_VEC3);
    float ends[6];
    for (size_t i = 0; i < RG_COUNT(ends); i++) {
        const json_t *value = json_array_get(json_object_get(json, i < 3 ? "min" : "max"), i % 3);
        if (gltf->failed || !json_is_number(value) || fabs(json_number_value(value)) > RG_MAX_MAGNITUDE)
            return fallback;
        ends[i] = (float)json_number_value(value);
    }
    undo_quantisation(format, (RgGltfArray){.floats = ends, .count = 2});
    return (RgBox){rg_vec3(ends[0], ends[1], ends[2]), rg_vec3(ends[3], ends[4], ends[5])};
}
