// Measures what joints bear, and breaks those that bear too much.
#include "physics/joint_state.h"

void rg_note_momentum(RgPhysics *physics) {
    bool breakable = false;
    RG_EACH (joint, physics->joints) {
        const RgJointSettings *settings = rg_joint_settings(physics, *joint);
        breakable |= (*joint)->jolt && (isfinite(settings->break_force) || isfinite(settings->break_torque));
    }
    if (!breakable) return;
    RG_EACH (slot, physics->awake) {
        RgBody *body = rg_body_in_slot(physics, *slot);
        rg_jolt_body_velocities(physics->jolt, body->jolt, &body->linear_before, &body->angular_before);
    }
}

static void give_back(RgPhysics *physics, RgObjectId id, float share) {
    const RgBody *body = rg_body_of(physics, id);
    if (!body || body->kind != RG_BODY_DYNAMIC || body->awake_step != physics->step) return;
    RgVec3 linear, angular;
    rg_jolt_body_velocities(physics->jolt, body->jolt, &linear, &angular);
    rg_jolt_body_set_velocities(physics->jolt, body->jolt, glms_vec3_lerp(linear, body->linear_before, share),
                                glms_vec3_lerp(angular, body->angular_before, share));
}

// Jolt's joints hold against anything for the whole step, so a signpost would stop a truck dead before it broke.
// The end, and what touches it, get back the share of their lost speed that the joint could not have taken.
static void undo_excess(RgPhysics *physics, RgObjectId end, float share) {
    const RgBody *body = rg_body_of(physics, end);
    if (!body || body->kind != RG_BODY_DYNAMIC) return;
    give_back(physics, end, share);
    RG_EACH (pair, physics->pairs) {
        if (pair->trigger) continue;
        if (rg_object_same(pair->a, end)) give_back(physics, pair->b, share);
        else if (rg_object_same(pair->b, end)) give_back(physics, pair->a, share);
    }
}

static float excess_share(float load, float limit) {
    return load > limit ? 1 - limit / load : 0;
}

void rg_break_joints(RgPhysics *physics, float seconds) {
    RG_EACH (item, physics->joints) {
        RgJoint *joint = *item;
        if (!joint->jolt) continue;
        RgJoltJointState state = rg_jolt_joint_state(joint->jolt);
        joint->force = state.push / seconds;
        joint->torque = state.twisting / seconds;
        const RgJointSettings *settings = rg_joint_settings(physics, joint);
        float excess = fmaxf(excess_share(joint->force, settings->break_force),
                             excess_share(joint->torque, settings->break_torque));
        if (excess == 0) continue;
        joint->broken = true;
        rg_joint_let_go(joint);
        for (int i = 0; i < 2; i++) undo_excess(physics, joint->ends[i].body, excess);
        RG_PUSH(physics->broken_joints, (RgJointBreak){joint->id, joint->ends[1].body, joint->ends[0].body});
    }
}
