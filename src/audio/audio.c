// A game's clips and volume groups.
#include <string.h>

#include "asset/game_file.h"
#include "audio/internal.h"
#include "base/text.h"

RgAudio *rg_audio_create(RgWorld *world, const char *game_folder) {
    static const char *const groups[] = {
        [RG_GROUP_MASTER] = "master", [RG_GROUP_MUSIC] = "music", [RG_GROUP_EFFECTS] = "effects"};
    RgAudio *audio = RG_NEW(RgAudio, 1);
    *audio = (RgAudio){.world = world, .game_folder = game_folder};
    for (size_t i = 0; i < RG_COUNT(groups); i++) RG_PUSH(audio->groups, (RgSoundGroup){rg_copy_text(groups[i]), 1, 1});
    rg_world_watch(world, RG_WATCHER_AUDIO, RG_CHANGE_LIFE | RG_CHANGE_LOOK);
    return audio;
}

void rg_audio_destroy(RgAudio *audio) {
    if (!audio) return;
    RG_EACH (named, audio->clips) {
        free(named->name);
        rg_sound_clip_destroy(named->clip);
    }
    RG_EACH (group, audio->groups) free(group->name);
    free(audio->clips.items);
    free(audio->groups.items);
    free(audio->sources.items);
    free(audio->voices.items);
    free(audio);
}

char *rg_audio_find_file(const RgAudio *audio, const char *name, RgWhere where, RgError *err) {
    static const char *const endings[] = {".ogg", ".wav", NULL};
    return rg_game_file_find(audio->game_folder, "sounds", name, endings, where, err);
}

const RgNamedClip *rg_audio_named_clip(RgAudio *audio, const char *name, RgWhere where) {
    RG_EACH (named, audio->clips)
        if (strcmp(named->name, name) == 0) return named;
    RgError err;
    char *path = rg_audio_find_file(audio, name, where, &err);
    RgSoundClip *clip = path ? rg_sound_clip_load(path, &err) : NULL;
    free(path);
    if (!clip) rg_report_error(rg_world_report(audio->world), RG_PROBLEM, &err);
    RG_PUSH(audio->clips, (RgNamedClip){rg_copy_text(name), clip});
    return &audio->clips.items[audio->clips.count - 1];
}

const RgSoundClip *rg_audio_clip(RgAudio *audio, const char *name, RgWhere where) {
    return rg_audio_named_clip(audio, name, where)->clip;
}

bool rg_audio_group(RgAudio *audio, const char *name, uint32_t *group, RgWhere where, RgError *err) {
    for (*group = 0; *group < audio->groups.count; ++*group)
        if (rg_text_matches(name, audio->groups.items[*group].name)) return true;
    if (*group == RG_MAX_SOUND_GROUPS)
        return rg_fail(err, where, "a game has at most %d sound groups, so there is no room for \"%s\"; share one",
                       RG_MAX_SOUND_GROUPS, name);
    RG_PUSH(audio->groups, (RgSoundGroup){rg_copy_text(name), 1, 1});
    return true;
}

float rg_audio_group_volume(const RgAudio *audio, uint32_t group) {
    return audio->groups.items[group].volume;
}

void rg_audio_set_player_volume(RgAudio *audio, uint32_t group, float volume) {
    if (group < audio->groups.count) audio->groups.items[group].player_volume = volume;
}

void rg_audio_hush_level(RgAudio *audio, bool hushed) {
    audio->hushed = hushed;
}

void rg_audio_set_group_volume(RgAudio *audio, uint32_t group, float volume) {
    audio->groups.items[group].volume = volume;
}
