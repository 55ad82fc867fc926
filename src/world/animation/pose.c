// Mixes an animator's layers into one pose, and gives it to the objects.
#include <string.h>

#include "world/animation/keys.h"
#include "world/animation/state.h"
#include "world/transform.h"

void rg_animation_make_room(RgAnimation *animation, const RgRig *rig) {
    RG_RESERVE(animation->pose, rig->rest.count);
    RG_RESERVE(animation->sum, rig->rest.count);
    RG_RESERVE(animation->sample, rig->rest.count);
    RG_RESERVE(animation->shares, rig->values.count);
    RG_RESERVE(animation->posed, rig->values.count);
}

// A rotation and its negative are the same turn, so each is added on the side of the sum.
static void add_share(const RgRigValue *value, float *sum, const float *addend, float share) {
    if (value->path == RG_PATH_ROTATION &&
        sum[0] * addend[0] + sum[1] * addend[1] + sum[2] * addend[2] + sum[3] * addend[3] < 0)
        share = -share;
    for (uint32_t i = 0; i < value->width; i++) sum[i] += addend[i] * share;
}

// With a share of 1 the clip replaces the pose, which spares the usual case all mixing.
static void add_clip(const RgAnimator *animator, const RgLayer *layer, uint32_t clip, double phase, float share,
                     bool replaces) {
    RgAnimation *room = animator->world->animation;
    const RgRigValue *values = animator->rig->values.items;
    float time = rg_clip_time(animator, clip, phase);
    RgKeyCursor cursor = {0};
    const RgRigClip *part = rg_animator_channels(animator, clip);
    RG_EACH (channel, part->channels) {
        const RgRigValue *value = &values[channel->value];
        if (layer->masked && layer->masked[value->bone]) continue;
        room->posed.items[channel->value] = true;
        rg_channel_sample(&channel->keys, time, &cursor,
                          replaces ? room->pose.items + value->offset : room->sample.items);
        if (replaces) continue;
        add_share(value, room->sum.items + value->offset, room->sample.items, share);
        room->shares.items[channel->value] += share;
    }
}

// What the layer's clips leave of a value's weight stays with the pose beneath: in the end, the rest pose.
static void mix_into_pose(const RgRig *rig, RgAnimation *room) {
    for (uint32_t i = 0; i < rig->values.count; i++) {
        if (room->shares.items[i] == 0) continue;
        const RgRigValue *value = &rig->values.items[i];
        float *sum = room->sum.items + value->offset, *pose = room->pose.items + value->offset;
        add_share(value, sum, pose, 1 - room->shares.items[i]);
        if (value->path == RG_PATH_ROTATION) rg_rotation_normalize(sum);
        memcpy(pose, sum, value->width * sizeof *pose);
    }
}

static void add_layer(const RgAnimator *animator, const RgLayer *layer) {
    if (!layer->motions.count || layer->weight == 0) return;
    const RgMotion *first = layer->motions.items;
    RgBlend blend = rg_play_blend(&first->play);
    if (layer->motions.count == 1 && blend.count < 2 && (layer->weight == 1 || !blend.count)) {
        if (blend.count) add_clip(animator, layer, blend.clips[0], first->phase, 1, true);
        return;
    }
    RgAnimation *room = animator->world->animation;
    memset(room->sum.items, 0, animator->rig->rest.count * sizeof(float));
    memset(room->shares.items, 0, animator->rig->values.count * sizeof(float));
    RG_EACH (motion, layer->motions) {
        blend = rg_play_blend(&motion->play);
        for (uint32_t i = 0; i < blend.count; i++)
            add_clip(animator, layer, blend.clips[i], motion->phase, layer->weight * motion->weight * blend.shares[i],
                     false);
    }
    mix_into_pose(animator->rig, room);
}

// Returns whether that changed anything.
static inline bool replace(void *old, const void *fresh, size_t float_count) {
    bool differs = memcmp(old, fresh, float_count * sizeof(float)) != 0;
    memcpy(old, fresh, float_count * sizeof(float));
    return differs;
}

static void set_shape_weights(RgWorld *world, uint32_t slot, const float *weights, uint32_t count) {
    RgObject *object = rg_object_at(world, slot);
    if (!object->shape_weights || !object->mesh || object->mesh->shape_key_count != count) return;
    for (uint32_t i = 0; i < count; i++)
        if (!isfinite(weights[i])) return;
    if (replace(object->shape_weights, weights, count)) rg_world_mark(world, slot, RG_CHANGE_SHAPE);
}

// Returns whether it moved: a bone that holds still costs physics and the renderer nothing.
static bool set_local(RgPose *local, RgChannelPath path, const float *numbers) {
    if (!isfinite(numbers[0] + numbers[1] + numbers[2])) return false; // Huge tangents can overflow.
    if (path == RG_PATH_ROTATION) return replace(local->rotation.raw, numbers, 4);
    if (path == RG_PATH_SCALE) return replace(local->scale.raw, numbers, 3);
    RgPoint old = local->position;
    local->position = rg_point(numbers[0], numbers[1], numbers[2]);
    return old.x != numbers[0] || old.y != numbers[1] || old.z != numbers[2];
}

// Values that no clip sets are left to scripts.
static void apply(RgAnimator *animator, const float *pose, const bool *posed) {
    RgWorld *world = animator->world;
    const RgRig *rig = animator->rig;
    for (uint32_t i = 0; i < rig->values.count; i++) {
        if (!posed[i] && !animator->moved[i]) continue;
        animator->moved[i] = posed[i];
        const RgRigValue *value = &rig->values.items[i];
        RgObjectId id = animator->bones[value->bone];
        RgLink *link = &world->links.items[id.slot];
        if (!id.slot || link->generation != id.generation) continue;
        if (value->path == RG_PATH_WEIGHTS) set_shape_weights(world, id.slot, pose + value->offset, value->width);
        else if (set_local(&link->local, value->path, pose + value->offset)) rg_transform_invalidate(world, id.slot);
    }
}

// A loop that ends somewhere else jumps back. Swept there in one step, a platform would fling all that it met.
static void mark_jumps_back(const RgAnimator *animator, uint32_t clip) {
    RG_EACH (channel, rg_animator_channels(animator, clip)->channels) {
        const RgRigValue *value = &animator->rig->values.items[channel->value];
        RgObjectId id = animator->bones[value->bone];
        if (value->path != RG_PATH_POSITION && value->path != RG_PATH_ROTATION) continue;
        RgVec4 first = {0}, last = {0};
        rg_channel_sample(&channel->keys, rg_clip_time(animator, clip, 0), &(RgKeyCursor){0}, first.raw);
        rg_channel_sample(&channel->keys, rg_clip_time(animator, clip, 1), &(RgKeyCursor){0}, last.raw);
        if (value->path == RG_PATH_ROTATION && glms_vec4_dot(first, last) < 0) last = glms_vec4_negate(last);
        if (glms_vec4_distance(first, last) > 0.01F && rg_object_exists(animator->world, id))
            rg_transform_mark_teleport(animator->world, id);
    }
}

static void mark_jumps(const RgAnimator *animator, const RgLayers *layers) {
    if (animator->rig->has_skeleton || animator->traveller.generation) return;
    RG_EACH (layer, *layers)
        RG_EACH (motion, layer->motions) {
            if (motion->laps == 0) continue;
            RgBlend blend = rg_play_blend(&motion->play);
            if (blend.count) mark_jumps_back(animator, blend.clips[0]);
        }
}

void rg_animator_pose(RgAnimator *animator) {
    RgAnimation *room = animator->world->animation;
    const RgRig *rig = animator->rig;
    if (!rig->values.count) return;
    memcpy(room->pose.items, rig->rest.items, rig->rest.count * sizeof(float));
    memset(room->posed.items, 0, rig->values.count);
    RG_EACH (layer, animator->background) add_layer(animator, layer);
    RG_EACH (layer, animator->layers) add_layer(animator, layer);
    rg_animator_hold_in_place(animator, room->pose.items);
    apply(animator, room->pose.items, room->posed.items);
    mark_jumps(animator, &animator->background);
    mark_jumps(animator, &animator->layers);
}
