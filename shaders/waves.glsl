// One water surface: its material, and the waves and rings that shape it. The sum is that of rg_waves_height.
#include "view.glsl"

// These mirror RgWaves, RgWavePhases and RgWaterUniforms.
struct Waves {
    vec4 slow_x, slow_z, crests[7], bends[7], envelopes[7];
};

struct WavePhases {
    vec4 slow, crests[2];
};

layout(std140, binding = 3) uniform Water {
    Waves rg_waves;
    WavePhases rg_wave_phases[2]; // Now, and in the previous frame.
    vec4 rg_absorption;           // Per meter. w: the index of refraction.
    vec4 rg_foam;                 // The camera's x and z in the world's tile, pockets a meter, and the band's width.
    vec4 rg_ring_area;            // A circle around all rings: x, z and radius. w: how many there are.
    vec4 rg_water_level;          // Its height at the camera, its slopes along x and z, and wave_height.
    vec4 rg_deep_color;           // Only for the view from under it.
    vec4 rg_rings[64];            // Pairs: x, z, radians a meter, 1 / half its width; radius and height now and before.
};

struct WaterShape {
    float height;
    vec2 slope;
    vec3 curvature;   // Second derivatives along xx, zz and xz, roughly.
    float lost_slope; // The mean square of the slopes that were left out as too fine.
};

// The two steps that a pixel spans on a level surface: across the view, and along it.
mat2 rg_pixel_on_level(vec3 position) {
    vec3 sight = normalize(mix(position, rg_forward.xyz, rg_forward.w));
    vec2 along = normalize(sight.xz + vec2(1e-5, 0.0)) * rg_eye.w * mix(dot(position, rg_forward.xyz), 1.0, rg_forward.w);
    return mat2(vec2(-along.y, along.x), along / max(abs(sight.y), 0.004));
}

// What is finer than the pixel is left out.
float rg_wave_share(vec2 radians_a_meter, mat2 pixel) {
    vec2 turned = radians_a_meter * pixel;
    return clamp(1.2 - 0.22 * dot(turned, turned), 0.0, 1.0);
}

WaterShape rg_wave_shape(vec2 place, int moment, mat2 pixel) {
    const float MEAN_STRENGTH = 0.6;
    vec4 slow_angle = rg_waves.slow_x * place.x + rg_waves.slow_z * place.y + rg_wave_phases[moment].slow;
    vec4 slow = sin(slow_angle), slow_rate = cos(slow_angle);
    mat2x4 slow_slopes = mat2x4(slow_rate * rg_waves.slow_x, slow_rate * rg_waves.slow_z);
    WaterShape shape = WaterShape(0.0, vec2(0.0), vec3(0.0), 0.0);
    float last = 0.0, gusts = rg_wave_share(vec2(rg_waves.slow_x.y, rg_waves.slow_z.y), pixel);
    vec2 last_slope = vec2(0.0);
    for (int i = 0; i < 7; i++) {
        vec4 crest = rg_waves.crests[i];
        float angle = dot(crest.xy, place) + rg_wave_phases[moment].crests[i / 4][i % 4] + dot(rg_waves.bends[i], slow) +
                      crest.w * last;
        vec2 rate = crest.xy + rg_waves.bends[i] * slow_slopes + crest.w * last_slope;
        last = sin(angle);
        last_slope = rate * cos(angle);
        float strength = MEAN_STRENGTH + dot(rg_waves.envelopes[i], slow), share = rg_wave_share(rate, pixel);
        float steepness = crest.z * mix(MEAN_STRENGTH, strength, gusts), shown = crest.z * share;
        shape.height += shown * strength * last;
        shape.slope += shown * (strength * last_slope + last * (rg_waves.envelopes[i] * slow_slopes));
        shape.curvature -= shown * strength * last * rate.xyx * rate.xyy;
        shape.lost_slope += 0.5 * steepness * steepness * dot(crest.xy, crest.xy) * (1.0 - share * share);
    }
    return shape;
}

void rg_add_rings(inout WaterShape shape, vec2 place, int moment, mat2 pixel) {
    int count = distance(place, rg_ring_area.xy) < rg_ring_area.z ? int(rg_ring_area.w) : 0;
    for (int i = 0; i < count; i++) {
        vec4 ring = rg_rings[2 * i];
        vec2 size = moment == 0 ? rg_rings[2 * i + 1].xy : rg_rings[2 * i + 1].zw, outward = place - ring.xy;
        float away = max(length(outward), 1e-4), past = away - size.x, across = past * ring.w;
        float bell = max(1.0 - across * across, 0.0), wave = sin(past * ring.z);
        outward /= away;
        float height = size.y * bell * rg_wave_share(outward * ring.z, pixel);
        shape.height += height * bell * wave;
        shape.slope += outward * height * (bell * ring.z * cos(past * ring.z) - 4.0 * across * ring.w * wave);
        shape.curvature -= outward.xyx * outward.xyy * (height * bell * wave * ring.z * ring.z);
    }
}

// How far a vertex moves up. `moment` is 1 for the previous frame.
float rg_water_rise(vec2 place, int moment) {
    WaterShape shape = rg_wave_shape(place, moment, mat2(0.0));
    rg_add_rings(shape, place, moment, mat2(0.0));
    return clamp(shape.height, -rg_water_level.w, rg_water_level.w);
}
