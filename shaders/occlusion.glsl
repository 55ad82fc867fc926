// How much of the sky each place can see, from the depth buffer alone, at half size.
#include "screen.glsl"
#include "view.glsl"

layout(binding = 0) uniform sampler2D source;
out vec2 result; // Openness, and distance along the view.

#if BLUR
// Averages one whole tile of the 4 x 4 pattern, over the texels that lie on the same surface.
void main() {
    rg_compile_once();
    vec2 texel = 1.0 / vec2(textureSize(source, 0));
    float center = texelFetch(source, ivec2(gl_FragCoord.xy), 0).y, sum = 0.0, total = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 corner = (gl_FragCoord.xy + vec2(i & 1, i >> 1) * 2.0 - 1.5) * texel;
        vec4 weights = clamp(1.5 - abs(textureGather(source, corner, 1) - center) * (15.0 / center), 0.0, 1.0);
        sum += dot(textureGather(source, corner, 0), weights);
        total += dot(weights, vec4(1.0));
    }
    result = vec2(sum / max(total, 1e-4), center);
}
#else
layout(std140, binding = 3) uniform Occlusion {
    float radius; // Meters.
};
const float THICKNESS = 0.6;  // Meters that something is taken to reach behind its visible side, at the least.
const float GROUND_LIGHT = 0.6;
const int SLICES = 2, STEPS = 4;

vec3 position_at(vec2 pixel) {
    pixel = floor(clamp(pixel, vec2(0.0), rg_picture.xy - 1.0));
    float distance = min(rg_view_distance(texelFetch(source, ivec2(pixel), 0).r), 6e4);
    return rg_unproject((pixel + 0.5) * rg_picture.zw * 2.0 - 1.0, distance);
}

// Of two steps to neighbors, the one that does not leave the surface.
vec3 shorter(vec3 a, vec3 b) {
    float along_a = abs(dot(a, rg_forward.xyz)), along_b = abs(dot(b, rg_forward.xyz));
    return dot(a, a) > 0.0 && (along_a < along_b || dot(b, b) == 0.0) ? a : b;
}

// `sine` is of the angle from the normal. Slices crowd together toward the eye, so sectors are wider there.
uint sectors_before(float sine, float facing) {
    return (1u << uint(clamp(sine * mix(1.0, abs(sine), facing * facing) * 15.5 + 16.0, 0.0, 31.0))) - 1u;
}

// Each slice through the normal is a fan of 31 sectors that carry equal shares of light. Whatever is found in the
// slice closes the sectors that it covers, so light still passes behind a thin post.
void main() {
    rg_compile_once();
    ivec2 cell = ivec2(gl_FragCoord.xy);
    vec2 pixel = vec2(cell) * 2.0 + 0.5;
    vec3 here = position_at(pixel);
    vec3 step_x = shorter(position_at(pixel + vec2(1, 0)) - here, here - position_at(pixel - vec2(1, 0)));
    vec3 step_y = shorter(position_at(pixel + vec2(0, 1)) - here, here - position_at(pixel - vec2(0, 1)));
    vec3 normal = normalize(cross(step_x, step_y) - rg_forward.xyz * 1e-20);
    vec3 to_eye = normalize(mix(-here, -rg_forward.xyz, rg_forward.w));
    float distance = dot(here, rg_forward.xyz);
    float reach = min(radius / (rg_eye.w * mix(distance, 1.0, rg_forward.w)), 0.3 * rg_picture.y);
    here += normal * (0.002 + 0.001 * distance);

    // Sixteen neighbors each look another way, at other distances.
    int index = (cell.x & 3) + 4 * (cell.y & 3);
    float turn = fract((float(index * 7 & 15) + 0.5) / 16.0 + rg_clock.w);
    float stagger = (float(index * 3 & 15) + 0.5) / 16.0 + rg_clock.w * 3.0;
    vec2 heading = vec2(cos(turn * RG_PI / float(SLICES)), sin(turn * RG_PI / float(SLICES)));
    float closed = 0.0, total = 0.0;
    for (int slice = 0; slice < SLICES; slice++) {
        vec3 axis = normalize(cross(rg_right.xyz * heading.x + rg_up.xyz * heading.y, to_eye));
        vec3 up = normal - axis * dot(normal, axis);
        float weight = length(up) + 1e-5;
        up /= weight;
        vec3 across = cross(up, axis);
        float facing = dot(up, to_eye);
        uint sectors = 0u;
        for (int i = 0; i < 2 * STEPS; i++) {
            stagger = fract(stagger + 0.381966);
            float side = i < STEPS ? 1.0 : -1.0, share = (float(i % STEPS) + stagger) / float(STEPS);
            vec3 front = position_at(pixel + heading * side * (1.5 + reach * share * share)) - here;
            float span = length(front);
            vec3 back = front - to_eye * (THICKNESS + 0.5 * span);
            // The sine of the angle from the normal; anything below the surface counts as its edge.
            vec2 sines = vec2(dot(front, across) / span, dot(back, across) * inversesqrt(dot(back, back)));
            sines = mix(sines, vec2(side), lessThan(vec2(dot(front, up), dot(back, up)), vec2(0.0)));
            sectors |= span < 2.0 * radius ? sectors_before(sines.x, facing) ^ sectors_before(sines.y, facing) : 0u;
        }
        // The light from below the horizon is the ground's, so the ground does not block it, but for its shaded parts.
        vec2 rise = normalize(vec2(across.y, up.y) + 1e-5);
        uint before_horizon = sectors_before(-rise.y * sign(rise.x), facing);
        uint below = rise.x > 0.0 ? before_horizon : ~before_horizon;
        closed += weight * (float(bitCount(sectors)) - GROUND_LIGHT * float(bitCount(sectors & below))) / 31.0;
        total += weight;
        heading = vec2(-heading.y, heading.x);
    }
    result = vec2(clamp(1.0 - closed / total, 0.0, 1.0), distance);
}
#endif
