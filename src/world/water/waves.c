#include "world/water/waves.h"

static const double tau = 6.283185307179586, gravity = 9.81;
// An envelope swings by the rest of 1 about this. As in waves.glsl.
static const float mean_strength = 0.6F;

// Lengths are shares of the main wave's, and no two are in a simple ratio. The weights add up to 1.
static const struct {
    float length, degrees, weight, bend_by_last;
} shapes[RG_WAVE_COUNT] = {{1, 0, 0.33F, 0},           {0.677F, 33, 0.235F, 0.5F}, {0.463F, -41, 0.165F, 0.7F},
                           {0.307F, 14, 0.11F, -0.9F}, {0.199F, -22, 0.075F, 1},   {0.131F, 58, 0.051F, -1},
                           {0.083F, -63, 0.034F, 1.1F}};

static const struct {
    float length, degrees, pace;
} undulations[4] = {{4.3F, 97, 0.031F}, {6.7F, -58, 0.047F}, {10.9F, 24, 0.053F}, {19.1F, 133, -0.019F}};

static double tile_of(const RgWaterSettings *water) {
    double tile = RG_WATER_TILE;
    while (tile < 64 * water->wavelength) tile *= 2;
    return tile;
}

// The nearest that fits the tile a whole number of times.
static RgVec2 wave_vector(const RgWaterSettings *water, float length, float degrees) {
    double tile = tile_of(water), turns = tile / (water->wavelength * length);
    double angle = (water->wave_direction + degrees) * tau / 360;
    return (RgVec2){
        {(float)(round(turns * cos(angle)) * tau / tile), (float)(round(-turns * sin(angle)) * tau / tile)}};
}

RgWaves rg_waves_of(const RgWaterSettings *water) {
    static const float bends[] = {1.3F, -1.7F, 0.9F, 2.3F, -1.1F, 1.9F, -2.6F};
    static const float swings[] = {0.31F, -0.19F, 0.27F, -0.23F}; // Their sizes add up to 1.
    RgWaves waves;
    for (int j = 0; j < 4; j++) {
        RgVec2 vector = wave_vector(water, undulations[j].length, undulations[j].degrees);
        waves.slow_x.raw[j] = vector.x;
        waves.slow_z.raw[j] = vector.y;
    }
    for (int i = 0; i < RG_WAVE_COUNT; i++) {
        RgVec2 vector = wave_vector(water, shapes[i].length, shapes[i].degrees);
        waves.crests[i] = (RgVec4){{vector.x, vector.y, shapes[i].weight * water->wave_height, shapes[i].bend_by_last}};
        for (int j = 0; j < 4; j++) {
            waves.bends[i].raw[j] = bends[(i + 2 * j) % RG_WAVE_COUNT] * (0.6F + 0.25F * (float)(i + j));
            waves.envelopes[i].raw[j] = swings[(i + j) % 4] * (1 - mean_strength) * (i >= 4 && j % 3 ? -1.0F : 1.0F);
        }
    }
    return waves;
}

// The float is rounded back to its whole number of turns, or its error would grow across the tile.
static double turns_along(float radians_a_meter, double meters, double tile) {
    return round(radians_a_meter * tile / tau) * (meters / tile - floor(meters / tile));
}

static float phase_of(float x, float z, RgPoint origin, double tile, double radians) {
    double turns = turns_along(x, origin.x, tile) + turns_along(z, origin.z, tile) + radians / tau;
    return (float)((turns - floor(turns)) * tau);
}

RgWavePhases rg_wave_phases(const RgWaterSettings *water, const RgWaves *waves, RgPoint origin, double seconds) {
    // Radians that the main wave has turned. In deep water the others' rates go with the root of their lengths.
    double turned = sqrt(gravity * tau / water->wavelength) * water->wave_speed * seconds, tile = tile_of(water);
    RgWavePhases phases = {0};
    for (int j = 0; j < 4; j++)
        phases.slow.raw[j] =
            phase_of(waves->slow_x.raw[j], waves->slow_z.raw[j], origin, tile, 1.7 * j - turned * undulations[j].pace);
    for (int i = 0; i < RG_WAVE_COUNT; i++)
        phases.crests[i] =
            phase_of(waves->crests[i].x, waves->crests[i].y, origin, tile, 2.4 * i - turned / sqrtf(shapes[i].length));
    return phases;
}

float rg_waves_height(const RgWaves *waves, const RgWavePhases *phases, float x, float z) {
    RgVec4 slow;
    for (int j = 0; j < 4; j++)
        slow.raw[j] = sinf(waves->slow_x.raw[j] * x + waves->slow_z.raw[j] * z + phases->slow.raw[j]);
    float height = 0, last = 0;
    for (int i = 0; i < RG_WAVE_COUNT; i++) {
        RgVec4 crest = waves->crests[i];
        last =
            sinf(crest.x * x + crest.y * z + phases->crests[i] + glms_vec4_dot(waves->bends[i], slow) + crest.w * last);
        height += crest.z * (mean_strength + glms_vec4_dot(waves->envelopes[i], slow)) * last;
    }
    return height;
}
