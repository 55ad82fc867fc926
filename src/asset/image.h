// Pictures: PNG, JPEG, WebP and Radiance HDR in; PNG and PFM out. Rows run from the top. Safe on any thread.
#pragma once
#include "base/error.h"

enum { RG_MAX_IMAGE_SIDE = 16384 };

// A picture that is still encoded, so that a run which draws nothing never pays for it.
typedef struct {
    const char *name;    // For messages: its file, or its model and its place there.
    const uint8_t *data; // NULL if it is missing or unusable, which was reported when the model was loaded.
    size_t size;
} RgImageSource;

typedef struct {
    int width, height;
    uint8_t *pixels; // Red, green, blue, alpha. Released with free().
} RgImage;

typedef struct {
    int width, height;
    float *pixels; // Linear red, green, blue; finite and not negative. Released with free().
} RgLinearImage;

// Reads only the header: whether it is a kind of picture that loads, with no side above `max_side`.
bool rg_image_check(const RgImageSource *source, int max_side, RgError *err);
// Both refuse a picture with a side above `max_side` before allocating. The second takes 8-bit pictures as sRGB.
bool rg_image_decode(const RgImageSource *source, int max_side, RgImage *out, RgError *err);
bool rg_image_decode_linear(const RgImageSource *source, int max_side, RgLinearImage *out, RgError *err);

bool rg_image_write_png(const RgImage *image, const char *path, RgError *err); // Without its alpha.
bool rg_image_write_pfm(const RgLinearImage *image, const char *path, RgError *err);
