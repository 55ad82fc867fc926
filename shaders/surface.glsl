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
    vec4 rg_coat;          // Weight, roughness, its normal map's scale; w is how flat the whole surface is.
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

// The two halves are compiled apart, so nothing drops a varying that is not read. One that is not needed is a plain
// variable here instead.
#if (STAGE == COLOR_STAGE || GAME_SURFACE) && !GATHERED
layout(location = 0) VARYING vec3 rg_position;
#else
vec3 rg_position;
#endif
#if (STAGE == COLOR_STAGE || GAME_SURFACE) && NORMALS
layout(location = 1) VARYING vec3 rg_normal;
#else
vec3 rg_normal;
#endif
#if (STAGE == COLOR_STAGE || GAME_SURFACE || ALPHA) && !GATHERED
layout(location = 2) VARYING vec4 rg_color;
#else
vec4 rg_color;
#endif
#if UV_MAPS > 0
layout(location = 3) VARYING vec4 rg_uv_01;
#else
vec4 rg_uv_01;
#endif
#if UV_MAPS > 2
layout(location = 4) VARYING vec4 rg_uv_23;
#else
vec4 rg_uv_23;
#endif
#if TANGENTS
layout(location = 5) VARYING vec4 rg_tangent;
#else
vec4 rg_tangent;
#endif
#if STAGE == MOTION_STAGE
layout(location = 6) VARYING vec4 rg_previous_clip;
#elif TRANSMISSION
layout(location = 6) VARYING float rg_thickness;
#endif

#if FADE
layout(location = 8) flat VARYING vec2 rg_fade;
#endif
#if NORMALS_UP
layout(location = 9) flat VARYING vec4 rg_copy_up; // w: how far normals bend toward it.
#endif

#include "game"

#if defined(VERTEX) && GATHERED
out gl_PerVertex {
    vec4 gl_Position;
};

// One triangle that covers the picture, on the far plane.
void main() {
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
}
#elif defined(VERTEX)
#include "surface_vertex.glsl"
#elif WATER && STAGE == COLOR_STAGE
#include "water.glsl"
#else
#include "surface_fragment.glsl"
#endif
