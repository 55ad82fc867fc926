#include "platform/audio.h"

#include <SDL3/SDL.h>
#include <stdlib.h>

enum { BLOCK_FRAMES = 256, FRAME_BYTES = 2 * sizeof(float) };

struct RgAudioDevice {
    SDL_AudioStream *stream;
    RgAudioFill *fill;
    void *user;
};

// SDL holds the stream's lock around this.
static void feed(void *user, SDL_AudioStream *stream, int wanted_bytes, int total_bytes) {
    (void)total_bytes;
    const RgAudioDevice *device = user;
    float block[2 * BLOCK_FRAMES];
    for (; wanted_bytes > 0; wanted_bytes -= BLOCK_FRAMES * FRAME_BYTES) {
        device->fill(device->user, block, BLOCK_FRAMES);
        SDL_PutAudioStreamData(stream, block, sizeof block);
    }
}

RgAudioDevice *rg_audio_device_open(int rate, RgAudioFill *fill, void *user, RgError *err) {
    RgAudioDevice *device = RG_NEW(RgAudioDevice, 1);
    *device = (RgAudioDevice){.fill = fill, .user = user};
    SDL_AudioSpec format = {.format = SDL_AUDIO_F32, .channels = 2, .freq = rate};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO))
        device->stream = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, feed, device);
    if (device->stream && SDL_ResumeAudioStreamDevice(device->stream)) return device;
    rg_fail(err, (RgWhere){0}, "there is no audio device (%s), so the game is silent", SDL_GetError());
    rg_audio_device_close(device);
    return NULL;
}

void rg_audio_device_close(RgAudioDevice *device) {
    if (!device) return;
    if (device->stream) SDL_DestroyAudioStream(device->stream);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    free(device);
}

void rg_audio_device_lock(RgAudioDevice *device) {
    SDL_LockAudioStream(device->stream);
}

void rg_audio_device_unlock(RgAudioDevice *device) {
    SDL_UnlockAudioStream(device->stream);
}
