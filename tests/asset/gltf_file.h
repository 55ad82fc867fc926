// Writes small glTF files for tests. JSON is given with single quotes, which need no escapes in C.
#pragma once
#include "support/test.h"

#include "asset/model.h"

// A buffer whose one view holds `triangle`, accessor 0 for it, and a mesh that draws it.
#define TRIANGLE_VIEW "'bufferViews':[{'buffer':0,'byteLength':36}]"
#define TRIANGLE_ACCESSOR "{'bufferView':0,'componentType':5126,'type':'VEC3','count':3}"
#define TRIANGLE_MESH "'meshes':[{'name':'Sail','primitives':[{'attributes':{'POSITION':0}}]}]"
#define TRIANGLE TRIANGLE_VIEW ",'accessors':[" TRIANGLE_ACCESSOR "]," TRIANGLE_MESH
static const float triangle[9] = {0, 0, 0, 1, 0, 0, 0, 2, 0};

static inline const char *write_bytes(const char *name, const void *data, size_t size) {
    RgError err;
    const char *path = scratch_path(name);
    assert_true(rg_file_write(path, data, size, &err));
    return path;
}

static inline char *with_double_quotes(char *text) {
    for (char *letter = text; *letter; letter++)
        if (*letter == '\'') *letter = '"';
    return text;
}

// `members` go in the root object, after `asset`, one empty scene and a buffer that holds `data`. They may replace
// those.
static inline RgBytes pack_glb(const char *members, const void *data, size_t size) {
    char *json = with_double_quotes(
        rg_format("{'asset':{'version':'2.0'},'scenes':[{}],'buffers':[{'byteLength':%zu}],%s}", size, members));
    size_t length = strlen(json), padded = (length + 3) / 4 * 4;
    RgBytes file = {rg_alloc(28 + padded + size, 1), 28 + padded + size};
    memcpy(file.data, (uint32_t[]){0x46546c67, 2, file.size, padded, 0x4e4f534a}, 20);
    memcpy(memset(file.data + 20, ' ', padded), json, length);
    memcpy(file.data + 20 + padded, (uint32_t[]){size, 0x004e4942}, 8);
    if (size) memcpy(file.data + 28 + padded, data, size);
    free(json);
    return file;
}

static inline const char *write_glb(const char *members, const void *data, size_t size) {
    RgBytes file = pack_glb(members, data, size);
    const char *path = write_bytes("level.glb", file.data, file.size);
    free(file.data);
    return path;
}

// The file must load with no message.
static inline RgModel *load_path(const char *path) {
    RgError err;
    Messages *messages = new_messages();
    RgModel *model = rg_model_load(path, &messages->report, &err);
    if (!model) fail_msg("%s", err.text);
    assert_non_null(model);
    assert_string_equal(messages->text, "");
    free_messages(messages);
    return model;
}

static inline RgModel *load(const char *members, const void *data, size_t size) {
    return load_path(write_glb(members, data, size));
}

// The message must name the file, mention `cause`, and end with a remedy.
static inline void assert_refused(const char *path, const char *cause) {
    RgError err = {0};
    Messages *messages = new_messages();
    if (rg_model_load(path, &messages->report, &err)) fail_msg("it loaded despite \"%s\"", cause);
    assert_mentions(err.text, path);
    assert_mentions(err.text, cause);
    assert_mentions(err.text, "; ");
    free_messages(messages);
}
