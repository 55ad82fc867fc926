// The sky as a source of light, for the renderer, the bake and scripts alike. A gradient is kept as the shares of its
// three colors, so a script can recolor it every frame for nothing.
#pragma once
#include "world/environment.h"

enum { RG_HARMONIC_TERMS = 9, RG_WIDEST_SKY_LIGHT = 1024 };

// All zeroes is the gradient, not yet measured.
typedef struct {
    RgLinearImage picture; // With its own sun held down. No pixels for the gradient.
    RgVec3 terms[RG_HARMONIC_TERMS], horizon;
} RgSkyLight;

RgLinearImage rg_sky_halve(RgLinearImage image); // Frees the larger picture.
// Copies an equirectangular picture no wider than RG_WIDEST_SKY_LIGHT.
void rg_sky_light_take_picture(RgSkyLight *sky, const RgLinearImage *image);
void rg_sky_light_measure(RgSkyLight *sky); // Fills `terms` and `horizon`.
// Both steps, for the environment's `sky_image`. A picture that cannot be read fails, and leaves the gradient.
bool rg_sky_light_load(RgSkyLight *sky, const RgEnvironment *environment, const char *game_folder, RgError *err);
void rg_sky_light_free(RgSkyLight *sky);

RgVec3 rg_sky_stored(const RgSkyLight *sky, RgVec3 direction);                 // Before `sky_rotation`.
RgMat3 rg_sky_colors(const RgSkyLight *sky, const RgEnvironment *environment); // Turns what it stores into light.
// The terms of rg_harmonics: what a white matte surface shows under it.
void rg_sky_ambient(const RgSkyLight *sky, const RgEnvironment *environment, RgVec4 terms[RG_HARMONIC_TERMS]);
RgVec3 rg_harmonics(const RgVec4 terms[RG_HARMONIC_TERMS], RgVec3 normal);
