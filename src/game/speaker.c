#include "game/speaker.h"

#include "audio/mixer.h"
#include "platform/audio.h"

struct RgSpeaker {
    RgAudioDevice *device;
    RgMixer mixer;
};

static void fill(void *mixer, float *out, uint32_t frames) {
    rg_mixer_render(mixer, out, frames);
}

RgSpeaker *rg_speaker_open(const char *game_folder, RgReport *report) {
    char *sounds = rg_path_find(game_folder, "sounds");
    if (!sounds) return NULL;
    free(sounds);
    RgSpeaker *speaker = RG_NEW(RgSpeaker, 1);
    RgError err;
    speaker->device = rg_audio_device_open(RG_MIX_RATE, fill, &speaker->mixer, &err);
    if (speaker->device) return speaker;
    rg_report_error(report, RG_NOTE, &err);
    free(speaker);
    return NULL;
}

void rg_speaker_close(RgSpeaker *speaker) {
    if (!speaker) return;
    rg_audio_device_close(speaker->device);
    rg_mixer_free(&speaker->mixer);
    free(speaker);
}

void rg_speaker_follow(RgSpeaker *speaker, const RgAudio *audio) {
    if (!speaker) return;
    rg_audio_device_lock(speaker->device);
    rg_mixer_follow(&speaker->mixer, rg_audio_voices(audio));
    rg_audio_device_unlock(speaker->device);
}

void rg_speaker_drop_clip(RgSpeaker *speaker, const RgAudio *audio, const RgSoundClip *clip) {
    if (!speaker) return;
    rg_audio_device_lock(speaker->device);
    rg_mixer_drop_clip(&speaker->mixer, rg_audio_voices(audio), clip);
    rg_audio_device_unlock(speaker->device);
}
