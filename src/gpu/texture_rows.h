// Writes a large picture a band at a time, so that no frame pays for all of it.
#pragma once
#include "gpu/texture.h"

// The texture is RG_FORMAT_RGBA8, and `pixels` is the whole of that level and layer.
void rg_texture_write_rows(const RgTexture *texture, int level, int layer, int first, int count, const uint8_t *pixels);
