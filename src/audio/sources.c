// Objects with a `sound` property, each of which plays from when it becomes active.
#include "audio/internal.h"
#include "world/object.h"

// A source starts over when this changes.
static uint64_t key_of(const RgObject *object) {
    if (!object || !object->active || !object->settings.sound.name[0]) return 0;
    const RgSoundSettings *sound = &object->settings.sound;
    return rg_hash_text(rg_hash_number(object->id.generation, sound->loop), sound->name) | 1;
}

static RgVoiceOptions options_of(RgAudio *audio, const RgObject *object) {
    const RgSoundSettings *sound = &object->settings.sound;
    RgVoiceOptions options = {.volume = sound->volume,
                              .pitch = sound->pitch,
                              .loop = sound->loop,
                              .range = sound->range,
                              .object = object->id};
    RgError err;
    if (!rg_audio_group(audio, sound->group, &options.group, rg_object_where(object), &err)) {
        rg_report_error(rg_world_report(audio->world), RG_PROBLEM, &err);
        options.group = RG_GROUP_EFFECTS;
    }
    return options;
}

static void sync_source(RgAudio *audio, uint32_t slot) {
    const RgObject *object = rg_world_slot(audio->world, slot);
    uint64_t key = key_of(object);
    if (slot >= audio->sources.count) {
        if (!key) return;
        RG_RESIZE(audio->sources, slot + 1);
    }
    RgSoundSource *source = &audio->sources.items[slot];
    RgVoiceOptions *playing = rg_audio_voice(audio, source->voice);
    if (key == source->key) {
        if (playing) *playing = options_of(audio, object);
        return;
    }
    // A single sound is left to finish, so that an explosion is heard after its object has gone.
    if (playing && playing->loop) rg_audio_stop(audio, source->voice, 0);
    *source = (RgSoundSource){.key = key};
    if (!key) return;
    RgVoiceOptions options = options_of(audio, object);
    source->voice = rg_audio_play(audio, object->settings.sound.name, &options, rg_object_where(object));
}

void rg_audio_sync_sources(RgAudio *audio) {
    RG_EACH (slot, *rg_world_changed_slots(audio->world, RG_WATCHER_AUDIO)) sync_source(audio, *slot);
    rg_world_clear_changes(audio->world, RG_WATCHER_AUDIO);
}

void rg_audio_retry_sources(RgAudio *audio) {
    for (uint32_t slot = 0; slot < audio->sources.count; slot++) {
        RgSoundSource *source = &audio->sources.items[slot];
        if (!source->key || source->voice) continue;
        source->key = 0;
        sync_source(audio, slot);
    }
}
