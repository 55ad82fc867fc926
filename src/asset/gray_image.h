// Pictures of one 16-bit channel, for heights and densities. Rows run from the top. Safe on any thread.
#pragma once
#include "asset/image.h"

typedef struct {
    int width, height;
    uint16_t *pixels; // Released with free().
    bool coarse;      // Its file has only 8 bits a channel.
} RgGrayImage;

// Takes any picture that rg_image_decode does, by its brightness as stored. 255 becomes 65,535.
bool rg_gray_image_decode(const RgImageSource *source, int max_side, RgGrayImage *out, RgError *err);
bool rg_gray_image_write_png(const RgGrayImage *image, const char *path, RgError *err);
