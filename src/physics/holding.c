// Keeps bodies from falling through the ground of a region that is not there. One whose ground is awaited stands
// still, and goes on as it was when that arrives. Over a broken region one only keeps its height, so that it can leave.
#include "physics/state.h"

// Meters. Within this, what lies under a body in a broken region is taken to be the ground that was meant.
static const float longest_fall = 50;

RgRegionGround rg_body_ground(RgPhysics *physics, const RgBody *body) {
    if (!rg_world_regions(physics->world)->count) return RG_GROUND_PRESENT;
    RgVec3 reach = glms_vec3_maxv(glms_vec3_abs(body->standing.min), glms_vec3_abs(body->standing.max));
    // The meter is for what it travels in a step.
    RgRegionGround ground =
        rg_regions_ground(physics->world, body->seen.origin, fminf(glms_vec3_norm(reach) + 1, RG_WIDEST_GROUND_MARGIN));
    RgPoint above_feet = rg_point_add(body->seen.origin, rg_vec3(0, 0.25F, 0));
    bool has_other = ground == RG_GROUND_MISSING && rg_scenery_is_below(physics, above_feet, longest_fall);
    return has_other ? RG_GROUND_PRESENT : ground;
}

static void release_arrived(RgPhysics *physics) {
    uint32_t kept = 0;
    RG_EACH (id, physics->held) {
        RgBody *body = rg_body_of(physics, *id);
        if (!body || !body->held) continue;
        body->held = body->kind == RG_BODY_DYNAMIC && rg_body_ground(physics, body) == RG_GROUND_AWAITED;
        if (body->held) physics->held.items[kept++] = *id;
        if (body->held || body->kind != RG_BODY_DYNAMIC) continue;
        rg_jolt_body_set_velocities(physics->jolt, body->jolt, body->held_linear, body->held_angular);
        rg_jolt_body_wake(physics->jolt, body->jolt);
    }
    physics->held.count = kept;
}

static void hover(RgPhysics *physics, const RgBody *body, float seconds) {
    RgVec3 linear, angular;
    rg_jolt_body_velocities(physics->jolt, body->jolt, &linear, &angular);
    linear.y = fmaxf(linear.y, -physics->gravity.y * seconds);
    rg_jolt_body_set_velocities(physics->jolt, body->jolt, linear, angular);
}

void rg_hold_bodies(RgPhysics *physics, float seconds) {
    release_arrived(physics);
    if (!rg_world_regions(physics->world)->count) return;
    const uint32_t *slots;
    uint32_t count = rg_jolt_awake_slots(physics->jolt, &slots);
    for (uint32_t i = 0; i < count; i++) {
        RgBody *body = rg_body_in_slot(physics, slots[i]);
        RgRegionGround ground = body->kind == RG_BODY_DYNAMIC ? rg_body_ground(physics, body) : RG_GROUND_PRESENT;
        if (ground == RG_GROUND_MISSING) hover(physics, body, seconds);
        if (ground != RG_GROUND_AWAITED) continue;
        if (!body->held) {
            rg_jolt_body_velocities(physics->jolt, body->jolt, &body->held_linear, &body->held_angular);
            RG_PUSH(physics->held, body->id);
        }
        body->held = true;
        rg_jolt_body_halt(physics->jolt, body->jolt);
    }
}

void rg_restore_held_bodies(RgPhysics *physics) {
    RG_EACH (id, physics->held) {
        const RgBody *body = rg_body_of(physics, *id);
        if (rg_jolt_body_halt(physics->jolt, body->jolt)) rg_jolt_body_place(physics->jolt, body->jolt, body->pose);
    }
}
