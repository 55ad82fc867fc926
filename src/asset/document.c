#include "asset/document.h"

#include <stdio.h>
#include <string.h>

#include "asset/gltf/extensions.h"
#include "asset/gltf/json_text.h"
#include "asset/gltf/uri.h"
#include "asset/gzip.h"
#include "asset/limits.h"
#include "base/file_guard.h"

enum { GLB_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

static uint32_t read_u32(const uint8_t *bytes) {
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static bool starts_with(RgBytes file, const char *magic) {
    return file.size >= strlen(magic) && memcmp(file.data, magic, strlen(magic)) == 0;
}

static bool split_glb(RgBytes file, RgWhere where, RgBuffer *json, RgBuffer *binary, RgError *err) {
    if (file.size < GLB_HEADER_BYTES) return rg_fail(err, where, "is cut off in its header; export or copy it again");
    uint32_t version = read_u32(file.data + 4), length = read_u32(file.data + 8);
    if (version != 2) return rg_fail(err, where, "is a version %u .glb file; export it as glTF 2.0", version);
    if (length > file.size)
        return rg_fail(err, where, "is cut off: it has %zu of its %u bytes; export or copy it again", file.size,
                       length);
    *json = *binary = (RgBuffer){0};
    for (size_t at = GLB_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= length;) {
        const uint8_t *kind = file.data + at + 4;
        RgBuffer chunk = {kind + 4, read_u32(file.data + at)};
        if (chunk.size > length - at - CHUNK_HEADER_BYTES)
            return rg_fail(err, where, "is corrupt: the chunk at byte %zu runs past the end; export it again", at);
        if (!json->data && memcmp(kind, "JSON", 4) == 0) *json = chunk;
        if (!binary->data && memcmp(kind, "BIN", 4) == 0) *binary = chunk;
        at += CHUNK_HEADER_BYTES + chunk.size;
    }
    return json->data || rg_fail(err, where, "is corrupt: it has no JSON chunk; export it again");
}

// Says what the file is when it is a common thing to find in a model's place.
static bool check_could_be_json(RgBytes file, RgWhere where, RgError *err) {
    if (file.size == 0) return rg_fail(err, where, "is empty; export it again");
    if (starts_with(file, "version https://git-lfs"))
        return rg_fail(err, where, "is a Git LFS pointer, not the model; run git lfs pull");
    if (starts_with(file, "BLENDER") || starts_with(file, "\x28\xb5\x2f\xfd"))
        return rg_fail(err, where, "is a .blend file; export it from Blender as glTF 2.0");
    return true;
}

static bool check_version(const json_t *json, RgWhere where, RgError *err) {
    const char *version = json_string_value(json_object_get(json_object_get(json, "asset"), "version"));
    if (!version) return rg_fail(err, where, "is not glTF: it has no asset.version; export it as glTF 2.0");
    if (strcmp(version, "2") != 0 && strncmp(version, "2.", 2) != 0)
        return rg_fail(err, where, "is glTF version %.20s; export it as glTF 2.0", version);
    return true;
}

static RgBuffer keep_block(RgDocument *document, RgBytes block) {
    RG_PUSH(document->blocks, block);
    return (RgBuffer){block.data, block.size};
}

static bool fetch_file(RgDocument *document, const char *path, RgBuffer *out, RgError *err) {
    uint64_t key = rg_hash_text(0, path), known;
    if (rg_map_get(&document->block_of_path, key, &known)) {
        *out = (RgBuffer){document->blocks.items[known].data, document->blocks.items[known].size};
        return true;
    }
    RgBytes block;
    rg_stamped_files_add(&document->files, path);
    if (!rg_file_read(path, RG_MAX_INPUT_BYTES - document->input_bytes, &block, err)) return false;
    document->input_bytes += block.size;
    rg_map_set(&document->block_of_path, key, document->blocks.count);
    *out = keep_block(document, block);
    return true;
}

bool rg_document_fetch(RgDocument *document, const char *uri, const char *owner, RgBuffer *out, RgError *err) {
    RgWhere where = {.file = document->path};
    if (rg_uri_is_data(uri)) {
        RgBytes block;
        if (!rg_uri_decode_data(uri, &block))
            return rg_fail(err, where, "%s: its data URI is corrupt; export the file again", owner);
        *out = keep_block(document, block);
        return true;
    }
    if (rg_uri_is_remote(uri))
        return rg_fail(err, where, "%s: \"%.300s\" is not a local file; download it and name it by its path", owner,
                       uri);
    char *path = rg_uri_find_file(document->path, uri);
    if (!path) {
        char *name = rg_uri_unescape(uri, NULL), *folder = rg_path_folder(document->path);
        RG_PUSH(document->files, (RgStampedFile){rg_path_join(folder, name)});
        free(folder);
        rg_fail(err, where, "%s: the file \"%.300s\" is missing; put it there, or export as .glb to pack it in", owner,
                name);
        free(name);
        return false;
    }
    bool ok = fetch_file(document, path, out, err);
    free(path);
    return ok;
}

static bool read_buffer(RgDocument *document, uint32_t index, const json_t *json, RgBuffer binary, RgError *err) {
    RgWhere where = {.file = document->path};
    RgBuffer *buffer = &document->buffers[index];
    const char *uri = json_string_value(json_object_get(json, "uri"));
    const json_t *length = json_object_get(json, "byteLength");
    char owner[32];
    snprintf(owner, sizeof owner, "buffers[%u]", index);

    if (json_is_true(json_object_get(rg_gltf_meshopt_extension(json), "fallback"))) return true;
    if (!json_is_number(length) || json_number_value(length) < 0)
        return rg_fail(err, where, "%s: byteLength is not a size; export the file again", owner);
    if (uri && !rg_document_fetch(document, uri, owner, buffer, err)) return false;
    if (!uri && index == 0) *buffer = binary;
    if (!buffer->data) return true; // Only an error if something reads it.
    if (json_number_value(length) > (double)buffer->size)
        return rg_fail(err, where, "%s: is cut off: it has %zu of its %.0f bytes; export or copy it again", owner,
                       buffer->size, json_number_value(length));
    buffer->size = (size_t)json_number_value(length);
    return true;
}

// Before the first of them is read.
static bool check_files_together(const RgDocument *document, RgError *err) {
    static const char *const lists[] = {"buffers", "images"};
    uint64_t total = document->input_bytes;
    RgMap counted = {0};
    for (size_t kind = 0; kind < RG_COUNT(lists); kind++) {
        const json_t *list = json_object_get(document->json, lists[kind]);
        for (size_t i = 0; i < json_array_size(list); i++) {
            const char *uri = json_string_value(json_object_get(json_array_get(list, i), "uri"));
            char *path =
                uri && !rg_uri_is_data(uri) && !rg_uri_is_remote(uri) ? rg_uri_find_file(document->path, uri) : NULL;
            if (path && !rg_map_get(&counted, rg_hash_text(0, path), &(uint64_t){0})) {
                rg_map_set(&counted, rg_hash_text(0, path), 1);
                total += rg_file_size(path);
            }
            free(path);
        }
    }
    rg_map_free(&counted);
    return total <= RG_MAX_INPUT_BYTES ||
           rg_fail(err, (RgWhere){.file = document->path},
                   "has %llu bytes with its buffers and pictures and the limit is %zu; split it",
                   (unsigned long long)total, RG_MAX_INPUT_BYTES);
}

// A file that is large enough to hold too much JSON is judged by its start, before the rest is read.
static bool check_large_file(const char *path, RgError *err) {
    uint64_t size = rg_file_size(path);
    FILE *file = size > RG_MAX_JSON_BYTES ? fopen(path, "rbe") : NULL;
    if (!file) return true;
    uint8_t bytes[GLB_HEADER_BYTES + CHUNK_HEADER_BYTES] = {0};
    RgBytes start = {bytes, fread(bytes, 1, sizeof bytes, file)};
    fclose(file);
    RgWhere where = {.file = path};
    return check_could_be_json(start, where, err) &&
           rg_gltf_check_json_size(starts_with(start, "glTF") ? read_u32(bytes + GLB_HEADER_BYTES) : size, where, err);
}

static bool read_buffers(RgDocument *document, RgBuffer binary, RgError *err) {
    const json_t *list = json_object_get(document->json, "buffers");
    document->buffer_count = (uint32_t)json_array_size(list);
    document->buffers = RG_NEW(RgBuffer, document->buffer_count);
    for (uint32_t i = 0; i < document->buffer_count; i++)
        if (!read_buffer(document, i, json_array_get(list, i), binary, err)) return false;
    return true;
}

static bool read_document(RgDocument *document, RgBytes file, RgError *err) {
    RgWhere where = {.file = document->path};
    rg_stamped_files_add(&document->files, document->path);
    if (!file.data &&
        !(check_large_file(document->path, err) && rg_file_read(document->path, RG_MAX_INPUT_BYTES, &file, err)))
        return false;
    document->input_bytes = file.size;
    RgBuffer text = keep_block(document, file), binary = {0};
    if (rg_is_gzip(file)) { // As `redgem export` stores it.
        if (!rg_gzip_unpack(file, where, &file, err)) return false;
        text = keep_block(document, file);
    }
    if (starts_with(file, "\xff\xfe") || starts_with(file, "\xfe\xff")) { // UTF-16, as Windows editors may save it.
        char *narrow = rg_file_read_text(document->path, RG_MAX_JSON_BYTES, err);
        if (!narrow) return false;
        text = keep_block(document, (RgBytes){(uint8_t *)narrow, strlen(narrow)});
    }
    bool packed = starts_with(file, "glTF");
    if (packed ? !split_glb(file, where, &text, &binary, err) : !check_could_be_json(file, where, err)) return false;
    document->json = rg_gltf_parse_json((const char *)text.data, text.size, document->path, err);
    return document->json && check_version(document->json, where, err) &&
           rg_gltf_check_required_extensions(document->json, where, err) && check_files_together(document, err) &&
           read_buffers(document, binary, err);
}

RgDocument *rg_document_read(const char *path, RgError *err) {
    return rg_document_parse(path, (RgBytes){0}, err);
}

RgDocument *rg_document_parse(const char *path, RgBytes bytes, RgError *err) {
    RgDocument *document = RG_NEW(RgDocument, 1);
    document->path = rg_copy_text(path);
    if (read_document(document, bytes, err)) return document;
    rg_document_free(document);
    return NULL;
}

void rg_document_free(RgDocument *document) {
    if (!document) return;
    RG_EACH (block, document->blocks) free(block->data);
    free(document->blocks.items);
    rg_map_free(&document->block_of_path);
    rg_stamped_files_free(&document->files);
    free(document->buffers);
    json_decref(document->json);
    free(document->path);
    free(document);
}
