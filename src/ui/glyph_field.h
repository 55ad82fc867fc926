// A glyph as the distances to its outline, which draw sharp at any size.
#pragma once
#include <stb_truetype.h>
#include <stdint.h>

// The level on the outline. It rises inside and falls outside, by RG_GLYPH_LEVELS_PER_TEXEL.
enum { RG_GLYPH_EDGE_LEVEL = 128 };

typedef struct {
    uint8_t *levels; // Rows from the top; released with free(). NULL for a glyph that is empty or absurdly large.
    int width, height;
    int left, top; // Texels from the glyph's origin, right and down.
} RgGlyphField;

RgGlyphField rg_glyph_field(const stbtt_fontinfo *font, int glyph, float texels_per_unit);
