#include <string.h>

#include "base/jobs.h"
#include "render/sky.h"

enum { WIDEST_SHOWN = 4096 };

typedef struct {
    const RgLinearImage *image;
    uint32_t *texels;
} Packing;

// A driver does this several times slower, and on one core.
static void pack_row(void *user, uint32_t row) {
    const float brightest = 65408, dimmest_scale = 0x1p-16F;
    const Packing *packing = user;
    size_t width = (size_t)packing->image->width;
    const float *light = packing->image->pixels + 3 * width * row;
    for (uint32_t *out = packing->texels + width * row, *end = out + width; out < end; out++, light += 3) {
        float red = glm_min(light[0], brightest), green = glm_min(light[1], brightest),
              blue = glm_min(light[2], brightest);
        float most = glm_max(glm_max(red, green), glm_max(blue, dimmest_scale)), scale;
        uint32_t bits;
        memcpy(&bits, &most, sizeof bits);
        uint32_t exponent = (bits + 0x4000) >> 23; // Of the largest once it is rounded to nine bits.
        bits = (262 - exponent) << 23;
        memcpy(&scale, &bits, sizeof scale);
        *out = (exponent - 111) << 27 | (uint32_t)(int)(blue * scale + 0.5F) << 18 |
               (uint32_t)(int)(green * scale + 0.5F) << 9 | (uint32_t)(int)(red * scale + 0.5F);
    }
}

bool rg_sky_load_picture(RgSky *sky, RgGpu *gpu, const RgImageSource *source, RgError *err) {
    RgLinearImage image;
    if (!rg_image_decode_linear(source, RG_WIDEST_SKY, &image, err)) return false;

    while (image.width > WIDEST_SHOWN || image.height > WIDEST_SHOWN) image = rg_sky_halve(image);
    int levels = rg_texture_full_levels(image.width, image.height);
    rg_texture_ensure(
        gpu, &sky->panorama,
        (RgTextureShape){.format = RG_FORMAT_RGB9E5, .width = image.width, .height = image.height, .levels = levels});
    Packing packing = {&image, RG_NEW(uint32_t, (size_t)image.width * (size_t)image.height)};
    for (int level = 0; level < levels; level++) {
        rg_parallel_for((uint32_t)image.height, pack_row, &packing);
        rg_texture_write(&sky->panorama, level, 0, packing.texels);
        if (!sky->light.picture.pixels && image.width <= RG_WIDEST_SKY_LIGHT)
            rg_sky_light_take_picture(&sky->light, &image);
        image = rg_sky_halve(image);
    }
    free(packing.texels);
    free(image.pixels);
    return true;
}
