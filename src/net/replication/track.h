// The reported poses of one object, and a smooth path through them. Times are a server's steps. An object that is
// reported seldom is shown further in the past, so that there is always a pose ahead to move toward.
#pragma once
#include <stdint.h>

#include "base/math.h"

enum { RG_TRACK_SAMPLES = 32 };

typedef struct {
    double step;
    RgPoint position;
    RgQuat rotation;
    RgVec3 slope; // Meters a step. It is settled when the path first needs it.
    bool sloped;
    bool jumped; // To here.
    bool still;  // Until here.
    bool echo;   // The report spoke of a jump, which may have been before an earlier one.
} RgTrackSample;

// All zeroes is an empty one.
typedef struct {
    RgTrackSample samples[RG_TRACK_SAMPLES];
    uint32_t first, end; // They only rise.
    double step;         // That it shows.
    float gap;           // Updates between reports, lately.
    bool begun;
} RgTrack;

// `rested` is when it set off from rest, or 0.
void rg_track_add(RgTrack *track, RgTrackSample sample, double rested, uint32_t interval);
// Moves on by about one step, toward `clock` less its own delay. Returns whether it jumped. It must have a sample.
bool rg_track_advance(RgTrack *track, double clock, uint32_t interval, RgPoint *position, RgQuat *rotation);

void rg_track_skip(RgTrack *track); // To its newest sample.

// A server follows these two as well, to know what a player saw.
static inline float rg_track_next_gap(float gap, double latest) {
    return fminf(fmaxf((float)latest, gap + ((float)latest - gap) / 4), 120);
}

static inline double rg_track_delay(float gap, uint32_t interval) {
    return fmax(gap - 1, 0) * 1.25 * interval;
}

// One that has reached its last pose has nothing to wait for.
static inline double rg_track_present_delay(const RgTrack *track, uint32_t interval) {
    return track->first + 1 < track->end ? rg_track_delay(track->gap, interval) : 0;
}
