#include "gpu/texture_rows.h"

#include "gpu/internal.h"

void rg_texture_write_rows(const RgTexture *texture, int level, int layer, int first, int count,
                           const uint8_t *pixels) {
    int width = rg_level_size(texture->shape.width, level);
    pixels += 4 * (size_t)first * (size_t)width;
    if (texture->shape.kind == RG_TEXTURE_2D)
        glTextureSubImage2D(texture->id, level, 0, first, width, count, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    else glTextureSubImage3D(texture->id, level, 0, first, layer, width, count, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}
