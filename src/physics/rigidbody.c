#include "physics/rigidbody.h"

#include "physics/state.h"

typedef struct {
    RgVec3 linear, angular;
} Velocities;

static RgBody *find(RgPhysics *physics, RgObjectId id) {
    rg_physics_sync(physics);
    RgBody *body = rg_body_of(physics, id);
    return body && (body->kind == RG_BODY_DYNAMIC || body->kind == RG_BODY_KINEMATIC) ? body : NULL;
}

static RgBody *find_dynamic(RgPhysics *physics, RgObjectId id) {
    RgBody *body = find(physics, id);
    return body && body->kind == RG_BODY_DYNAMIC ? body : NULL;
}

static Velocities velocities_of(const RgPhysics *physics, const RgBody *body) {
    Velocities velocities = {0};
    if (body) rg_jolt_body_velocities(physics->jolt, body->jolt, &velocities.linear, &velocities.angular);
    return velocities;
}

// What a kinematic body got from following its object is not its own to keep.
static Velocities own_velocities_of(const RgPhysics *physics, const RgBody *body) {
    return velocities_of(physics, body->kind == RG_BODY_DYNAMIC || body->self_propelled ? body : NULL);
}

static void set_velocities(RgPhysics *physics, RgBody *body, RgVec3 linear, RgVec3 angular) {
    if (body->kind == RG_BODY_KINEMATIC) {
        body->self_propelled = !glms_vec3_eq(linear, 0) || !glms_vec3_eq(angular, 0);
        body->driven &= !body->self_propelled;
        if (!body->options.ghost) rg_jolt_body_wake_near(physics->jolt, body->jolt);
    }
    rg_jolt_body_set_velocities(physics->jolt, body->jolt, rg_within_reason(linear), rg_within_reason(angular));
}

RgVec3 rg_rigidbody_velocity(RgPhysics *physics, RgObjectId id) {
    return velocities_of(physics, find(physics, id)).linear;
}

RgVec3 rg_rigidbody_angular_velocity(RgPhysics *physics, RgObjectId id) {
    return velocities_of(physics, find(physics, id)).angular;
}

void rg_rigidbody_set_velocity(RgPhysics *physics, RgObjectId id, RgVec3 velocity) {
    RgBody *body = find(physics, id);
    if (body) set_velocities(physics, body, velocity, own_velocities_of(physics, body).angular);
}

void rg_rigidbody_set_angular_velocity(RgPhysics *physics, RgObjectId id, RgVec3 velocity) {
    RgBody *body = find(physics, id);
    if (body) set_velocities(physics, body, own_velocities_of(physics, body).linear, velocity);
}

float rg_rigidbody_mass(RgPhysics *physics, RgObjectId id) {
    const RgBody *body = find(physics, id);
    if (body) return body->options.mass;
    const RgObject *object = rg_object_get(physics->world, id);
    return object ? object->settings.physics.mass : 0;
}

static RgVec3 moment_of(const RgPhysics *physics, const RgBody *body, RgVec3 push, const RgPoint *at) {
    if (!at) return (RgVec3){0};
    RgVec3 arm = glms_vec3_sub(rg_to_space(body->space, *at), rg_jolt_body_center_of_mass(physics->jolt, body->jolt));
    return rg_within_reason(glms_vec3_cross(arm, push));
}

void rg_rigidbody_add_force(RgPhysics *physics, RgObjectId id, RgVec3 force, const RgPoint *at) {
    const RgBody *body = find_dynamic(physics, id);
    force = rg_within_reason(force);
    if (body) rg_jolt_body_add_force(physics->jolt, body->jolt, force, moment_of(physics, body, force, at));
}

void rg_rigidbody_add_impulse(RgPhysics *physics, RgObjectId id, RgVec3 impulse, const RgPoint *at) {
    const RgBody *body = find_dynamic(physics, id);
    impulse = rg_within_reason(impulse);
    if (body) rg_jolt_body_add_impulse(physics->jolt, body->jolt, impulse, moment_of(physics, body, impulse, at));
}

void rg_rigidbody_add_torque(RgPhysics *physics, RgObjectId id, RgVec3 torque) {
    const RgBody *body = find_dynamic(physics, id);
    if (body) rg_jolt_body_add_force(physics->jolt, body->jolt, (RgVec3){0}, rg_within_reason(torque));
}

void rg_rigidbody_add_angular_impulse(RgPhysics *physics, RgObjectId id, RgVec3 impulse) {
    const RgBody *body = find_dynamic(physics, id);
    if (body) rg_jolt_body_add_impulse(physics->jolt, body->jolt, (RgVec3){0}, rg_within_reason(impulse));
}
