// Sound files for tests. short.ogg is 0.5 s of 440 Hz, and long.ogg is 9 s of 440 Hz on the left and 660 Hz on the
// right: sines of amplitude 0.5 at 24 kHz, encoded by `oggenc -q 4`.
#pragma once
#include "support/test.h"

enum { WAV_HEADER_SIZE = 44, WAV_INTEGERS = 1, WAV_FLOATS = 3 };

typedef struct {
    uint16_t encoding, channels;
    uint32_t rate;
    uint16_t bits;
} WavFormat;

static inline RgBytes make_wav(WavFormat format, const void *samples, uint32_t size) {
    uint32_t frame = format.channels * format.bits / 8U;
    uint32_t header[] = {0,
                         size + 36,
                         0,
                         0,
                         16,
                         format.encoding | (uint32_t)format.channels << 16,
                         format.rate,
                         format.rate * frame,
                         frame | (uint32_t)format.bits << 16,
                         0,
                         size};
    memcpy(&header[0], (char[4]){"RIFF"}, 4);
    memcpy(&header[2], (char[8]){"WAVEfmt "}, 8);
    memcpy(&header[9], (char[4]){"data"}, 4);
    RgBytes file = {RG_NEW(uint8_t, WAV_HEADER_SIZE + (size_t)size), WAV_HEADER_SIZE + (size_t)size};
    memcpy(file.data, header, WAV_HEADER_SIZE);
    memcpy(file.data + WAV_HEADER_SIZE, samples, size);
    return file;
}

static inline RgBytes read_ogg(const char *name) {
    RgBytes file;
    RgError err;
    char *path = rg_path_join(RG_SOURCE_FOLDER "/tests/audio", name);
    assert_true(rg_file_read(path, 1 << 20, &file, &err));
    free(path);
    return file;
}

// Frees the bytes, and returns the path.
static inline const char *put_file(const char *name, RgBytes file) {
    RgError err;
    const char *path = scratch_path(name);
    assert_true(rg_file_write(path, file.data, file.size, &err));
    free(file.data);
    return path;
}
