// What a game's files may hold. A file past any of these is refused before the memory is taken.
// docs/limits.md lists them for users.
#pragma once
#include <stddef.h>

enum {
    RG_MAX_JSON_BYTES = 256 << 20,
    RG_MAX_JSON_VALUES = 16000000,
    RG_MAX_JSON_DEPTH = 128,
    RG_MAX_LIST_ITEMS = 1000000, // Nodes, meshes, accessors, a clip's channels: any one list.
    RG_MAX_NODE_DEPTH = 1024,
    RG_MAX_IMAGES = 16384,
    RG_MAX_SHAPE_KEYS = 1024,
    RG_MAX_JOINTS = 65536,
    // Sums over the file that count shared data each time it is used, because later stages copy it each time.
    RG_MAX_VERTICES = 64000000, // A shape key counts as its mesh's vertices again.
    RG_MAX_INDICES = 256000000,
    RG_MAX_COPIES = 4000000,
    RG_MAX_SHADER_BYTES = 1 << 20,
};

#define RG_MAX_INPUT_BYTES ((size_t)2 << 30) // The file with its buffers and images.
#define RG_MAX_MAGNITUDE 1e12                // Of a position, a scale or any number in an accessor.

// Decoded data may take the base amount plus a multiple of the input, so that a tiny file cannot fill the memory.
#define RG_DECODED_BASE_BYTES ((size_t)256 << 20)
#define RG_DECODED_PER_INPUT_BYTE 200
#define RG_MAX_DECODED_BYTES ((size_t)4 << 30)
