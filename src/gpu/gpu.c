#include <string.h>

#include "gpu/internal.h"

// The largest alignment that OpenGL lets a card ask of a uniform block or a buffer texture.
enum { STREAM_ALIGNMENT = 256, FIRST_STREAM_BYTES = 1 << 20 };

GLuint rg_cache_find(const RgObjectCache *cache, uint64_t key) {
    uint64_t object = 0;
    rg_map_get(&cache->by_key, key, &object);
    return (GLuint)object;
}

void rg_cache_add(RgObjectCache *cache, uint64_t key, GLuint object) {
    rg_map_set(&cache->by_key, key, object);
    RG_PUSH(cache->all, object);
}

void rg_cache_clear(RgObjectCache *cache, void (*delete_objects)(GLsizei count, const GLuint *objects)) {
    delete_objects((GLsizei)cache->all.count, cache->all.items);
    free(cache->all.items);
    rg_map_free(&cache->by_key);
    *cache = (RgObjectCache){0};
}

RgGpu *rg_gpu_create(RgError *err) {
    const char *name = (const char *)glGetString(GL_RENDERER);
    if (epoxy_gl_version() < 45) {
        rg_fail(err, (RgWhere){0},
                "redgem needs OpenGL 4.5, and %s offers %s; update the driver, or choose another card "
                "with --gpu",
                name, (const char *)glGetString(GL_VERSION));
        return NULL;
    }
    RgGpu *gpu = RG_NEW(RgGpu, 1);
    gpu->info = (RgGpuInfo){.name = name, .software = strstr(name, "llvmpipe") || strstr(name, "softpipe")};
    glGetInternalformativ(GL_TEXTURE_2D_MULTISAMPLE, GL_RGBA16F, GL_SAMPLES, 1, &gpu->info.max_samples);
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &gpu->info.max_texture_side);
    if (!gpu->info.software && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &gpu->anisotropy);

    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glDepthFunc(GL_GEQUAL);
    glDepthMask(GL_FALSE);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDisable(GL_DITHER);
    glPointSize(2);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glCreateProgramPipelines(1, &gpu->halves);
    glBindProgramPipeline(gpu->halves);
    glGenQueries(RG_MAX_MARKS, gpu->queries);
    glCreateTextures(GL_TEXTURE_BUFFER, RG_TEXTURE_UNITS, gpu->buffer_textures);
    return gpu;
}

static void reset_stream(RgStream *stream) {
    if (stream->fence) {
        glClientWaitSync(stream->fence, GL_SYNC_FLUSH_COMMANDS_BIT, UINT64_MAX);
        glDeleteSync(stream->fence);
        stream->fence = NULL;
    }
    glDeleteBuffers((GLsizei)stream->outgrown.count, stream->outgrown.items);
    stream->outgrown.count = stream->tables_used = 0;
    stream->used = 0;
}

void rg_gpu_destroy(RgGpu *gpu) {
    if (!gpu) return;
    for (RgStream *stream = gpu->streams; stream < gpu->streams + RG_FRAMES_IN_FLIGHT; stream++) {
        reset_stream(stream);
        glDeleteBuffers(1, &stream->buffer);
        RG_EACH (table, stream->tables) rg_texture_destroy(gpu, table);
        free(stream->tables.items);
        free(stream->outgrown.items);
    }
    rg_cache_clear(&gpu->samplers, glDeleteSamplers);
    rg_cache_clear(&gpu->framebuffers, glDeleteFramebuffers);
    rg_cache_clear(&gpu->vertex_arrays, glDeleteVertexArrays);
    glDeleteProgramPipelines(1, &gpu->halves);
    glDeleteQueries(RG_MAX_MARKS, gpu->queries);
    glDeleteTextures(RG_TEXTURE_UNITS, gpu->buffer_textures);
    free(gpu);
}

const RgGpuInfo *rg_gpu_info(const RgGpu *gpu) {
    return &gpu->info;
}

const RgGpuStats *rg_gpu_stats(const RgGpu *gpu) {
    return &gpu->stats;
}

void rg_gpu_begin_frame(RgGpu *gpu, bool timed) {
    gpu->frame++;
    reset_stream(rg_gpu_this_stream(gpu));
    memset(gpu->uniforms, 0, sizeof gpu->uniforms); // A deleted buffer's name may be given out again.
    gpu->stats.draw_calls = gpu->stats.triangles = 0;
    gpu->timed = timed;
    gpu->mark_count = 0;
    if (timed) glGetInteger64v(GL_TIMESTAMP, &gpu->frame_start_ns);
}

void rg_gpu_mark(RgGpu *gpu, const char *pass) {
    if (!gpu->timed || gpu->mark_count == RG_MAX_MARKS) return;
    glQueryCounter(gpu->queries[gpu->mark_count], GL_TIMESTAMP);
    gpu->marks[gpu->mark_count++] = pass;
}

static void add_time(RgGpuStats *stats, const char *pass, double milliseconds) {
    uint32_t index = 0;
    while (index < stats->pass_count && strcmp(stats->passes[index].name, pass) != 0) index++;
    if (index == RG_COUNT(stats->passes)) return;
    if (index == stats->pass_count) stats->passes[stats->pass_count++].name = pass;
    stats->passes[index].total_ms += milliseconds;
}

void rg_gpu_end_frame(RgGpu *gpu) {
    rg_gpu_this_stream(gpu)->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!gpu->timed) return;
    gpu->timed = false;
    glFinish();
    GLint64 before = gpu->frame_start_ns;
    for (uint32_t i = 0; i < gpu->mark_count; i++) {
        GLint64 after = 0;
        glGetQueryObjecti64v(gpu->queries[i], GL_QUERY_RESULT, &after);
        if (after < before) after = before;
        add_time(&gpu->stats, gpu->marks[i], (double)(after - before) * 1e-6);
        before = after;
    }
    gpu->stats.timed_frames++;
}

RgSlice rg_gpu_buffer_create(const void *data, size_t size) {
    RgSlice slice = {.size = size};
    if (!size) return slice;
    glCreateBuffers(1, &slice.buffer);
    glNamedBufferStorage(slice.buffer, (GLsizeiptr)size, data, 0);
    return slice;
}

void rg_gpu_buffer_destroy(RgSlice *buffer) {
    glDeleteBuffers(1, &buffer->buffer);
    *buffer = (RgSlice){0};
}

static void grow_stream(RgStream *stream, size_t needed) {
    const GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    if (stream->buffer) RG_PUSH(stream->outgrown, stream->buffer);
    stream->size = 2 * (stream->size + needed) + FIRST_STREAM_BYTES;
    stream->used = 0;
    glCreateBuffers(1, &stream->buffer);
    glNamedBufferStorage(stream->buffer, (GLsizeiptr)stream->size, NULL, access);
    stream->memory = glMapNamedBufferRange(stream->buffer, 0, (GLsizeiptr)stream->size, access);
    if (!stream->memory) rg_out_of_memory(1, stream->size);
}

RgSlice rg_gpu_stream_room(RgGpu *gpu, size_t size, void **memory) {
    RgStream *stream = rg_gpu_this_stream(gpu);
    size_t padded = (size / STREAM_ALIGNMENT + 1) * STREAM_ALIGNMENT;
    if (stream->used + padded > stream->size) grow_stream(stream, padded);
    RgSlice slice = {stream->buffer, stream->used, size ? size : padded};
    *memory = stream->memory + stream->used;
    stream->used += padded;
    return slice;
}

RgSlice rg_gpu_stream(RgGpu *gpu, const void *data, size_t size) {
    void *memory;
    RgSlice slice = rg_gpu_stream_room(gpu, size, &memory);
    if (size) memcpy(memory, data, size);
    return slice;
}
