// A wheel's object: which chassis it belongs to, how large it is, and where it is drawn.
#include "physics/vehicle_state.h"

static const float smallest = 0.01F, largest = 100; // Meters, of a radius or a width.

static RgObjectId chassis_of(const RgWorld *world, const RgObject *wheel) {
    for (RgObjectId at = rg_object_parent(world, wheel->id); at.generation; at = rg_object_parent(world, at)) {
        const RgBodySettings *settings = &rg_object_get(world, at)->settings.physics;
        if (settings->wheel) break;
        if (settings->body != RG_BODY_NONE) return settings->body == RG_BODY_VEHICLE ? at : (RgObjectId){0};
    }
    return (RgObjectId){0};
}

static bool same_pose(const RgPose *a, const RgPose *b) {
    return a->position.x == b->position.x && a->position.y == b->position.y && a->position.z == b->position.z &&
           a->rotation.x == b->rotation.x && a->rotation.y == b->rotation.y && a->rotation.z == b->rotation.z &&
           a->rotation.w == b->rotation.w && glms_vec3_eqv(a->scale, b->scale);
}

static void outdate_chassis(RgPhysics *physics, const RgWheel *wheel) {
    RgBody *chassis = rg_body_of(physics, wheel->chassis);
    if (chassis && chassis->vehicle) chassis->vehicle->outdated = true;
}

void rg_wheel_review(RgPhysics *physics, uint32_t index) {
    RgPhysicsSlot *slot = &physics->slots.items[index];
    const RgObject *object = rg_world_slot(physics->world, index);
    bool wanted = object && object->settings.physics.wheel;
    if (slot->wheel) outdate_chassis(physics, slot->wheel);
    if (slot->wheel && !(wanted && rg_object_same(slot->wheel->id, object->id))) {
        free(slot->wheel);
        slot->wheel = NULL;
    }
    if (!wanted) return;
    if (!slot->wheel) {
        RgPose pose = rg_transform_local(physics->world, object->id);
        slot->wheel = RG_NEW(RgWheel, 1);
        *slot->wheel = (RgWheel){.id = object->id, .rest = pose, .shown = pose};
    }
    slot->wheel->chassis = object->active ? chassis_of(physics->world, object) : (RgObjectId){0};
    if (!slot->wheel->chassis.generation) slot->wheel->state = (RgWheelState){0};
    outdate_chassis(physics, slot->wheel);
}

void rg_wheel_notice_move(RgPhysics *physics, RgWheel *wheel) {
    RgPose pose = rg_transform_local(physics->world, wheel->id);
    if (same_pose(&pose, &wheel->shown)) return;
    // Only what the script changed, or the rest would take in the wheel's roll and its spring.
    if (glms_vec3_norm(rg_point_sub(pose.position, wheel->shown.position)) > 0) wheel->rest.position = pose.position;
    if (fabsf(glms_quat_dot(pose.rotation, wheel->shown.rotation)) < 0.99999F) wheel->rest.rotation = pose.rotation;
    wheel->rest.scale = pose.scale;
    wheel->shown = pose;
    outdate_chassis(physics, wheel);
}

static RgAffine parent_place(const RgPhysics *physics, const RgWheel *wheel, const RgBody *chassis) {
    RgAffine within = rg_place_within(physics->world, rg_object_parent(physics->world, wheel->id), chassis->id);
    return rg_affine_mul(&(RgAffine){.basis = chassis->stretch}, &within);
}

static RgAffine turned_about(RgAffine place, RgVec3 center, RgQuat turn) {
    RgVec3 arm = glms_vec3_sub(rg_point_sub(place.origin, (RgPoint){0}), center);
    return (RgAffine){rg_point_add((RgPoint){0}, glms_vec3_add(center, glms_quat_rotatev(turn, arm))),
                      glms_mat3_mul(glms_quat_mat3(turn), place.basis)};
}

// Which of the object's own axes lies most nearly across the chassis.
static int axle_of(const RgAffine *place) {
    int axle = 0;
    for (int axis = 1; axis < 3; axis++)
        if (fabsf(glms_vec3_normalize(place->basis.col[axis]).x) > fabsf(glms_vec3_normalize(place->basis.col[axle]).x))
            axle = axis;
    return axle;
}

void rg_wheel_measure(const RgPhysics *physics, RgWheel *wheel, const RgBody *chassis) {
    const RgObject *object = rg_object_get(physics->world, wheel->id);
    RgAffine above = parent_place(physics, wheel, chassis), local = rg_affine_from_pose(&wheel->rest);
    RgAffine place = rg_affine_mul(&above, &local);
    RgVec3 inherited = glms_vec3_abs(rg_affine_to_pose(&above).scale);
    wheel->stretched = glms_vec3_max(inherited) > 1.02F * glms_vec3_min(inherited);
    if (wheel->stretched)
        rg_report(rg_world_report(physics->world), RG_WARNING,
                  rg_object_where(rg_object_get(physics->world, chassis->id)),
                  "its scale is uneven, so its wheels are not seen to turn; use Object > Apply > Scale in Blender");
    RgBox figure = rg_collider_figure(physics->world, object);
    if (rg_box_is_empty(figure)) figure = (RgBox){{{-1, -1, -1}}, {{1, 1, 1}}}; // As Blender draws an empty.
    RgVec3 half = rg_box_half_size(figure);
    for (int axis = 0; axis < 3; axis++) half.raw[axis] *= glms_vec3_norm(place.basis.col[axis]);
    int axle = axle_of(&place);
    float radius = fmaxf(half.raw[(axle + 1) % 3], half.raw[(axle + 2) % 3]);
    float thinnest = fminf(half.raw[(axle + 1) % 3], half.raw[(axle + 2) % 3]);
    if (fminf(half.raw[axle], radius) > 1.5F * thinnest)
        rg_report(rg_world_report(physics->world), RG_WARNING, rg_object_where(object),
                  "this wheel's axle does not lie along the vehicle's X; model the vehicle facing +Y in Blender");
    wheel->state.radius = fminf(fmaxf(radius, smallest), largest);
    wheel->width = fminf(fmaxf(2 * half.raw[axle], smallest), largest);
    RgPoint center = rg_affine_apply(&place, rg_point_add((RgPoint){0}, rg_box_center(figure)));
    wheel->center = rg_within_reason(rg_point_sub(center, (RgPoint){0}));

    // Straightened, because it may have been modelled, or copied, in the middle of a turn.
    RgVec3 across = glms_vec3_scale(place.basis.col[axle], place.basis.col[axle].x < 0 ? -1 : 1);
    wheel->place = turned_about(place, wheel->center, glms_quatv(atan2f(across.z, across.x), rg_vec3(0, 1, 0)));
}

void rg_wheel_show(RgPhysics *physics, RgWheel *wheel, const RgBody *chassis, float roll) {
    RgQuat turn = glms_quat_mul(glms_quatv(-glm_rad(wheel->state.steering), rg_vec3(0, 1, 0)),
                                glms_quatv(-roll, rg_vec3(1, 0, 0)));
    if (wheel->stretched) turn = rg_quat(0, 0, 0, 1);
    RgAffine place = turned_about(wheel->place, wheel->center, turn), above = parent_place(physics, wheel, chassis);
    place.origin.y += wheel->lift - wheel->drop;
    place = rg_affine_relative(&above, &place);
    for (int axis = 0; axis < 3; axis++)
        if (wheel->rest.scale.raw[axis] < 0) place.basis.col[axis] = glms_vec3_negate(place.basis.col[axis]);
    RgPose pose = {place.origin, rg_affine_to_pose(&place).rotation, wheel->rest.scale};
    if (same_pose(&pose, &wheel->shown)) return;
    rg_transform_set_local(physics->world, wheel->id, &pose);
    wheel->shown = rg_transform_local(physics->world, wheel->id);
}
