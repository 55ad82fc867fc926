#include "render/water_uniforms.h"

static const float usual_refraction = 0.035F, water_index = 1.333F;

static const float steepest_ring = 0.42F; // The slope of a new one at full strength.
static const float ring_rise_seconds = 0.08F;

// Meters. A larger body makes longer waves, and longer waves run faster.
static float ring_wavelength(const RgRing *ring) {
    return 0.16F + 0.55F * ring->radius;
}

// Its radius and height.
static RgVec2 ring_at(const RgRing *ring, double seconds) {
    float age = glm_clamp((float)(seconds - ring->born), 0, RG_RING_SECONDS), left = 1 - age / (float)RG_RING_SECONDS;
    float wavelength = ring_wavelength(ring), radius = ring->radius + 1.6F * sqrtf(wavelength) * age;
    float thinning = sqrtf((ring->radius + wavelength) / (radius + wavelength));
    float slope = steepest_ring * ring->strength * fminf(age / ring_rise_seconds, 1) * left * thinning;
    return (RgVec2){{radius, slope * wavelength / (2 * GLM_PIf)}};
}

static void fill_rings(RgWaterUniforms *out, const RgWaterSurface *surface, RgPoint eye, const double seconds[2]) {
    RgBox area = rg_box_empty();
    size_t count = 0;
    for (const RgRing *ring = surface->rings; ring < surface->rings + surface->ring_count; ring++) {
        RgVec2 now = ring_at(ring, seconds[0]), before = ring_at(ring, seconds[1]);
        if (now.y <= 0) continue;
        float wavelength = ring_wavelength(ring), half_width = 0.8F * wavelength + 0.3F * (now.x - ring->radius);
        RgVec3 center = rg_point_sub(rg_point(ring->x, eye.y, ring->z), eye);
        out->rings[2 * count] = (RgVec4){{center.x, center.z, 2 * GLM_PIf / wavelength, 1 / half_width}};
        out->rings[2 * count++ + 1] = (RgVec4){{now.x, now.y, before.x, before.y}};
        RgVec3 reach = rg_vec3(now.x + half_width, 0, now.x + half_width);
        area = rg_box_join(area, (RgBox){glms_vec3_sub(center, reach), glms_vec3_add(center, reach)});
    }
    if (count)
        out->ring_area = (RgVec4){
            {rg_box_center(area).x, rg_box_center(area).z, glms_vec3_norm(rg_box_half_size(area)), (float)count}};
}

static float in_tile(double meters) {
    return (float)(meters - floor(meters / RG_WATER_TILE) * RG_WATER_TILE);
}

void rg_water_uniforms(RgWaterUniforms *out, const RgWaterSettings *water, const RgWaterSurface *rings, RgPoint eye,
                       const double seconds[2]) {
    // A power of two, so that the foam's pattern fits the tile.
    float pockets_a_meter = exp2f(roundf(log2f(glm_clamp(2.5F / fmaxf(water->foam_width, 1e-3F), 4, 64))));
    *out = (RgWaterUniforms){
        .waves = rg_waves_of(water),
        .absorption = glms_vec4(water->absorption, 1 + (water_index - 1) * water->refraction / usual_refraction),
        .foam = {{in_tile(eye.x), in_tile(eye.z), pockets_a_meter, water->foam_width}},
        .level.w = water->wave_height};
    for (int i = 0; i < 2; i++) out->phases[i] = rg_wave_phases(water, &out->waves, eye, seconds[i]);
    if (rings) fill_rings(out, rings, eye, seconds);
}
