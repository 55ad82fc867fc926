#include "render/sky.h"

enum { WIDEST_SHOWN = 4096, WIDEST_AS_LIGHT = 1024 };

// Clouds and windows stay under this many times a sky's typical brightness, and a sun is thousands of times over it.
static const float sun_threshold = 24;

// Frees the larger picture.
static RgLinearImage halve(RgLinearImage image) {
    RgLinearImage half = {rg_level_size(image.width, 1), rg_level_size(image.height, 1)};
    half.pixels = RG_NEW(float, 3 * (size_t)half.width * (size_t)half.height);
    size_t right = image.width > 1 ? 3 : 0, down = image.height > 1 ? 3 * (size_t)image.width : 0;
    float *out = half.pixels;
    for (size_t y = 0; y < (size_t)half.height; y++) {
        for (size_t x = 0; x < (size_t)half.width; x++) {
            const float *from = image.pixels + 2 * (y * down + x * right);
            for (size_t i = 0; i < 3; i++)
                *out++ = (from[i] + from[i + right] + from[i + down] + from[i + down + right]) / 4;
        }
    }
    free(image.pixels);
    return half;
}

static RgLinearImage hold_down_sun(const RgLinearImage *image) {
    size_t count = (size_t)image->width * (size_t)image->height, upper = (count + 1) / 2;
    const RgVec3 *from = (const RgVec3 *)image->pixels;
    RgVec3 *held = RG_NEW(RgVec3, count);
    double logarithms = 0;
    for (size_t i = 0; i < upper; i++) logarithms += log2f(glms_vec3_max(from[i]) + 1e-6F);
    float limit = sun_threshold * fmaxf((float)exp2(logarithms / (double)upper), 0.7F);
    for (size_t i = 0; i < count; i++)
        held[i] = glms_vec3_scale(from[i], limit / glm_max(glms_vec3_max(from[i]), limit));
    return (RgLinearImage){image->width, image->height, held->raw};
}

bool rg_sky_load_picture(RgSky *sky, RgGpu *gpu, const RgImageSource *source, RgError *err) {
    RgLinearImage image;
    if (!rg_image_decode_linear(source, RG_WIDEST_SKY, &image, err)) return false;

    while (image.width > WIDEST_SHOWN || image.height > WIDEST_SHOWN) image = halve(image);
    int levels = rg_texture_full_levels(image.width, image.height);
    rg_texture_ensure(
        gpu, &sky->panorama,
        (RgTextureShape){.format = RG_FORMAT_RGB9E5, .width = image.width, .height = image.height, .levels = levels});
    for (int level = 0; level < levels; level++) {
        rg_texture_write(&sky->panorama, level, 0, image.pixels);
        if (!sky->small.pixels && image.width <= WIDEST_AS_LIGHT) sky->small = hold_down_sun(&image);
        image = halve(image);
    }
    free(image.pixels);
    return true;
}
