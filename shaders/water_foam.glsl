// Foam, where the surface meets whatever is solid.
#include "water_trace.glsl"
#include "waves.glsl"

// From 0 to 1. It repeats after 512 cells, and so with the world's tile.
float rg_foam_noise(vec2 cells) {
    uvec2 low = uvec2(ivec2(floor(cells)));
    uvec4 bits = ((low.xxxx + uvec4(0, 1, 0, 1)) & 511u) * 0x9E3779B1u ^ ((low.yyyy + uvec4(0, 0, 1, 1)) & 511u) * 0x85EBCA77u;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    vec4 corners = vec4(ivec4(bits >> 16)) / 65535.0;
    vec2 past = smoothstep(0.0, 1.0, fract(cells)), rows = mix(corners.xz, corners.yw, past.x);
    return mix(rows.x, rows.y, past.y);
}

// The step to the next pixel of the same surface, from whichever side is not across a silhouette.
vec3 rg_step_along(vec3 spot, vec2 step, vec2 depths) {
    vec2 gaps = abs(depths - spot.z);
    float side = gaps.x < gaps.y && gaps.x > 0.0 || gaps.y == 0.0 ? -1.0 : 1.0;
    return (rg_position_of(spot.xy + step * side, side < 0.0 ? depths.x : depths.y) - rg_position_of(spot.xy, spot.z)) * side;
}

// How much of a pixel foam covers. `spot` is the bottom as seen straight through it, and `around` are the depths to the
// left, right, below and above that.
float rg_foam_cover(vec3 position, vec3 spot, vec4 around, mat2 pixel) {
    vec3 normal = cross(rg_step_along(spot, vec2(rg_picture.z, 0.0), around.xy),
                        rg_step_along(spot, vec2(0.0, rg_picture.w), around.zw));
    normal *= inversesqrt(max(dot(normal, normal), 1e-30));
    // The bottom's plane rises to the surface this far away. A level one never does.
    float tilt = max(length(normal.xz), 1e-4), gap = dot(position - rg_position_of(spot.xy, spot.z), normal) / tilt;
    vec2 seaward = normal.xz / tilt;

    vec2 cells = (position.xz + rg_foam.xy) * rg_foam.z;
    float width = rg_foam.w * (0.85 + 0.3 * rg_foam_noise(cells * 0.25));
    float blur = max(length(seaward * pixel), 1e-5);
    float band = clamp((width - gap) / blur + 0.5, 0.0, 1.0) - clamp(-gap / blur, 0.0, 1.0);
    band = min(band, width / blur) * float(tilt > 0.004 && spot.z > 0.0);

    // The side of a sunken rock points at the surface too, so look whether anything is there.
    vec3 shore = rg_spot_of(position - vec3(seaward.x, 0.0, seaward.y) * gap);
    float short_by = position.y - rg_position_of(shore.xy, rg_depth_at(shore.xy)).y;
    band *= float(short_by < 0.2 * rg_foam.w + 2.0 * length(pixel[0]));

    float pockets = 0.45 * rg_foam_noise(cells) + 0.33 * rg_foam_noise(cells * 2.0 + 0.37) +
                    0.22 * mix(rg_foam_noise(cells * 5.0 + 0.71), 0.5, min(length(pixel[1]) * rg_foam.z * 3.0, 1.0));
    float thinning = clamp(gap / max(width, 1e-5), 0.0, 1.0);
    float cover = 0.8 * smoothstep(0.0, 0.22, pockets - 0.28 - 0.28 * thinning);
    float mean_cover = mix(0.6 - 0.5 * thinning, 0.35, min(blur / width, 1.0));
    return band * mix(cover, mean_cover, smoothstep(0.3, 1.2, length(pixel[1]) * rg_foam.z));
}
