// Smooths edges after drawing: finds the stair step that a pixel lies on, and blends across the edge by how far along
// the step it is. With LINEAR it works on scene light, and otherwise on the shown picture.
#include "screen.glsl"

layout(binding = 0) uniform sampler2D source;
out vec4 color;

vec4 pixel_at(ivec2 step) {
    return texelFetch(source, clamp(ivec2(gl_FragCoord.xy) + step, ivec2(0), textureSize(source, 0) - 1), 0);
}

float brightness_at(ivec2 step) {
#if LINEAR
    float light = dot(pixel_at(step).rgb, vec3(0.2126, 0.7152, 0.0722));
    return sqrt(light / (1.0 + light));
#else
    return pixel_at(step).a;
#endif
}

// The brightness of the four pixels around a corner: top left, top right, bottom right, bottom left.
vec4 brightness_around(vec2 corner) {
#if LINEAR
    vec4 light = textureGather(source, corner, 0) * 0.2126 + textureGather(source, corner, 1) * 0.7152 +
                 textureGather(source, corner, 2) * 0.0722;
    return sqrt(light / (1.0 + light));
#else
    return textureGather(source, corner, 3);
#endif
}

void main() {
    rg_compile_once();
    const float FAINTEST_EDGE = 0.04, LONGEST_STEP = 12.0;
    vec2 texel = 1.0 / vec2(textureSize(source, 0));
    vec4 low = brightness_around(uv - 0.5 * texel), high = brightness_around(uv + 0.5 * texel);
    float center = low.y;
    vec4 around = vec4(low.x, high.z, low.z, high.x); // Left, right, below, above.
    vec4 jumps = abs(around - center);
    float jump = max(max(jumps.x, jumps.y), max(jumps.z, jumps.w));

    // In a stair's corner both jumps are alike, and the diagonal pixels tell which way the edge runs.
    float top_left = brightness_at(ivec2(-1, 1)), bottom_right = brightness_at(ivec2(1, -1));
    vec2 slopes = 2.0 * (jumps.xz + jumps.yw) + abs(low.w - low.zx) + abs(high.y - high.xz) +
                  abs(top_left - vec2(high.x, low.x)) + abs(bottom_right - vec2(low.z, high.z));
    bool lies_flat = slopes.y >= slopes.x;
    vec2 sides = lies_flat ? around.zw : around.xy;
    bool below = abs(sides.x - center) > abs(sides.y - center);
    float contrast = (below ? sides.x : sides.y) - center, edge = center + 0.5 * contrast;
    vec2 along = lies_flat ? vec2(1.0, 0.0) : vec2(0.0, 1.0), across = along.yx * (below ? -1.0 : 1.0);

    // Walks the edge one way and then the other, two pixels at a time, until it steps. Most pixels are on no edge, and
    // a software renderer leaves the loop as soon as all in a group are.
    vec2 reach = vec2(0.0), found = vec2(0.0);
    float heading = jump > FAINTEST_EDGE ? -1.0 : 0.0, walked = 0.0;
    do {
        vec4 four = brightness_around(uv + (across * 0.5 + along * heading * (walked + 1.5)) * texel);
        vec2 pairs = (lies_flat ? four.xy + four.wz : four.wx + four.zy) * 0.5 - edge;
        pairs = heading < 0.0 ? pairs.yx : pairs;
        bvec2 stepped = greaterThan(abs(pairs), vec2(0.25 * abs(contrast)));
        walked += stepped.x ? 1.0 : 2.0;
        float seen = stepped.x ? pairs.x : stepped.y ? pairs.y : 0.0;
        reach = heading < 0.0 ? vec2(walked) : vec2(reach.x, walked);
        found = heading < 0.0 ? vec2(seen) : vec2(found.x, seen);
        bool ended = any(stepped) || walked >= LONGEST_STEP;
        walked = ended ? 0.0 : walked;
        heading = ended ? max(-heading, 0.0) : heading;
    } while (heading != 0.0);

    // Only the end at which the other side takes over makes this pixel partly covered.
    bvec2 taken = greaterThan(found * contrast, vec2(0.0));
    vec2 covered = vec2(taken) * (0.5 - (reach - 0.5) / max(reach.x + reach.y - 1.0, 1.0));
    float alone = clamp(abs(dot(around, vec4(0.25)) - center) / max(jump, 1e-4), 0.0, 1.0);
    float blend = jump > FAINTEST_EDGE ? max(max(covered.x, covered.y), 0.5 * alone * alone) : 0.0;
    vec3 own = pixel_at(ivec2(0)).rgb, neighbor = pixel_at(ivec2(across)).rgb;
    color = vec4(mix(own, neighbor, blend), 1.0);
}
