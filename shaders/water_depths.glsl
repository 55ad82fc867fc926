// What a stretch of water does to the light that crosses it, for an eye that is under the surface.
#include "lighting.glsl"
#include "waves.glsl"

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
