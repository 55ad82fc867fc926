// Turns the world's list of changes into bodies to make, change, move and remove.
#include "physics/state.h"

static void mark_outdated(RgPhysics *physics, uint32_t slot) {
    if (physics->slots.items[slot].outdated) return;
    physics->slots.items[slot].outdated = true;
    RG_PUSH(physics->outdated, slot);
}

// Decides again whether the slot holds a body, a part of one, or neither.
static void review(RgPhysics *physics, uint32_t index) {
    RgPhysicsSlot *slot = &physics->slots.items[index];
    if (slot->reviewed == physics->pass) return;
    slot->reviewed = physics->pass;
    rg_joint_review(physics, index);
    rg_wheel_review(physics, index);
    if (slot->part && rg_body_of(physics, slot->part->owner)) mark_outdated(physics, slot->part->owner.slot);
    free(slot->part);
    slot->part = NULL;

    const RgObject *object = rg_world_slot(physics->world, index);
    bool physical = object && object->active && rg_object_is_physical(object);
    RgObjectId owner = physical ? rg_collider_owner(physics->world, object) : (RgObjectId){0};
    bool has_body = physical && !owner.generation;
    if (slot->body && !(has_body && rg_object_same(slot->body->id, object->id))) rg_body_remove(physics, slot->body);
    if (has_body) mark_outdated(physics, index);
    if (owner.generation) {
        slot->part = RG_NEW(RgPart, 1);
        *slot->part = (RgPart){owner, rg_place_within(physics->world, object->id, owner)};
        mark_outdated(physics, owner.slot);
    }
}

// What an object is depends on its ancestors, so its descendants are reviewed with it.
static void review_family(RgPhysics *physics, uint32_t slot) {
    if (physics->slots.items[slot].reviewed == physics->pass) return;
    review(physics, slot);
    const RgObject *root = rg_world_slot(physics->world, slot);
    if (!root) return;
    for (RgObjectId at = root->id; at.generation; at = rg_object_next_under(physics->world, root->id, at))
        review(physics, at.slot);
}

static bool same_place(const RgAffine *a, const RgAffine *b) {
    for (int axis = 0; axis < 3; axis++)
        if (!glms_vec3_eqv(a->basis.col[axis], b->basis.col[axis])) return false;
    return a->origin.x == b->origin.x && a->origin.y == b->origin.y && a->origin.z == b->origin.z;
}

static void notice_move(RgPhysics *physics, uint32_t index) {
    RgPhysicsSlot *slot = &physics->slots.items[index];
    if (slot->wheel) {
        rg_wheel_notice_move(physics, slot->wheel);
    } else if (slot->part) {
        RgAffine place = rg_place_within(physics->world, rg_world_slot(physics->world, index)->id, slot->part->owner);
        if (!same_place(&place, &slot->part->place)) mark_outdated(physics, slot->part->owner.slot);
        slot->part->place = place;
    } else if (slot->body) {
        RgAffine place = rg_transform_affine(physics->world, slot->body->id);
        if (same_place(&place, &slot->body->seen)) return;
        if (rg_body_was_stretched(physics, slot->body)) mark_outdated(physics, index);
        physics->joints_outdated |= slot->body->jointed && slot->body->born_step == physics->step;
        RG_PUSH(physics->moved, index);
    }
}

static void apply_changes(RgPhysics *physics) {
    RG_EACH (slot, physics->outdated) {
        RgBody *body = rg_body_in_slot(physics, *slot);
        if (!body) continue;
        physics->slots.items[*slot].outdated = false;
        rg_body_update(physics, body);
    }
    RG_EACH (slot, physics->moved) {
        RgBody *body = rg_body_in_slot(physics, *slot);
        bool teleport = rg_world_changes(physics->world, RG_WATCHER_PHYSICS, *slot) & RG_CHANGE_TELEPORT;
        if (!body) continue;
        RgVec3 before = body->pose.position;
        rg_body_follow_object(physics, body, teleport);
        physics->riders_settled &=
            body->character && !teleport && glms_vec3_distance(before, body->pose.position) <= 1e-3F;
    }
    RG_EACH (slot, physics->outdated) {
        const RgObject *object = rg_world_slot(physics->world, *slot);
        bool wanted = physics->slots.items[*slot].outdated && object && object->active &&
                      rg_object_is_physical(object) && !physics->slots.items[*slot].part;
        physics->slots.items[*slot].outdated = false;
        if (wanted) rg_body_create(physics, object->id);
    }
    if (physics->jolt) rg_jolt_add_bodies(physics->jolt);
    rg_settle_bodies(physics);
    physics->joints_outdated |= physics->outdated.count > 0;
    physics->riders_settled &= !physics->outdated.count;
    rg_refit_vehicles(physics);
    rg_refit_joints(physics);
    physics->outdated.count = physics->moved.count = 0;
}

void rg_follow_world(RgPhysics *physics) {
    const RgIndices *changed = rg_world_changed_slots(physics->world, RG_WATCHER_PHYSICS);
    if (!changed->count) return;
    physics->pass++;
    uint32_t slot_count = rg_world_slot_count(physics->world);
    if (slot_count > physics->slots.count) RG_RESIZE(physics->slots, slot_count);

    RG_EACH (slot, *changed)
        if (rg_world_changes(physics->world, RG_WATCHER_PHYSICS, *slot) & (RG_CHANGE_LIFE | RG_CHANGE_BODY))
            review_family(physics, *slot);
    if (physics->body_count)
        RG_EACH (slot, *changed) notice_move(physics, *slot);
    apply_changes(physics);
    rg_world_clear_changes(physics->world, RG_WATCHER_PHYSICS);
}
