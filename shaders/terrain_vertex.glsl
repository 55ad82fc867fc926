// Stands in for a mesh's and an instance's inputs, by stretching a chunk's grid over the heights.
#include "terrain.glsl"

layout(location = 0) in vec3 in_grid;  // y: for the foot of a skirt, its side's bit.
layout(location = 8) in vec4 in_chunk; // Its first column and row, the cells in a step, and its skirts' bits.

layout(binding = 0) uniform sampler2D rg_terrain_heights;

vec3 in_position, in_normal = vec3(0.0, 1.0, 0.0);
vec4 in_tangent = vec4(1.0), in_color = vec4(1.0), in_joints, in_weights, in_uv_01, in_uv_23;
mat3x4 in_placement, in_previous_placement;
vec4 in_tint = vec4(1.0, 1.0, 1.0, 0.0), in_motion = vec4(0.0);

vec3 rg_grid_point(vec2 grid) {
    vec2 at = min(in_chunk.xy + grid * in_chunk.z, rg_terrain_extent.xy);
    return vec3(at.x, texelFetch(rg_terrain_heights, ivec2(at), 0).r * 65535.0, at.y);
}

void rg_load_inputs() {
    vec3 fine = rg_grid_point(in_grid.xz), coarse = rg_grid_point(floor(in_grid.xz * 0.5) * 2.0);
    // In this chunk's sides. A finer neighbor lies within the reach and a diagonal, and a coarser one past twice the reach.
    float away = distance(vec3(fine.x, 0.0, fine.z) * rg_terrain_extent.w, rg_terrain_eye.xyz) / (16.0 * in_chunk.z);
    float start = rg_terrain_eye.w + 1.42, share = clamp((away - start) / (2.0 * rg_terrain_eye.w - 0.01 - start), 0.0, 1.0);
    in_position = share < 1.0 ? mix(fine, coarse, share) : coarse;
    if ((int(in_grid.y) & int(in_chunk.w)) != 0) in_position.y -= 2.0 * in_chunk.z * rg_terrain_extent.z;
    in_uv_01 = vec4((in_position.xz + 0.5) / (rg_terrain_extent.xy + 1.0), 0.0, 0.0);
    in_placement = rg_terrain_placement;
    in_previous_placement = rg_terrain_previous_placement;
}
