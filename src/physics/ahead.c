#include "physics/ahead.h"

#include "physics/state.h"

struct RgShapesAhead {
    RgColliders colliders;
};

RgShapesAhead *rg_shapes_ahead_make(const RgWorld *rehearsal) {
    RgShapesAhead *ahead = RG_NEW(RgShapesAhead, 1);
    for (uint32_t slot = 0; slot < rg_world_slot_count(rehearsal); slot++) {
        const RgObject *object = rg_world_slot(rehearsal, slot);
        if (!object || !object->active || object->has_terrain || !rg_object_is_physical(object) ||
            rg_body_kind(object) == RG_BODY_CHARACTER || rg_collider_owner(rehearsal, object).generation)
            continue;
        RgAffine affine = rg_transform_affine(rehearsal, object->id);
        ahead->colliders.cache.kept = ahead->colliders.cache.entries.count; // No body has them yet, and none may go.
        rg_collider_shape(&ahead->colliders, rehearsal, object, rg_body_stretch(rg_body_kind(object), &affine),
                          (RgBox){0});
    }
    return ahead;
}

void rg_shapes_ahead_free(RgShapesAhead *ahead) {
    if (!ahead) return;
    rg_colliders_free(&ahead->colliders);
    free(ahead);
}

void rg_physics_use_shapes(RgPhysics *physics, const RgShapesAhead *ahead) {
    physics->colliders.cache.ahead = ahead ? &ahead->colliders.cache : NULL;
}

void rg_physics_drop_unused_shapes(RgPhysics *physics) {
    rg_physics_sync(physics);
    rg_shape_cache_sweep(&physics->colliders.cache);
}
