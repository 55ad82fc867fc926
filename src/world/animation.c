#include "world/animation.h"

#include <string.h>

#include "base/text.h"
#include "world/internal.h"

// The last key at or before `time`, or the first key.
static uint32_t key_before(const RgChannel *channel, float time) {
    uint32_t low = 0;
    for (uint32_t span = channel->key_count; span > 1; span -= span / 2)
        if (channel->times[low + span / 2] <= time) low += span / 2;
    return low;
}

static void sample_cubic(const float *from, size_t width, float share, float duration, float *out) {
    const float *from_tangent = from + width, *to_tangent = from + 2 * width, *to = from + 3 * width;
    float square = share * share, cube = square * share, eased = 3 * square - 2 * cube;
    for (size_t i = 0; i < width; i++)
        out[i] = from[i] + (to[i] - from[i]) * eased +
                 duration * (from_tangent[i] * (cube - 2 * square + share) + to_tangent[i] * (cube - square));
}

void rg_channel_sample(const RgChannel *channel, float time, float *out) {
    size_t width = channel->width, key = key_before(channel, time);
    const float *from = channel->values + (channel->kind == RG_KEYS_CUBIC ? 3 * key + 1 : key) * width;
    if (channel->kind == RG_KEYS_STEP || key + 1 == channel->key_count || time <= channel->times[key]) {
        memcpy(out, from, width * sizeof *out);
        return;
    }
    float duration = channel->times[key + 1] - channel->times[key], share = (time - channel->times[key]) / duration;
    if (channel->kind == RG_KEYS_CUBIC) sample_cubic(from, width, share, duration, out);
    else if (channel->path == RG_PATH_ROTATION) {
        RgQuat rotation = rg_quat_slerp(rg_quat(from[0], from[1], from[2], from[3]),
                                        rg_quat(from[4], from[5], from[6], from[7]), share);
        memcpy(out, rotation.raw, sizeof rotation.raw);
    } else
        for (size_t i = 0; i < width; i++) out[i] = from[i] + (from[width + i] - from[i]) * share;
}

static void apply(RgWorld *world, const RgChannel *channel, float time, RgObject *object) {
    uint32_t slot = object->id.slot;
    if (channel->path == RG_PATH_WEIGHTS) {
        if (!object->shape_weights) return;
        rg_channel_sample(channel, time, object->shape_weights);
        rg_world_mark(world, slot, RG_CHANGE_SHAPE);
        return;
    }
    RgPose *pose = &world->links.items[slot].local;
    float value[4] = {0};
    rg_channel_sample(channel, time, value);
    if (!isfinite(value[0] + value[1] + value[2] + value[3])) return; // Huge tangents can overflow.
    if (channel->path == RG_PATH_POSITION) pose->position = rg_point(value[0], value[1], value[2]);
    else if (channel->path == RG_PATH_SCALE) pose->scale = rg_vec3(value[0], value[1], value[2]);
    else pose->rotation = glms_quat_normalize(rg_quat(value[0], value[1], value[2], value[3]));
    rg_transform_invalidate(world, slot);
}

// Returns false once every object that it moved is gone.
static bool advance(RgWorld *world, RgPlayback *playback, double seconds) {
    const RgClip *clip = playback->clip;
    double length = clip->end - clip->start;
    playback->elapsed += seconds;
    // The margin lets a step that lands on the last key, give or take rounding, show that key.
    if (playback->elapsed > length + 1e-6) playback->elapsed = length > 0 ? fmod(playback->elapsed, length) : 0;
    bool alive = false;
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        if (!rg_object_exists(world, playback->targets[i])) continue;
        alive = true;
        RgObject *object = rg_object_at(world, playback->targets[i].slot);
        if (object->active) apply(world, &clip->channels[i], clip->start + (float)playback->elapsed, object);
    }
    return alive;
}

void rg_animation_step(RgWorld *world, double seconds) {
    uint32_t kept = 0;
    RG_EACH (playback, world->playbacks) {
        if (advance(world, playback, seconds)) world->playbacks.items[kept++] = *playback;
        else free(playback->targets);
    }
    world->playbacks.count = kept;
}

// "Idle" also counts after a prefix such as "Armature|", and with the "_Armature" that Blender appends.
static bool is_idle(const RgClip *clip, bool exactly) {
    if (exactly) return rg_text_matches(clip->name, "idle");
    return strcasestr(clip->name, "idle") != NULL;
}

// `claimed` has a bit for each path of each node that a clip already moves.
static void start_if_free(RgWorld *world, RgScene *scene, const RgClip *clip, const RgObjectId *objects,
                          uint8_t *claimed, const uint32_t *owners) {
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const RgChannel *channel = &clip->channels[i];
        if (claimed[owners[channel->node]] & 1U << channel->path) return;
    }
    RgPlayback playback = {.clip = clip, .scene = scene, .targets = RG_NEW(RgObjectId, clip->channel_count)};
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const RgChannel *channel = &clip->channels[i];
        claimed[owners[channel->node]] |= 1U << channel->path;
        playback.targets[i] = objects[channel->node];
        if (playback.targets[i].slot) world->slots.items[playback.targets[i].slot].animated = true;
    }
    advance(world, &playback, 0);
    RG_PUSH(world->playbacks, playback);
}

void rg_animation_start(RgWorld *world, RgScene *scene, const RgObjectId *objects) {
    const RgModel *model = scene->model;
    uint8_t *claimed = RG_NEW(uint8_t, model->node_count);
    // A skeleton is claimed whole, through its first joint: a wave that keys only an arm must not play over the idle.
    uint32_t *owners = RG_NEW(uint32_t, model->node_count);
    for (uint32_t i = 0; i < model->node_count; i++) owners[i] = i;
    for (const RgSkin *skin = model->skins; skin && skin < model->skins + model->skin_count; skin++)
        for (uint32_t i = 1; i < skin->joint_count; i++) owners[skin->joints[i]] = owners[skin->joints[0]];

    for (int rank = 0; rank < 3; rank++) {
        for (uint32_t i = 0; i < model->clip_count; i++) {
            const RgClip *clip = &model->clips[i];
            if (rank == (is_idle(clip, true) ? 0 : is_idle(clip, false) ? 1 : 2))
                start_if_free(world, scene, clip, objects, claimed, owners);
        }
    }
    free(owners);
    free(claimed);
}

void rg_animation_copy(RgWorld *world) {
    for (uint32_t i = 0, count = world->playbacks.count; i < count; i++) {
        RgPlayback original = world->playbacks.items[i], copy = {.clip = original.clip, .scene = original.scene};
        for (uint32_t channel = 0; channel < original.clip->channel_count; channel++) {
            RgObjectId target = original.targets[channel];
            if (!rg_object_exists(world, target) || !world->slots.items[target.slot].copy) continue;
            if (!copy.targets) copy.targets = RG_NEW(RgObjectId, original.clip->channel_count);
            copy.targets[channel] = rg_id_of(world, world->slots.items[target.slot].copy);
        }
        if (copy.targets) RG_PUSH(world->playbacks, copy);
    }
}

void rg_animation_stop(RgWorld *world, const RgScene *scene) {
    uint32_t kept = 0;
    RG_EACH (playback, world->playbacks) {
        if (playback->scene != scene) world->playbacks.items[kept++] = *playback;
        else free(playback->targets);
    }
    world->playbacks.count = kept;
}
