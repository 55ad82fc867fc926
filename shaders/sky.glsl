// The background, wherever nothing was drawn.
#include "screen.glsl"
#include "view.glsl"
#include "lighting.glsl"

layout(std140, binding = 3) uniform Sky {
    vec4 picture; // x: its brightness. y: the level to read.
    vec4 glow;    // The sun's color in the sky. w: the cosine of its disc's radius.
};
layout(binding = 0) uniform sampler2D panorama;
out vec4 color;

void main() {
    vec3 direction = normalize(mix(rg_unproject(uv * 2.0 - 1.0, 1.0), rg_forward.xyz, rg_forward.w));
#if SKY_PICTURE
    vec3 turned = rg_into_sky(direction);
    vec2 place = vec2(0.5 + atan(turned.z, turned.x) / (2.0 * RG_PI), atan(length(turned.xz), turned.y) / RG_PI);
    vec3 light = textureLod(panorama, place, picture.y).rgb * picture.x;
#else
    vec3 light = rg_sky_gradient(direction.y, 0.0);
#endif
#if GLOW
    float off = 1.0 - dot(direction, rg_sun_toward[0].xyz);
    float disc = clamp((1.0 - off / (1.0 - glow.w)) * 5.0, 0.0, 1.0);
    light += glow.rgb * (10.0 * disc + 0.3 / (1.0 + off * 900.0) + 0.05 / (1.0 + off * 25.0));
#endif
#if FOG
    // Fog reaches 40 m up and down, so the horizon vanishes in it as the far ground does, and the zenith stays clear.
    light = mix(rg_fog.rgb, light, exp(-rg_fog.w * 40.0 * (1.0 / max(abs(direction.y), 1e-3) - 0.7)));
#endif
    color = vec4(min(light, 3e4), 1.0);
}
