#include "world/skin.h"

#include "world/internal.h"
#include "world/terrain.h"
#include "world/transform.h"

const RgSkin *rg_object_skin(const RgObject *object) {
    return object->joints ? &object->scene->model->skins[object->scene->model->nodes[object->node].skin] : NULL;
}

RgAffine rg_skin_inverse_bind(const RgSkin *skin, uint32_t joint) {
    RgMat4 bind = skin->inverse_binds[joint];
    return (RgAffine){{bind.m30, bind.m31, bind.m32}, glms_mat4_pick3(bind)};
}

RgAffine rg_joint_affine(const RgWorld *world, const RgObject *object, uint32_t joint) {
    const RgSkin *skin = rg_object_skin(object);
    if (!skin || !rg_object_exists(world, object->joints[joint])) return rg_transform_affine(world, object->id);
    RgAffine placed = rg_transform_affine(world, object->joints[joint]), bind = rg_skin_inverse_bind(skin, joint);
    return rg_affine_mul(&placed, &bind);
}

static RgBox skinned_bounds(const RgWorld *world, const RgObject *object, const RgSkin *skin, RgPoint origin) {
    RgAffine *joints = RG_NEW(RgAffine, skin->joint_count);
    for (uint32_t i = 0; i < skin->joint_count; i++) joints[i] = rg_joint_affine(world, object, i);
    RgBox box = rg_box_empty();
    for (uint32_t i = 0; i < object->mesh->primitive_count; i++) {
        const RgPrimitive *part = &object->mesh->primitives[i];
        for (size_t vertex = 0; part->joints && vertex < part->vertex_count; vertex++) {
            RgPoint rest = rg_point_add((RgPoint){0}, part->positions[vertex]);
            RgVec3 posed = {0};
            for (size_t j = 0; j < RG_JOINTS_PER_VERTEX; j++) {
                RgPoint pulled = rg_affine_apply(&joints[part->joints[vertex * RG_JOINTS_PER_VERTEX + j]], rest);
                posed = glms_vec3_muladds(rg_point_sub(pulled, origin), part->weights[vertex].raw[j], posed);
            }
            box = rg_box_add(box, posed);
        }
    }
    free(joints);
    return box;
}

RgBox rg_object_bounds(const RgWorld *world, const RgObject *object, RgPoint origin) {
    RgBox box = rg_box_empty();
    if (object->has_terrain) {
        RgAffine affine = rg_transform_affine(world, object->id);
        return rg_box_place(rg_terrain_bounds(rg_terrain_of(world, object->id)), &affine, origin);
    }
    if (!object->mesh) return box;
    const RgSkin *skin = rg_object_skin(object);
    if (skin) box = skinned_bounds(world, object, skin, origin);
    if (!rg_box_is_empty(box)) return box;
    RgAffine affine = rg_transform_affine(world, object->id);
    for (uint32_t i = 0; i < object->copy_count; i++) {
        RgAffine local = rg_affine_from_pose(&object->copies[i]), copy = rg_affine_mul(&affine, &local);
        box = rg_box_join(box, rg_box_place(object->mesh->bounds, &copy, origin));
    }
    return object->copy_count ? box : rg_box_place(object->mesh->bounds, &affine, origin);
}
