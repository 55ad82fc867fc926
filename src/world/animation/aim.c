// Bones that look at a target, and limbs of two bones that reach for one. Both work on top of the animated pose.
#include <string.h>

#include "world/animation/state.h"
#include "world/transform.h"

static const float shortest = 1e-6F; // Meters. A shorter offset has no direction.

static RgAim *find_aim(RgAnimator *animator, uint32_t bone, bool reaches, bool or_add) {
    uint32_t place = 0;
    RG_EACH (aim, animator->aims) {
        if (aim->bone == bone && aim->reaches == reaches) return aim;
        place += aim->bone <= bone;
    }
    if (!or_add) return NULL;
    RG_RESIZE(animator->aims, animator->aims.count + 1);
    RgAim *aim = &animator->aims.items[place];
    memmove(aim + 1, aim, (animator->aims.count - 1 - place) * sizeof *aim);
    *aim = (RgAim){.bone = bone, .reaches = reaches};
    return aim;
}

// Its rotation in the world, were it and the bones between it and the root at rest.
static RgQuat rest_rotation(const RgAnimator *animator, uint32_t bone) {
    const RgRig *rig = animator->rig;
    const RgNode *nodes = rig->model->nodes;
    RgQuat rotation = rg_quat(0, 0, 0, 1);
    for (int32_t at = (int32_t)rig->bones.items[bone].node; at >= 0 && at != (int32_t)rig->root; at = nodes[at].parent)
        rotation = glms_quat_mul(nodes[at].pose.rotation, rotation);
    return glms_quat_mul(rg_transform_pose(animator->world, animator->root).rotation, rotation);
}

static RgVec3 root_forward(const RgAnimator *animator) {
    return glms_quat_rotatev(rg_transform_pose(animator->world, animator->root).rotation, rg_vec3(0, 0, -1));
}

void rg_animator_look(RgAnimator *animator, uint32_t bone, const RgLook *look) {
    RgAim *aim = find_aim(animator, bone, false, look != NULL);
    if (aim) aim->released = !look;
    if (!aim || !look) return;
    aim->look = *look;
    RgVec3 facing = glms_vec3_norm(look->facing) > shortest ? look->facing : root_forward(animator);
    RgQuat face =
        glms_quat_mul(glms_quat_conjugate(rest_rotation(animator, bone)), rg_quat_look(facing, rg_vec3(0, 1, 0)));
    aim->front = glms_quat_rotatev(face, rg_vec3(0, 0, -1));
    aim->up = glms_quat_rotatev(face, rg_vec3(0, 1, 0));
}

bool rg_animator_reach(RgAnimator *animator, uint32_t bone, const RgReach *reach, RgError *err) {
    const RgRigBone *bones = animator->rig->bones.items;
    if (bones[bone].parent < 0 || bones[bones[bone].parent].parent < 0)
        return rg_fail(err, rg_animator_where(animator),
                       "\"%s\" needs two bones above it to reach; name a hand or a foot",
                       animator->rig->model->nodes[bones[bone].node].name);
    RgAim *aim = find_aim(animator, bone, true, reach != NULL);
    if (aim) aim->released = !reach;
    if (aim && reach) aim->reach = *reach;
    return true;
}

// False once its object is gone; the point then stays where that was last seen.
static bool follow(const RgWorld *world, RgAimPoint *point) {
    if (!rg_object_exists(world, point->object)) return !point->object.generation;
    point->point = rg_transform_position(world, point->object);
    return true;
}

static float move_toward(float from, float to, float most) {
    return fabsf(to - from) <= most ? to : from + copysignf(most, to - from);
}

static void save_rotation(RgAnimator *animator, uint32_t bone) {
    RG_PUSH(animator->unaimed,
            (RgSavedRotation){bone, rg_transform_local(animator->world, animator->bones[bone]).rotation});
}

static void set_local_rotation(RgWorld *world, RgObjectId id, RgQuat rotation) {
    RgPose pose = rg_transform_local(world, id);
    pose.rotation = rotation;
    rg_transform_set_local(world, id, &pose);
}

// Each `apply` returns false once it has let go completely.
static bool apply_look(RgAnimator *animator, RgAim *aim, float seconds) {
    RgWorld *world = animator->world;
    RgObjectId id = animator->bones[aim->bone];
    const RgLook *look = &aim->look;
    aim->released |= !follow(world, &aim->look.target);
    RgAffine space = rg_transform_affine(world, id);
    RgVec3 toward = rg_point_sub(rg_affine_unapply(&space, look->target.point), (RgPoint){0});
    RgVec3 right = glms_vec3_cross(aim->front, aim->up);
    float ahead = glms_vec3_dot(toward, aim->front), aside = glms_vec3_dot(toward, right);
    float yaw = 0, pitch = 0;
    if (!aim->released && isfinite(ahead + aside)) {
        yaw = glm_clamp(atan2f(-aside, ahead), -look->sideways, look->sideways);
        pitch =
            glm_clamp(atan2f(glms_vec3_dot(toward, aim->up), hypotf(ahead, aside)), -look->vertical, look->vertical);
    }
    aim->yaw = move_toward(aim->yaw, yaw * look->weight, look->speed * seconds);
    aim->pitch = move_toward(aim->pitch, pitch * look->weight, look->speed * seconds);
    if (aim->released && aim->yaw == 0 && aim->pitch == 0) return false;
    save_rotation(animator, aim->bone);
    RgQuat turn = glms_quat_mul(glms_quatv(aim->yaw, aim->up), glms_quatv(aim->pitch, right));
    set_local_rotation(world, id, glms_quat_normalize(glms_quat_mul(rg_transform_local(world, id).rotation, turn)));
    return true;
}

// Turns `bone` by the least that points its descendant `tip` at `goal`.
static void swing(RgWorld *world, RgObjectId bone, RgObjectId tip, RgPoint goal) {
    RgPose pose = rg_transform_pose(world, bone);
    RgVec3 from = glms_vec3_normalize(rg_point_sub(rg_transform_position(world, tip), pose.position));
    RgVec3 to = glms_vec3_normalize(rg_point_sub(goal, pose.position)), axis = glms_vec3_cross(from, to);
    float cosine = glms_vec3_dot(from, to);
    if (cosine < -0.999999F) axis = glms_quat_rotatev(rg_quat_look(from, rg_vec3(0, 1, 0)), rg_vec3(1, 0, 0));
    RgQuat turn = glms_quat_normalize(rg_quat(axis.x, axis.y, axis.z, 1 + cosine));
    rg_transform_set_rotation(world, bone, glms_quat_mul(turn, pose.rotation));
}

// The unit part of `offset` that is square to `axis`. False if it is under a thousandth of the offset.
static bool across(RgVec3 offset, RgVec3 axis, RgVec3 *out) {
    RgVec3 part = glms_vec3_muladds(axis, -glms_vec3_dot(offset, axis), offset);
    if (!(glms_vec3_norm(part) > 1e-3F * glms_vec3_norm(offset))) return false;
    *out = glms_vec3_normalize(part);
    return true;
}

// `limb` is the upper bone, the lower one and the tip.
static void solve_limb(const RgAnimator *animator, const RgObjectId *limb, const RgReach *reach, float weight) {
    RgWorld *world = animator->world;
    RgPoint top = rg_transform_position(world, limb[0]), middle = rg_transform_position(world, limb[1]);
    RgPose tip = rg_transform_pose(world, limb[2]);
    RgVec3 upper = rg_point_sub(middle, top), span = rg_point_sub(tip.position, top);
    RgVec3 wanted = rg_point_sub(rg_point_lerp(tip.position, reach->target.point, weight), top);
    float first = glms_vec3_norm(upper), second = glms_vec3_distance(span, upper), distance = glms_vec3_norm(wanted);
    if (!(first > shortest && second > shortest && distance > shortest && isfinite(first + second + distance))) return;
    RgVec3 axis = glms_vec3_divs(wanted, distance);
    distance = glm_clamp(distance, fabsf(first - second) + shortest, first + second);

    // A limb that the animation has straight bends forward, like a knee.
    RgVec3 bend = root_forward(animator), pole;
    across(upper, glms_vec3_normalize(span), &bend);
    if (reach->has_pole && across(rg_point_sub(reach->pole.point, top), axis, &pole))
        bend = glms_vec3_lerp(bend, pole, weight);
    if (!across(bend, axis, &bend)) bend = glms_quat_rotatev(rg_quat_look(axis, rg_vec3(0, 1, 0)), rg_vec3(0, 1, 0));

    float along = (first * first - second * second + distance * distance) / (2 * distance);
    float out = sqrtf(fmaxf(first * first - along * along, 0));
    swing(world, limb[0], limb[1], rg_point_add(top, glms_vec3_muladds(bend, out, glms_vec3_scale(axis, along))));
    swing(world, limb[1], limb[2], rg_point_add(top, glms_vec3_scale(axis, distance)));
    rg_transform_set_rotation(world, limb[2], tip.rotation); // So that a foot stays level.
}

static bool apply_reach(RgAnimator *animator, RgAim *aim, float seconds) {
    RgReach *reach = &aim->reach;
    aim->released |= !follow(animator->world, &reach->target);
    follow(animator->world, &reach->pole);
    aim->reach_weight =
        move_toward(aim->reach_weight, aim->released ? 0 : reach->weight, reach->fade > 0 ? seconds / reach->fade : 1);
    if (aim->reach_weight == 0) return !aim->released;
    RgObjectId limb[3];
    uint32_t bone = aim->bone;
    for (int i = 2; i >= 0; i--) {
        limb[i] = animator->bones[bone];
        if (!rg_object_exists(animator->world, limb[i])) return false;
        save_rotation(animator, bone);
        bone = (uint32_t)animator->rig->bones.items[bone].parent;
    }
    solve_limb(animator, limb, reach, aim->reach_weight);
    return true;
}

void rg_animator_aim(RgAnimator *animator, float seconds) {
    rg_animator_undo_aims(animator, animator);
    animator->unaimed.count = 0;
    uint32_t kept = 0;
    RG_EACH (aim, animator->aims) {
        if (!rg_object_exists(animator->world, animator->bones[aim->bone])) continue;
        if ((aim->reaches ? apply_reach : apply_look)(animator, aim, seconds)) animator->aims.items[kept++] = *aim;
    }
    animator->aims.count = kept;
}

void rg_animator_undo_aims(const RgAnimator *animator, const RgAnimator *posed) {
    for (uint32_t i = animator->unaimed.count; i--;) {
        const RgSavedRotation *saved = &animator->unaimed.items[i];
        RgObjectId id = posed->bones[saved->bone];
        if (rg_object_exists(posed->world, id)) set_local_rotation(posed->world, id, saved->rotation);
    }
}
