// Linear light in, sRGB for the display out, with its brightness in alpha for the edge filter.
#include "screen.glsl"
#include "color.glsl"

layout(std140, binding = 3) uniform Grade {
    vec4 light_terms; // Exposure, bloom, vignette, aberration.
    vec4 grade;       // Contrast, saturation, grain, a number that changes the grain.
};
layout(binding = 0) uniform sampler2D scene;
layout(binding = 1) uniform sampler2D glow;
out vec4 color;

// An S-curve over the logarithm of light, as film has. Middle gray shows as half way up, and no light is too bright for it.
// A little of each channel leaks into the others, so that very bright colors run to white.
vec3 film(vec3 light) {
    float sum = light.r + light.g + light.b;
    light += sum * sum * 0.012 / (sum + 4.0);
    vec3 raised = light * sqrt(sqrt(light));
    return min(raised * 1.02 / (raised + 0.43), 1.0);
}

float noise(vec2 pixel) {
    uint bits = uint(pixel.x) * 0x9e3779b1u + uint(pixel.y) * 0x85ebca77u + uint(grade.w) * 0xc2b2ae3du;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return float(bits >> 8) / 16777216.0 - 0.5;
}

void main() {
    rg_compile_once();
    vec2 outward = uv - 0.5;
    float corner = 2.0 * dot(outward, outward);
    vec3 light = texelFetch(scene, ivec2(gl_FragCoord.xy), 0).rgb;
#if ABERRATION
    vec2 fringe = outward * corner * light_terms.w * 0.02;
    light.r = textureLod(scene, uv - fringe, 0.0).r;
    light.b = textureLod(scene, uv + fringe, 0.0).b;
#endif
#if BLOOM
    light += textureLod(glow, uv, 0.0).rgb * light_terms.y;
#endif
    light *= light_terms.x;
#if VIGNETTE
    light *= 1.0 - light_terms.z * corner;
#endif
    vec3 shown = rg_to_srgb(film(light));
#if GRADE
    shown = mix(vec3(rg_luminance(shown)), shown, grade.y);
    shown = (shown - 0.5) * grade.x + 0.5;
#endif
#if GRAIN
    shown += noise(gl_FragCoord.xy) * grade.z * 0.3 * (0.3 + sqrt(max(rg_luminance(shown), 0.0)));
#endif
    shown = clamp(shown, 0.0, 1.0);
    color = vec4(shown, rg_luminance(shown));
}
