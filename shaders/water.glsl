// The fragment stage of a water surface. WATER is 1 for its top and 2 for its underside.
#include "shading.glsl"
#include "water_depths.glsl"
#include "water_foam.glsl"

layout(location = 0) out vec4 rg_out;

const float RG_WATER_HEAD_ON = 0.0204;

// Waves too fine for a pixel become roughness. `side` is -1 from below.
Shading rg_water_shading(vec3 to_eye, mat2 pixel, float side) {
    WaterShape shape = rg_wave_shape(rg_position.xz, 0, pixel);
    rg_add_rings(shape, rg_position.xz, 0, pixel);
    Shading at;
    at.position = rg_position;
    at.to_eye = to_eye;
#if NORMALS
    at.geometry_normal = normalize(rg_normal) * side;
#else
    at.geometry_normal = vec3(0.0, side, 0.0);
#endif
    // The far slopes of waves hide behind their crests, so no normal faces away.
    vec3 normal = normalize(at.geometry_normal - vec3(shape.slope.x, 0.0, shape.slope.y) * side);
    at.normal = normalize(normal + to_eye * max(0.55 * abs(dot(at.geometry_normal, to_eye)) - dot(normal, to_eye), 0.0));
    at.facing = clamp(dot(at.normal, to_eye), 1e-3, 1.0);
    float alpha = rg_finish.x * rg_finish.x;
    at.roughness = clamp(sqrt(sqrt(alpha * alpha + 0.6 * shape.lost_slope)), 0.06, 1.0);
    at.head_on = vec3(RG_WATER_HEAD_ON);
    at.grazing = 1.0;
    at.boost = vec3(1.0);
    at.shadow_strength = rg_emission.w;
    return at;
}

// The picture's light without the fog that lies between the eye and the water.
vec3 rg_unfogged(vec3 light, float clear) {
    return max(light - rg_fog.rgb * (1.0 - clear), 0.0);
}

#if WATER == 1
// Moves `spot` to where the bent ray lands. Toward the picture's edge the bend fades out, and a ray whose target is
// hidden is not bent.
vec3 rg_refracted_spot(vec3 spot, vec3 direction, float pixel_side) {
    vec3 from = rg_spot_of(rg_position);
    float reach = min(1.5 * distance(rg_position_of(spot.xy, spot.z), rg_position) + 0.1, 60.0);
    vec3 travel = rg_ray_end(rg_position, direction, reach) - from;
    travel *= min(rg_room_for(from.xy, travel.xy), 1.0);
    float share = rg_trace_under(from, travel, rg_position.y);
    travel *= min(share, 1.0);
    vec3 end = from + travel;
    float end_height = rg_position_of(end.xy, end.z).y, above = rg_position_of(end.xy, rg_depth_at(end.xy)).y - end_height;
    bool hidden = (share <= 1.0 ? abs(above) : above) > 0.03 + 0.18 * (rg_position.y - end_height) + 3.0 * pixel_side;

    float crowded = 2.2 / max(rg_room_for(from.xy, travel.xy), 1e-3);
    vec2 place = spot.xy + travel.xy * inversesqrt(sqrt(1.0 + crowded * crowded * crowded * crowded));
    // All four that the light's filter will blend must be under the water.
    vec2 corner = floor(place * rg_picture.xy + 0.5), past = place * rg_picture.xy + 0.5 - corner;
    vec4 depths = textureGather(rg_solid_depth, corner * rg_picture.zw);
    float nearest = max(max(depths.x, depths.y), max(depths.z, depths.w));
#if COVERAGE // With several samples a pixel, light spills a pixel past the depth's edges.
    for (int i = 0; i < 4; i++) nearest = max(nearest, rg_depth_at((corner + vec2(i & 1, i >> 1) * 3.0 - 1.5) * rg_picture.zw));
#endif
    vec3 shown = rg_position_of(place, nearest);
    hidden = hidden || nearest == 0.0 || shown.y > rg_position.y || dot(shown - rg_position, direction) < -4.0 * pixel_side;
    float depth = mix(mix(depths.w, depths.z, past.x), mix(depths.x, depths.y, past.x), past.y);
    return hidden || rg_absorption.w == 1.0 ? spot : vec3(place, depth);
}

vec3 rg_water_light(vec3 to_eye, mat2 pixel, float clear) {
    Shading at = rg_water_shading(to_eye, pixel, 1.0);
    vec2 place = gl_FragCoord.xy * rg_picture.zw;
    vec3 spot = vec3(place, rg_depth_at(place));
    vec4 around = vec4(rg_depth_at(place - vec2(rg_picture.z, 0.0)), rg_depth_at(place + vec2(rg_picture.z, 0.0)),
                       rg_depth_at(place - vec2(0.0, rg_picture.w)), rg_depth_at(place + vec2(0.0, rg_picture.w)));
    float foam = rg_foam.w > 0.0 ? rg_foam_cover(rg_position, spot, around, pixel) : 0.0;
    // With several samples a pixel, the depth may be that of something in front which covers only some of them.
    if (spot.z > gl_FragCoord.z) {
        spot.z = min(min(around.x, around.y), min(around.z, around.w));
        spot.xy += rg_picture.zw * (spot.z == around.x ? vec2(-1, 0) : spot.z == around.y ? vec2(1, 0)
                                    : spot.z == around.z ? vec2(0, -1) : vec2(0, 1));
        foam = 0.0;
    }

    vec3 inward = refract(-to_eye, at.normal, 1.0 / rg_absorption.w);
    spot = rg_refracted_spot(spot, inward, length(pixel[0]));
    vec3 bottom = rg_position_of(spot.xy, spot.z);
    float deep = max(rg_position.y - bottom.y, 0.0);
    // Light goes down to the bottom, and comes back along the ray.
    vec3 passing = exp(-rg_absorption.rgb * (spot.z > 0.0 ? deep + deep / max(-inward.y, 0.05) : RG_FARTHEST));

    vec2 shares = rg_reflected_shares(at.facing, at.roughness);
    float mirrored = (RG_WATER_HEAD_ON * shares.x + shares.y) * (1.0 - foam), entering = 1.0 - foam - mirrored;
    at.diffuse = rg_color.rgb * (1.0 - passing) * entering + 0.8 * foam;
    vec3 light = rg_emission.rgb + at.diffuse * rg_ambient(rg_position, at.geometry_normal);
    for (int i = 0; i < SUNS; i++) {
        vec3 sun = rg_sun_light[i].rgb;
#if CASCADES
        if (i == 0) sun *= mix(1.0, rg_sun_visibility(rg_position, at.geometry_normal), at.shadow_strength);
#endif
        light += rg_direct(at, rg_sun_toward[i].xyz, i == 0 ? max(rg_sun_shadow.z, 0.01) : 0.01) * sun;
    }
#if LAMPS
    light += rg_lamp_light(at, gl_FragCoord.xy);
#endif
    vec3 through = rg_unfogged(textureLod(rg_solid_light, spot.xy, 0.0).rgb, clear) * passing * entering;
#if SUNS
    through *= rg_caustic(bottom, deep);
#endif

    // At a glancing angle only the facets that lean toward the eye are seen, and they mirror higher up.
    float alpha = at.roughness * at.roughness;
    vec3 outward = reflect(-to_eye, at.normal), target;
    outward = normalize(vec3(outward.x, length(vec2(outward.y, 0.5 * alpha)), outward.z));
    vec4 traced = rg_traced_reflection(rg_position, outward, alpha, target);
    vec3 surroundings = rg_reflection(at, at.normal, at.roughness) * clear;
    return light * clear + through + mirrored * mix(surroundings, rg_unfogged(traced.rgb, clear), traced.a);
}
#else
// The world above shows in a window straight overhead. Outside it the surface is a mirror.
vec3 rg_water_light(vec3 to_eye, mat2 pixel, float clear) {
    Shading at = rg_water_shading(to_eye, pixel, -1.0);
    vec3 outward = refract(-to_eye, at.normal, rg_absorption.w), target;
    float leaving = max(-dot(outward, at.normal), 0.0);
    float mirrored = mix(RG_WATER_HEAD_ON, 1.0, rg_fresnel(leaving));
    outward = normalize(outward - at.normal * 1e-4);
    vec3 above = rg_sky_reflection(outward, at.roughness);
    for (int i = 0; i < SUNS; i++)
        above += rg_sun_light[i].rgb * 3.0 * exp(400.0 * (dot(outward, rg_sun_toward[i].xyz) - 1.0));
    vec4 traced = rg_traced_reflection(rg_position, outward, 0.0, target);
    above = mix(above * clear, rg_unfogged(traced.rgb, clear), traced.a * float(target.y > rg_position.y));

    vec3 inward = reflect(-to_eye, at.normal);
    inward.y = -abs(inward.y);
    traced = rg_traced_reflection(rg_position, inward, at.roughness * at.roughness, target);
    vec3 below = mix(rg_through_water(vec3(0.0), rg_position, rg_position + inward * RG_FARTHEST),
                     rg_through_water(rg_dimmed_by_depth(traced.rgb, target), rg_position, target), traced.a);
    return rg_through_water(mix(above, below * clear, mirrored), vec3(0.0), rg_position);
}
#endif

void main() {
    vec3 to_eye = normalize(mix(-rg_position, -rg_forward.xyz, rg_forward.w));
#if BAKED
    rg_read_probes(rg_position, vec3(0.0, 1.0, 0.0), true);
#endif
    float clear = FOG != 0 && WATER == 1 ? exp(-rg_fog.w * length(rg_position)) : 1.0;
    vec3 light = rg_water_light(to_eye, rg_pixel_on_level(rg_position), clear) + rg_fog.rgb * (1.0 - clear);
    rg_out = vec4(min(max(light, 0.0), 3e4), 1.0);
}
