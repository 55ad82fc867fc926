// Accessors as plain arrays, whatever their stride, quantisation or sparseness. Each is decoded once for each use.
#pragma once
#include "asset/gltf/reader.h"

// What the numbers are for. It fixes their width and what is promised about them, besides being finite.
typedef enum {
    RG_USE_SCALARS,
    RG_USE_TIMES, // Never falling.
    RG_USE_VEC2,
    RG_USE_VEC3,
    RG_USE_VEC4,
    RG_USE_NORMALS,   // 3 wide, of unit length.
    RG_USE_TANGENTS,  // 4 wide: a unit vector, then 1 or -1.
    RG_USE_COLORS,    // 4 wide, not negative. A missing alpha is 1.
    RG_USE_ROTATIONS, // Unit quaternions.
    RG_USE_MATRICES,  // 16 wide.
    RG_USE_INDICES,   // Unsigned integers; all the others are floats.
} RgGltfUse;

typedef struct {
    union {
        float *floats;
        uint32_t *indices;
    };
    uint32_t count;
} RgGltfArray;

// Decodes the accessor that `key` gives the index of. All zeroes if the key is absent, and after a failure.
RgGltfArray rg_gltf_accessor(RgGltf *gltf, const json_t *owner, const char *key, RgGltfUse use);

// The same for `count` items that were decompressed into packed floats, which the accessor only describes.
// `unpack` writes `width` numbers an item, and returns false if it has no such data.
RgGltfArray rg_gltf_accessor_unpacked(RgGltf *gltf, const json_t *owner, const char *key, RgGltfUse use, uint32_t count,
                                      bool (*unpack)(const void *source, uint32_t width, float *out),
                                      const void *source);

// The min and max that a three-wide accessor states, once it has been decoded. `fallback` if it states none.
RgBox rg_gltf_accessor_box(RgGltf *gltf, const json_t *owner, const char *key, RgBox fallback);
