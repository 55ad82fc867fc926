// What each layer plays and how far it has got: fades, loops and cues.
#include <string.h>

#include "world/animation/state.h"

// A script that changes its mind every step would otherwise pile up fading motions without end.
enum { MOST_MOTIONS = 8 };
// Of a phase or a weight. It lets a step that lands on the last key, give or take rounding, show that key.
static const double margin = 1e-6;

RgBlend rg_play_blend(const RgPlay *play) {
    if (!play->clip_count) return (RgBlend){0};
    uint32_t low = 0;
    while (low + 1 < play->clip_count && play->marks[low + 1] <= play->value) low++;
    if (low + 1 == play->clip_count || play->value <= play->marks[low]) return (RgBlend){1, {play->clips[low]}, {1}};
    float share = (play->value - play->marks[low]) / (play->marks[low + 1] - play->marks[low]);
    return share > 0.5F ? (RgBlend){2, {play->clips[low + 1], play->clips[low]}, {share, 1 - share}}
                        : (RgBlend){2, {play->clips[low], play->clips[low + 1]}, {1 - share, share}};
}

static double length_of(const RgAnimator *animator, uint32_t clip) {
    RgClipSpan span = rg_animator_clip(animator, clip);
    return (double)span.end - span.start;
}

static RgMotion *newest(const RgLayer *layer) {
    return layer->motions.count ? &layer->motions.items[layer->motions.count - 1] : NULL;
}

uint32_t rg_animator_add_layer(RgAnimator *animator) {
    RG_PUSH(animator->layers, (RgLayer){.weight = 1});
    return animator->layers.count - 1;
}

uint32_t rg_animator_layer_count(const RgAnimator *animator) {
    return animator->layers.count;
}

float *rg_layer_weight(RgAnimator *animator, uint32_t layer) {
    return &animator->layers.items[layer].weight;
}

void rg_layer_mask(RgAnimator *animator, uint32_t layer, int32_t bone, bool included) {
    const RgRig *rig = animator->rig;
    RgLayer *masking = &animator->layers.items[layer];
    if (!masking->masked) masking->masked = RG_NEW(bool, rig->bones.count);
    for (int32_t i = 0; i < (int32_t)rig->bones.count; i++) {
        int32_t above = i;
        while (above > bone) above = rig->bones.items[above].parent;
        if (above == bone) masking->masked[i] = !included;
    }
}

static void drop_lightest(RgLayer *layer) {
    RgMotion *lightest = layer->motions.items;
    RG_EACH (motion, layer->motions)
        if (motion->weight < lightest->weight) lightest = motion;
    float rest = 1 - lightest->weight;
    memmove(lightest, lightest + 1, (size_t)(newest(layer) - lightest) * sizeof *lightest);
    layer->motions.count--;
    RG_EACH (motion, layer->motions) motion->weight /= rest;
}

static void begin(RgLayer *layer, RgMotion motion, bool at_once) {
    if (at_once) layer->motions.count = 0;
    else if (!layer->motions.count) RG_PUSH(layer->motions, (RgMotion){.weight = 1}); // Nothing, to fade from.
    else if (layer->motions.count == MOST_MOTIONS) drop_lightest(layer);
    motion.weight = at_once ? 1 : 0;
    RG_PUSH(layer->motions, motion);
}

// Before its first step nobody has seen the animator's pose, so there is nothing to fade from.
static bool is_sudden(const RgAnimator *animator, float fade) {
    return fade <= 0 || !animator->stepped;
}

static void stop_layer(const RgAnimator *animator, RgLayer *layer, float fade) {
    const RgMotion *last = newest(layer);
    if (last && (last->play.clip_count || fade <= 0))
        begin(layer, (RgMotion){.play.fade = fade, .serial = ++layer->plays}, is_sudden(animator, fade));
}

void rg_animator_stop(RgAnimator *animator, float fade) {
    RG_EACH (layer, animator->background) stop_layer(animator, layer, fade);
    RG_EACH (layer, animator->layers) stop_layer(animator, layer, fade);
    if (!animator->stepped) rg_animator_pose(animator);
}

static bool layer_overlaps(const RgAnimator *animator, const RgLayer *layer, uint32_t clip) {
    const RgMotion *last = newest(layer);
    return last && last->play.clip_count && rg_clips_overlap(animator, last->play.clips[0], clip);
}

static bool continues(const RgMotion *motion, const RgPlay *play) {
    return !play->restart && !motion->finished && motion->play.once == play->once &&
           motion->play.clip_count == play->clip_count &&
           memcmp(motion->play.clips, play->clips, play->clip_count * sizeof *play->clips) == 0;
}

void rg_layer_play(RgAnimator *animator, uint32_t layer, const RgPlay *play) {
    RgLayer *playing = &animator->layers.items[layer];
    RgMotion *last = newest(playing);
    if (!play->clip_count) {
        stop_layer(animator, playing, play->fade);
    } else if (last && continues(last, play)) {
        uint32_t end_cue = play->end_cue ? play->end_cue : last->play.end_cue;
        last->play = *play;
        last->play.end_cue = end_cue;
    } else {
        RgMotion motion = {.play = *play, .phase = play->speed < 0, .serial = ++playing->plays};
        // A loop that comes back before it has faded away keeps its stride.
        RG_EACH (fading, playing->motions)
            if (!play->once && continues(fading, play)) motion.phase = fading->phase;
        begin(playing, motion, is_sudden(animator, play->fade));
        RG_EACH (other, animator->background)
            if (layer_overlaps(animator, other, play->clips[0])) stop_layer(animator, other, play->fade);
    }
    if (!animator->stepped) rg_animator_pose(animator);
}

static void loop_if_free(RgAnimator *animator, uint32_t clip) {
    RgLayer *layer = &animator->layers.items[0];
    if (layer_overlaps(animator, layer, clip)) return;
    RG_EACH (other, animator->background)
        if (layer_overlaps(animator, other, clip)) return;
    RgMotion motion = {.play = {.clips = {clip}, .clip_count = 1, .speed = 1}};
    if (layer->motions.count) {
        RG_PUSH(animator->background, (RgLayer){.weight = 1});
        layer = &animator->background.items[animator->background.count - 1];
    }
    begin(layer, motion, true);
}

void rg_animator_play_defaults(RgAnimator *animator) {
    int32_t idle = rg_animator_idle_clip(animator);
    if (idle >= 0) loop_if_free(animator, (uint32_t)idle);
    for (uint32_t clip = 0; clip < animator->rig->clips.count; clip++) loop_if_free(animator, clip);
}

RgLayerStatus rg_layer_status(const RgAnimator *animator, uint32_t layer) {
    const RgMotion *last = newest(&animator->layers.items[layer]);
    if (!last || !last->play.clip_count) return (RgLayerStatus){.clip = -1};
    uint32_t clip = rg_play_blend(&last->play).clips[0];
    return (RgLayerStatus){(int32_t)clip, fmin(fmax(last->phase, 0), 1) * length_of(animator, clip), last->finished};
}

void rg_layer_seek(RgAnimator *animator, uint32_t layer, double time) {
    RgMotion *last = newest(&animator->layers.items[layer]);
    if (!last || !last->play.clip_count) return;
    double length = length_of(animator, rg_play_blend(&last->play).clips[0]);
    last->phase = length > 0 ? fmin(fmax(time / length, 0), 1) : 0;
    last->finished = false;
    rg_animator_pose(animator);
}

void rg_animator_add_cue(RgAnimator *animator, uint32_t clip, double time, uint32_t cue) {
    RG_PUSH(animator->cues, (RgCue){clip, cue, time});
}

void rg_animator_remove_cue(RgAnimator *animator, uint32_t cue) {
    uint32_t kept = 0;
    RG_EACH (other, animator->cues)
        if (other->cue != cue) animator->cues.items[kept++] = *other;
    animator->cues.count = kept;
}

// Whether the last step passed `mark`, which is measured in the direction of play: 1 is the end that it runs toward.
static bool passed(const RgMotion *motion, bool backward, double mark) {
    double from = motion->before, to = motion->phase + motion->laps;
    from = (backward ? 1 - from : from) - mark + margin;
    to = (backward ? 1 - to : to) - mark + margin;
    if (!motion->begun && from >= 0 && from <= 2 * margin) return true;
    return motion->play.once ? from < 0 && to >= 0 : floor(to) > floor(from);
}

static void send(const RgAnimator *animator, uint32_t cue) {
    RG_PUSH(animator->world->animation->events, (RgAnimationEvent){animator->root, cue});
}

static void send_cues(const RgAnimator *animator, RgMotion *motion, uint32_t clip, bool backward) {
    RG_EACH (cue, animator->cues) {
        if (cue->clip != clip) continue;
        double length = length_of(animator, clip), phase = length > 0 ? fmin(cue->time / length, 1) : 1;
        if (passed(motion, backward, isinf(cue->time) ? 1 : backward ? 1 - phase : phase)) send(animator, cue->cue);
    }
    if (motion->play.end_cue && (motion->finished || passed(motion, backward, 1))) {
        send(animator, motion->play.end_cue);
        motion->play.end_cue = 0;
    }
}

static void advance_motion(const RgAnimator *animator, RgMotion *motion, double seconds, bool sends_cues) {
    motion->before = motion->phase;
    motion->laps = 0;
    double run = seconds * motion->play.speed;
    if (!motion->play.clip_count || motion->finished || run == 0) return;
    // Rates are mixed rather than lengths, or a long idle would slow a walk to a crawl.
    RgBlend blend = rg_play_blend(&motion->play);
    double rate = 0;
    for (uint32_t i = 0; i < blend.count; i++) {
        double length = length_of(animator, blend.clips[i]);
        if (length > 0) rate += blend.shares[i] / length;
    }
    motion->phase += run * rate;
    if (motion->play.once) {
        motion->finished = rate == 0 || (run < 0 ? motion->phase < margin : motion->phase > 1 - margin);
        if (motion->finished) motion->phase = run > 0;
    } else if (motion->phase > 1 + margin || motion->phase < -margin) {
        motion->laps = floor(motion->phase);
        motion->phase -= motion->laps;
    }
    if (sends_cues) send_cues(animator, motion, blend.clips[0], run < 0);
    motion->begun = true;
}

static void fade(RgLayer *layer, double seconds) {
    RgMotion *last = newest(layer);
    if (layer->motions.count == 1) return;
    float weight = last->play.fade > 0 ? last->weight + (float)seconds / last->play.fade : 1;
    if (weight > 1 - 10 * margin) {
        begin(layer, *last, true);
        return;
    }
    float kept = (1 - weight) / (1 - last->weight);
    RG_EACH (motion, layer->motions) motion->weight *= kept;
    last->weight = weight;
}

static void advance_layer(const RgAnimator *animator, RgLayer *layer, double seconds) {
    if (!layer->motions.count) return;
    fade(layer, seconds);
    RgMotion *last = newest(layer);
    RG_EACH (motion, layer->motions) advance_motion(animator, motion, seconds, motion == last);
    if (last->finished && last->play.fades_out) stop_layer(animator, layer, last->play.fade);
}

void rg_animator_advance(RgAnimator *animator, double seconds) {
    animator->stepped = true;
    RG_EACH (layer, animator->background) advance_layer(animator, layer, seconds * animator->speed);
    RG_EACH (layer, animator->layers) {
        if (layer->motions.count) newest(layer)->age += seconds;
        advance_layer(animator, layer, seconds * animator->speed);
    }
}
