#include "audio/clip.h"

#include <inttypes.h>
#include <string.h>

#include "audio/formats.h"
#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

// Seconds. Shorter sounds are played often and many at once, so they are decoded once.
enum { SHORTEST_STREAMED = 8 };

bool rg_sound_clip_set_shape(RgSoundClip *clip, uint64_t channels, uint64_t rate, uint64_t frames, RgWhere where,
                             RgError *err) {
    if (channels < 1 || channels > 2)
        return rg_fail(err, where, "has %" PRIu64 " channels; export it as mono or stereo", channels);
    if (rate < RG_MIN_SOUND_RATE || rate > RG_MAX_SOUND_RATE)
        return rg_fail(err, where, "has a sample rate of %" PRIu64 " Hz; export it at 44100 or 48000 Hz", rate);
    if (frames == 0) return rg_fail(err, where, "holds no sound; export it again");
    if (frames > INT32_MAX) return rg_fail(err, where, "is too long to play; cut it into parts");
    clip->channels = (int)channels;
    clip->rate = (int)rate;
    clip->frames = (uint32_t)frames;
    return true;
}

static void decode_whole(RgSoundClip *clip) {
    float *samples = RG_NEW(float, (size_t)clip->frames *(size_t)clip->channels);
    RgSoundReader reader = rg_sound_reader_open(clip);
    rg_sound_reader_read(&reader, samples, clip->frames);
    rg_sound_reader_close(&reader);
    free(clip->ogg.data);
    clip->ogg = (RgBytes){0};
    clip->samples = samples;
}

RgSoundClip *rg_sound_clip_load(const char *path, RgError *err) {
    RgBytes file;
    if (!rg_file_read(path, RG_MAX_SOUND_BYTES, &file, err)) return NULL;
    RgSoundClip *clip = RG_NEW(RgSoundClip, 1);
    RgWhere where = {.file = path};
    bool ok;
    if (file.size >= 4 && memcmp(file.data, "OggS", 4) == 0) {
        clip->ogg = file;
        ok = rg_ogg_inspect(clip, where, err);
        if (ok && clip->frames < (uint32_t)clip->rate * SHORTEST_STREAMED) decode_whole(clip);
    } else {
        ok = rg_wav_decode(clip, file, where, err);
        free(file.data);
    }
    if (ok) return clip;
    rg_sound_clip_destroy(clip);
    return NULL;
}

void rg_sound_clip_destroy(RgSoundClip *clip) {
    if (!clip) return;
    free(clip->samples);
    free(clip->ogg.data);
    free(clip);
}

RgSoundReader rg_sound_reader_open(const RgSoundClip *clip) {
    RgSoundReader reader = {.clip = clip};
    if (clip->samples) return reader;
    reader.decoder = stb_vorbis_open_memory(clip->ogg.data, (int)clip->ogg.size, NULL, NULL);
    if (!reader.decoder) rg_out_of_memory(1, clip->ogg.size); // The same bytes opened when the clip was loaded.
    return reader;
}

void rg_sound_reader_close(RgSoundReader *reader) {
    if (reader->decoder) stb_vorbis_close(reader->decoder);
    *reader = (RgSoundReader){0};
}

void rg_sound_reader_rewind(RgSoundReader *reader) {
    reader->next_frame = 0;
    if (reader->decoder) stb_vorbis_seek_start(reader->decoder);
}

uint32_t rg_sound_reader_read(RgSoundReader *reader, float *out, uint32_t frames) {
    const RgSoundClip *clip = reader->clip;
    if (frames > clip->frames - reader->next_frame) frames = clip->frames - reader->next_frame;
    size_t channels = (size_t)clip->channels, count = frames * channels;
    if (reader->decoder) {
        size_t decoded = channels * (size_t)stb_vorbis_get_samples_float_interleaved(reader->decoder, clip->channels,
                                                                                     out, (int)count);
        // A stream that holds less than it declares is filled out, so that it lasts as long as the game expects.
        for (size_t i = 0; i < count; i++) out[i] = i < decoded ? rg_sample_limit(out[i]) : 0;
    } else memcpy(out, clip->samples + reader->next_frame * channels, count * sizeof *out);
    reader->next_frame += frames;
    return frames;
}
