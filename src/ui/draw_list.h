// What is drawn over the picture: quads, back to front, in pixels from the top left.
#pragma once
#include "asset/image.h"
#include "base/array.h"

typedef struct {
    float left, top, right, bottom;
} RgArea;

typedef struct {
    float left, top, right, bottom;
    // Texels in the glyph atlas. A quad whose source has no width is a rectangle, filled by its run's image if any.
    float source_left, source_top, source_right, source_bottom;
    uint8_t color[4];         // sRGB, with alpha.
    uint8_t outline_color[4]; // Around a glyph, or inside a rectangle's edge.
    float outline;            // Its width in pixels; 0 for none.
    float corner_radius;      // Of a rectangle, in pixels.
    RgArea clip;              // Nothing is drawn outside it.
} RgQuad;

typedef struct {
    RgImage image; // Its colors are multiplied by its alpha.
    uint64_t hash; // Differs between any two that differ.
} RgUiImage;

// Consecutive quads that are drawn at once.
typedef struct {
    uint32_t count;
    const RgUiImage *image; // Or NULL.
} RgQuadRun;

// The atlas holds signed distances, so that one copy of a glyph is sharp at any size: 128 is the edge, and the value
// rises by RG_GLYPH_LEVELS_PER_TEXEL for each texel inward.
enum { RG_GLYPH_LEVELS_PER_TEXEL = 16, RG_MAX_QUADS = 262144 };

typedef struct {
    RG_ARRAY(RgQuad) quads;
    RG_ARRAY(RgQuadRun) runs;
    const uint8_t *atlas; // One byte a texel, top row first. NULL until there is a glyph.
    int atlas_width, atlas_height;
    uint32_t atlas_revision; // Differs between any two atlases that differ.
} RgDrawList;

// How many times its usual height a picture takes in, of the world and of the UI alike, so as to take in the width
// that it has at `kept_shape`, a width over a height. A shape of 0 keeps the height.
static inline float rg_view_stretch(float kept_shape, int width, int height) {
    return kept_shape > 0 && width > 0 && height > 0 ? kept_shape * (float)height / (float)width : 1;
}
