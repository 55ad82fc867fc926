#include <string.h>

#include "gpu/internal.h"

static const struct {
    GLenum stored, channels, type;
} formats[] = {
    [RG_FORMAT_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    [RG_FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [RG_FORMAT_R16] = {GL_R16, GL_RED, GL_UNSIGNED_SHORT},
    [RG_FORMAT_RG16F] = {GL_RG16F, GL_RG, GL_FLOAT},
    [RG_FORMAT_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_FLOAT},
    [RG_FORMAT_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [RG_FORMAT_R32UI] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
    [RG_FORMAT_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
    [RG_FORMAT_RGB9E5] = {GL_RGB9_E5, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV},
    [RG_FORMAT_DEPTH16] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_FLOAT},
    [RG_FORMAT_DEPTH32F] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
};

bool rg_texture_ensure(RgGpu *gpu, RgTexture *texture, RgTextureShape shape) {
    if (!shape.levels) shape.levels = 1;
    if (texture->id && memcmp(&texture->shape, &shape, sizeof shape) == 0) return false;
    rg_texture_destroy(gpu, texture);
    texture->shape = shape;
    GLenum stored = formats[shape.format].stored;
    if (shape.samples) {
        glCreateTextures(GL_TEXTURE_2D_MULTISAMPLE, 1, &texture->id);
        glTextureStorage2DMultisample(texture->id, shape.samples, stored, shape.width, shape.height, GL_TRUE);
    } else if (shape.kind == RG_TEXTURE_ARRAY) {
        glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &texture->id);
        glTextureStorage3D(texture->id, shape.levels, stored, shape.width, shape.height, shape.layers);
    } else {
        glCreateTextures(shape.kind == RG_TEXTURE_CUBE ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D, 1, &texture->id);
        glTextureStorage2D(texture->id, shape.levels, stored, shape.width, shape.height);
    }
    return true;
}

void rg_texture_destroy(RgGpu *gpu, RgTexture *texture) {
    if (!texture->id) return;
    rg_cache_clear(&gpu->framebuffers, glDeleteFramebuffers); // They are known by texture names, which get reused.
    for (int unit = 0; unit < RG_TEXTURE_UNITS; unit++)
        if (gpu->textures[unit] == texture->id) gpu->textures[unit] = 0;
    glDeleteTextures(1, &texture->id);
    *texture = (RgTexture){0};
}

int rg_texture_full_levels(int width, int height) {
    return 32 - __builtin_clz((unsigned)(width | height));
}

int rg_level_size(int size, int level) {
    return size >> level ? size >> level : 1;
}

void rg_texture_write(const RgTexture *texture, int level, int layer, const void *pixels) {
    const RgTextureShape *shape = &texture->shape;
    int width = rg_level_size(shape->width, level), height = rg_level_size(shape->height, level);
    GLenum channels = formats[shape->format].channels, type = formats[shape->format].type;
    if (shape->kind == RG_TEXTURE_2D)
        glTextureSubImage2D(texture->id, level, 0, 0, width, height, channels, type, pixels);
    else glTextureSubImage3D(texture->id, level, 0, 0, layer, width, height, 1, channels, type, pixels);
}

void rg_texture_write_part(const RgTexture *texture, int x, int y, int width, int height, const void *pixels,
                           int stride) {
    RgFormat format = texture->shape.format;
    glPixelStorei(GL_UNPACK_ROW_LENGTH, stride);
    glTextureSubImage2D(texture->id, 0, x, y, width, height, formats[format].channels, formats[format].type, pixels);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void rg_texture_write_row(const RgTexture *texture, int row, const void *pixels) {
    RgFormat format = texture->shape.format;
    glTextureSubImage2D(texture->id, 0, 0, row, texture->shape.width, 1, formats[format].channels, formats[format].type,
                        pixels);
}

void rg_texture_read(const RgTexture *texture, void *pixels, size_t size) {
    RgFormat format = texture->shape.format;
    glGetTextureImage(texture->id, 0, formats[format].channels, formats[format].type, (GLsizei)size, pixels);
}

void rg_texture_copy_layer(const RgTexture *from, int from_layer, const RgTexture *to, int to_layer) {
    glCopyImageSubData(from->id, GL_TEXTURE_2D_ARRAY, 0, 0, 0, from_layer, to->id, GL_TEXTURE_2D_ARRAY, 0, 0, 0,
                       to_layer, from->shape.width, from->shape.height, 1);
}

void rg_texture_make_mips(const RgTexture *texture) {
    glGenerateTextureMipmap(texture->id);
}

static GLuint find_sampler(RgGpu *gpu, RgSampler wanted) {
    static const GLint edges[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    static const GLint minifying[][2] = {{GL_LINEAR, GL_NEAREST},
                                         {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
                                         {GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR}};
    uint64_t key = 0;
    memcpy(&key, &wanted, sizeof wanted);
    GLuint sampler = rg_cache_find(&gpu->samplers, key);
    if (sampler) return sampler;
    glCreateSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, edges[wanted.edge_u]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, edges[wanted.edge_v]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, wanted.magnify_nearest ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, minifying[wanted.levels][wanted.minify_nearest]);
    if (wanted.anisotropic && gpu->anisotropy > 1)
        glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY, gpu->anisotropy < 8 ? gpu->anisotropy : 8);
    if (wanted.compare) {
        glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    }
    rg_cache_add(&gpu->samplers, key, sampler);
    return sampler;
}

static void bind(RgGpu *gpu, int unit, GLuint texture) {
    if (gpu->textures[unit] != texture) glBindTextureUnit((GLuint)unit, texture);
    gpu->textures[unit] = texture;
}

void rg_gpu_bind_texture(RgGpu *gpu, int unit, const RgTexture *texture, RgSampler sampler) {
    GLuint id = find_sampler(gpu, sampler);
    if (gpu->unit_samplers[unit] != id) glBindSampler((GLuint)unit, id);
    gpu->unit_samplers[unit] = id;
    bind(gpu, unit, texture->id);
}

void rg_gpu_bind_vectors(RgGpu *gpu, int unit, RgSlice slice) {
    glTextureBufferRange(gpu->buffer_textures[unit], GL_RGBA32F, slice.buffer, (GLintptr)slice.offset,
                         (GLsizeiptr)slice.size);
    bind(gpu, unit, gpu->buffer_textures[unit]);
}

void rg_gpu_bind_table(RgGpu *gpu, int unit, RgFormat format, const void *entries, uint32_t count) {
    // Each call in a frame has a texture of its own, so none waits for draws that still read another.
    RgStream *stream = rg_gpu_this_stream(gpu);
    if (stream->tables_used == stream->tables.count) RG_PUSH(stream->tables, (RgTexture){0});
    RgTexture *table = &stream->tables.items[stream->tables_used++];
    int rows = (int)(count / RG_TABLE_WIDTH), rest = (int)(count % RG_TABLE_WIDTH);
    int height = table->id && table->shape.format == format ? table->shape.height : 2;
    while (height <= rows) height *= 2;
    rg_texture_ensure(gpu, table, (RgTextureShape){.format = format, .width = RG_TABLE_WIDTH, .height = height});
    GLenum channels = formats[format].channels, type = formats[format].type;
    size_t row_bytes = RG_TABLE_WIDTH * sizeof(uint32_t) * (format == RG_FORMAT_RGBA32F ? 4 : 1);
    glTextureSubImage2D(table->id, 0, 0, 0, RG_TABLE_WIDTH, rows, channels, type, entries);
    glTextureSubImage2D(table->id, 0, 0, rows, rest, 1, channels, type,
                        (const char *)entries + (size_t)rows * row_bytes);
    rg_gpu_bind_texture(gpu, unit, table, (RgSampler){.magnify_nearest = true, .minify_nearest = true});
}
