// Puts a saved sound in place of the clips that were loaded from it.
#include "audio/internal.h"

static void replace(RgAudio *audio, RgNamedClip *named, RgSoundClip *clip, RgSoundClips *retired) {
    RG_EACH (voice, audio->voices) {
        if (voice->clip != named->clip) continue;
        voice->clip = clip;
        voice->played = 0;
    }
    if (named->clip) RG_PUSH(*retired, named->clip);
    named->clip = clip;
}

RgReloadResult rg_audio_reload_file(RgAudio *audio, const char *path, RgSoundClips *retired) {
    RgReloadResult result = RG_RELOAD_UNUSED;
    RG_EACH (named, audio->clips) {
        RgError err;
        char *meant = rg_audio_find_file(audio, named->name, (RgWhere){0}, &err);
        bool same = meant && rg_file_is_same(meant, path);
        free(meant);
        if (!same) continue;
        RgSoundClip *clip = rg_sound_clip_load(path, &err);
        if (!clip) {
            rg_report_error(rg_world_report(audio->world), RG_PROBLEM, &err);
            return RG_RELOAD_REFUSED;
        }
        replace(audio, named, clip, retired);
        result = RG_RELOAD_DONE;
    }
    if (result == RG_RELOAD_DONE) rg_audio_retry_sources(audio);
    return result;
}
