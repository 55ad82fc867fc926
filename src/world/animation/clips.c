// An animator's clips and bones, by number and by name.
#include <string.h>

#include "world/animation/names.h"
#include "world/animation/state.h"

// Seconds. Exporters round the times of frames.
static const float time_tolerance = 0.002F;

static const RgCut *cut_of(const RgAnimator *animator, uint32_t clip) {
    uint32_t whole_clips = animator->rig->clips.count;
    return clip < whole_clips ? NULL : &animator->cuts.items[clip - whole_clips];
}

uint32_t rg_animator_clip_count(const RgAnimator *animator) {
    return animator->rig->clips.count + animator->cuts.count;
}

RgClipSpan rg_animator_clip(const RgAnimator *animator, uint32_t clip) {
    const RgCut *cut = cut_of(animator, clip);
    if (cut) return (RgClipSpan){cut->name, cut->start, cut->end};
    const RgClip *source = animator->rig->clips.items[clip].source;
    return (RgClipSpan){source->name, source->start, source->end};
}

const RgRigClip *rg_animator_channels(const RgAnimator *animator, uint32_t clip) {
    const RgCut *cut = cut_of(animator, clip);
    return &animator->rig->clips.items[cut ? cut->source : clip];
}

float rg_clip_time(const RgAnimator *animator, uint32_t clip, double phase) {
    RgClipSpan span = rg_animator_clip(animator, clip);
    return phase >= 1 ? span.end : (float)(span.start + phase * ((double)span.end - span.start));
}

static const char *clip_name(const void *animator, uint32_t clip) {
    return rg_animator_clip(animator, clip).name;
}

static RgNames clip_names(const RgAnimator *animator) {
    return (RgNames){clip_name, animator, rg_animator_clip_count(animator)};
}

int32_t rg_animator_find_clip(const RgAnimator *animator, const char *name, RgError *err) {
    return rg_names_find(clip_names(animator), name, "clip", rg_animator_where(animator), err);
}

int32_t rg_animator_idle_clip(const RgAnimator *animator) {
    int32_t found = rg_names_match(clip_names(animator), "idle");
    for (uint32_t clip = 0; found < 0 && clip < rg_animator_clip_count(animator); clip++)
        if (strcasestr(clip_name(animator, clip), "idle")) found = (int32_t)clip;
    return found;
}

// A skeleton counts as one thing: a wave that keys only an arm is an alternative to the idle, not a companion.
static bool moves_joint(const RgRig *rig, const RgRigChannel *channel) {
    return rig->bones.items[rig->values.items[channel->value].bone].is_joint && channel->keys.path != RG_PATH_WEIGHTS;
}

bool rg_clips_overlap(const RgAnimator *animator, uint32_t a, uint32_t b) {
    const RgRig *rig = animator->rig;
    bool *changed = animator->world->animation->posed.items, moves_skeleton = false;
    memset(changed, 0, rig->values.count);
    RG_EACH (channel, rg_animator_channels(animator, a)->channels) {
        changed[channel->value] = true;
        moves_skeleton = moves_skeleton || moves_joint(rig, channel);
    }
    RG_EACH (channel, rg_animator_channels(animator, b)->channels)
        if (changed[channel->value] || (moves_skeleton && moves_joint(rig, channel))) return true;
    return false;
}

bool rg_animator_cut(RgAnimator *animator, uint32_t source, RgClipSpan part, RgError *err) {
    RgClipSpan whole = rg_animator_clip(animator, source);
    RgWhere where = rg_animator_where(animator);
    if (part.start > part.end || part.start < whole.start - time_tolerance || part.end > whole.end + time_tolerance)
        return rg_fail(err, where,
                       "cannot cut %g to %g s from \"%s\", which runs from %g to %g s; check the frame rate",
                       part.start, part.end, whole.name, whole.start, whole.end);
    const RgRig *rig = animator->rig;
    RG_EACH (clip, rig->clips)
        if (strcmp(clip->source->name, part.name) == 0)
            return rg_fail(err, where, "has a clip \"%s\" already; give the cut another name", part.name);
    RgCut cut = {rg_copy_text(part.name), (uint32_t)(rg_animator_channels(animator, source) - rig->clips.items),
                 part.start, part.end};
    RG_EACH (old, animator->cuts) {
        if (strcmp(old->name, cut.name) != 0) continue;
        free(old->name);
        *old = cut;
        return true;
    }
    RG_PUSH(animator->cuts, cut);
    return true;
}

uint32_t rg_animator_bone_count(const RgAnimator *animator) {
    return animator->rig->bones.count;
}

RgObjectId rg_animator_bone(const RgAnimator *animator, uint32_t bone) {
    return animator->bones[bone];
}

static const char *bone_name(const void *owner, uint32_t bone) {
    const RgRig *rig = owner;
    return rig->model->nodes[rig->bones.items[bone].node].name;
}

int32_t rg_animator_find_bone(const RgAnimator *animator, const char *name, RgError *err) {
    RgNames names = {bone_name, animator->rig, animator->rig->bones.count};
    return rg_names_find(names, name, "bone", rg_animator_where(animator), err);
}
