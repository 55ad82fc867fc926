// RIFF WAVE files of integer or floating-point samples.
#include <string.h>

#include "audio/formats.h"

enum { INTEGERS = 1, FLOATS = 3, EXTENSIBLE = 0xFFFE };
enum { FILE_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, FORMAT_SIZE = 16, EXTENSIBLE_FORMAT_SIZE = 40 };

// A program that writes to a pipe cannot know the last chunk's size, so one that overruns the file ends with it.
static RgBytes find_chunk(RgBytes file, const char *name) {
    for (size_t at = FILE_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= file.size;) {
        size_t size = rg_little_endian(file.data + at + 4, 4), left = file.size - at - CHUNK_HEADER_SIZE;
        if (memcmp(file.data + at, name, 4) == 0)
            return (RgBytes){file.data + at + CHUNK_HEADER_SIZE, size < left ? size : left};
        at += CHUNK_HEADER_SIZE + size + size % 2;
    }
    return (RgBytes){0};
}

static double integer_sample(const uint8_t *bytes, size_t size) {
    if (size == 1) return bytes[0] / 128.0 - 1; // Only these are unsigned.
    return (int32_t)(uint32_t)(rg_little_endian(bytes, size) << (32 - 8 * size)) / 2147483648.0;
}

static double float_sample(const uint8_t *bytes, size_t size) {
    union {
        float narrow;
        double wide;
    } sample = {0};
    memcpy(&sample, bytes, size);
    return size == sizeof sample.narrow ? sample.narrow : sample.wide;
}

bool rg_wav_decode(RgSoundClip *clip, RgBytes file, RgWhere where, RgError *err) {
    if (file.size < FILE_HEADER_SIZE || memcmp(file.data, "RIFF", 4) != 0 || memcmp(file.data + 8, "WAVE", 4) != 0)
        return rg_fail(err, where, "is not a WAV or Ogg Vorbis file; convert it to one of those");
    RgBytes format = find_chunk(file, "fmt "), data = find_chunk(file, "data");
    if (format.size < FORMAT_SIZE || !data.data)
        return rg_fail(err, where, "is a damaged WAV file, with no %s; export it again",
                       format.size < FORMAT_SIZE ? "format" : "samples");

    uint64_t encoding = rg_little_endian(format.data, 2), channels = rg_little_endian(format.data + 2, 2);
    uint64_t rate = rg_little_endian(format.data + 4, 4), bits = rg_little_endian(format.data + 14, 2);
    if (encoding == EXTENSIBLE && format.size >= EXTENSIBLE_FORMAT_SIZE)
        encoding = rg_little_endian(format.data + 24, 2);
    size_t size = (bits + 7) / 8;
    if (!(encoding == INTEGERS && size >= 1 && size <= 4) && !(encoding == FLOATS && (bits == 32 || bits == 64)))
        return rg_fail(err, where, "is a compressed or unusual WAV file; export it as 16-bit PCM, or as Ogg Vorbis");
    if (!rg_sound_clip_set_shape(clip, channels, rate, channels ? data.size / size / channels : 0, where, err))
        return false;

    size_t count = clip->frames * channels;
    clip->samples = RG_NEW(float, count);
    for (size_t i = 0; i < count; i++)
        clip->samples[i] =
            rg_sample_limit((encoding == FLOATS ? float_sample : integer_sample)(data.data + i * size, size));
    return true;
}
