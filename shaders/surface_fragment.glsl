#include "color.glsl"

vec2 rg_uv(int map) {
    return map == 1 ? rg_uv_01.xy : map == 2 ? rg_uv_01.zw : map == 3 ? rg_uv_23.xy : rg_uv_23.zw;
}

vec2 rg_map_uv(int kind, int map) {
#if UV_TRANSFORM
    vec3 uv = vec3(rg_uv(map), 1.0);
    return vec2(dot(rg_uv_matrices[2 * kind].xyz, uv), dot(rg_uv_matrices[2 * kind + 1].xyz, uv));
#else
    return rg_uv(map);
#endif
}

// MAP_n is 0 for a map that the material lacks, or else 1 more than its UV map; n is an RgMapKind. SAMPLERS declares
// those that it has, and TEXEL_n reads one, or is white. One that is declared and not read still costs Mesa a variant.
SAMPLERS
#define rg_read(kind, map) texture(rg_map_##kind, rg_map_uv(kind, map))

// Texels are blended as stored and decoded afterwards, as Cycles does.
vec4 rg_decoded(vec4 texel) {
    return vec4(rg_from_srgb(texel.rgb), texel.a);
}

vec3 rg_unit(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-36));
}

// `normal` is the front face's.
vec3 rg_bend(vec3 normal, vec3 texel, float scale, int map) {
#if TANGENTS
    vec3 tangent = rg_unit(rg_tangent.xyz - normal * dot(rg_tangent.xyz, normal));
    vec3 bitangent = cross(normal, tangent) * sign(rg_tangent.w);
#else
    // The way that U grows on this triangle, and the side on which V falls: what an exporter's tangents hold.
    vec2 uv_x = dFdx(rg_uv(map)), uv_y = dFdy(rg_uv(map));
    vec3 step_x = dFdx(rg_position), step_y = dFdy(rg_position);
    float handed = sign(uv_x.x * uv_y.y - uv_y.x * uv_x.y);
    vec3 along_u = (step_x * uv_y.y - step_y * uv_x.y) * handed;
    vec3 tangent = rg_unit(along_u - normal * dot(along_u, normal));
    vec3 bitangent = cross(normal, tangent) * -handed * sign(dot(cross(step_x, step_y), normal));
#endif
    vec3 bent = (texel * 255.0 - 128.0) / 127.0;
    return rg_unit((tangent * bent.x + bitangent * bent.y) * scale + normal * bent.z);
}

// A shadow map's filter evens out a pattern of 2 x 2 texels exactly, and would show a larger one as a grid.
float rg_dither_threshold(vec2 pixel) {
#if STAGE == SHADOW_STAGE
    ivec2 at = ivec2(pixel) & 1;
    return (float((at.x ^ at.y) << 1 | at.y) + 0.5) / 4.0;
#else
    return rg_pixel_noise(pixel) * 0.998 + 0.001;
#endif
}

#if STAGE == COLOR_STAGE
#include "shading.glsl"
#if TERRAIN
#include "terrain_fragment.glsl"
#endif
#endif
#if STAGE == COLOR_STAGE || STAGE == MOTION_STAGE
layout(location = 0) out vec4 rg_out;
#endif
#if GATHERS || GATHERED
#include "gather.glsl"
#endif

void main() {
#if GATHERED
    rg_position = rg_gathered_position();
#endif
    vec3 to_eye = normalize(mix(-rg_position, -rg_forward.xyz, rg_forward.w));
    float side = gl_FrontFacing ? 1.0 : -1.0;
#if TERRAIN && STAGE == COLOR_STAGE
    vec3 front = rg_terrain_normal();
#elif NORMALS
    vec3 front = rg_unit(rg_normal);
#else
    vec3 front = rg_unit(cross(dFdx(rg_position), dFdy(rg_position))) * side;
#endif

    vec4 base = rg_color * rg_decoded(TEXEL_0);
    vec2 finish = rg_finish.xy * TEXEL_2.gb;
    Surface s = Surface(base.rgb, base.a, finish.x, finish.y, 1.0, front * side,
                        rg_emission.rgb * rg_decoded(TEXEL_4).rgb, rg_uv_01.xy,
                        rg_position + rg_eye.xyz, to_eye, rg_clock.x);
#if GATHERED
    front = rg_gathered_surface(s) * side;
#endif
#if BAKED
    rg_read_probes(rg_position, front * side, GATHERED == 0 || s.roughness > 0.0);
#if GATHERED
    if (s.roughness == 0.0) discard;
#endif
#endif
#if MAP_1
    s.normal = rg_bend(front, TEXEL_1.xyz, rg_finish.z, MAP_1) * side;
#endif
#if MAP_3
    s.occlusion = mix(1.0, TEXEL_3.r, rg_finish.w);
#endif
#if TERRAIN && STAGE == COLOR_STAGE
    rg_terrain_surface(s);
#endif
#if NORMALS_UP
    s.normal = rg_unit(mix(s.normal, rg_copy_up.xyz, rg_copy_up.w));
#endif
#if GAME_SURFACE
    surface(s);
    s.normal = rg_unit(s.normal);
#endif

#if FADE
    float dither = rg_dither_threshold(gl_FragCoord.yx); // Unlike a dithered material's own pattern.
    if (dither < rg_fade.x || dither >= rg_fade.y) discard;
#endif
    float cover = 1.0;
#if ALPHA
    float threshold = mix(rg_alpha_range.x, rg_dither_threshold(gl_FragCoord.xy), rg_alpha_range.z);
#if COVERAGE
    // A cut-out's edge is one pixel wide, whatever the distance. Cards round coverage each their own way, so it is
    // given in whole quarters.
    float edge = (s.alpha - threshold) / max(fwidth(s.alpha), 1e-4) + 0.5;
    cover = clamp(floor(mix(4.0 * edge + 0.5, 4.0 * s.alpha + threshold, rg_alpha_range.z)) * 0.25, 0.0, 1.0);
    if (cover <= 0.0) discard;
#else
    if (s.alpha < threshold || s.alpha >= rg_alpha_range.y) discard;
    cover = mix(1.0, s.alpha, rg_alpha_range.w);
#endif
#endif

#if STAGE == MOTION_STAGE
    vec2 now = gl_FragCoord.xy * rg_picture.zw - rg_jitter.xy * 0.5;
    vec3 before = rg_previous_clip.xyz / max(rg_previous_clip.w, 1e-6);
    rg_out = vec4((now - (before.xy * 0.5 + 0.5)) * rg_picture.xy, min(rg_view_distance(before.z), 6e4),
                  WATER != 0 ? 0.5 : 1.0);
#elif STAGE == COLOR_STAGE
#if UNLIT
    vec3 light = s.color;
#else
    Layers layers;
    layers.geometry_normal = front * side;
#if NORMALS_UP
    // Shadows are looked up on the sun's side, or a blade that is lit like the ground would lie in its own.
    if (dot(layers.geometry_normal, rg_sun_toward[0].xyz) < 0.0) layers.geometry_normal *= -1.0;
#endif
#if GATHERS
    rg_gather(s, layers.geometry_normal);
    return;
#endif
    layers.specular = rg_specular.a * TEXEL_9.a;
#if TERRAIN
    layers.specular *= 1.0 - 0.75 * smoothstep(0.6, 0.9, s.roughness); // Rough ground hides its own sheen.
#endif
    layers.specular_color = rg_specular.rgb * rg_decoded(TEXEL_10).rgb;
    layers.ior = rg_glass.y;
    layers.coat = rg_coat.x * TEXEL_5.r;
    layers.coat_roughness = rg_coat.y * TEXEL_6.g;
    layers.coat_normal = front * side;
#if MAP_7
    layers.coat_normal = rg_bend(front, TEXEL_7.xyz, rg_coat.z, MAP_7) * side;
#endif
    layers.transmission = rg_glass.x * TEXEL_8.r;
#if TRANSMISSION
    layers.thickness = rg_thickness;
#endif
    layers.shadow_strength = rg_emission.w;
    vec3 light = mix(rg_shade(rg_position, to_eye, s, layers), s.color, rg_coat.w);
#endif
#if FOG
    light = mix(rg_fog.rgb, light, exp(-rg_fog.w * length(rg_position)));
#endif
    light = min(max(light, 0.0), 3e4); // Half floats end at 65,504, and a NaN would spread through bloom.
    rg_out = vec4(COVERAGE != 0 ? light : light * cover, cover);
#endif
}
