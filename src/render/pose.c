// Joint matrices and shape weights for the card, and the bounds that they give a mesh.
#include <string.h>

#include "render/stage.h"
#include "world/skin.h"

static RgBox grown(RgBox box, float reach) {
    return (RgBox){glms_vec3_subs(box.min, reach), glms_vec3_adds(box.max, reach)};
}

// Returns the farthest that they move a vertex.
static float add_shape_weights(RgStage *stage, const RgTrack *track, const RgObject *object) {
    float reach = 0;
    RG_PUSH(stage->poses, (RgVec4){0});
    for (uint32_t key = 0; object->shape_weights && key < object->mesh->shape_key_count; key++) {
        float weight = object->shape_weights[key];
        if (weight == 0) continue;
        RG_PUSH(stage->poses, (RgVec4){{(float)key, weight}});
        stage->poses.items[track->pose].x++;
        reach += fabsf(weight) * track->mesh->key_reach[key];
    }
    return reach;
}

static RgBox add_joints(RgStage *stage, const RgTrack *track, const RgObject *object, float key_reach) {
    const RgSkin *skin = rg_object_skin(object);
    RgAffine unturned = {track->shown.origin, GLMS_MAT3_IDENTITY_INIT};
    RgAffine to_object = rg_affine_relative(&track->shown, &unturned);
    RgBox bounds = rg_box_empty();
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        const RgTrack *joint = &stage->tracks.items[object->joints[i].slot];
        RgAffine placed = {.basis = GLMS_MAT3_IDENTITY_INIT};
        if (joint->id.generation && rg_object_same(joint->id, object->joints[i])) {
            RgAffine near = {rg_point_add((RgPoint){0}, rg_point_sub(joint->shown.origin, track->shown.origin)),
                             joint->shown.basis};
            RgAffine bind = rg_skin_inverse_bind(skin, i), in_object = rg_affine_mul(&to_object, &near);
            placed = rg_affine_mul(&in_object, &bind);
        }
        RgVec3 origin = rg_point_sub(placed.origin, (RgPoint){0}), *axes = placed.basis.col;
        for (int row = 0; row < 3; row++)
            RG_PUSH(stage->poses, (RgVec4){{axes[0].raw[row], axes[1].raw[row], axes[2].raw[row], origin.raw[row]}});
        if (i < track->mesh->joint_bounds.count)
            bounds = rg_box_join(
                bounds, rg_box_place(grown(track->mesh->joint_bounds.items[i], key_reach), &placed, (RgPoint){0}));
    }
    return bounds;
}

bool rg_track_pose(RgStage *stage, RgTrack *track, const RgObject *object) {
    uint32_t previous_size = track->jumped ? 0 : track->pose_size, previous = track->pose;
    track->pose = stage->poses.count;
    float key_reach = add_shape_weights(stage, track, object);
    track->bounds = object->joints ? add_joints(stage, track, object, key_reach) : rg_box_empty();
    if (rg_box_is_empty(track->bounds)) track->bounds = grown(object->mesh->bounds, key_reach);
    track->pose_size = stage->poses.count - track->pose;
    track->previous_pose = previous_size ? previous : UINT32_MAX;
    if (previous_size != track->pose_size) return true;
    const void *now = stage->poses.items + track->pose, *before = stage->previous_poses.items + previous;
    return memcmp(now, before, previous_size * sizeof(RgVec4)) != 0;
}
