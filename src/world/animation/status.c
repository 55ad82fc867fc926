// Reads what an animator has been told, so that another can be told the same.
#include "world/animation/state.h"

RgLastPlay rg_layer_last_play(const RgAnimator *animator, uint32_t layer) {
    const RgLayer *playing = &animator->layers.items[layer];
    if (!playing->motions.count) return (RgLastPlay){0};
    const RgMotion *last = &playing->motions.items[playing->motions.count - 1];
    return (RgLastPlay){last->play, last->serial, last->age};
}

bool *rg_layer_masked_bones(const RgAnimator *animator, uint32_t layer) {
    return animator->layers.items[layer].masked;
}

int32_t rg_animator_cut_source(const RgAnimator *animator, uint32_t clip) {
    uint32_t whole_clips = animator->rig->clips.count;
    return clip < whole_clips ? -1 : (int32_t)animator->cuts.items[clip - whole_clips].source;
}

int32_t rg_animator_travel_bone(const RgAnimator *animator) {
    return animator->traveller.generation ? (int32_t)animator->rig->values.items[animator->travel_value].bone : -1;
}
