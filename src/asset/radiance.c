#include "asset/radiance.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RUN_FLAG = 128, EXPONENT_BIAS = 128 + 8, MOST_PIXELS_PER_BYTE = 16 };

typedef struct {
    const uint8_t *next, *end;
} Cursor;

// Returns where the pixels start, or NULL.
static const uint8_t *read_header(const RgImageSource *source, int *width, int *height) {
    const uint8_t *end = source->data + source->size, *blank = memmem(source->data, source->size, "\n\n", 2);
    const uint8_t *line_end = blank ? memchr(blank + 2, '\n', (size_t)(end - blank - 2)) : NULL;
    char line[64] = "";
    if (!line_end || (size_t)(line_end - blank) >= sizeof line) return NULL;
    memcpy(line, blank + 2, (size_t)(line_end - blank - 2));
    return sscanf(line, "-Y %9d +X %9d", height, width) == 2 && *width > 0 && *height > 0 ? line_end + 1 : NULL;
}

bool rg_radiance_measure(const RgImageSource *source, int *width, int *height) {
    return read_header(source, width, height) != NULL;
}

static bool read_runs(Cursor *in, uint8_t *channel, size_t width) {
    for (size_t x = 0; x < width;) {
        if (in->next == in->end) return false;
        size_t code = *in->next++;
        bool repeats = code > RUN_FLAG;
        size_t length = repeats ? code - RUN_FLAG : code, bytes = repeats ? 1 : length;
        if (length == 0 || length > width - x || bytes > (size_t)(in->end - in->next)) return false;
        for (size_t i = 0; i < length; i++) channel[x++ * 4] = in->next[repeats ? 0 : i];
        in->next += bytes;
    }
    return true;
}

static bool read_row(Cursor *in, uint8_t *row, size_t width) {
    size_t left = (size_t)(in->end - in->next);
    if (left >= 4 && in->next[0] == 2 && in->next[1] == 2 && (size_t)(in->next[2] << 8 | in->next[3]) == width) {
        in->next += 4;
        for (int channel = 0; channel < 4; channel++)
            if (!read_runs(in, row + channel, width)) return false;
        return true;
    }
    if (left < width * 4) return false;
    memcpy(row, in->next, width * 4);
    in->next += width * 4;
    return true;
}

float *rg_radiance_decode(const RgImageSource *source) {
    int width = 0, height = 0;
    Cursor in = {read_header(source, &width, &height), source->data + source->size};
    if (!in.next || (size_t)width * height > source->size * MOST_PIXELS_PER_BYTE) return NULL;
    float *pixels = RG_NEW(float, (size_t)width *height * 3), *out = pixels;
    uint8_t *row = rg_alloc((size_t)width, 4);
    float scales[256] = {0};
    for (int exponent = 1; exponent < 256; exponent++) scales[exponent] = ldexpf(1, exponent - EXPONENT_BIAS);
    int y = 0;
    for (; y < height && read_row(&in, row, (size_t)width); y++)
        for (const uint8_t *pixel = row; pixel < row + (size_t)width * 4; pixel += 4)
            for (int channel = 0; channel < 3; channel++) *out++ = (float)pixel[channel] * scales[pixel[3]];
    free(row);
    if (y == height) return pixels;
    free(pixels);
    return NULL;
}
