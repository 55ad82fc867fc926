// The light in a view. Mirrors RgLightingUniforms.
layout(std140, binding = 1) uniform Lighting {
    vec4 rg_sun_toward[4]; // The first casts the shadows.
    vec4 rg_sun_light[4];  // Irradiance.
    vec4 rg_sky_terms[9];  // See rg_harmonics.
    mat3 rg_sky_colors;    // Top, horizon and ground. For a picture, its brightness on the diagonal.
    vec4 rg_sky;           // Cosine and sine of its rotation, the cube's roughest level, and `ambient`.
    vec4 rg_fog;           // Color and density.
    mat3 rg_to_sun;        // Into axes where z points at the sun.
    vec4 rg_cascades[4];   // Its center in those axes, and 1 / its width.
    vec4 rg_sun_shadow;    // Darkness, reach in meters, tangent of half the sun's width, a texel's share of a map.
    vec4 rg_cluster_scale; // Clusters a pixel across and up; the slice is log2(distance) * z + w.
    vec4 rg_capture_place; // Where the surroundings were captured, and how much they count.
    vec4 rg_effects;       // x: the strength of ambient occlusion. y: a texel's share of a lamp's shadow map.
};

// Spherical harmonics to the second order, as a polynomial in the direction.
#define rg_harmonics(terms, n)                                                                               \
    (terms[0].rgb + terms[1].rgb * n.x + terms[2].rgb * n.y + terms[3].rgb * n.z + terms[4].rgb * (n.x * n.y) + \
     terms[5].rgb * (n.y * n.z) + terms[6].rgb * (n.x * n.z) + terms[7].rgb * (3.0 * n.y * n.y - 1.0) +      \
     terms[8].rgb * (n.x * n.x - n.z * n.z))

// The levels of a filtered cube are spaced so that more of them serve smooth surfaces.
float rg_blur_share(float roughness) {
    return roughness * (1.5 - 0.5 * roughness);
}

#if SKY_PICTURE
layout(binding = 14) uniform samplerCube rg_sky_cube;

vec3 rg_into_sky(vec3 direction) {
    return vec3(direction.x * rg_sky.x - direction.z * rg_sky.y, direction.y,
                direction.x * rg_sky.y + direction.z * rg_sky.x);
}

vec3 rg_sky_ambient(vec3 normal) {
    return rg_harmonics(rg_sky_terms, normal);
}

vec3 rg_sky_reflection(vec3 direction, float roughness) {
    vec3 texel = textureLod(rg_sky_cube, rg_into_sky(direction), rg_blur_share(roughness) * rg_sky.z).rgb;
    return texel * (rg_sky_colors[0].x * rg_sky.w);
}
#else
// With no blur, as gradient_shares in sky.c.
vec3 rg_sky_gradient(float height, float blur) {
    float rest = 1.0 - max(height, 0.0), ground = smoothstep(-blur, 0.2 + blur, -height);
    float top = (1.0 - rest * rest * rest * rest) * (1.0 - ground);
    return rg_sky_colors * vec3(top, 1.0 - top - ground, ground);
}

// A gradient's other terms are zero.
vec3 rg_sky_ambient(vec3 normal) {
    return rg_sky_terms[0].rgb + rg_sky_terms[2].rgb * normal.y + rg_sky_terms[7].rgb * (3.0 * normal.y * normal.y - 1.0);
}

vec3 rg_sky_reflection(vec3 direction, float roughness) {
    float alpha = roughness * roughness;
    return mix(rg_sky_gradient(direction.y, 2.0 * alpha) * rg_sky.w, rg_sky_ambient(direction), min(2.0 * alpha, 1.0));
}
#endif
