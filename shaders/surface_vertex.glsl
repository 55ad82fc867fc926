// Inputs mirror geometry.c and RgInstanceData.
#if TERRAIN
#include "terrain_vertex.glsl"
#else
layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec4 in_tangent;
layout(location = 3) in vec4 in_color;
layout(location = 4) in vec4 in_joints;
layout(location = 5) in vec4 in_weights;
layout(location = 6) in vec4 in_uv_01;
layout(location = 7) in vec4 in_uv_23;
#if SCATTER
#include "scatter_vertex.glsl"
#else
layout(location = 8) in mat3x4 in_placement; // The rows of an affine matrix.
layout(location = 11) in vec4 in_tint;       // w: how many surfaces lie exactly on top of it.
layout(location = 12) in vec4 in_motion;     // Pose, previous pose, its foot's height or its glass's thickness, sway phase.
layout(location = 13) in mat3x4 in_previous_placement;
#endif
#endif

out gl_PerVertex {
    invariant vec4 gl_Position;
};

#if WATER
#include "waves.glsl"
#endif

// A pose is a count of shape keys, that many (key, weight) pairs, and then three rows for each joint.
layout(binding = 20) uniform samplerBuffer rg_poses;
#if SHAPE_KEYS
// The number of keys, then for each vertex and key an offset to the position and one to the normal.
layout(binding = 21) uniform samplerBuffer rg_shape_keys;
#endif

mat3x4 rg_joint(int first, float joint) {
    int at = first + 3 * int(joint);
    return mat3x4(texelFetch(rg_poses, at), texelFetch(rg_poses, at + 1), texelFetch(rg_poses, at + 2));
}

// Turns a normal as the inverse transpose would, but for its length.
vec3 rg_turn_normal(vec3 normal, mat3x4 rows) {
    mat3 cofactors = mat3(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
    return normal * cofactors * (dot(rows[0].xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0);
}

// Returns the vertex with its position and normal relative to the camera.
Vertex rg_place(mat3x4 placement, int pose, float time, inout vec3 tangent) {
    vec3 origin = vec3(placement[0].w, placement[1].w, placement[2].w) + rg_eye.xyz;
    Vertex v = Vertex(in_position, in_normal, in_uv_01.xy, in_color, origin, time, rg_clock.z);
#if SHAPE_KEYS
    int weighted = int(texelFetch(rg_poses, pose).x), first = 1 + 2 * gl_VertexID * int(texelFetch(rg_shape_keys, 0).x);
    for (int i = 1; i <= weighted; i++) {
        vec2 key = texelFetch(rg_poses, pose + i).xy;
        v.position += texelFetch(rg_shape_keys, first + 2 * int(key.x)).xyz * key.y;
        v.normal += texelFetch(rg_shape_keys, first + 2 * int(key.x) + 1).xyz * key.y;
    }
    pose += weighted;
#endif
#if SKIN
    mat3x4 skin = rg_joint(pose + 1, in_joints.x) * in_weights.x + rg_joint(pose + 1, in_joints.y) * in_weights.y +
                  rg_joint(pose + 1, in_joints.z) * in_weights.z + rg_joint(pose + 1, in_joints.w) * in_weights.w;
    v.position = vec4(v.position, 1.0) * skin;
    v.normal = normalize(rg_turn_normal(v.normal, skin));
    tangent = vec4(tangent, 0.0) * skin;
#endif
#if GAME_VERTEX
    vertex(v);
#endif
    v.position = vec4(v.position, 1.0) * placement;
    v.normal = normalize(rg_turn_normal(v.normal, placement));
    tangent = vec4(tangent, 0.0) * placement;
#if SWAY
    // The foot stays put. The whole plant leans with slow gusts, and each leaf flutters on top of that.
    float height = max(v.position.y - in_motion.z, 0.0), phase = in_motion.w;
    float reach = phase < 0.0 ? 0.0 : rg_clock.z * 0.35 * height / (1.0 + height);
    float leaf = dot(in_position, vec3(2.3, 1.7, 2.9));
    v.position += reach * (vec3(0.8, 0.0, 0.6) * sin(time * 1.4 + phase) +
                           vec3(-0.25, 0.12, 0.3) * sin(time * 3.9 + phase * 2.0 + leaf));
#endif
    return v;
}

// Of surfaces that lie exactly on each other, each earlier one moves back in depth alone. A step is what the
// surface's depth changes by over a sixty-fourth of a pixel, which is more than rasterising can round it by.
// rg_jitter.z is that step for a surface 1 m away that faces the camera, and w is the smallest step that depth holds.
float rg_push_back(Vertex v, float clip_w) {
#if NORMALS
    vec3 sight = mix(v.position, rg_forward.xyz, rg_forward.w);
    float slant = clip_w / max(abs(dot(v.normal, sight)), 0.01 * length(sight));
#else
    float slant = 4.0;
#endif
    return in_tint.w * (rg_jitter.z * slant + rg_jitter.w);
}

void main() {
#if TERRAIN || SCATTER
    rg_load_inputs();
#endif
    vec3 tangent = in_tangent.xyz;
    Vertex v = rg_place(in_placement, int(in_motion.x), rg_clock.x, tangent);
#if WATER
    v.position.y += rg_water_rise(v.position.xz, 0);
#endif
    gl_Position = rg_to_clip * vec4(v.position, 1.0);
#if STAGE != SHADOW_STAGE
    gl_Position.z -= rg_push_back(v, gl_Position.w);
#endif
    rg_position = v.position;
    rg_normal = v.normal;
#if TRANSMISSION
    rg_thickness = in_motion.z;
#endif
    rg_tangent = vec4(tangent, determinant(mat3(in_placement)) < 0.0 ? -in_tangent.w : in_tangent.w);
    rg_color = v.color * vec4(in_tint.rgb, 1.0) * rg_base_color;
    rg_uv_01 = vec4(v.uv, in_uv_01.zw);
    rg_uv_23 = in_uv_23;
#if STAGE == MOTION_STAGE
    vec3 before = rg_place(in_previous_placement, int(in_motion.y), rg_clock.y, tangent).position;
#if WATER
    before.y += rg_water_rise(before.xz, 1);
#endif
    rg_previous_clip = rg_to_previous_clip * vec4(before, 1.0);
#endif
}
