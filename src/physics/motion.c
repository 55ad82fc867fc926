// Keeps bodies and their objects in the same place, whichever of the two moved.
#include "physics/state.h"

// Meters in one step. A longer move is a jump, such as a respawn, and sweeping it would fling all that is in the way.
static const float longest_drive = 4;

static void stop(RgPhysics *physics, RgBody *body) {
    rg_jolt_body_set_velocities(physics->jolt, body->jolt, (RgVec3){0}, (RgVec3){0});
}

static void start_driving(RgPhysics *physics, RgBody *body) {
    if (body->options.motion == RG_JOLT_STATIC) {
        body->options.motion = RG_JOLT_KINEMATIC;
        rg_jolt_body_change(physics->jolt, body->jolt, &body->options);
    }
    body->driven = true;
    body->drive_start = body->pose;
    RG_PUSH(physics->driven, body->id.slot);
}

void rg_body_follow_object(RgPhysics *physics, RgBody *body, bool teleport) {
    body->seen = rg_transform_affine(physics->world, body->id);
    RgJoltPose pose = {rg_to_space(body->space, body->seen.origin), rg_body_rotation(body->kind, &body->seen)};
    teleport |= glms_vec3_distance(pose.position, body->pose.position) > longest_drive;
    body->jumps += teleport;
    // A script that has just spawned it is still putting it in place.
    teleport |= body->born_step == physics->step;
    bool solid = !body->options.ghost;
    rg_body_drop_echoes(physics, body, NULL);
    rg_body_unsettle(physics, body);
    bool drives = !teleport && !body->self_propelled &&
                  (body->kind == RG_BODY_KINEMATIC || (body->kind == RG_BODY_STATIC && solid));
    if (drives && !body->driven) start_driving(physics, body);
    if (!drives && glms_vec3_distance(pose.position, body->pose.position) > 1e-3F)
        body->placed_step = physics->step + 1;
    bool disturbs_sleepers = solid && !drives && (teleport || !body->character);
    if (disturbs_sleepers) rg_jolt_body_wake_near(physics->jolt, body->jolt);
    // One that moves there by itself changes space later, with its neighbors.
    if (rg_is_astray(pose.position) && (teleport || !rg_body_roams(body))) {
        rg_body_change_space(physics, body, rg_space_at(physics, body->seen.origin));
        pose.position = rg_to_space(body->space, body->seen.origin);
    }

    // Even a driven body goes there at once, so that queries find it where it is drawn.
    if (body->character) rg_character_place(body, pose, teleport);
    else rg_jolt_body_place(physics->jolt, body->jolt, pose);
    body->pose = pose;
    if (disturbs_sleepers) rg_jolt_body_wake_near(physics->jolt, body->jolt);
    if (body->kind == RG_BODY_DYNAMIC) rg_jolt_body_wake(physics->jolt, body->jolt);
    if (teleport) {
        body->drive_start = pose;
        body->sweep_start = pose.position;
    }
    rg_body_disturb(physics, body);
}

void rg_drive_bodies(RgPhysics *physics, float seconds) {
    RG_EACH (slot, physics->coasting) {
        RgBody *body = rg_body_in_slot(physics, *slot);
        if (body && body->kind != RG_BODY_DYNAMIC && !body->self_propelled) stop(physics, body);
    }
    physics->coasting.count = 0;
    RG_EACH (slot, physics->driven) {
        RgBody *body = rg_body_in_slot(physics, *slot);
        if (!body || !body->driven) continue;
        body->driven = false;
        rg_jolt_body_place(physics->jolt, body->jolt, body->drive_start);
        if (!body->options.ghost) rg_jolt_body_wake_near(physics->jolt, body->jolt);
        rg_jolt_body_drive(physics->jolt, body->jolt, body->pose, seconds);
        RG_PUSH(physics->coasting, *slot);
    }
    physics->driven.count = 0;
}

// Keeps the object's own scale. Going through its parent's affine is right under a mirror too, where rotations
// cannot simply be multiplied.
static void place_object(RgPhysics *physics, RgBody *body) {
    RgWorld *world = physics->world;
    RgPose local = rg_transform_local(world, body->id);
    RgObjectId parent = rg_object_parent(world, body->id);
    local.position = rg_from_space(body->space, body->pose.position);
    local.rotation = body->pose.rotation;
    if (parent.generation || glms_vec3_min(local.scale) < 0) {
        RgAffine place = {local.position, glms_mat3_mul(glms_quat_mat3(local.rotation), body->stretch)};
        if (parent.generation) {
            RgAffine above = rg_transform_affine(world, parent);
            place = rg_affine_relative(&above, &place);
        }
        for (int axis = 0; axis < 3; axis++)
            if (local.scale.raw[axis] < 0) place.basis.col[axis] = glms_vec3_negate(place.basis.col[axis]);
        local.position = place.origin;
        local.rotation = rg_affine_to_pose(&place).rotation;
    }
    rg_transform_set_local(world, body->id, &local);
    body->seen = rg_transform_affine(world, body->id);
}

static bool moves_itself(const RgBody *body) {
    return body->kind == RG_BODY_DYNAMIC || body->self_propelled;
}

static void move_object(RgPhysics *physics, RgBody *body) {
    if (!moves_itself(body)) return;
    body->pose = rg_jolt_body_pose(physics->jolt, body->jolt);
    place_object(physics, body);
    rg_body_disturb(physics, body);
    if (body->self_propelled) rg_jolt_body_wake(physics->jolt, body->jolt); // A slow one would fall asleep.
}

static int compare_keys(const void *a, const void *b) {
    return RG_COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

// Moving an object drags its descendants, but those that are simulated have places of their own.
static void restore_descendants(RgPhysics *physics) {
    RgWorld *world = physics->world;
    physics->sorted.count = 0;
    RG_EACH (slot, *rg_world_changed_slots(world, RG_WATCHER_PHYSICS)) {
        const RgBody *body = rg_body_in_slot(physics, *slot);
        if (!body || !moves_itself(body)) continue;
        uint64_t depth = 0;
        bool dragged = false;
        for (RgObjectId at = rg_object_parent(world, body->id); at.generation; at = rg_object_parent(world, at)) {
            const RgBody *ancestor = rg_body_of(physics, at);
            dragged |= ancestor && moves_itself(ancestor);
            depth++;
        }
        if (dragged) RG_PUSH(physics->sorted, depth << 32 | *slot);
    }
    RG_SORT(physics->sorted, compare_keys);
    RG_EACH (key, physics->sorted) place_object(physics, rg_body_in_slot(physics, (uint32_t)*key));
}

void rg_move_objects(RgPhysics *physics) {
    RG_EACH (slot, physics->awake) move_object(physics, rg_body_in_slot(physics, *slot));
    const uint32_t *slots;
    uint32_t count = rg_jolt_awake_slots(physics->jolt, &slots);
    for (uint32_t i = 0; i < count; i++) {
        RgBody *body = rg_body_in_slot(physics, slots[i]);
        if (body->awake_step != physics->step) move_object(physics, body); // The step woke it.
    }
    restore_descendants(physics);
}
