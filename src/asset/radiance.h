// Radiance .hdr pictures. stb's reader for them never returns from a file that is cut off.
#pragma once
#include "asset/image.h"

bool rg_radiance_measure(const RgImageSource *source, int *width, int *height);
// Red, green and blue for each pixel, released with free(). NULL if it is corrupt. Check its size first.
float *rg_radiance_decode(const RgImageSource *source);
