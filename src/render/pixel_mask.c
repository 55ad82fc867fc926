#include "render/pixel_mask.h"

#include <string.h>

void rg_pixel_mask_clear(RgPixelMask *mask, int width, int height) {
    *mask = (RgPixelMask){mask->words, width, height, width / 64 + 1};
    RG_RESIZE(mask->words, (uint32_t)(mask->words_a_row * height));
    memset(mask->words.items, 0, mask->words.count * sizeof *mask->words.items);
}

// The first pixel whose center is not before `place`, from 0 to `end`. A NaN gives 0.
static int pixel_from(float place, int end) {
    float back = (float)end + 0.5F - (place > 0 ? place : 0);
    return end - (int)(back > 0 ? back : 0);
}

static uint64_t bits_from(int pixel) {
    return UINT64_MAX << (pixel & 63);
}

static void fill_row(uint64_t *row, int left, int right) {
    uint64_t bits = bits_from(left);
    for (int word = left >> 6; word < right >> 6; word++, bits = UINT64_MAX) row[word] |= bits;
    row[right >> 6] |= bits & ~bits_from(right);
}

typedef struct {
    RgVec2 start;
    float slope;
} Edge;

static Edge edge_between(RgVec2 low, RgVec2 high) {
    return (Edge){low, (high.x - low.x) / (high.y - low.y)};
}

static void fill_between(RgPixelMask *mask, Edge one, Edge other, float low, float high) {
    for (int y = pixel_from(low, mask->height), end = pixel_from(high, mask->height); y < end; y++) {
        int a = pixel_from(one.start.x + ((float)y + 0.5F - one.start.y) * one.slope, mask->width),
            b = pixel_from(other.start.x + ((float)y + 0.5F - other.start.y) * other.slope, mask->width);
        fill_row(mask->words.items + (size_t)y * (size_t)mask->words_a_row, a < b ? a : b, a < b ? b : a);
        mask->rows_filled++;
    }
}

static void order_upward(RgVec2 *low, RgVec2 *high) {
    if (low->y <= high->y) return;
    RgVec2 higher = *low;
    *low = *high;
    *high = higher;
}

void rg_pixel_mask_fill(RgPixelMask *mask, RgVec2 a, RgVec2 b, RgVec2 c) {
    order_upward(&a, &b);
    order_upward(&b, &c);
    order_upward(&a, &b);
    fill_between(mask, edge_between(a, c), edge_between(a, b), a.y, b.y);
    fill_between(mask, edge_between(a, c), edge_between(b, c), b.y, c.y);
}

bool rg_pixel_mask_covers(const RgPixelMask *mask, RgVec2 low, RgVec2 high) {
    int left = pixel_from(low.x - 0.5F, mask->width), right = pixel_from(high.x + 0.5F, mask->width),
        bottom = pixel_from(low.y - 0.5F, mask->height);
    // From the top, as that is where most things show.
    for (int y = pixel_from(high.y + 0.5F, mask->height); y-- > bottom;) {
        const uint64_t *row = mask->words.items + (size_t)y * (size_t)mask->words_a_row;
        uint64_t bits = bits_from(left);
        for (int word = left >> 6; word < right >> 6; word++, bits = UINT64_MAX)
            if (bits & ~row[word]) return false;
        if (bits & ~bits_from(right) & ~row[right >> 6]) return false;
    }
    return true;
}
