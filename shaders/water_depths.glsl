// What water does to the light that crosses it.
#include "color.glsl"
#include "lighting.glsl"
#include "view.glsl"
#include "shadows.glsl"
#include "waves.glsl"

// Waves are lenses: they gather sunlight into lines on the bottom. This multiplies its light, by about 1 on average.
float rg_caustic(vec3 bottom, float deep) {
    const vec3 UP = vec3(0.0, 1.0, 0.0);
    float sun = rg_luminance(rg_sun_light[0].rgb) * max(rg_sun_toward[0].y, 0.0) / RG_PI;
#if CASCADES
    sun *= rg_sun_visibility(bottom, UP);
#endif
    vec3 down = refract(-rg_sun_toward[0].xyz, UP, 0.75);
    // The sun has a width, so the finest lines blur away with depth.
    mat2 blur = rg_pixel_on_level(bottom) * (2.0 + 0.02 * deep / length(rg_pixel_on_level(bottom)[1]));
    vec2 entry = bottom.xz + down.xz * deep / min(down.y, -0.5);
    WaterShape shape = rg_wave_shape(entry, 0, blur);
    rg_add_rings(shape, entry, 0, blur);
    vec3 bend = shape.curvature * 2.5 * (rg_absorption.w - 1.0) * deep / (1.0 + deep * (0.6 + 0.1 * deep));
    float spread = (1.0 + bend.x) * (1.0 + bend.y) - bend.z * bend.z;
    return mix(1.0, 1.077 * inversesqrt(spread * spread + 0.16), 0.5 * sun / (sun + rg_luminance(rg_sky_ambient(UP)) + 1e-6));
}

float rg_depth_under(vec3 position) {
    return max(rg_water_level.x - position.y, 0.0);
}

// `light` is what a surface at `to` would show if it stood in the open air.
vec3 rg_dimmed_by_depth(vec3 light, vec3 to) {
    return light * exp(-rg_absorption.rgb * rg_depth_under(to));
}

// The water between glows with its deep color, less so the deeper it lies.
vec3 rg_through_water(vec3 light, vec3 from, vec3 to) {
    vec3 daylight = max(rg_sky_ambient(vec3(0.0, 1.0, 0.0)), 0.0);
    for (int i = 0; i < 4; i++) daylight += rg_sun_light[i].rgb * max(rg_sun_toward[i].y, 0.0) / RG_PI;
    float way = max(distance(from, to), 1e-4), deep = rg_depth_under(from);
    float climb = min((to.y - from.y) / way, 0.999);
    way = min(way, (deep + 0.5) / max(climb, 1e-6));
    vec3 glow = (exp(-rg_absorption.rgb * deep) - exp(-rg_absorption.rgb * max(deep + way * (1.0 - climb), 0.0))) * 2.0 /
                (1.0 - climb);
    return light * exp(-rg_absorption.rgb * way) + rg_deep_color.rgb * daylight * glow;
}
