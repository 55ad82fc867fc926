// A terrain's surface. TERRAIN is 1 if its layers are plain colors, and 2 if any has a picture.
#include "terrain.glsl"

layout(binding = 1) uniform sampler2D rg_terrain_normals;
layout(binding = 2) uniform sampler2D rg_terrain_paint;

float rg_terrain_openness; // Hollows see less of the sky.

vec3 rg_terrain_normal() {
    vec4 texel = texture(rg_terrain_normals, rg_uv_01.xy);
    rg_terrain_openness = texel.a;
    return normalize(rg_terrain_turn_normal * (texel.xyz * 255.0 - 128.0));
}

// As rg_terrain_shares.
vec4 rg_layer_shares(float uprightness) {
    vec3 paint = texture(rg_terrain_paint, rg_uv_01.xy).rgb;
    vec4 shares = vec4(max(1.0 - paint.r - paint.g - paint.b, 0.0), paint);
    return mix(shares, rg_cliff_layer, clamp((rg_cliff.x - uprightness) * rg_cliff.y, 0.0, 1.0));
}

#if TERRAIN == 1
void rg_terrain_surface(inout Surface s) {
    vec4 mixed = rg_layer_colors * rg_layer_shares(s.normal.y);
    s.color *= mixed.rgb;
    s.roughness = mixed.a;
    s.occlusion = rg_terrain_openness;
}
#else
layout(binding = 3) uniform sampler2DArray rg_layer_pictures; // See RgLayerSet.

// Smooth, from 0 to 1. It repeats every `period` cells.
float rg_ground_noise(vec2 place, float period) {
    vec2 cell = floor(place), past = smoothstep(0.0, 1.0, place - cell);
    vec4 corners = vec4(cell, cell + 1.0);
    uvec4 wrapped = uvec4(corners - period * floor((corners + 0.5) / period));
    uvec4 bits = wrapped.xzxz * 0x9e3779b1u + wrapped.yyww * 0x85ebca6bu;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    vec4 values = vec4(ivec4(bits >> 16)) / 65535.0;
    vec2 rows = mix(values.xz, values.yw, past.x);
    return mix(rows.x, rows.y, past.y);
}

// Each layer is projected from above and from the two sides, so that no slope stretches it. Of those twelve a pixel
// seldom needs more than two, and the loop visits only the ones that it does.
void rg_terrain_surface(inout Surface s) {
    const float FAINTEST = 0.05;
    vec4 shares = max(rg_layer_shares(s.normal.y) - FAINTEST, 0.0);
    vec3 facing = abs(s.normal) * vec3(1.0, 1.15, 1.0);
    facing = max(facing / rg_brightest(facing) - 0.72, 0.0);
    ivec4 shown = ivec4(greaterThan(shares, vec4(0.0))) * ivec4(1, 2, 4, 8);
    ivec3 sides = ivec3(greaterThan(facing, vec3(0.0))) * ivec3(1, 16, 256);
    int left = (shown.x + shown.y + shown.z + shown.w) * (sides.x + sides.y + sides.z);

    vec3 place = rg_position + rg_pattern_eye.xyz, step_x = dFdx(rg_position), step_y = dFdy(rg_position);
    vec2 steps = vec2(length(step_x), length(step_y));
    float sharper = max(sqrt(min(steps.x, steps.y) / max(max(steps.x, steps.y), 1e-9)), rg_pattern_eye.w);
    step_x *= sharper;
    step_y *= sharper;
    vec4 sum = vec4(0.0);
    vec3 tilt = vec3(0.0);
    float total = 1e-20;
    do {
        int pair = findLSB(left), side = pair >> 2;
        left &= left - 1;
        vec4 layer = vec4(equal(ivec4(pair & 3), ivec4(0, 1, 2, 3)));
        vec3 along = vec3(equal(ivec3(side), ivec3(0, 1, 2)));
        mat2x3 axes = mat2x3(1.0 - along.x, 0.0, along.x, 0.0, along.y - 1.0, along.y);
        vec2 at = place * axes, at_x = step_x * axes, at_y = step_y * axes;
        float repeats = dot(rg_layer_repeats, layer), wide = dot(rg_relief_repeats, layer), slice = float(pair & 3);

        // The relief is laid again much larger, which shapes what is too far for the picture itself.
        float noise = rg_ground_noise(at * wide * 3.0, wide * 1536.0), drift = rg_ground_noise(at * wide, wide * 512.0);
        vec4 relief = textureGrad(rg_layer_pictures, vec3(at * wide + drift * vec2(0.5, 0.3), slice + 4.0), at_x * wide, at_y * wide) - 128.0 / 255.0;

        // Winding bands each show the picture from another offset, so that its repeats never line up.
        float band = noise * 5.0, first = floor(band);
        vec4 offsets = fract(vec4(first, first, first + 1.0, first + 1.0) * vec4(0.381, 0.713, 0.381, 0.713));
        vec4 one = textureGrad(rg_layer_pictures, vec3(at * repeats + offsets.xy, slice), at_x * repeats, at_y * repeats);
        vec4 two = textureGrad(rg_layer_pictures, vec3(at * repeats + offsets.zw, slice), at_x * repeats, at_y * repeats);
        vec4 texel = mix(one, two, smoothstep(0.3, 0.7, band - first + 0.28 * (two.a - one.a)));

        // Where two layers meet, the one whose relief is higher shows.
        float weight = dot(shares, layer) * dot(facing, along) * exp2(2.5 * (texel.a - 0.5) + 3.0 * relief.a);
        weight *= weight * weight;
        vec4 color = rg_layer_colors * layer;
        color.rgb *= rg_from_srgb(texel.rgb) * (1.0 + 0.6 * relief.a + 0.24 * (drift - 0.5));
        sum += color * weight;
        tilt += axes * relief.xy * weight;
        total += weight;
    } while (left != 0);

    s.color *= sum.rgb / total;
    s.roughness = sum.a / total;
    s.occlusion = rg_terrain_openness;
    s.normal = normalize(s.normal - tilt * ((0.25 + 2.5 * (1.0 - abs(s.normal.y))) / total));
}
#endif
