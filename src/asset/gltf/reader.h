// The state of one load, and checked access to the JSON. The first failure is kept; after it every getter still
// returns something harmless, so a caller reads all its fields and tests `failed` once before it relies on them.
#pragma once
#include "asset/document.h"
#include "asset/gltf/extensions.h"
#include "asset/limits.h"
#include "asset/model.h"

// What is being read, for messages: "Wall": meshes[3].primitives[0]
typedef struct {
    const char *list, *part; // Either may be NULL.
    uint32_t index, part_index;
    const char *name; // Or NULL.
} RgGltfPlace;

typedef struct {
    RgDocument *document;
    const json_t *root;
    RgModel *model;
    RgReport *report;
    RgError *err;
    bool failed;
    RgGltfPlace place;

    RgMap decoded;   // From a key for something decoded to its address, so that shared data is decoded once.
    RgArena scratch; // Lives until the load ends.
    size_t decoded_bytes;
    uint64_t vertex_total, index_total, copy_total;
    uint32_t *joints_needed; // For each mesh: its highest joint index plus 1.
} RgGltf;

// These return false. The first is for a broken file and adds the remedy; the second's message gives its own.
bool rg_gltf_corrupt(RgGltf *gltf, const char *format, ...) RG_PRINTF(2, 3);
bool rg_gltf_fail(RgGltf *gltf, const char *format, ...) RG_PRINTF(2, 3);
void rg_gltf_warn(RgGltf *gltf, const char *format, ...) RG_PRINTF(2, 3);

// Counts `count` items against the limit on decoded data.
bool rg_gltf_spend(RgGltf *gltf, uint64_t count, size_t size);
// Adds to one of the totals above, and fails once it passes `limit`.
bool rg_gltf_tally(RgGltf *gltf, uint64_t *total, uint64_t more, uint64_t limit, const char *what);
// Zeroed memory that lives with the model. NULL past the limit or after any failure.
void *rg_gltf_alloc(RgGltf *gltf, uint64_t count, size_t size);
#define RG_GLTF_NEW(gltf, Type, count) ((Type *)rg_gltf_alloc((gltf), (count), sizeof(Type)))

void *rg_gltf_recall(const RgGltf *gltf, uint64_t key); // NULL if nothing was remembered under `key`.
void rg_gltf_remember(RgGltf *gltf, uint64_t key, const void *decoded);

// The length of the list under `key`, which may be absent.
uint32_t rg_gltf_count(RgGltf *gltf, const json_t *owner, const char *key);
// An item of that list, which must be an object. It becomes the place, or the part of the place, in messages.
json_t *rg_gltf_enter(RgGltf *gltf, const json_t *owner, const char *key, uint32_t index);
json_t *rg_gltf_enter_part(RgGltf *gltf, const json_t *owner, const char *key, uint32_t index);

// In these, `owner` may be NULL, and an absent key gives the fallback.
const char *rg_gltf_text(const json_t *owner, const char *key, const char *fallback);
json_t *rg_gltf_extras(const json_t *owner); // NULL unless they are an object.
uint32_t rg_gltf_whole(RgGltf *gltf, const json_t *owner, const char *key, uint32_t fallback);
float rg_gltf_number(RgGltf *gltf, const json_t *owner, const char *key, float fallback, float min,
                     float max); // Clamps.
// Reads exactly `count` numbers. Returns false and leaves `out` alone if the key is absent.
bool rg_gltf_doubles(RgGltf *gltf, const json_t *owner, const char *key, double *out, uint32_t count);
void rg_gltf_floats(RgGltf *gltf, const json_t *owner, const char *key, float *out, uint32_t count); // Up to 16.
// The position of the key's text among `words`. An absent key gives `fallback`, or fails if that is -1.
int rg_gltf_choice(RgGltf *gltf, const json_t *owner, const char *key, const char *const *words, size_t count,
                   int fallback);

// An index below `count`, or -1 if it is absent or wrong. `label` and `key` name it in the message.
int32_t rg_gltf_index_value(RgGltf *gltf, const json_t *value, const char *label, uint32_t count);
int32_t rg_gltf_index(RgGltf *gltf, const json_t *owner, const char *key, uint32_t count);
int32_t rg_gltf_required_index(RgGltf *gltf, const json_t *owner, const char *key, uint32_t count);
// The item of the top-level `list` that `key` gives the index of, or NULL.
json_t *rg_gltf_follow(RgGltf *gltf, const json_t *owner, const char *key, const char *list);
