#include "world/transform.h"

#include "world/internal.h"

static bool is_marked_moved(const RgWorld *world, const RgLink *link) {
    unsigned missing = 0;
    for (int watcher = 0; watcher < RG_WATCHER_COUNT; watcher++)
        missing |= world->watched[watcher] & ~link->changes[watcher];
    return link->stale && !(missing & RG_CHANGE_MOVED);
}

void rg_transform_invalidate(RgWorld *world, uint32_t root) {
    for (uint32_t at = root; at;) {
        RgLink *link = &world->links.items[at];
        bool done = is_marked_moved(world, link); // Then its descendants were marked with it.
        if (!done) rg_world_mark(world, at, RG_CHANGE_MOVED);
        link->stale = true;
        at = rg_slot_next_under(world, root, at, done);
    }
}

// The depth of the recursion is at most RG_MAX_OBJECT_DEPTH.
static const RgAffine *affine_of(const RgWorld *world, uint32_t slot) {
    RgLink *link = &world->links.items[slot];
    RgAffine *affine = &world->affines.items[slot];
    if (link->stale) {
        RgAffine local = rg_affine_from_pose(&link->local);
        *affine = link->parent ? rg_affine_mul(affine_of(world, link->parent), &local) : local;
        link->stale = false;
    }
    return affine;
}

RgPose rg_transform_local(const RgWorld *world, RgObjectId id) {
    return world->links.items[id.slot].local;
}

void rg_transform_set_local(RgWorld *world, RgObjectId id, const RgPose *pose) {
    world->links.items[id.slot].local = *pose;
    rg_transform_invalidate(world, id.slot);
}

RgAffine rg_transform_affine(const RgWorld *world, RgObjectId id) {
    return *affine_of(world, id.slot);
}

RgPoint rg_transform_position(const RgWorld *world, RgObjectId id) {
    const RgLink *link = &world->links.items[id.slot];
    return link->parent ? affine_of(world, id.slot)->origin : link->local.position;
}

// A rotation as it appears through a parent's scale, whose negative axes mirror it. It is its own inverse.
static RgQuat through_mirror(RgQuat rotation, RgVec3 scale) {
    float x = copysignf(1, scale.x), y = copysignf(1, scale.y), z = copysignf(1, scale.z);
    return rg_quat(rotation.x * y * z, rotation.y * x * z, rotation.z * x * y, rotation.w);
}

RgPose rg_transform_pose(const RgWorld *world, RgObjectId id) {
    const RgLink *links = world->links.items;
    RgPose pose = links[id.slot].local;
    if (!links[id.slot].parent) return pose;
    for (uint32_t at = links[id.slot].parent; at; at = links[at].parent) {
        pose.rotation = glms_quat_mul(links[at].local.rotation, through_mirror(pose.rotation, links[at].local.scale));
        pose.scale = glms_vec3_mul(links[at].local.scale, pose.scale);
    }
    pose.position = affine_of(world, id.slot)->origin;
    return pose;
}

void rg_transform_set_position(RgWorld *world, RgObjectId id, RgPoint position) {
    RgLink *link = &world->links.items[id.slot];
    link->local.position = link->parent ? rg_affine_unapply(affine_of(world, link->parent), position) : position;
    rg_transform_invalidate(world, id.slot);
}

void rg_transform_turn(RgWorld *world, RgObjectId id, const RgQuat *turn) {
    RgQuat *rotation = &world->links.items[id.slot].local.rotation, turned = glms_quat_mul(*rotation, *turn);
    // It is already within rounding of unit length, so one step of Newton's method stops any drift.
    glm_vec4_scale(turned.raw, 1.5F - 0.5F * glms_quat_dot(turned, turned), rotation->raw);
    rg_transform_invalidate(world, id.slot);
}

void rg_transform_set_rotation(RgWorld *world, RgObjectId id, RgQuat rotation) {
    RgLink *link = &world->links.items[id.slot];
    if (link->parent) {
        RgPose parent = rg_transform_pose(world, rg_id_of(world, link->parent));
        rotation = glms_quat_normalize(glms_quat_mul(glms_quat_conjugate(parent.rotation), rotation));
        rotation = through_mirror(rotation, parent.scale);
    }
    link->local.rotation = rotation;
    rg_transform_invalidate(world, id.slot);
}

void rg_transform_set_scale(RgWorld *world, RgObjectId id, RgVec3 scale) {
    RgLink *link = &world->links.items[id.slot];
    if (link->parent) {
        RgVec3 inherited = rg_transform_pose(world, rg_id_of(world, link->parent)).scale;
        for (int axis = 0; axis < 3; axis++)
            if (fabsf(inherited.raw[axis]) > 1e-12F) scale.raw[axis] /= inherited.raw[axis];
    }
    link->local.scale = scale;
    rg_transform_invalidate(world, id.slot);
}

void rg_transform_place(RgWorld *world, RgObjectId id, RgPoint position, RgQuat rotation) {
    rg_transform_set_position(world, id, position);
    rg_transform_set_rotation(world, id, rotation);
}

void rg_transform_mark_teleport(RgWorld *world, RgObjectId id) {
    for (uint32_t at = id.slot; at; at = rg_slot_next_under(world, id.slot, at, false))
        rg_world_mark(world, at, RG_CHANGE_MOVED | RG_CHANGE_TELEPORT);
}
