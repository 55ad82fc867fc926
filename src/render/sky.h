// The sky on the card: its picture, and a blurred cube of it for glossy surfaces.
#pragma once
#include "gpu/texture.h"
#include "render/shaders.h"
#include "world/sky_light.h"

enum { RG_SKY_CUBE_LEVELS = 6 };

typedef struct {
    char *name;         // The `sky_image` that it was made for; NULL before the first frame.
    RgTexture panorama; // None for the gradient.
    RgSkyLight light;
    RgTexture cube;
    uint32_t revision;
} RgSky;

// Loads the environment's picture if it names another. One that cannot be read is reported, and leaves the gradient.
void rg_sky_update(RgSky *sky, RgGpu *gpu, const RgEnvironment *environment, const char *game_folder, RgReport *report);
// Binds a picture's cube, which is made when first needed. It may change the target.
void rg_sky_bind_cube(RgSky *sky, RgShaders *shaders);

void rg_sky_free(RgSky *sky, RgGpu *gpu);

// Reads an equirectangular picture: to the card as `panorama`, and reduced into `light`.
bool rg_sky_load_picture(RgSky *sky, RgGpu *gpu, const RgImageSource *source, RgError *err);

// Draws one face of `blurred` at every level from `first_level`, each for a rougher surface. `sharp` has all its mips.
void rg_cube_filter(RgShaders *shaders, const RgTexture *sharp, const RgTexture *blurred, int face, int first_level,
                    int tap_count);
