// Reads a channel between its keys.
#pragma once
#include "asset/model.h"

// A time's place among keys. Most channels of a clip share their key times, and so can share one search.
typedef struct {
    const float *times; // Those that were searched.
    uint32_t key_count, key;
    float share, duration; // Of the way to the next key; seconds between the two.
} RgKeyCursor;

// Writes the channel's `width` floats at `time`, which is held at the first and last keys. A rotation has unit length.
// `cursor` starts as zeroes, and serves for one `time`.
void rg_channel_sample(const RgChannel *channel, float time, RgKeyCursor *cursor, float *out);

// Scales four floats to unit length. With no length they become no rotation.
void rg_rotation_normalize(float *rotation);
