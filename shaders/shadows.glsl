// How much of a light reaches a point, from 0 to 1.

// A tent three texels wide, from four bilinear comparisons. `slope` is the receiver's change of depth across the map.
float rg_filtered_shadow(sampler2DArrayShadow maps, vec3 place, float layer, float texel, vec2 slope) {
    vec2 corner = floor(place.xy / texel + 0.5), past = place.xy / texel + 0.5 - corner;
    vec2 low_weight = 3.0 - 2.0 * past, high_weight = 1.0 + 2.0 * past;
    vec2 low = (corner - 1.5 + (2.0 - past) / low_weight) * texel, high = (corner + 0.5 + past / high_weight) * texel;
    vec2 low_depth = (low - place.xy) * slope, high_depth = (high - place.xy) * slope;
    return (texture(maps, vec4(low.x, low.y, layer, place.z + low_depth.x + low_depth.y)) * low_weight.x * low_weight.y +
            texture(maps, vec4(high.x, low.y, layer, place.z + high_depth.x + low_depth.y)) * high_weight.x * low_weight.y +
            texture(maps, vec4(low.x, high.y, layer, place.z + low_depth.x + high_depth.y)) * low_weight.x * high_weight.y +
            texture(maps, vec4(high.x, high.y, layer, place.z + high_depth.x + high_depth.y)) * high_weight.x * high_weight.y) /
           16.0;
}

#if CASCADES
layout(binding = 11) uniform sampler2DArrayShadow rg_sun_maps;

// A map is this many times as deep as it is wide, and its center lies at this depth. As in pass_sun_shadows.c.
const float RG_CASCADE_DEPTH = 3.0, RG_CASCADE_CENTER = 1.0 / 6.0;
// The share of a map's width, at each edge, that only the filter reads.
const float RG_CASCADE_MARGIN = 0.025;

#if SOFT_SHADOWS
layout(binding = 12) uniform sampler2DArray rg_sun_depths;

// A penumbra is as wide as the sun looks from the receiver, at the distance of whatever is in the way.
float rg_penumbra_shadow(vec3 place, float layer, vec2 slope) {
    const int SEARCH_TAPS = 16, FILTER_TAPS = 20;
    const mat2 GOLDEN_TURN = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    float spread = rg_sun_shadow.z * RG_CASCADE_DEPTH, texel = rg_sun_shadow.w;
    float noise = rg_pixel_noise(gl_FragCoord.xy), angle = noise * 2.0 * RG_PI;
    vec2 arm = vec2(cos(angle), sin(angle));

    float reach = clamp((1.0 - place.z) * spread, 2.0 * texel, RG_CASCADE_MARGIN), gaps = 0.0, blockers = 0.0;
    for (int i = 0; i < SEARCH_TAPS; i++) {
        float share = float(i) / float(SEARCH_TAPS - 1), radius = reach * share * sqrt(share);
        arm = GOLDEN_TURN * arm;
        float stored = textureLod(rg_sun_depths, vec3(place.xy + arm * radius, layer), 0.0).r;
        float gap = stored - place.z - dot(arm * radius, slope);
        // Only what lies in the cone toward the sun is in the way.
        float counts = float(gap > 0.0 && gap * spread + 2.0 * texel > radius);
        gaps += gap * counts;
        blockers += counts;
    }

    float width = clamp(gaps / max(blockers, 1.0) * spread, 1.2 * texel, RG_CASCADE_MARGIN), lit = 0.0;
    for (int i = 0; i < FILTER_TAPS; i++) {
        arm = GOLDEN_TURN * arm;
        vec2 offset = arm * width * sqrt((float(i) + 0.5) / float(FILTER_TAPS));
        lit += texture(rg_sun_maps, vec4(place.xy + offset, layer, place.z + dot(offset, slope)));
    }
    return lit / float(FILTER_TAPS);
}
#endif

// `normal` is the geometry's own, on the side that is seen.
float rg_sun_visibility(vec3 position, vec3 normal) {
    vec3 from_sun = rg_to_sun * position, facing = rg_to_sun * normal;
    vec4 cascade = rg_cascades[CASCADES - 1];
    float layer = float(CASCADES - 1);
    for (int i = CASCADES - 2; i >= 0; i--) {
        vec3 off_center = abs(from_sun - rg_cascades[i].xyz) * rg_cascades[i].w;
        bool inside = rg_brightest(off_center) < 0.5 - RG_CASCADE_MARGIN;
        cascade = inside ? rg_cascades[i] : cascade;
        layer = inside ? float(i) : layer;
    }
    vec3 place = (from_sun - cascade.xyz) * cascade.w;
    float outside = max(rg_brightest(abs(place)) * 40.0 - 19.0, dot(position, rg_forward.xyz) / rg_sun_shadow.y * 10.0 - 9.0);

    float texel = rg_sun_shadow.w;
    place += facing * (1.2 * texel);
    place = vec3(place.xy + 0.5, (place.z + 0.7 * texel) / RG_CASCADE_DEPTH + RG_CASCADE_CENTER);
    vec2 slope = -facing.xy / (max(facing.z, 0.15) * RG_CASCADE_DEPTH);
#if SOFT_SHADOWS
    float lit = rg_penumbra_shadow(place, layer, slope);
#else
    float lit = rg_filtered_shadow(rg_sun_maps, place, layer, texel, slope);
#endif
    return mix(1.0, lit, rg_sun_shadow.x * clamp(1.0 - outside, 0.0, 1.0));
}
#endif

#if LAMP_SHADOWS
layout(binding = 13) uniform sampler2DArrayShadow rg_lamp_maps;

const float RG_LAMP_NEAR = 0.04; // Meters, as in pass_lamp_shadows.c.

// A lamp has six maps, on the faces of a cube that `turn` aligns with it. `maps` is the first one's layer, the share
// of a map that the 45-degree line reaches, and how far the shadow has faded in.
float rg_lamp_visibility(vec3 from_lamp, vec3 normal, vec4 turn, vec3 maps) {
    float texel = rg_effects.y;
    from_lamp += normal * (length(from_lamp) * 4.2 * texel / maps.y);
    vec3 local = from_lamp + 2.0 * cross(turn.xyz, cross(turn.xyz, from_lamp) + turn.w * from_lamp), size = abs(local);
    bool along_z = size.z >= max(size.x, size.y), along_x = !along_z && size.x >= size.y;
    vec3 seen = along_z ? local : along_x ? local.yzx : local.zxy;
    float face = (along_z ? 0.0 : along_x ? 2.0 : 4.0) + float(seen.z > 0.0), away = max(abs(seen.z), 1e-4);
    vec3 place = vec3(seen.xy * (0.5 * maps.y / away) + 0.5, RG_LAMP_NEAR * 1.003 / away);
    return mix(1.0, rg_filtered_shadow(rg_lamp_maps, place, maps.x + face, texel, vec2(0.0)), maps.z);
}
#endif
