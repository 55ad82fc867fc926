// Works out which two bodies a joint holds, and where.
#include <string.h>

#include "base/text.h"
#include "physics/joint_state.h"

// The body that the object is, or is carried by, whether or not that is active.
static RgObjectId body_above(const RgWorld *world, RgObjectId id) {
    for (; id.generation; id = rg_object_parent(world, id)) {
        const RgObject *object = rg_object_get(world, id);
        if (!rg_object_is_physical(object)) continue;
        if (rg_object_is_trigger(object) && object->settings.physics.body == RG_BODY_NONE) continue;
        RgObjectId owner = rg_collider_owner(world, object);
        return owner.generation ? owner : id;
    }
    return id;
}

// The nearest relative comes first, so that each copy of a prefab joins its own parts.
static RgObjectId find_named(RgWorld *world, RgObjectId from, const char *name) {
    for (RgObjectId root = from; root.generation; root = rg_object_parent(world, root))
        for (RgObjectId at = root; at.generation; at = rg_object_next_under(world, root, at))
            if (!rg_object_same(at, from) && strcmp(rg_object_get(world, at)->name, name) == 0) return at;
    return rg_world_find(world, name);
}

static void report_missing(const RgWorld *world, const RgObject *object, const char *name) {
    RgSpelling spelling = {.typed = name};
    for (uint32_t slot = 0; slot < rg_world_slot_count(world); slot++)
        if (rg_world_slot(world, slot)) rg_spelling_offer(&spelling, rg_world_slot(world, slot)->name);
    if (spelling.best)
        rg_report(rg_world_report(world), RG_PROBLEM, rg_object_where(object),
                  "joint_to is \"%s\", but no object has that name; did you mean \"%s\"?", name, spelling.best);
    else
        rg_report(rg_world_report(world), RG_PROBLEM, rg_object_where(object),
                  "joint_to is \"%s\", but no object has that name; name the object that it is joined to", name);
}

// False if `joint_to` names something that is not there.
static bool find_target(RgWorld *world, RgJoint *joint, const RgObject *object) {
    const char *name = object->settings.physics.joint.to;
    uint64_t hash = rg_hash_text(0, name);
    if (hash != joint->to_name) {
        joint->to_name = hash;
        joint->kind = RG_JOINT_NONE;
        joint->to = *name ? find_named(world, joint->id, name) : (RgObjectId){0};
        if (*name && !joint->to.generation) report_missing(world, object, name);
    }
    if (!*name && !joint->to.generation) return true;
    const RgObject *target = rg_object_get(world, joint->to);
    return target && target->active;
}

static RgJointEnd end_at(const RgPhysics *physics, RgObjectId id, RgPoint point, RgQuat rotation) {
    const RgBody *body = rg_body_of(physics, id);
    if (!body) return (RgJointEnd){.point = point, .rotation = rotation};
    return (RgJointEnd){id, rg_affine_unapply(&body->seen, point),
                        glms_quat_normalize(glms_quat_mul(glms_quat_conjugate(body->pose.rotation), rotation))};
}

static RgPoint place_of(const RgPhysics *physics, const RgJointEnd *end) {
    if (!end->body.generation) return end->point;
    RgAffine affine = rg_transform_affine(physics->world, end->body);
    return rg_affine_apply(&affine, end->point);
}

float rg_joint_span(const RgPhysics *physics, const RgJoint *joint) {
    return glms_vec3_norm(rg_point_sub(place_of(physics, &joint->ends[0]), place_of(physics, &joint->ends[1])));
}

static RgQuat turn_up_to(RgJointAxis axis) {
    if (axis == RG_AXIS_RIGHT) return glms_quatv(-GLM_PI_2f, rg_vec3(0, 0, 1));
    return axis == RG_AXIS_FORWARD ? glms_quatv(-GLM_PI_2f, rg_vec3(1, 0, 0)) : rg_quat(0, 0, 0, 1);
}

static void measure(RgPhysics *physics, RgJoint *joint, RgObjectId body, RgObjectId other) {
    const RgWorld *world = physics->world;
    const RgJointSettings *settings = &rg_object_get(world, joint->id)->settings.physics.joint;
    RgPose pivot = rg_transform_pose(world, joint->id);
    RgQuat rotation = glms_quat_mul(pivot.rotation, turn_up_to(settings->axis));
    RgPoint near = pivot.position, far = pivot.position;
    if (settings->kind == RG_JOINT_ROPE) {
        if (joint->to.generation) far = rg_transform_position(world, joint->to);
        else if (rg_object_same(joint->id, body) && other.generation) far = rg_transform_position(world, other);
        else near = rg_transform_position(world, body);
    }
    joint->ends[0] = end_at(physics, other, far, rotation);
    joint->ends[1] = end_at(physics, body, near, rotation);
    joint->kind = settings->kind;
    joint->axis = settings->axis;
    joint->measured_step = physics->step;
    joint->length = rg_joint_span(physics, joint);
}

bool rg_joint_find_ends(RgPhysics *physics, RgJoint *joint) {
    RgWorld *world = physics->world;
    const RgObject *object = rg_object_get(world, joint->id);
    if (!object->active || !find_target(world, joint, object)) return false;
    RgObjectId body = body_above(world, joint->id);
    if (!body.generation) {
        rg_report(rg_world_report(world), RG_PROBLEM, rg_object_where(object),
                  "its joint has no body to hold; set body to \"dynamic\" on it or on its parent");
        return false;
    }
    RgObjectId other = body_above(world, joint->to.generation ? joint->to : rg_object_parent(world, body));
    if (rg_object_same(body, other)) {
        rg_report(rg_world_report(world), RG_PROBLEM, rg_object_where(object),
                  "both ends of its joint are on one body; set joint_to to another object");
        return false;
    }
    const RgBody *own = rg_body_of(physics, body);
    if (!own || (other.generation && !rg_body_of(physics, other))) return false;
    const RgJointSettings *settings = &object->settings.physics.joint;
    // A script that has just spawned it is still putting it in place.
    bool settling = joint->measured_step == physics->step && own->born_step == physics->step;
    if (settling || joint->kind != settings->kind || joint->axis != settings->axis ||
        !rg_object_same(body, joint->ends[1].body) || !rg_object_same(other, joint->ends[0].body))
        measure(physics, joint, body, other);
    return true;
}
