#include "net/replication/track.h"

// Its clock runs at most this much faster or slower than the world's while its delay changes.
static const double most_haste = 0.25;
static const double catch_up_steps = 30;

static RgTrackSample *sample_at(RgTrack *track, uint32_t number) {
    return &track->samples[number % RG_TRACK_SAMPLES];
}

static void push(RgTrack *track, RgTrackSample sample) {
    if (track->end - track->first == RG_TRACK_SAMPLES) {
        // Reports have grown dense while it still lags. The path hardly changes without the one before this.
        sample.jumped |= sample_at(track, --track->end)->jumped;
        sample.still = false;
    }
    *sample_at(track, track->end++) = sample;
}

void rg_track_add(RgTrack *track, RgTrackSample sample, double rested, uint32_t interval) {
    if (track->end) {
        RgTrackSample last = *sample_at(track, track->end - 1);
        if (rested > last.step) push(track, (RgTrackSample){rested, last.position, last.rotation, .still = true});
        // A lost report leaves one gap of two, which the usual delay covers.
        double gap = (sample.step - fmax(rested, last.step)) / interval;
        track->gap = rg_track_next_gap(track->gap, gap == 2 && track->gap < 1.5F ? 1.1 : gap);
    }
    push(track, sample);
}

static RgVec3 pace_to(RgTrack *track, uint32_t number) {
    const RgTrackSample *from = sample_at(track, number - 1), *to = sample_at(track, number);
    return to->jumped ? (RgVec3){0}
                      : glms_vec3_divs(rg_point_sub(to->position, from->position), (float)(to->step - from->step));
}

// Between the paces on either side, held so that the path neither overshoots a stop nor dips into the ground.
static RgVec3 slope_between(RgVec3 before, RgVec3 after) {
    RgVec3 slope = glms_vec3_lerp(before, after, 0.5F);
    float most_rise = before.y * after.y > 0 ? 3 * fminf(fabsf(before.y), fabsf(after.y)) : 0;
    slope.y = glm_clamp(slope.y, -most_rise, most_rise);
    float most = 2 * fminf(glms_vec3_norm(before), glms_vec3_norm(after)), length = glms_vec3_norm(slope);
    return length > most ? glms_vec3_scale(slope, most / length) : slope;
}

static RgPoint curve(RgTrack *track, float share) {
    RgTrackSample *from = sample_at(track, track->first), *to = sample_at(track, track->first + 1);
    RgVec3 pace = pace_to(track, track->first + 1);
    // One that was settled before this stretch was known may not suit it.
    if (!from->sloped || glms_vec3_norm(from->slope) > 3 * glms_vec3_norm(pace)) from->slope = pace;
    if (!to->sloped)
        to->slope = track->first + 2 < track->end ? slope_between(pace, pace_to(track, track->first + 2)) : pace;
    from->sloped = to->sloped = true;
    float span = (float)(to->step - from->step), rest = 1 - share;
    RgVec3 offset = glms_vec3_scale(pace, share * share * (3 - 2 * share) * span);
    offset = glms_vec3_muladds(from->slope, share * rest * rest * span, offset);
    return rg_point_add(from->position, glms_vec3_muladds(to->slope, -share * share * rest * span, offset));
}

bool rg_track_advance(RgTrack *track, double clock, uint32_t interval, RgPoint *position, RgQuat *rotation) {
    double wanted = clock - rg_track_delay(track->gap, interval), behind = wanted - track->step - 1;
    bool jumped = !track->begun;
    if (!track->begun || behind > 2 * catch_up_steps + 2.0 * track->gap * interval) track->step = wanted;
    else track->step += 1 + fmin(fmax(behind / catch_up_steps, -most_haste), most_haste);
    track->begun = true;
    for (; track->first + 1 < track->end; track->first++) {
        const RgTrackSample *next = sample_at(track, track->first + 1);
        if (next->still) track->step = fmax(track->step, fmin(wanted, next->step)); // Nobody sees a rest cut short.
        if (track->step < next->step) break;
        jumped |= next->jumped;
    }
    const RgTrackSample *from = sample_at(track, track->first), *to = sample_at(track, track->first + 1);
    *position = from->position;
    *rotation = from->rotation;
    if (track->first + 1 == track->end) {
        track->step = fmin(track->step, from->step);
    } else if (!to->jumped && !to->still && track->step > from->step) {
        float share = (float)((track->step - from->step) / (to->step - from->step));
        *position = curve(track, share);
        *rotation = rg_quat_slerp(from->rotation, to->rotation, share);
    }
    return jumped;
}

void rg_track_skip(RgTrack *track) {
    track->first = track->end - 1;
    track->gap = 1;
    track->begun = false;
}
