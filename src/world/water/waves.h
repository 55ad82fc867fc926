// The shape of water. A material's settings become one table, which rg_waves_height and shaders/waves.glsl both sum.
#pragma once
#include "world/settings.h"

enum { RG_WAVE_COUNT = 7 };

// Meters. Waves up to 8 m long, and foam, repeat at this distance, which lets floats serve anywhere in the world.
#define RG_WATER_TILE 512.0

// Mirrors the struct in waves.glsl.
typedef struct {
    RgVec4 slow_x, slow_z;           // Four long undulations, in radians a meter.
    RgVec4 crests[RG_WAVE_COUNT];    // Radians a meter along x and z, the amplitude, and how the wave before bends it.
    RgVec4 bends[RG_WAVE_COUNT];     // How each undulation shifts its phase,
    RgVec4 envelopes[RG_WAVE_COUNT]; // and how each changes its strength.
} RgWaves;

// Where the waves are at one place and time, in radians. Mirrors the struct in waves.glsl.
typedef struct {
    RgVec4 slow;
    float crests[8];
} RgWavePhases;

RgWaves rg_waves_of(const RgWaterSettings *water);
RgWavePhases rg_wave_phases(const RgWaterSettings *water, const RgWaves *waves, RgPoint origin, double seconds);
// Meters above the level, at an offset from the phases' origin. Never more than `wave_height` either way.
float rg_waves_height(const RgWaves *waves, const RgWavePhases *phases, float x, float z);
