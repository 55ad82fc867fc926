// What the shaders know of one water surface.
#pragma once
#include "world/water.h"

// Mirrors the Water block of waves.glsl.
typedef struct {
    RgWaves waves;
    RgWavePhases phases[2];
    RgVec4 absorption, foam, ring_area, level, deep_color;
    RgVec4 rings[2 * RG_MAX_RINGS];
} RgWaterUniforms;

// All but the deep color and the surface's height and slopes. `rings` may be NULL. `seconds` are this frame's and the
// previous one's.
void rg_water_uniforms(RgWaterUniforms *out, const RgWaterSettings *water, const RgWaterSurface *rings, RgPoint eye,
                       const double seconds[2]);
