#include "physics/collider.h"

#include "world/object.h"

const RgJoltShape *rg_collider_shape(RgColliders *colliders, const RgWorld *world, const RgObject *object,
                                     RgMat3 stretch, RgBox figure) {
    if (object->has_terrain) return rg_collider_terrain(colliders, world, object, stretch);
    if (!rg_collider_pieces(world, object, stretch, figure, &colliders->pieces)) return NULL;

    const RgJoltShape *shape = rg_shape_of_pieces(&colliders->cache, colliders->pieces.items, colliders->pieces.count);
    if (!shape)
        rg_report(rg_world_report(world), RG_PROBLEM, rg_object_where(object),
                  "its colliders have too many triangles for one body, so it gets none; split it into several objects");
    return shape;
}

const RgJoltShape *rg_collider_crouched(RgColliders *colliders, RgBox standing, float height) {
    RgVec3 half = rg_box_half_size(standing), center = rg_box_center(standing);
    half.x = half.z = fminf(glms_vec3_min(half), half.y / 1.01F);
    half.y = glm_clamp(height / 2, half.x * 1.01F, half.y); // The capsule lies along the longest side.
    center.y = standing.min.y + half.y;
    RgPiece piece = {.kind = RG_COLLIDER_CAPSULE,
                     .bounds = {glms_vec3_sub(center, half), glms_vec3_add(center, half)},
                     .place = {.basis = glms_mat3_identity()}};
    return rg_shape_of_pieces(&colliders->cache, &piece, 1);
}

void rg_colliders_free(RgColliders *colliders) {
    rg_shape_cache_free(&colliders->cache);
    rg_jolt_shape_release(colliders->terrain);
    free(colliders->pieces.items);
    *colliders = (RgColliders){0};
}
