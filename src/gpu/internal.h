// The device's state, for the files of gpu/ alone.
#pragma once
#include <epoxy/gl.h>

#include "base/array.h"
#include "gpu/draw.h"

enum { RG_FRAMES_IN_FLIGHT = 3, RG_MAX_MARKS = 256, RG_UNIFORM_BINDINGS = 8 };

typedef struct {
    GLuint buffer;
    uint8_t *memory;
    size_t used, size;
    GLsync fence;
    RgIndices outgrown; // Buffers that this frame's earlier draws still read.
    RG_ARRAY(RgTexture) tables;
    uint32_t tables_used;
} RgStream;

// GL objects of one kind, each made once for a description.
typedef struct {
    RgMap by_key;
    RgIndices all;
} RgObjectCache;

struct RgGpu {
    RgGpuInfo info;
    RgGpuStats stats;
    float anisotropy;

    RgStream streams[RG_FRAMES_IN_FLIGHT];
    uint32_t frame;

    bool timed;
    GLuint queries[RG_MAX_MARKS];
    const char *marks[RG_MAX_MARKS];
    uint32_t mark_count;
    GLint64 frame_start_ns;

    RgObjectCache samplers, framebuffers, vertex_arrays;
    GLuint halves; // Joins a vertex and a fragment program, while no whole one is in use.
    GLuint buffer_textures[RG_TEXTURE_UNITS];

    // What is bound, so that nothing is set twice.
    RgPipeline pipeline;
    GLuint textures[RG_TEXTURE_UNITS], unit_samplers[RG_TEXTURE_UNITS], vertex_array;
    RgSlice uniforms[RG_UNIFORM_BINDINGS];
};

static inline RgStream *rg_gpu_this_stream(RgGpu *gpu) {
    return &gpu->streams[gpu->frame % RG_FRAMES_IN_FLIGHT];
}

GLuint rg_cache_find(const RgObjectCache *cache, uint64_t key); // 0 if it has none.
void rg_cache_add(RgObjectCache *cache, uint64_t key, GLuint object);
void rg_cache_clear(RgObjectCache *cache, void (*delete_objects)(GLsizei count, const GLuint *objects));
