// Lights a Surface: glTF's metallic-roughness model, with a clear coat and transmission.
#include "ambient.glsl"
#include "color.glsl"
#include "shadows.glsl"

// What stays the same for every light at one pixel.
struct Shading {
    vec3 position, to_eye;
    vec3 normal, geometry_normal;
    float facing; // The cosine between the normal and the way to the eye.
    float roughness;
    vec3 diffuse;
    vec3 head_on;  // Reflectance straight on,
    float grazing; // and at a grazing angle.
    vec3 boost;    // Gives back the light that bounces more than once among a rough surface's facets.
    float coat, coat_roughness;
    vec3 coat_normal;
    float under_coat; // The share of light that passes the coat.
    float shadow_strength;
};

float rg_fresnel(float cosine) {
    float rest = 1.0 - cosine, square = rest * rest;
    return square * square * rest;
}

// GGX with Smith's height-correlated masking, times the cosine toward the light. A light that is `spread` radians in
// radius widens the highlight.
float rg_highlight(vec3 normal, vec3 halfway, float lit, float facing, float roughness, float spread) {
    float alpha = roughness * roughness, aligned = dot(normal, halfway);
    if (spread != 0.0) alpha = sqrt(alpha * alpha + 0.1 * spread * spread);
    float peak = alpha / (max(1.0 - aligned * aligned, 0.0) + aligned * aligned * alpha * alpha);
    return peak * peak * lit * (0.5 / RG_PI) / mix(2.0 * lit * facing, lit + facing, alpha);
}

// Light sent to the eye for each unit of irradiance from `toward`.
vec3 rg_direct(Shading at, vec3 toward, float spread) {
    vec3 halfway = toward + at.to_eye;
    halfway *= inversesqrt(dot(halfway, halfway) + 1e-8);
    float lit = max(dot(at.normal, toward), 0.0), edge = rg_fresnel(dot(halfway, toward));
    vec3 light = at.diffuse * ((1.0 - at.grazing * edge) * lit / RG_PI) + mix(at.head_on, vec3(at.grazing), edge) * at.boost *
                                                  rg_highlight(at.normal, halfway, lit, at.facing, at.roughness, spread);
#if COAT
    float shine = rg_highlight(at.coat_normal, halfway, max(dot(at.coat_normal, toward), 0.0),
                               max(dot(at.coat_normal, at.to_eye), 1e-3), at.coat_roughness, spread);
    light = light * at.under_coat + shine * at.coat * mix(0.04, 1.0, edge);
#endif
    return light;
}

// The shares of `head_on` and `grazing` that a surface reflects of an even surrounding: a fit to GGX's integral.
vec2 rg_reflected_shares(float facing, float roughness) {
    float alpha = roughness * roughness, away = (1.0 - facing) * (1.0 - facing);
    vec3 terms = vec3(-0.0983, -1.6615, 1.0962) + vec3(-1.0464, 4.1671, -2.6368) * away;
    float whole = 1.0 + alpha * (terms.x + alpha * (terms.y + alpha * terms.z));
    float edge = rg_fresnel(facing) / (1.0 + alpha * (3.0 + 14.0 * away * away)) + 0.02 * (roughness - alpha) * away;
    return vec2(whole - edge, edge);
}

#include "lamps.glsl"

vec3 rg_reflection(Shading at, vec3 normal, float roughness) {
    // A rough surface's lobe leans toward its normal.
    float alpha = roughness * roughness;
    vec3 direction = normalize(mix(normal, reflect(-at.to_eye, normal), (1.0 - alpha) * (sqrt(1.0 - alpha) + alpha)));
    vec3 light = rg_sky_reflection(direction, roughness);
#if CAPTURE
    vec4 nearby = textureLod(rg_capture_cube, direction, rg_blur_share(roughness) * 5.0) * rg_capture_share(at.position);
    light = light * (1.0 - nearby.a) + nearby.rgb;
#endif
#if BAKED
    light = rg_localised(light, at.position, direction, roughness);
#endif
    return light;
}

#if OCCLUSION
layout(binding = 16) uniform sampler2D rg_occlusion_map; // Half size: openness, and distance along the view.

float rg_screen_openness(vec3 position) {
    vec2 texel = (gl_FragCoord.xy - 0.5) * 0.5, past = fract(texel);
    vec2 corner = (floor(texel) + 1.0) / vec2(textureSize(rg_occlusion_map, 0));
    float distance = dot(position, rg_forward.xyz);
    vec4 gaps = abs(textureGather(rg_occlusion_map, corner, 1) - distance) / distance;
    vec4 weights = (vec4(1.0 - past.x, past.x, past.x, 1.0 - past.x) * vec4(past.yy, 1.0 - past.yy) + 0.05) / (0.01 + gaps);
    float openness = dot(textureGather(rg_occlusion_map, corner, 0), weights) / dot(weights, vec4(1.0));
    // No texel of the map saw this surface if all are far from it, as happens to what is drawn see-through.
    float seen = clamp(2.0 - 10.0 * min(min(gaps.x, gaps.y), min(gaps.z, gaps.w)), 0.0, 1.0);
    return mix(1.0, openness, rg_effects.x * seen);
}
#endif

#if TRANSMISSION
layout(binding = 17) uniform sampler2D rg_behind_map;

vec3 rg_light_from_behind(Shading at, float ior, float thickness) {
    vec4 clip = rg_to_clip * vec4(at.position + refract(-at.to_eye, at.normal, 1.0 / ior) * thickness, 1.0);
    float blur = at.roughness * at.roughness * clamp(ior * 2.0 - 2.0, 0.0, 1.0) * 0.25 * rg_picture.y;
    return textureLod(rg_behind_map, clip.xy / max(clip.w, 1e-3) * 0.5 + 0.5, log2(1.0 + blur)).rgb;
}
#endif

// The parts of a material that a game's own shader does not see.
struct Layers {
    vec3 geometry_normal;
    vec3 specular_color;
    float specular, ior;
    float coat, coat_roughness;
    vec3 coat_normal;
    float transmission, thickness;
    float shadow_strength;
};

vec3 rg_shade(vec3 position, vec3 to_eye, Surface surface, Layers layers) {
    const float SMOOTHEST = 0.04; // A point of light has no highlight on a perfect mirror.
    Shading at;
    at.position = position;
    at.to_eye = to_eye;
    at.normal = surface.normal;
    at.geometry_normal = layers.geometry_normal;
    // A pixel on a silhouette covers a range of angles. Its center's alone would sparkle with the full edge reflection.
    float edge_on = min(1e-3 + 1.5 * fwidth(dot(layers.geometry_normal, to_eye)), 0.4);
    at.facing = clamp(dot(surface.normal, to_eye), edge_on, 1.0);
    at.roughness = clamp(surface.roughness, SMOOTHEST, 1.0);
    at.shadow_strength = layers.shadow_strength;

    vec3 dielectric = min(layers.specular_color, 1.0) * layers.specular;
    at.head_on = mix(dielectric, surface.color, surface.metallic);
    at.grazing = mix(layers.specular, 1.0, surface.metallic);
    vec2 shares = rg_reflected_shares(at.facing, at.roughness);
    at.boost = 1.0 / (1.0 - at.head_on * (1.0 - shares.x - shares.y));
    vec3 reflected = (at.head_on * shares.x + at.grazing * shares.y) * at.boost;
    at.diffuse = surface.color * ((1.0 - surface.metallic) * (1.0 - rg_brightest(dielectric) * shares.x));
    float entering = 1.0 - layers.specular * shares.y; // Of light from all around, what the edges do not mirror.

    vec3 light = surface.emission;
#if TRANSMISSION
    light += at.diffuse * (entering * layers.transmission) * rg_light_from_behind(at, layers.ior, layers.thickness);
    at.diffuse *= 1.0 - layers.transmission;
#endif

    // Occlusion dims only this light. What blocks the sky also bounces some back, the more so the paler it is.
    vec3 open = vec3(surface.occlusion);
#if OCCLUSION
    float openness = rg_screen_openness(position);
    open *= openness / (1.0 - 0.7 * min(at.diffuse + reflected, 1.0) * (1.0 - openness));
#endif
    vec3 ambient = rg_ambient(position, surface.normal);
#if GLOSSY
    light += (at.diffuse * entering * ambient + reflected * rg_reflection(at, at.normal, at.roughness)) * open;
#else
    light += (at.diffuse * entering + reflected) * ambient * open;
#endif

#if COAT
    at.coat = layers.coat;
    at.coat_roughness = clamp(layers.coat_roughness, SMOOTHEST, 1.0);
    at.coat_normal = layers.coat_normal;
    vec2 coat_shares = rg_reflected_shares(clamp(dot(at.coat_normal, to_eye), edge_on, 1.0), at.coat_roughness);
    float coat_reflected = at.coat * (0.04 * coat_shares.x + coat_shares.y);
    at.under_coat = 1.0 - coat_reflected;
    light = light * at.under_coat + coat_reflected * rg_reflection(at, at.coat_normal, at.coat_roughness) * open;
#endif

    for (int i = 0; i < SUNS; i++) {
        vec3 sun = rg_direct(at, rg_sun_toward[i].xyz, SOFT_SHADOWS != 0 && i == 0 ? rg_sun_shadow.z : 0.0) * rg_sun_light[i].rgb;
#if CASCADES
        if (i == 0) sun *= mix(1.0, rg_sun_visibility(position, at.geometry_normal), at.shadow_strength);
#endif
        light += sun;
    }
#if LAMPS
    light += rg_lamp_light(at, gl_FragCoord.xy);
#endif
    return light;
}
