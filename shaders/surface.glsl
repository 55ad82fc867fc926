// Meshes, in every pass that draws them. surface_programs.c defines the features, so what is off costs nothing.
#include "view.glsl"

// STAGE is one of these.
#define COLOR_STAGE 0
#define DEPTH_STAGE 1
#define MOTION_STAGE 2
#define SHADOW_STAGE 3

// Mirrors RgMaterialUniforms.
layout(std140, binding = 2) uniform Material {
    vec4 rg_base_color;
    vec4 rg_emission;      // w: shadow strength.
    vec4 rg_finish;        // Roughness, metallic, the normal map's scale, the occlusion map's strength.
    vec4 rg_coat;          // Weight, roughness, its normal map's scale.
    vec4 rg_glass;         // Transmission, index of refraction.
    vec4 rg_specular;      // Head-on reflectance where it is not metal, and weight.
    vec4 rg_alpha_range;   // Alpha from x up to y is drawn. z: 1 dithers instead. w: 1 blends.
    vec4 rg_uv_matrices[22]; // Two rows for each map.
};

// These two are what a game's own shader works on: see docs/shaders.md.
struct Vertex {
    vec3 position, normal;
    vec2 uv;
    vec4 color;
    vec3 origin;
    float time, wind;
};

struct Surface {
    vec3 color;
    float alpha, roughness, metallic, occlusion;
    vec3 normal, emission;
    vec2 uv;
    vec3 position, to_camera;
    float time;
};

#ifdef VERTEX
#define VARYING out
// The game's surface function is compiled in this stage too, though never called.
#define dFdx(value) (value)
#define dFdy(value) (value)
#define fwidth(value) (value)
#define discard return
#else
#define VARYING in
#endif

VARYING float rg_thickness;
VARYING vec3 rg_position, rg_normal;
VARYING vec4 rg_tangent, rg_color, rg_uv_01, rg_uv_23, rg_previous_clip;

#include "game"

#ifdef VERTEX
#include "surface_vertex.glsl"
#else
#include "surface_fragment.glsl"
#endif
