// What clip.c needs of each file format. Each fills `clip`, which the caller destroys even after a failure.
#pragma once
#include <math.h>

#include "audio/clip.h"

static inline uint64_t rg_little_endian(const uint8_t *bytes, size_t count) {
    uint64_t number = 0;
    while (count--) number = number << 8 | bytes[count];
    return number;
}

// One NaN would spread to everything mixed after it.
static inline float rg_sample_limit(double sample) {
    return isnan(sample) ? 0 : sample > 1 ? 1 : sample < -1 ? -1 : (float)sample;
}

// Checks these against the limits, and sets them.
bool rg_sound_clip_set_shape(RgSoundClip *clip, uint64_t channels, uint64_t rate, uint64_t frames, RgWhere where,
                             RgError *err);

bool rg_wav_decode(RgSoundClip *clip, RgBytes file, RgWhere where, RgError *err);
// Checks the file in `clip->ogg` and finds its shape. Decodes no samples.
bool rg_ogg_inspect(RgSoundClip *clip, RgWhere where, RgError *err);
