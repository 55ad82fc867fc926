// A glTF file's lists and buffers, and its bytes.
#include <string.h>

#include "asset/gltf/extensions.h"
#include "asset/limits.h"
#include "base/text.h"
#include "editor/document/fields.h"
#include "editor/document/gltf.h"

static const char *const list_paths[RG_GLTF_LIST_COUNT] = {
    [RG_GLTF_NODES] = "nodes",
    [RG_GLTF_SKINS] = "skins",
    [RG_GLTF_MESHES] = "meshes",
    [RG_GLTF_CAMERAS] = "cameras",
    [RG_GLTF_LIGHTS] = "extensions/KHR_lights_punctual/lights",
    [RG_GLTF_MATERIALS] = "materials",
    [RG_GLTF_TEXTURES] = "textures",
    [RG_GLTF_IMAGES] = "images",
    [RG_GLTF_SAMPLERS] = "samplers",
    [RG_GLTF_ACCESSORS] = "accessors",
    [RG_GLTF_VIEWS] = "bufferViews",
    [RG_GLTF_BUFFERS] = "buffers",
    [RG_GLTF_VARIANTS] = "extensions/KHR_materials_variants/variants",
    [RG_GLTF_PACKETS] = "extensions/KHR_xmp_json_ld/packets",
    [RG_GLTF_ANIMATIONS] = "animations",
    [RG_GLTF_SCENES] = "scenes",
};

RgGltfFile rg_gltf_file_start(const RgDocument *document) {
    RgGltfFile file = {json_deep_copy(document->json), document->json};
    for (uint32_t i = 0; i < document->buffer_count; i++) RG_PUSH(file.buffers, document->buffers[i]);
    return file;
}

void rg_gltf_file_free(RgGltfFile *file) {
    json_decref(file->json);
    RG_EACH (block, file->owned) free(*block);
    free(file->owned.items);
    free(file->buffers.items);
    rg_map_free(&file->successors);
    rg_map_free(&file->pictures);
}

const char *rg_gltf_list_path(RgGltfList list) {
    return list_paths[list];
}

json_t *rg_gltf_list(const json_t *root, RgGltfList list) {
    for (const char *path = list_paths[list]; *path; path += *path == '/') {
        size_t length = strcspn(path, "/");
        root = json_object_getn(root, path, length);
        path += length;
    }
    return json_is_array(root) ? (json_t *)root : NULL;
}

json_t *rg_gltf_object(json_t *owner, const char *name) {
    if (!json_is_object(json_object_get(owner, name))) json_object_set_new(owner, name, json_object());
    return json_object_get(owner, name);
}

void rg_gltf_declare(RgGltfFile *file, const char *list, const char *name) {
    json_t *names = rg_fields_member(file->json, list, json_array), *each;
    size_t index;
    json_array_foreach (names, index, each)
        if (json_is_string(each) && strcmp(json_string_value(each), name) == 0) return;
    json_array_append_new(names, json_string(name));
}

json_t *rg_gltf_use_extension(RgGltfFile *file, json_t *owner, const char *name) {
    rg_gltf_declare(file, "extensionsUsed", name);
    return rg_gltf_object(rg_gltf_object(owner, "extensions"), name);
}

uint32_t rg_gltf_append(RgGltfFile *file, RgGltfList list, json_t *item) {
    if (!rg_gltf_list(file->json, list)) {
        const char *first = strchr(list_paths[list], '/'), *last = strrchr(list_paths[list], '/');
        char *extension = first ? rg_format("%.*s", (int)(last - first - 1), first + 1) : NULL;
        json_object_set_new(extension ? rg_gltf_use_extension(file, file->json, extension) : file->json,
                            last ? last + 1 : list_paths[list], json_array());
        free(extension);
    }
    json_t *items = rg_gltf_list(file->json, list);
    json_array_append_new(items, item);
    return (uint32_t)json_array_size(items) - 1;
}

uint32_t rg_gltf_succeed(RgGltfFile *file, RgGltfList list, int32_t old, json_t *item) {
    uint32_t index = rg_gltf_append(file, list, item);
    if (old >= 0) rg_map_set(&file->successors, (uint64_t)list << 32 | (uint64_t)old, index);
    return index;
}

json_t *rg_gltf_default_scene(RgGltfFile *file) {
    if (!json_array_size(rg_gltf_list(file->json, RG_GLTF_SCENES)))
        json_object_set_new(file->json, "scene", json_integer(rg_gltf_append(file, RG_GLTF_SCENES, json_object())));
    return json_array_get(rg_gltf_list(file->json, RG_GLTF_SCENES),
                          (size_t)json_number_value(json_object_get(file->json, "scene")));
}

uint32_t rg_gltf_add_view(RgGltfFile *file, const void *bytes, size_t size) {
    void *copy = memcpy(rg_alloc(size, 1), bytes, size);
    RG_PUSH(file->owned, copy);
    RG_PUSH(file->buffers, (RgBuffer){copy, size});
    uint32_t buffer = rg_gltf_append(file, RG_GLTF_BUFFERS, json_pack("{sI}", "byteLength", (json_int_t)size));
    return rg_gltf_append(file, RG_GLTF_VIEWS,
                          json_pack("{sisI}", "buffer", (int)buffer, "byteLength", (json_int_t)size));
}

void rg_gltf_pack_image(RgGltfFile *file, json_t *image, const uint8_t *bytes, size_t size) {
    const char *type = bytes[0] == 0xff ? "jpeg" : bytes[0] == 'R' ? "webp" : bytes[0] == 0xab ? "ktx2" : "png";
    json_object_del(image, "uri");
    json_object_set_new(image, "mimeType", json_sprintf("image/%s", type));
    json_object_set_new(image, "bufferView", json_integer(rg_gltf_add_view(file, bytes, size)));
}

void rg_gltf_pack_all(RgGltfFile *file, RgDocument *document) {
    size_t index;
    json_t *item;
    json_array_foreach (rg_gltf_list(file->json, RG_GLTF_BUFFERS), index, item) json_object_del(item, "uri");
    json_array_foreach (rg_gltf_list(file->json, RG_GLTF_IMAGES), index, item) {
        const char *uri = json_string_value(json_object_get(item, "uri"));
        RgBuffer bytes;
        if (uri && rg_document_fetch(document, uri, "an image", &bytes, &(RgError){0}) && bytes.size)
            rg_gltf_pack_image(file, item, bytes.data, bytes.size);
    }
}

static size_t append_bytes(RgBytes *out, size_t *capacity, const void *bytes, size_t size, size_t misalignment) {
    size_t start = (out->size + 3) / 4 * 4 + misalignment;
    if (!out->data || start + size + 4 > *capacity)
        out->data = rg_resize(out->data, *capacity = 2 * (start + size) + 4, 1);
    memset(out->data + out->size, 0, start - out->size);
    if (size) memcpy(out->data + start, bytes, size);
    out->size = start + size;
    return start;
}

typedef struct {
    const RgGltfFile *file;
    RgBytes packed;
    size_t capacity;
    struct {
        bool loose;
        size_t start, index;
    } * buffers;
} Packing;

static size_t whole(const json_t *owner, const char *name) {
    double value = json_number_value(json_object_get(owner, name));
    return value >= 0 && value <= (double)RG_MAX_INPUT_BYTES ? (size_t)value : SIZE_MAX / 4;
}

static void pack_range(Packing *packing, json_t *range) {
    size_t index = whole(range, "buffer"), offset = whole(range, "byteOffset"), size = whole(range, "byteLength");
    if (!range || index >= packing->file->buffers.count) return;
    json_object_set_new(range, "buffer", json_integer((json_int_t)packing->buffers[index].index));
    const RgBuffer *buffer = &packing->file->buffers.items[index];
    if (!packing->buffers[index].loose || offset + size > buffer->size) return;
    size_t start = packing->file->has_gaps
                       ? append_bytes(&packing->packed, &packing->capacity, buffer->data + offset, size, offset % 4)
                       : packing->buffers[index].start + offset;
    if (start != offset) json_object_set_new(range, "byteOffset", json_integer((json_int_t)start));
}

static json_t *data_uri(RgBytes bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = rg_alloc(bytes.size / 3 * 4 + 64, 1), *out = stpcpy(text, "data:application/octet-stream;base64,");
    for (size_t at = 0; at < bytes.size; at += 3) {
        size_t left = bytes.size - at;
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++) bits = bits << 8 | (i < left ? bytes.data[at + i] : 0);
        for (size_t i = 0; i < 4; i++) *out++ = (char)(i <= left ? digits[bits >> (18 - 6 * i) & 63] : '=');
    }
    json_t *uri = json_string_nocheck(text);
    free(text);
    return uri;
}

// Joins the buffers that have no file into one: a .glb's first, or a data URI after the others.
static RgBytes pack_buffers(RgGltfFile *file, bool binary) {
    Packing packing = {file};
    packing.buffers = rg_alloc(file->buffers.count, sizeof *packing.buffers);
    json_t *old = rg_gltf_list(file->json, RG_GLTF_BUFFERS), *kept = json_array(), *joined = NULL, *item;
    size_t index;
    json_array_foreach (old, index, item) {
        const RgBuffer *buffer = &file->buffers.items[index];
        packing.buffers[index].loose = buffer->data && !json_object_get(item, "uri");
        if (!packing.buffers[index].loose) continue;
        if (!joined) joined = item;
        if (!file->has_gaps)
            packing.buffers[index].start =
                append_bytes(&packing.packed, &packing.capacity, buffer->data, buffer->size, 0);
    }
    if (joined && binary) json_array_append(kept, joined);
    json_array_foreach (old, index, item) {
        if (packing.buffers[index].loose) continue;
        packing.buffers[index].index = json_array_size(kept);
        json_array_append(kept, item);
    }
    for (index = 0; !binary && index < file->buffers.count; index++)
        if (packing.buffers[index].loose) packing.buffers[index].index = json_array_size(kept);
    if (joined && !binary) json_array_append(kept, joined);
    json_array_foreach (rg_gltf_list(file->json, RG_GLTF_VIEWS), index, item) {
        pack_range(&packing, item);
        pack_range(&packing, rg_gltf_meshopt_extension(item));
    }
    if (joined && !packing.packed.size)
        append_bytes(&packing.packed, &packing.capacity, "\0\0\0", 4, 0); // None may be empty.
    if (joined) json_object_set_new(joined, "byteLength", json_integer((json_int_t)packing.packed.size));
    if (joined && !binary) json_object_set_new(joined, "uri", data_uri(packing.packed));
    if (old) json_object_set(file->json, "buffers", kept);
    json_decref(kept);
    free(packing.buffers);
    return packing.packed;
}

static uint8_t *put_word(uint8_t *out, size_t word) {
    for (int i = 0; i < 4; i++) *out++ = (uint8_t)(word >> 8 * i);
    return out;
}

static uint8_t *put_chunk(uint8_t *out, const char *kind, const void *bytes, size_t size, char padding) {
    size_t padded = (size + 3) / 4 * 4;
    out = mempcpy(put_word(out, padded), kind, 4);
    memset(mempcpy(out, bytes, size), padding, padded - size);
    return out + padded;
}

bool rg_gltf_file_bytes(RgGltfFile *file, bool binary, RgBytes *out, const char *path, RgError *err) {
    RgBytes packed = pack_buffers(file, binary);
    char *text = rg_json_text(file->json, binary);
    *out = (RgBytes){(uint8_t *)text, strlen(text)};
    if (binary) {
        size_t size = 20 + (out->size + 3) / 4 * 4 + (packed.size ? 8 + (packed.size + 3) / 4 * 4 : 0);
        uint8_t *bytes = rg_alloc(size + 1, 1), *at = put_word(put_word(mempcpy(bytes, "glTF", 4), 2), size);
        at = put_chunk(at, "JSON", text, out->size, ' ');
        if (packed.size) put_chunk(at, "BIN", packed.data, packed.size, 0);
        *out = (RgBytes){bytes, size};
        free(text);
    }
    free(packed.data);
    if (out->size <= RG_MAX_INPUT_BYTES) return true;
    free(out->data);
    *out = (RgBytes){0};
    return rg_fail(err, (RgWhere){.file = path}, "would be too large to open again; keep some of it in prefabs");
}

bool rg_gltf_is_binary(const RgDocument *document) {
    return strncmp((const char *)document->blocks.items[0].data, "glTF", 4) == 0 ||
           rg_text_ends_with(document->path, ".glb");
}

static void ignore(void *user, RgSeverity severity, const char *text) {
    (void)user, (void)severity, (void)text;
}

RgModel *rg_gltf_bytes_decode(const char *path, RgBytes bytes, RgError *err) {
    RgReport quiet = {ignore};
    RgBytes copy = {memcpy(rg_alloc(bytes.size + 1, 1), bytes.data, bytes.size), bytes.size};
    RgModel *model = rg_model_decode(rg_document_parse(path, copy, err), &quiet, err);
    rg_report_free(&quiet);
    return model;
}
