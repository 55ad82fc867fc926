// A glTF file as it was read: its JSON tree and its buffers, including whatever the engine does not understand.
#pragma once
#include <jansson.h>

#include "base/file.h"
#include "base/stamp.h"

typedef struct {
    const uint8_t *data; // NULL for the placeholder that a compressed file declares for its decoded form.
    size_t size;
} RgBuffer;

typedef struct RgDocument {
    char *path;
    json_t *json;      // An object.
    RgBuffer *buffers; // One for each item of the JSON's "buffers".
    uint32_t buffer_count;
    size_t input_bytes;   // Read so far, from all its files.
    RgStampedFiles files; // Those, and any that were missing.

    RG_ARRAY(RgBytes) blocks; // What `buffers` and fetched data point into. The first is the file itself.
    RgMap block_of_path;
} RgDocument;

// Reads a .glb or .gltf file, whatever its name says, and the buffers that it names.
RgDocument *rg_document_read(const char *path, RgError *err);
// The same, as if that file held `bytes`, which it takes.
RgDocument *rg_document_parse(const char *path, RgBytes bytes, RgError *err);
void rg_document_free(RgDocument *document); // Ignores NULL.

// The bytes that a data URI holds or a relative URI names, which live as long as the document.
// `owner`, such as "images[2]", is for the message.
bool rg_document_fetch(RgDocument *document, const char *uri, const char *owner, RgBuffer *out, RgError *err);
