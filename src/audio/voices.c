// The life of a voice: played, faded, run out or stopped.
#include <string.h>

#include "audio/internal.h"
#include "world/object.h"
#include "world/transform.h"

// Rounding must not make a half-second sound, or fade, last 31 steps.
static const double time_slack = 1e-9;
static const float fade_slack = 1e-4F;

const RgVoices *rg_audio_voices(const RgAudio *audio) {
    return &audio->voices;
}

static int compare_id(const void *id, const void *voice) {
    return RG_COMPARE(*(const RgVoiceId *)id, ((const RgVoice *)voice)->id);
}

const RgVoice *rg_voices_find(const RgVoices *voices, RgVoiceId id) {
    return voices->count ? bsearch(&id, voices->items, voices->count, sizeof(RgVoice), compare_id) : NULL;
}

static RgVoice *find_playing(RgAudio *audio, RgVoiceId id) {
    RgVoice *voice = (RgVoice *)rg_voices_find(&audio->voices, id);
    return voice && !voice->ran_out ? voice : NULL;
}

RgVoiceOptions *rg_audio_voice(RgAudio *audio, RgVoiceId id) {
    RgVoice *voice = find_playing(audio, id);
    return voice ? &voice->options : NULL;
}

static void remove_voice(RgVoices *voices, RgVoice *voice) {
    voices->count--;
    memmove(voice, voice + 1, (size_t)(voices->items + voices->count - voice) * sizeof *voice);
}

static float loudness(const RgVoice *voice) {
    return voice->ran_out ? 0 : voice->gains[0] + voice->gains[1];
}

static bool make_room(RgVoices *voices) {
    if (voices->count < RG_MAX_VOICES) return true;
    RgVoice *quietest = NULL;
    RG_EACH (voice, *voices) {
        if (voice->options.loop || voice->options.group == RG_GROUP_MUSIC) continue;
        if (!quietest || loudness(voice) < loudness(quietest)) quietest = voice;
    }
    if (quietest) remove_voice(voices, quietest);
    return quietest;
}

// Returns whether it has lost its object. It then stays where that was last.
static bool follow_object(const RgWorld *world, RgVoiceOptions *options) {
    if (!options->object.generation) return false;
    if (!rg_object_exists(world, options->object)) return true;
    options->position = rg_transform_position(world, options->object);
    return false;
}

RgVoiceId rg_audio_play(RgAudio *audio, const char *name, const RgVoiceOptions *options, RgWhere where) {
    const RgNamedClip *named = rg_audio_named_clip(audio, name, where);
    if (!named->clip) return 0;
    if (!make_room(&audio->voices)) {
        rg_report(rg_world_report(audio->world), RG_WARNING, (RgWhere){0},
                  "\"%s\" was not played, because %d loops are playing already; stop some", name, RG_MAX_VOICES);
        return 0;
    }
    RgVoice voice = {.id = ++audio->last_id, .name = named->name, .clip = named->clip, .options = *options};
    if (options->fade_in > 0) voice.fade_rate = 1 / options->fade_in;
    else voice.fade = 1;
    follow_object(audio->world, &voice.options);
    rg_audio_hear(audio, &voice);
    RG_PUSH(audio->voices, voice);
    return voice.id;
}

void rg_audio_stop(RgAudio *audio, RgVoiceId id, float fade_seconds) {
    RgVoice *voice = find_playing(audio, id);
    if (!voice) return;
    if (fade_seconds > 0 && voice->fade > 0) voice->fade_rate = fminf(-voice->fade / fade_seconds, voice->fade_rate);
    else remove_voice(&audio->voices, voice);
}

// Returns whether it stays.
static bool advance(RgAudio *audio, RgVoice *voice, double seconds) {
    bool orphaned = follow_object(audio->world, &voice->options);
    voice->fade = fminf(voice->fade + voice->fade_rate * (float)seconds, 1);
    bool faded_out = voice->fade_rate < 0 && voice->fade < fade_slack;
    if (voice->ran_out || faded_out || (orphaned && voice->options.loop)) return false;
    voice->played += seconds * voice->options.pitch;
    voice->ran_out =
        !voice->options.loop && voice->played + time_slack >= (double)voice->clip->frames / voice->clip->rate;
    rg_audio_hear(audio, voice);
    return true;
}

void rg_audio_step(RgAudio *audio, double seconds) {
    rg_audio_sync_sources(audio);
    uint32_t kept = 0;
    RG_EACH (voice, audio->voices)
        if (advance(audio, voice, seconds)) audio->voices.items[kept++] = *voice;
    audio->voices.count = kept;
}

void rg_audio_end_level(RgAudio *audio) {
    uint32_t kept = 0;
    RG_EACH (voice, audio->voices)
        if (!rg_voice_belongs_to_level(&voice->options)) audio->voices.items[kept++] = *voice;
    audio->voices.count = kept;
}
