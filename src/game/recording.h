// A play's input as a file, from which the same play can be run again. docs/input.md describes the format.
#pragma once
#include <jansson.h>
#include <stdio.h>

#include "base/array.h"
#include "platform/input.h"

// What a play starts from.
typedef struct {
    uint64_t seed; // Below 2^63.
    const char *scene;
    int view_width, view_height;
    json_t *options; // What the player had chosen, or NULL.
} RgPlayStart;

typedef struct {
    FILE *file;
    const char *path;
    RgInput last;
} RgRecorder;

// Each step is written at once, so that a play which ends in a crash can still be replayed.
bool rg_recorder_open(RgRecorder *recorder, const char *path, const RgPlayStart *start, RgError *err);
bool rg_recorder_add(RgRecorder *recorder, const RgInput *input, RgError *err);
void rg_recorder_close(RgRecorder *recorder); // Ignores all zeroes.

typedef struct {
    RgPlayStart start;
    RG_ARRAY(RgInput) steps;
} RgReplay;

bool rg_replay_read(RgReplay *replay, const char *path, RgError *err); // Free it even if this fails.
RgInput rg_replay_input(const RgReplay *replay, uint64_t step);        // From 0. Past the end, nothing is held.
void rg_replay_free(RgReplay *replay);
