#include <limits.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <webp/decode.h>

#include "asset/image.h"
#include "asset/radiance.h"
#include "base/jobs.h"
#include "base/math.h"

typedef enum { FORMAT_OTHER, FORMAT_PNG_OR_JPEG, FORMAT_WEBP, FORMAT_RADIANCE } Format;

static bool has_magic(const RgImageSource *source, size_t at, const char *magic) {
    return source->data && source->size >= at + strlen(magic) && memcmp(source->data + at, magic, strlen(magic)) == 0;
}

// stb reads more formats, but takes almost any bytes for a TGA file.
static Format format_of(const RgImageSource *source) {
    if (has_magic(source, 0, "\x89PNG") || has_magic(source, 0, "\xff\xd8")) return FORMAT_PNG_OR_JPEG;
    if (has_magic(source, 0, "RIFF") && has_magic(source, 8, "WEBP")) return FORMAT_WEBP;
    return has_magic(source, 0, "#?") ? FORMAT_RADIANCE : FORMAT_OTHER;
}

static bool fail_corrupt(const RgImageSource *source, RgError *err) {
    return rg_fail(err, (RgWhere){.file = source->name}, "the picture is cut off or corrupt; save it again");
}

static bool measure(const RgImageSource *source, int max_side, int *width, int *height, RgError *err) {
    RgWhere where = {.file = source->name};
    if (!source->data) return rg_fail(err, where, "the picture is missing; put it back");
    if (source->size > INT_MAX) return rg_fail(err, where, "the picture's file is over 2 GiB; make it smaller");
    bool known = false;
    switch (format_of(source)) {
    case FORMAT_OTHER: return rg_fail(err, where, "is not a PNG, JPEG, WebP or Radiance picture; save it as one");
    case FORMAT_PNG_OR_JPEG: known = stbi_info_from_memory(source->data, (int)source->size, width, height, NULL); break;
    case FORMAT_WEBP: known = WebPGetInfo(source->data, source->size, width, height); break;
    case FORMAT_RADIANCE: known = rg_radiance_measure(source, width, height); break;
    }
    if (!known || *width < 1 || *height < 1) return fail_corrupt(source, err);
    if (*width > max_side || *height > max_side)
        return rg_fail(err, where, "the picture is %d by %d pixels and the limit is %d a side; scale it down", *width,
                       *height, max_side);
    return true;
}

bool rg_image_check(const RgImageSource *source, int max_side, RgError *err) {
    int width, height;
    return measure(source, max_side, &width, &height, err);
}

static uint8_t *decode_webp(const RgImageSource *source, int width, int height) {
    size_t size = (size_t)width * height * 4;
    uint8_t *pixels = rg_alloc(size, 1);
    if (WebPDecodeRGBAInto(source->data, source->size, pixels, size, width * 4)) return pixels;
    free(pixels);
    return NULL;
}

static uint8_t *decode_radiance_as_srgb(const RgImageSource *source, size_t pixel_count) {
    float *linear = rg_radiance_decode(source);
    if (!linear) return NULL;
    uint8_t *pixels = memset(rg_alloc(pixel_count, 4), 255, pixel_count * 4);
    for (size_t i = 0; i < pixel_count * 3; i++)
        pixels[i / 3 * 4 + i % 3] = (uint8_t)lrintf(rg_linear_to_srgb(fminf(linear[i], 1)) * 255);
    free(linear);
    return pixels;
}

bool rg_image_decode(const RgImageSource *source, int max_side, RgImage *out, RgError *err) {
    int width = 0, height = 0;
    *out = (RgImage){0};
    if (!measure(source, max_side, &width, &height, err)) return false;
    uint8_t *pixels;
    switch (format_of(source)) {
    case FORMAT_WEBP: pixels = decode_webp(source, width, height); break;
    case FORMAT_RADIANCE: pixels = decode_radiance_as_srgb(source, (size_t)width * height); break;
    default: pixels = stbi_load_from_memory(source->data, (int)source->size, &width, &height, NULL, 4);
    }
    if (!pixels) return fail_corrupt(source, err);
    *out = (RgImage){width, height, pixels};
    return true;
}

typedef struct {
    const RgImage *image;
    float *pixels, linear[256];
} Decoding;

static void row_to_linear(void *user, uint32_t row) {
    const Decoding *decoding = user;
    size_t width = (size_t)decoding->image->width;
    for (size_t i = row * width; i < (row + 1) * width; i++)
        for (size_t channel = 0; channel < 3; channel++)
            decoding->pixels[3 * i + channel] = decoding->linear[decoding->image->pixels[4 * i + channel]];
}

static float *to_linear(const RgImage *image) {
    Decoding decoding = {image, RG_NEW(float, (size_t)image->width * image->height * 3)};
    for (int i = 0; i < 256; i++) decoding.linear[i] = rg_srgb_to_linear((float)i / 255);
    rg_parallel_for((uint32_t)image->height, row_to_linear, &decoding);
    return decoding.pixels;
}

bool rg_image_decode_linear(const RgImageSource *source, int max_side, RgLinearImage *out, RgError *err) {
    *out = (RgLinearImage){0};
    if (format_of(source) == FORMAT_RADIANCE) {
        int width = 0, height = 0;
        if (!measure(source, max_side, &width, &height, err)) return false;
        float *pixels = rg_radiance_decode(source);
        if (!pixels) return fail_corrupt(source, err);
        *out = (RgLinearImage){width, height, pixels};
        return true;
    }
    RgImage encoded;
    if (!rg_image_decode(source, max_side, &encoded, err)) return false;
    *out = (RgLinearImage){encoded.width, encoded.height, to_linear(&encoded)};
    free(encoded.pixels);
    return true;
}
