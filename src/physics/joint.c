// Keeps Jolt's constraints matching the joints' properties, and runs their motors.
#include "physics/joint_state.h"

static const float usual_motor_strength = 200; // Newtons, or newton meters, for each kilogram that it moves.
static const float homing_rate = 8;            // A second: a motor's speed for each unit left to its target.

void rg_joint_let_go(RgJoint *joint) {
    rg_jolt_joint_destroy(joint->jolt);
    joint->jolt = NULL;
    joint->force = joint->torque = 0;
}

void rg_joint_review(RgPhysics *physics, uint32_t index) {
    RgPhysicsSlot *slot = &physics->slots.items[index];
    const RgObject *object = rg_world_slot(physics->world, index);
    bool wanted = object && object->settings.physics.joint.kind != RG_JOINT_NONE;
    physics->joints_outdated = true; // Any object may be an end.
    if (slot->joint && !(wanted && rg_object_same(slot->joint->id, object->id))) {
        uint32_t at = 0;
        while (physics->joints.items[at] != slot->joint) at++;
        RG_SWAP_REMOVE(physics->joints, at);
        rg_joint_let_go(slot->joint);
        free(slot->joint);
        slot->joint = NULL;
    }
    if (!wanted || slot->joint) return;
    slot->joint = RG_NEW(RgJoint, 1);
    slot->joint->id = object->id;
    RG_PUSH(physics->joints, slot->joint);
}

void rg_joints_release(RgPhysics *physics, const RgBody *body) {
    if (!body->jointed) return;
    RG_EACH (joint, physics->joints)
        if (rg_object_same((*joint)->ends[0].body, body->id) || rg_object_same((*joint)->ends[1].body, body->id))
            rg_joint_let_go(*joint);
}

// Jolt wants limits on both sides of 0, and a hinge's within half a turn of it, so its 0 is moved between them.
static void set_range(const RgPhysics *physics, RgJoint *joint, RgJoltJointOptions *options) {
    const RgJointSettings *settings = rg_joint_settings(physics, joint);
    float min = settings->min, max = settings->max;
    if (min > max) {
        rg_report(rg_world_report(physics->world), RG_WARNING,
                  rg_object_where(rg_object_get(physics->world, joint->id)), "joint_min is above joint_max; swap them");
        min = settings->max;
        max = settings->min;
    }
    RgJoltPose *frame = &options->frames[0];
    if (joint->kind == RG_JOINT_HINGE) {
        min = glm_rad(isinf(min) ? fminf(-180, max) : min);
        max = isinf(max) ? fmaxf(GLM_PIf, min) : glm_rad(max);
        joint->middle = (min + max) / 2;
        options->max = fminf(max - joint->middle, GLM_PIf);
        options->min = -options->max;
        frame->rotation = glms_quat_mul(frame->rotation, glms_quatv(joint->middle, rg_vec3(0, 1, 0)));
    } else {
        joint->middle = glm_clamp(0, min, max);
        options->min = min - joint->middle;
        options->max = max - joint->middle;
        frame->position =
            glms_vec3_add(frame->position, glms_quat_rotatev(frame->rotation, rg_vec3(0, joint->middle, 0)));
    }
}

static bool has_axis(const RgJoint *joint) {
    return joint->kind == RG_JOINT_HINGE || joint->kind == RG_JOINT_SLIDER;
}

// The space that the joint works in, once both of its ends are there.
static const RgSpace *bring_together(RgPhysics *physics, const RgJoint *joint) {
    RgBody *mover = rg_body_of(physics, joint->ends[1].body), *other = rg_body_of(physics, joint->ends[0].body);
    mover->jointed = true;
    if (!other) return mover->space;
    other->jointed = true;
    if (!rg_body_roams(mover)) {
        RgBody *fixed = mover;
        mover = other;
        other = fixed;
    }
    if (mover->space == other->space || !rg_body_roams(mover)) return mover->space;
    if (rg_body_roams(other)) rg_body_unite(physics, mover, 0);
    else rg_body_echo(physics, other, mover->space);
    rg_jolt_add_bodies(physics->jolt);
    return mover->space;
}

static void hold(RgPhysics *physics, RgJoint *joint) {
    static const RgJoltJointKind kinds[] = {[RG_JOINT_HINGE] = RG_JOLT_HINGE,
                                            [RG_JOINT_SLIDER] = RG_JOLT_SLIDER,
                                            [RG_JOINT_BALL] = RG_JOLT_BALL,
                                            [RG_JOINT_ROPE] = RG_JOLT_ROPE,
                                            [RG_JOINT_FIXED] = RG_JOLT_WELD};
    const RgJointSettings *settings = rg_joint_settings(physics, joint);
    RgJoltJointOptions options = {.kind = kinds[joint->kind],
                                  .collide = settings->collide || joint->kind == RG_JOINT_ROPE,
                                  .max = settings->length >= 0 ? settings->length : joint->length,
                                  .swing = glm_rad(settings->swing),
                                  .twist = glm_rad(settings->twist),
                                  .friction = settings->friction};
    const RgSpace *space = bring_together(physics, joint);
    for (int i = 0; i < 2; i++) {
        const RgJointEnd *end = &joint->ends[i];
        const RgBody *body = rg_body_of(physics, end->body);
        options.bodies[i] = body ? rg_body_seen_from(body, space) : RG_JOLT_WORLD;
        options.frames[i].rotation = end->rotation;
        options.frames[i].position = body ? glms_mat3_mulv(body->stretch, rg_point_sub(end->point, (RgPoint){0}))
                                          : rg_to_space(space, end->point);
    }
    if (has_axis(joint)) set_range(physics, joint, &options);
    if (joint->jolt && rg_jolt_joint_adjust(joint->jolt, &options)) return;
    rg_joint_let_go(joint);
    joint->jolt = rg_jolt_joint_create(physics->jolt, &options);
}

static void refit(RgPhysics *physics, RgJoint *joint) {
    if (!joint->broken && rg_joint_find_ends(physics, joint)) hold(physics, joint);
    else rg_joint_let_go(joint);
}

void rg_refit_joints(RgPhysics *physics) {
    while (physics->joints_outdated) { // One may bring the ends of another into a different space.
        physics->joints_outdated = false;
        RG_EACH (joint, physics->joints) refit(physics, *joint);
    }
}

static float unit_of(const RgJoint *joint) {
    return joint->kind == RG_JOINT_HINGE ? glm_rad(1) : 1;
}

static float position_of(const RgJoint *joint) {
    return (rg_jolt_joint_state(joint->jolt).position + joint->middle) / unit_of(joint);
}

static float motor_speed_of(const RgJoint *joint, const RgJointSettings *settings) {
    float position = position_of(joint);
    if (isinf(settings->motor_target)) {
        // It eases off at a limit, where it would otherwise strain for ever and keep its body awake.
        float least = fminf((settings->min - position) * homing_rate, 0);
        return glm_clamp(settings->motor_speed, least, fmaxf((settings->max - position) * homing_rate, 0));
    }
    float left = fminf(fmaxf(settings->motor_target, settings->min), settings->max) - position;
    if (joint->kind == RG_JOINT_HINGE && isinf(settings->min) && isinf(settings->max)) left = remainderf(left, 360);
    return glm_clamp(left * homing_rate, -fabsf(settings->motor_speed), fabsf(settings->motor_speed));
}

static float moved_mass_of(const RgPhysics *physics, const RgJoint *joint) {
    float mass = 0;
    for (int i = 0; i < 2; i++) {
        const RgBody *body = rg_body_of(physics, joint->ends[i].body);
        if (body && body->kind == RG_BODY_DYNAMIC) mass = fmaxf(mass, body->options.mass);
    }
    return mass;
}

void rg_run_motors(RgPhysics *physics) {
    RG_EACH (item, physics->joints) {
        const RgJoint *joint = *item;
        if (!joint->jolt || !has_axis(joint)) continue;
        const RgJointSettings *settings = rg_joint_settings(physics, joint);
        if (isinf(settings->motor_speed) && isinf(settings->motor_target)) {
            rg_jolt_joint_drive(joint->jolt, 0, 0);
            continue;
        }
        float force =
            isinf(settings->motor_force) ? moved_mass_of(physics, joint) * usual_motor_strength : settings->motor_force;
        rg_jolt_joint_drive(joint->jolt, motor_speed_of(joint, settings) * unit_of(joint), force);
    }
}

void rg_joints_free(RgPhysics *physics) {
    RG_EACH (joint, physics->joints) {
        rg_joint_let_go(*joint);
        free(*joint);
    }
    free(physics->joints.items);
    free(physics->broken_joints.items);
}

static RgJoint *find(RgPhysics *physics, RgObjectId id) {
    rg_physics_sync(physics);
    RgJoint *joint = id.slot < physics->slots.count ? physics->slots.items[id.slot].joint : NULL;
    return joint && rg_object_same(joint->id, id) ? joint : NULL;
}

RgJointState rg_joint_state(RgPhysics *physics, RgObjectId id) {
    const RgJoint *joint = find(physics, id);
    if (!joint) return (RgJointState){0};
    RgJointState state = {joint->ends[1].body, joint->ends[0].body,   joint->jolt != NULL,
                          joint->broken,       .force = joint->force, .torque = joint->torque};
    if (joint->jolt && has_axis(joint)) state.position = position_of(joint);
    if (joint->jolt && joint->kind == RG_JOINT_ROPE) state.position = rg_joint_span(physics, joint);
    return state;
}

void rg_joint_connect(RgPhysics *physics, RgObjectId id, RgObjectId to) {
    // Before any sync, which would look the name up and might complain of a namesake.
    if (rg_world_slot_count(physics->world) > physics->slots.count)
        RG_RESIZE(physics->slots, rg_world_slot_count(physics->world));
    rg_joint_review(physics, id.slot);
    RgJoint *joint = physics->slots.items[id.slot].joint;
    if (!joint) return;
    joint->to = to;
    joint->to_name = rg_hash_text(0, rg_joint_settings(physics, joint)->to);
    joint->kind = RG_JOINT_NONE;
    rg_physics_sync(physics);
    rg_refit_joints(physics);
}

void rg_joint_set_broken(RgPhysics *physics, RgObjectId id, bool broken) {
    RgJoint *joint = find(physics, id);
    if (!joint || joint->broken == broken) return;
    joint->broken = broken;
    joint->kind = RG_JOINT_NONE;
    refit(physics, joint);
    rg_refit_joints(physics);
}

const RgJointBreaks *rg_physics_broken_joints(const RgPhysics *physics) {
    return &physics->broken_joints;
}
