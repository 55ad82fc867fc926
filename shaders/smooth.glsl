// Smooths edges after drawing: finds the stair step that a pixel lies on, and blends across the edge by how far along
// the step it is. With LINEAR it works on scene light, and otherwise on the shown picture.
#include "screen.glsl"
#ifdef FRAGMENT
#include "color.glsl"

layout(binding = 0) uniform sampler2D source;
out vec4 color;

float brightness(vec4 texel) {
#if LINEAR
    return sqrt(rg_luminance(rg_squeeze(texel.rgb)));
#else
    return texel.a;
#endif
}

vec4 pixel_at(ivec2 step) {
    return texelFetch(source, clamp(ivec2(gl_FragCoord.xy) + step, ivec2(0), textureSize(source, 0) - 1), 0);
}

void main() {
    const float FAINTEST_EDGE = 0.045;
    const int SEARCH_STEPS = 7;
    vec2 texel = 1.0 / vec2(textureSize(source, 0));
    vec4 own = pixel_at(ivec2(0));
    float center = brightness(own);
    vec4 around = vec4(brightness(pixel_at(ivec2(-1, 0))), brightness(pixel_at(ivec2(1, 0))),
                       brightness(pixel_at(ivec2(0, -1))), brightness(pixel_at(ivec2(0, 1))));
    vec4 jumps = abs(around - center);
    vec2 largest = max(jumps.xz, jumps.yw);
    float jump = max(largest.x, largest.y);
    bool on_edge = jump > FAINTEST_EDGE;

    // In a stair's corner both jumps are alike, and the pixels two away tell which way the edge runs.
    vec2 wide = abs(vec2(brightness(textureLod(source, uv + texel * vec2(-1.5, 0.5), 0.0)),
                         brightness(textureLod(source, uv + texel * vec2(0.5, -1.5), 0.0))) - center);
    vec2 slopes = abs(around.xz - around.yw) + largest;
    bool lies_flat = slopes.y + 0.1 * wide.y >= slopes.x + 0.1 * wide.x;
    vec2 sides = lies_flat ? around.zw : around.xy;
    bool below = abs(sides.x - center) > abs(sides.y - center);
    float other = below ? sides.x : sides.y, edge = 0.5 * (center + other);
    vec2 along = lies_flat ? vec2(1.0, 0.0) : vec2(0.0, 1.0), across = along.yx * (below ? -1.0 : 1.0);

    vec2 middle = uv + across * 0.5 * texel, reach = vec2(0.0), found = vec2(0.0);
    bvec2 searching = bvec2(on_edge);
    int i = 0;
    do {
        reach += vec2(searching) * (1.0 + float(i / 2));
        vec2 seen = vec2(brightness(textureLod(source, middle - along * texel * reach.x, 0.0)),
                         brightness(textureLod(source, middle + along * texel * reach.y, 0.0))) - edge;
        found = mix(found, seen, searching);
        searching = bvec2(searching.x && abs(seen.x) < 0.25 * abs(other - center),
                          searching.y && abs(seen.y) < 0.25 * abs(other - center));
    } while (++i < SEARCH_STEPS && any(searching));

    // Only the end at which the other side takes over makes this pixel partly covered.
    float nearer_end = reach.x < reach.y ? found.x : found.y;
    float blend = nearer_end * (other - center) > 0.0 ? 0.5 - (min(reach.x, reach.y) - 0.5) / max(reach.x + reach.y - 1.0, 1.0) : 0.0;
    float alone = clamp(abs(dot(around, vec4(0.25)) - center) / max(jump, 1e-4), 0.0, 1.0);
    blend = on_edge ? max(blend, 0.5 * alone * alone) : 0.0;
    vec3 neighbor = pixel_at(ivec2(across)).rgb;
#if LINEAR
    color = vec4(blend > 0.0 ? rg_unsqueeze(mix(rg_squeeze(own.rgb), rg_squeeze(neighbor), blend)) : own.rgb, 1.0);
#else
    color = vec4(mix(own.rgb, neighbor, blend), 1.0);
#endif
}
#endif
