#include "render/sky.h"

enum { WIDEST_SHOWN = 4096 };

bool rg_sky_load_picture(RgSky *sky, RgGpu *gpu, const RgImageSource *source, RgError *err) {
    RgLinearImage image;
    if (!rg_image_decode_linear(source, RG_WIDEST_SKY, &image, err)) return false;

    while (image.width > WIDEST_SHOWN || image.height > WIDEST_SHOWN) image = rg_sky_halve(image);
    int levels = rg_texture_full_levels(image.width, image.height);
    rg_texture_ensure(
        gpu, &sky->panorama,
        (RgTextureShape){.format = RG_FORMAT_RGB9E5, .width = image.width, .height = image.height, .levels = levels});
    for (int level = 0; level < levels; level++) {
        rg_texture_write(&sky->panorama, level, 0, image.pixels);
        if (!sky->light.picture.pixels && image.width <= RG_WIDEST_SKY_LIGHT)
            rg_sky_light_take_picture(&sky->light, &image);
        image = rg_sky_halve(image);
    }
    free(image.pixels);
    return true;
}
