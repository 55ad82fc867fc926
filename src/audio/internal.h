// What the files of this folder share.
#pragma once
#include "audio/audio.h"

typedef struct {
    char *name;
    RgSoundClip *clip; // NULL if it could not be loaded.
} RgNamedClip;

typedef struct {
    char *name;
    float volume, player_volume;
} RgSoundGroup;

// What an object's `sound` property has started.
typedef struct {
    uint64_t key; // A hash of the object and of what it plays; 0 for nothing.
    RgVoiceId voice;
} RgSoundSource;

struct RgAudio {
    RgWorld *world;
    const char *game_folder;
    RG_ARRAY(RgNamedClip) clips;
    RG_ARRAY(RgSoundGroup) groups;
    RG_ARRAY(RgSoundSource) sources; // By the object's slot.
    RgVoices voices;
    RgVoiceId last_id;
    bool hushed;
};

static inline bool rg_voice_belongs_to_level(const RgVoiceOptions *options) {
    return options->range != 0 || (options->loop && options->group != RG_GROUP_MUSIC);
}

const RgNamedClip *rg_audio_named_clip(RgAudio *audio, const char *name, RgWhere where); // Valid until the next call.
char *rg_audio_find_file(const RgAudio *audio, const char *name, RgWhere where, RgError *err);
void rg_audio_sync_sources(RgAudio *audio);
void rg_audio_retry_sources(RgAudio *audio); // Those whose sound could not be played.
// Sets the voice's gains from its volumes, its fade and where it is from the camera.
void rg_audio_hear(const RgAudio *audio, RgVoice *voice);
