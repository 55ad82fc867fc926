// The default audio device. Open and close it on the main thread, while a window is open.
#pragma once
#include "base/error.h"

typedef struct RgAudioDevice RgAudioDevice;

// Writes `frames` pairs of left and right. It is called on the device's thread, and never while that is locked.
typedef void RgAudioFill(void *user, float *out, uint32_t frames);

RgAudioDevice *rg_audio_device_open(int rate, RgAudioFill *fill, void *user, RgError *err);
void rg_audio_device_close(RgAudioDevice *device); // Ignores NULL.
void rg_audio_device_lock(RgAudioDevice *device);
void rg_audio_device_unlock(RgAudioDevice *device);
