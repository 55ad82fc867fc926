// The light from all around: the baked probes', and beyond them the sky's as the captured surroundings change it.
#include "lighting.glsl"
#if BAKED
#include "probes.glsl"
#endif

#if CAPTURE
layout(binding = 15) uniform samplerCube rg_capture_cube; // The surroundings' light, and in alpha how much sky they hide.
layout(std140, binding = 4) uniform Capture {
    vec4 rg_capture_terms[9]; // What the surroundings add to rg_sky_terms.
};

// The capture tells less about a place the farther it is from where it was taken.
float rg_capture_share(vec3 position) {
    const float HALF_AT = 25.0; // Meters.
    vec3 offset = position - rg_capture_place.xyz;
    float square = dot(offset, offset) / (HALF_AT * HALF_AT);
    return rg_capture_place.w / (1.0 + square * square);
}
#endif

vec3 rg_unbaked_ambient(vec3 position, vec3 normal) {
    vec3 light = rg_sky_ambient(normal);
#if CAPTURE
    light += rg_harmonics(rg_capture_terms, normal) * rg_capture_share(position);
#endif
    return max(light, 0.0);
}

// The light that a white matte surface with this normal would show. With BAKED, call rg_read_probes first.
vec3 rg_ambient(vec3 position, vec3 normal) {
#if BAKED
    return rg_baked_light(normal) + rg_unbaked_ambient(position, normal) * rg_unbaked;
#else
    return rg_unbaked_ambient(position, normal);
#endif
}

#if BAKED
// The sky and the capture are seen from elsewhere, so their reflection is scaled to the light that arrives here from
// that side.
vec3 rg_localised(vec3 reflection, vec3 position, vec3 direction, float roughness) {
    const float MOST_GAIN = 2.0; // What a dark capture shows says little about a bright place.
    vec3 there = rg_unbaked_ambient(position, direction) + 1e-6, here = rg_baked_light(direction) + there * rg_unbaked;
    vec3 gain = min(here / there, MOST_GAIN);
    return mix(reflection * gain + (here - there * gain), here, roughness * roughness);
}
#endif
