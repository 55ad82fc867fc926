// Stands in for an instance's inputs, from a copy that stays on the card. Mirrors scatter_batches.c and RgCardCopy.
layout(location = 8) in vec3 in_copy; // Its number, and the range of dither thresholds in which it shows.

layout(std140, binding = 3) uniform Copies {
    mat3x4 rg_group, rg_previous_group, rg_part;
    vec4 rg_part_tint;  // w: 1 if it sways.
    vec4 rg_copy_shape; // The height of its foot, and how far its normals bend up.
};

layout(binding = 21) uniform samplerBuffer rg_copies;

mat3x4 in_placement, in_previous_placement;
vec4 in_tint, in_motion;

// Both are the rows of affine matrices.
mat3x4 rg_within(mat3x4 outer, mat3x4 inner) {
    return mat4(inner[0], inner[1], inner[2], vec4(0.0, 0.0, 0.0, 1.0)) * outer;
}

void rg_load_inputs() {
    int at = 4 * int(in_copy.x);
    mat3x4 copy = mat3x4(texelFetch(rg_copies, at), texelFetch(rg_copies, at + 1), texelFetch(rg_copies, at + 2));
    vec4 tint = texelFetch(rg_copies, at + 3);
    mat3x4 whole = rg_within(rg_group, copy);
    in_placement = rg_within(whole, rg_part);
    in_previous_placement = rg_within(rg_within(rg_previous_group, copy), rg_part);
    in_tint = vec4(tint.rgb * rg_part_tint.rgb, 0.0);
    in_motion = vec4(0.0, 0.0, whole[1].y * rg_copy_shape.x + whole[1].w, rg_part_tint.w > 0.0 ? tint.w : -1.0);
#if TRANSMISSION
    in_motion.z = 0.0;
#endif
#if FADE
    rg_fade = in_copy.yz;
#endif
#if NORMALS_UP
    rg_copy_up = vec4(normalize(vec3(whole[0].y, whole[1].y, whole[2].y)), rg_copy_shape.y);
#endif
}
