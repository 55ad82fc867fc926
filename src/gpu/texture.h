// Textures and the ways to sample them.
#pragma once
#include "gpu/gpu.h"

// Pixels pass to and from the card as bytes for the 8-bit formats, and as floats where no comment says otherwise.
typedef enum {
    RG_FORMAT_R8,
    RG_FORMAT_RGBA8,
    RG_FORMAT_R16, // Passed as uint16_t.
    RG_FORMAT_RG16F,
    RG_FORMAT_RGBA16F,
    RG_FORMAT_RGBA32F,
    RG_FORMAT_R32UI,    // Passed as uint32_t.
    RG_FORMAT_RGBA32UI, // The same.
    RG_FORMAT_RGB9E5,   // 32 bits a pixel: an exponent, blue, green, red. It cannot be drawn to.
    RG_FORMAT_DEPTH16,
    RG_FORMAT_DEPTH32F,
} RgFormat;

typedef enum { RG_TEXTURE_2D, RG_TEXTURE_ARRAY, RG_TEXTURE_CUBE } RgTextureKind;

typedef struct {
    RgTextureKind kind;
    RgFormat format;
    int width, height;
    int layers;  // Of an array.
    int levels;  // 0 selects 1.
    int samples; // 0 for one a pixel.
} RgTextureShape;

// All zeroes is none.
typedef struct {
    uint32_t id;
    RgTextureShape shape;
} RgTexture;

// Makes the texture anew unless it has this shape already. Returns true if it did, and the contents are then undefined.
bool rg_texture_ensure(RgGpu *gpu, RgTexture *texture, RgTextureShape shape);
void rg_texture_destroy(RgGpu *gpu, RgTexture *texture); // Ignores none.
int rg_texture_full_levels(int width, int height);
int rg_level_size(int size, int level);

void rg_texture_write(const RgTexture *texture, int level, int layer, const void *pixels);
// To level 0 of a plain texture. The rows of `pixels` are `stride` pixels apart.
void rg_texture_write_part(const RgTexture *texture, int x, int y, int width, int height, const void *pixels,
                           int stride);
void rg_texture_write_row(const RgTexture *texture, int row, const void *pixels); // Of a plain texture.
void rg_texture_read(const RgTexture *texture, void *pixels, size_t size);        // Level 0. Waits for the card.
// Between arrays of the same size and format.
void rg_texture_copy_layer(const RgTexture *from, int from_layer, const RgTexture *to, int to_layer);
void rg_texture_make_mips(const RgTexture *texture);

typedef enum { RG_EDGE_CLAMP, RG_EDGE_REPEAT, RG_EDGE_MIRROR } RgEdge;
typedef enum { RG_LEVELS_FIRST, RG_LEVELS_NEAREST, RG_LEVELS_BLEND } RgLevelChoice;

// All zeroes is bilinear, clamped, from the first level.
typedef struct {
    uint8_t edge_u, edge_v; // RgEdge.
    uint8_t levels;         // RgLevelChoice.
    bool magnify_nearest, minify_nearest;
    bool anisotropic; // Where the card has it in hardware.
    bool compare;     // For a shadow sampler: 1 where the given depth is no farther than the stored one.
} RgSampler;

enum { RG_TEXTURE_UNITS = 24 };

void rg_gpu_bind_texture(RgGpu *gpu, int unit, const RgTexture *texture, RgSampler sampler);
// For a samplerBuffer of vec4s.
void rg_gpu_bind_vectors(RgGpu *gpu, int unit, RgSlice slice);

enum { RG_TABLE_WIDTH = 1024 };

// Copies RG_FORMAT_R32UI or RG_FORMAT_RGBA32F entries into rows of RG_TABLE_WIDTH, for the draws up to the next call.
// Fragment shaders use this and not a buffer, for which Mesa would compile them again whenever stale state differs.
void rg_gpu_bind_table(RgGpu *gpu, int unit, RgFormat format, const void *entries, uint32_t count);
