// A tool's grid on the plane y = 0, with the X axis in red and the Z axis in blue.
#include "screen.glsl"
#include "view.glsl"

layout(std140, binding = 3) uniform Grid {
    vec4 spacing; // xy: the camera within the pattern. z: meters between the finest lines. w: how far those have faded.
    vec4 light;   // x: what white is.
};
out vec4 color;

// Lines that crowd closer than a few pixels fade out, since they would shimmer.
float lines(vec2 place, vec2 pixel, float step) {
    vec2 apart = step / pixel, away = abs(fract(place / step + 0.5) - 0.5) * apart;
    vec2 cover = clamp(1.0 - away, 0.0, 1.0) * clamp(apart / 8.0 - 0.3, 0.0, 1.0);
    return max(cover.x, cover.y);
}

void main() {
    vec2 clip = uv * 2.0 - 1.0;
    vec3 start = rg_unproject(clip, 0.0), along = rg_unproject(clip, 1.0) - start;
    float distance = -(rg_eye.y + start.y) / (abs(along.y) < 1e-7 ? 1e-7 : along.y);
    vec3 hit = start + along * distance;
    vec2 place = hit.xz + spacing.xy, pixel = max(fwidth(hit.xz), 1e-9);
    float strength = max(lines(place, pixel, spacing.z) * 0.22 * (1.0 - spacing.w),
                         max(lines(place, pixel, spacing.z * 10.0) * mix(0.45, 0.22, spacing.w),
                             lines(place, pixel, spacing.z * 100.0) * 0.45));
    vec2 axes = clamp(1.2 - abs(hit.xz + rg_eye.xz) / pixel, 0.0, 1.0);
    vec3 paint = mix(mix(vec3(0.45), vec3(0.05, 0.22, 1.0), axes.x), vec3(1.0, 0.06, 0.08), axes.y);
    strength = max(strength, 0.8 * max(axes.x, axes.y)) * clamp(abs(along.y) * 8.0, 0.0, 1.0);
    vec4 at = rg_to_clip * vec4(hit, 1.0);
    gl_FragDepth = at.z / at.w * mix(0.9995, 0.999995, rg_forward.w); // A floor at y = 0 hides it.
    color = distance > 0.0 ? vec4(paint * light.x, 1.0) * strength : vec4(0.0);
}
