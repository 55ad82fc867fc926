// One bit for each pixel of a picture: whether a triangle covers its center, by the card's own rule.
#pragma once
#include "base/array.h"
#include "base/math.h"

typedef struct {
    RG_ARRAY(uint64_t) words;
    int width, height, words_a_row;
    uint32_t rows_filled; // Since it was cleared: a measure of the work.
} RgPixelMask;

void rg_pixel_mask_clear(RgPixelMask *mask, int width, int height);
// Corners are in pixels, and may lie outside the picture. Triangles that share an edge leave no gap along it.
void rg_pixel_mask_fill(RgPixelMask *mask, RgVec2 a, RgVec2 b, RgVec2 c);
// Whether every pixel of the picture that the rectangle touches is covered.
bool rg_pixel_mask_covers(const RgPixelMask *mask, RgVec2 low, RgVec2 high);
