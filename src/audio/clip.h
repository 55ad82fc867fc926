// A sound file in memory. It never changes once loaded, so any thread may read it.
#pragma once
#include "base/file.h"

enum { RG_MAX_SOUND_BYTES = 128 << 20, RG_MIN_SOUND_RATE = 1000, RG_MAX_SOUND_RATE = 384000 };

typedef struct {
    int channels;    // 1 or 2.
    int rate;        // Frames a second.
    uint32_t frames; // At least 1.
    float *samples;  // Interleaved, from -1 to 1. NULL if it is streamed,
    RgBytes ogg;     // from these.
} RgSoundClip;

// Reads a WAV or Ogg Vorbis file, whatever its name ends with. A long Ogg stays compressed.
RgSoundClip *rg_sound_clip_load(const char *path, RgError *err);
void rg_sound_clip_destroy(RgSoundClip *clip); // Ignores NULL.

// One pass through a clip, which outlives it.
typedef struct {
    const RgSoundClip *clip;
    struct stb_vorbis *decoder; // For a streamed clip.
    uint32_t next_frame;
} RgSoundReader;

RgSoundReader rg_sound_reader_open(const RgSoundClip *clip);
void rg_sound_reader_close(RgSoundReader *reader);
void rg_sound_reader_rewind(RgSoundReader *reader);
// Fills `out` with up to `frames` of the clip's channels, and returns how many: fewer only at the end.
uint32_t rg_sound_reader_read(RgSoundReader *reader, float *out, uint32_t frames);
