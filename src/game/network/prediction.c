#include "game/network/prediction.h"

#include "physics/rigidbody.h"
#include "world/object.h"
#include "world/transform.h"

static const float tolerance = 0.002F;      // Meters.
static const float speed_tolerance = 0.02F; // Meters, or radians, a second.
static const float turn_tolerance = 0.004F; // Radians.
static const float longest_fade = 3;        // Meters. A greater correction is a jump.
static const float kept_offset = 0.85F;     // In each step.
static const float mended_share = 0.3F;     // Of a body's error, at each update.
enum { LONGEST_HOP = 90 };                  // Steps.

static RgBodyKind kind_of(const RgSim *sim, RgObjectId id) {
    return rg_object_get(sim->world, id)->settings.physics.body;
}

RgOwnState rg_own_state(RgSim *sim, const RgSharing *sharing, RgObjectId id) {
    RgPose pose = rg_transform_pose(sim->world, id);
    RgOwnState state = {.position = pose.position, .rotation = pose.rotation};
    if (kind_of(sim, id) != RG_BODY_CHARACTER) {
        if (kind_of(sim, id) == RG_BODY_KINEMATIC) return state;
        state.linear = rg_rigidbody_velocity(sim->physics, id);
        state.angular = rg_rigidbody_angular_velocity(sim->physics, id);
        return state;
    }
    state.linear = rg_character_momentum(sim->physics, id);
    // A client shows what moves in the past, so only the place on it can agree.
    RgObjectId ground = rg_character_ground(sim->physics, id);
    if (!rg_object_exists(sim->world, ground) || kind_of(sim, ground) <= RG_BODY_STATIC ||
        !sharing->address_of(sharing->user, ground, &state.ground))
        return state;
    RgPose under = rg_transform_pose(sim->world, sharing->object_at(sharing->user, state.ground));
    state.footing = glms_quat_rotatev(glms_quat_conjugate(under.rotation), rg_point_sub(pose.position, under.position));
    return state;
}

static RgPredictedStep *step_of(RgPrediction *prediction, uint32_t input) {
    RgPredictedStep *step = &prediction->steps[input % RG_PREDICTED_STEPS];
    return input && step->input == input ? step : NULL;
}

static float distance_between(RgPoint a, RgPoint b) {
    return glms_vec3_norm(rg_point_sub(a, b));
}

static float angle_between(RgQuat a, RgQuat b) {
    return 2 * glms_quat_imaglen(glms_quat_mul(a, glms_quat_conjugate(b)));
}

static void shift(const RgPrediction *prediction, RgVec3 offset) {
    RgWorld *world = prediction->sim->world;
    rg_transform_set_position(world, prediction->id,
                              rg_point_add(rg_transform_position(world, prediction->id), offset));
}

void rg_prediction_resume(RgPrediction *prediction) {
    if (prediction->is_offset) shift(prediction, glms_vec3_negate(prediction->offset));
    prediction->is_offset = false;
}

void rg_prediction_before_physics(RgPrediction *prediction, uint32_t input) {
    const RgPredictedStep *before = step_of(prediction, input - 1);
    RgPoint start = rg_transform_position(prediction->sim->world, prediction->id);
    prediction->newest = input;
    prediction->steps[input % RG_PREDICTED_STEPS] = (RgPredictedStep){
        input, rg_character_command(prediction->sim->physics, prediction->id),
        before && !before->result.ground && distance_between(start, before->result.position) > 0.25F, start};
}

void rg_prediction_after_physics(RgPrediction *prediction) {
    prediction->steps[prediction->newest % RG_PREDICTED_STEPS].result =
        rg_own_state(prediction->sim, prediction->sharing, prediction->id);
    prediction->offset = glms_vec3_scale(prediction->offset, kept_offset);
    prediction->is_offset = glms_vec3_norm(prediction->offset) > tolerance;
    if (prediction->is_offset) shift(prediction, prediction->offset);
    else prediction->offset = (RgVec3){0};
}

// Scripts turn a character, and they cannot be played again. So its heading is only mended while it holds still.
static void mend_heading(RgPrediction *prediction, const RgSnapshotHead *head, bool forced) {
    RgWorld *world = prediction->sim->world;
    RgQuat now = rg_transform_pose(world, prediction->id).rotation;
    if (angle_between(now, head->own.rotation) < turn_tolerance) return;
    for (uint32_t input = head->input; input <= prediction->newest && !forced; input++)
        if (step_of(prediction, input) && angle_between(step_of(prediction, input)->result.rotation, now) > 1e-4F)
            return;
    rg_transform_set_rotation(world, prediction->id, head->own.rotation);
}

static void replay(RgPrediction *prediction, const RgSnapshotHead *head, RgPoint start) {
    RgPhysics *physics = prediction->sim->physics;
    RgCharacterCommand pending = rg_character_command(physics, prediction->id);
    rg_character_restore(physics, prediction->id, start, head->own.linear);
    if (step_of(prediction, head->input)) step_of(prediction, head->input)->result = head->own;
    uint32_t oldest = prediction->newest > RG_PREDICTED_STEPS ? prediction->newest - RG_PREDICTED_STEPS : 0;
    for (uint32_t input = head->input > oldest ? head->input : oldest; input < prediction->newest;) {
        RgPredictedStep *step = step_of(prediction, ++input);
        if (!step) continue;
        if (step->placed) rg_character_restore(physics, prediction->id, step->start, (RgVec3){0});
        rg_character_set_command(physics, prediction->id, step->command);
        rg_character_replay(physics, prediction->id, (float)RG_STEP_SECONDS);
        RgQuat rotation = step->result.rotation;
        step->result = rg_own_state(prediction->sim, prediction->sharing, prediction->id);
        step->result.rotation = rotation;
    }
    rg_character_set_command(physics, prediction->id, pending);
}

static float reconcile_character(RgPrediction *prediction, const RgSnapshotHead *head) {
    RgWorld *world = prediction->sim->world;
    const RgOwnState *truth = &head->own;
    const RgPredictedStep *then = step_of(prediction, head->input);
    RgObjectId ground =
        truth->ground ? prediction->sharing->object_at(prediction->sharing->user, truth->ground) : (RgObjectId){0};
    RgPoint start = truth->position;
    float error = then ? distance_between(then->result.position, start) : INFINITY;
    if (ground.generation) {
        RgPose under = rg_transform_pose(world, ground);
        start = rg_point_add(under.position, glms_quat_rotatev(under.rotation, truth->footing));
        if (then && then->result.ground == truth->ground)
            error = glms_vec3_distance(then->result.footing, truth->footing);
        prediction->last_carried = head->input;
    } else if (prediction->last_carried && head->input - prediction->last_carried < LONGEST_HOP &&
               truth->linear.y != 0 && error < longest_fade) {
        return 0; // It may come down on the same thing.
    }
    mend_heading(prediction, head, error > longest_fade);
    if (error < tolerance && fabsf(then->result.linear.y - truth->linear.y) < speed_tolerance) return 0;
    RgPoint before = rg_transform_position(world, prediction->id);
    replay(prediction, head, start);
    RgVec3 correction = rg_point_sub(before, rg_transform_position(world, prediction->id));
    prediction->offset = glms_vec3_add(prediction->offset, correction);
    if (glms_vec3_norm(prediction->offset) > longest_fade) {
        prediction->offset = (RgVec3){0};
        rg_transform_mark_teleport(world, prediction->id);
        RgVec3 momentum = step_of(prediction, prediction->newest)
                              ? step_of(prediction, prediction->newest)->result.linear
                              : truth->linear;
        rg_character_restore(prediction->sim->physics, prediction->id, rg_transform_position(world, prediction->id),
                             momentum);
    }
    return glms_vec3_norm(correction);
}

typedef struct {
    RgPoint pivot;
    RgQuat turn, swerve; // A vehicle that pointed another way has gone another way since.
    RgVec3 travel, linear, angular;
} Mend;

static void apply(const Mend *mend, RgOwnState *state) {
    RgVec3 arm = glms_quat_rotatev(mend->swerve, rg_point_sub(state->position, mend->pivot));
    state->position = rg_point_add(mend->pivot, glms_vec3_add(arm, mend->travel));
    state->rotation = glms_quat_normalize(glms_quat_mul(mend->turn, state->rotation));
    state->linear = glms_vec3_add(glms_quat_rotatev(mend->swerve, state->linear), mend->linear);
    state->angular = glms_vec3_add(state->angular, mend->angular);
}

static float reconcile_body(RgPrediction *prediction, const RgSnapshotHead *head) {
    RgSim *sim = prediction->sim;
    const RgOwnState *truth = &head->own;
    RgOwnState now = rg_own_state(sim, prediction->sharing, prediction->id);
    RgOwnState then = step_of(prediction, head->input) ? step_of(prediction, head->input)->result : now;
    float error = distance_between(then.position, truth->position);
    if (error < tolerance && angle_between(then.rotation, truth->rotation) < turn_tolerance &&
        glms_vec3_distance(then.linear, truth->linear) < speed_tolerance)
        return 0;
    float share = error > longest_fade || !step_of(prediction, head->input) ? 1 : mended_share;
    RgQuat none = rg_quat(0, 0, 0, 1),
           turn = rg_quat_slerp(none, glms_quat_mul(truth->rotation, glms_quat_conjugate(then.rotation)), share);
    Mend mend = {then.position, turn,
                 kind_of(sim, prediction->id) == RG_BODY_VEHICLE ? glms_quat_normalize(rg_quat(0, turn.y, 0, turn.w))
                                                                 : none,
                 glms_vec3_scale(rg_point_sub(truth->position, then.position), share),
                 .angular = glms_vec3_scale(glms_vec3_sub(truth->angular, then.angular), share)};
    mend.linear =
        glms_vec3_sub(glms_vec3_lerp(then.linear, truth->linear, share), glms_quat_rotatev(mend.swerve, then.linear));
    for (int i = 0; i < RG_PREDICTED_STEPS; i++)
        if (prediction->steps[i].input && prediction->steps[i].input >= head->input)
            apply(&mend, &prediction->steps[i].result);
    RgPoint before = now.position;
    apply(&mend, &now);
    rg_transform_place(sim->world, prediction->id, now.position, now.rotation);
    if (error > longest_fade) rg_transform_mark_teleport(sim->world, prediction->id);
    if (kind_of(sim, prediction->id) != RG_BODY_KINEMATIC) {
        rg_rigidbody_set_velocity(sim->physics, prediction->id, now.linear);
        rg_rigidbody_set_angular_velocity(sim->physics, prediction->id, now.angular);
    }
    return distance_between(before, now.position);
}

float rg_prediction_reconcile(RgPrediction *prediction, const RgSnapshotHead *head) {
    bool walks = kind_of(prediction->sim, prediction->id) == RG_BODY_CHARACTER;
    float correction = walks ? reconcile_character(prediction, head) : reconcile_body(prediction, head);
    return step_of(prediction, head->input) ? correction : 0; // Until then nothing was predicted.
}
