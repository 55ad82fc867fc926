// Turns a bone's travel over the ground into movement of the whole character.
#include "world/animation/keys.h"
#include "world/animation/state.h"
#include "world/transform.h"

static const RgChannel *find_channel(const RgRigClip *clip, uint32_t value) {
    RG_EACH (channel, clip->channels)
        if (channel->value == value) return &channel->keys;
    return NULL;
}

static RgVec3 position_at(const RgChannel *channel, float time) {
    RgVec3 position;
    rg_channel_sample(channel, time, &(RgKeyCursor){0}, position.raw);
    return position;
}

// Exporters key every bone's position, so having a channel proves nothing.
static bool travels(const RgRig *rig, uint32_t value) {
    RG_EACH (clip, rig->clips) {
        const RgChannel *channel = find_channel(clip, value);
        for (uint32_t key = 1; channel && key < channel->key_count; key++)
            if (glms_vec3_distance(position_at(channel, channel->times[key]), position_at(channel, 0)) > 1e-3F)
                return true;
    }
    return false;
}

static int32_t find_travel_value(const RgRig *rig, int32_t bone) {
    for (uint32_t i = 0; i < rig->values.count; i++) {
        const RgRigValue *value = &rig->values.items[i];
        if (value->path == RG_PATH_POSITION && (bone < 0 ? travels(rig, i) : value->bone == (uint32_t)bone))
            return (int32_t)i;
    }
    return -1;
}

static RgObjectId find_traveller(const RgAnimator *animator, RgObjectId bone) {
    const RgWorld *world = animator->world;
    RgObjectId start = rg_object_same(animator->root, bone) ? rg_object_parent(world, bone) : animator->root;
    for (RgObjectId at = start; at.slot; at = rg_object_parent(world, at)) {
        const RgObjectSettings *settings = &rg_object_at(world, at.slot)->settings;
        if (settings->script[0] || settings->physics.body != world->default_settings.physics.body) return at;
    }
    return start;
}

bool rg_animator_start_root_motion(RgAnimator *animator, int32_t bone, RgError *err) {
    RgWhere where = rg_animator_where(animator);
    int32_t value = find_travel_value(animator->rig, bone);
    RgObjectId id = value < 0 ? (RgObjectId){0} : animator->bones[animator->rig->values.items[value].bone];
    if (!rg_object_exists(animator->world, id))
        return rg_fail(err, where, "no clip moves %s from its place; key its location in Blender for root motion",
                       bone < 0 ? "any bone" : "that bone");
    RgObjectId traveller = find_traveller(animator, id);
    if (!traveller.slot) return rg_fail(err, where, "root motion needs a parent to move; put it under an empty");
    animator->traveller = traveller;
    animator->travel_value = (uint32_t)value;
    return true;
}

void rg_animator_stop_root_motion(RgAnimator *animator) {
    animator->traveller = (RgObjectId){0};
}

RgObjectId rg_animator_traveller(const RgAnimator *animator) {
    return rg_object_exists(animator->world, animator->traveller) ? animator->traveller : (RgObjectId){0};
}

// The space that the travelling bone's position is in. False without root motion.
static bool find_travel_space(const RgAnimator *animator, RgAffine *space) {
    const RgWorld *world = animator->world;
    if (!rg_animator_traveller(animator).slot) return false;
    RgObjectId bone = animator->bones[animator->rig->values.items[animator->travel_value].bone];
    if (!rg_object_exists(world, bone) || !rg_object_parent(world, bone).slot) return false;
    *space = (RgAffine){.basis = rg_transform_affine(world, rg_object_parent(world, bone)).basis};
    return true;
}

static RgVec3 travel_of_clip(const RgAnimator *animator, const RgMotion *motion, uint32_t clip) {
    const RgChannel *channel = find_channel(rg_animator_channels(animator, clip), animator->travel_value);
    if (!channel) return (RgVec3){0};
    RgClipSpan span = rg_animator_clip(animator, clip);
    RgVec3 lap = glms_vec3_sub(position_at(channel, span.end), position_at(channel, span.start));
    RgVec3 from = position_at(channel, rg_clip_time(animator, clip, motion->before));
    RgVec3 to = position_at(channel, rg_clip_time(animator, clip, motion->phase));
    return glms_vec3_muladds(lap, (float)motion->laps, glms_vec3_sub(to, from));
}

void rg_animator_travel(RgAnimator *animator, double seconds) {
    RgAffine space;
    if (seconds <= 0 || !find_travel_space(animator, &space)) return;
    RgVec3 travel = {0};
    RG_EACH (motion, animator->layers.items[0].motions) {
        RgBlend blend = rg_play_blend(&motion->play);
        for (uint32_t i = 0; i < blend.count; i++)
            travel = glms_vec3_muladds(travel_of_clip(animator, motion, blend.clips[i]),
                                       motion->weight * blend.shares[i], travel);
    }
    travel = glms_mat3_mulv(space.basis, travel);
    travel.y = 0;
    if (!isfinite(travel.x + travel.z)) return;
    RgWorld *world = animator->world;
    RgObjectId id = animator->traveller;
    if (rg_object_at(world, id.slot)->settings.physics.body == RG_BODY_CHARACTER)
        RG_PUSH(world->animation->strides, (RgStride){id, glms_vec3_divs(travel, (float)seconds)});
    else if (travel.x != 0 || travel.z != 0)
        rg_transform_set_position(world, id, rg_point_add(rg_transform_position(world, id), travel));
}

void rg_animator_hold_in_place(const RgAnimator *animator, float *pose) {
    RgAffine space;
    if (!find_travel_space(animator, &space)) return;
    uint32_t offset = animator->rig->values.items[animator->travel_value].offset;
    float *position = pose + offset;
    const float *rest = animator->rig->rest.items + offset;
    RgVec3 away = rg_vec3(position[0] - rest[0], position[1] - rest[1], position[2] - rest[2]);
    RgPoint rise = rg_affine_unapply(&space, rg_point(0, glms_mat3_mulv(space.basis, away).y, 0));
    RgVec3 kept = rg_point_sub(rise, (RgPoint){0});
    for (int axis = 0; axis < 3; axis++) position[axis] = rest[axis] + kept.raw[axis];
}
