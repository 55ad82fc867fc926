// The sky as a source of light: harmonics for matte surfaces, and for a picture a blurred cube for glossy ones.
// A gradient is kept as the shares of its three colors, so a script can recolor it every frame for nothing.
#pragma once
#include "gpu/texture.h"
#include "render/shaders.h"
#include "world/environment.h"

enum { RG_HARMONIC_TERMS = 9, RG_SKY_CUBE_LEVELS = 6 };

typedef struct {
    char *name;          // The `sky_image` that it was made for; NULL before the first frame.
    RgTexture panorama;  // None for the gradient.
    RgLinearImage small; // The panorama as a light, with its own sun held down.
    RgVec3 terms[RG_HARMONIC_TERMS], horizon;
    RgTexture cube;
    uint32_t revision;
} RgSky;

// Loads the environment's picture if it names another. One that cannot be read is reported, and leaves the gradient.
void rg_sky_update(RgSky *sky, RgGpu *gpu, const RgEnvironment *environment, const char *game_folder, RgReport *report);
// Binds a picture's cube, which is made when first needed. It may change the target.
void rg_sky_bind_cube(RgSky *sky, RgShaders *shaders);

RgMat3 rg_sky_colors(const RgSky *sky, const RgEnvironment *environment); // Turns what it stores into light.
void rg_sky_ambient(const RgSky *sky, const RgEnvironment *environment, RgVec4 terms[RG_HARMONIC_TERMS]);
void rg_sky_free(RgSky *sky, RgGpu *gpu);

// Reads an equirectangular picture: to the card as `panorama`, and reduced into `small`.
bool rg_sky_load_picture(RgSky *sky, RgGpu *gpu, const RgImageSource *source, RgError *err);

// Draws one face of `blurred` at every level from `first_level`, each for a rougher surface. `sharp` has all its mips.
void rg_cube_filter(RgShaders *shaders, const RgTexture *sharp, const RgTexture *blurred, int face, int first_level,
                    int tap_count);
