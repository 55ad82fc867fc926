// What a game is playing, as part of its simulation: it advances by steps and makes no samples, so it is the same with
// or without a device. A mixer (mixer.h) turns it into sound. Meters and seconds. One thread at a time.
#pragma once
#include "audio/clip.h"
#include "base/reload.h"
#include "world/world.h"

enum { RG_MAX_VOICES = 256, RG_MAX_SOUND_GROUPS = 32 };
enum { RG_GROUP_MASTER, RG_GROUP_MUSIC, RG_GROUP_EFFECTS }; // The groups that every game has.

#define RG_MAX_VOLUME 10.0F
#define RG_MIN_PITCH 0.05F
#define RG_MAX_PITCH 8.0F

typedef struct RgAudio RgAudio;
typedef uint64_t RgVoiceId; // Rises with each voice. 0 names none.

typedef struct {
    float volume, pitch; // 1 is as recorded.
    bool loop;
    uint32_t group;
    float fade_in;     // Seconds.
    float range;       // How far it carries from its place. 0 is no place: it is heard everywhere.
    RgPoint position;  // Its place,
    RgObjectId object; // unless it follows this.
} RgVoiceOptions;

// One playing of a clip.
typedef struct {
    RgVoiceId id;
    const char *name;
    const RgSoundClip *clip;
    RgVoiceOptions options;
    double played;         // Seconds of the clip.
    float fade, fade_rate; // From 0 to 1, and its change a second.
    float gains[2];        // Left and right, with everything applied.
    bool ran_out;          // It reached its end in the last step, and goes in the next.
} RgVoice;

typedef RG_ARRAY(RgVoice) RgVoices;

// `world` and `game_folder` outlive it.
RgAudio *rg_audio_create(RgWorld *world, const char *game_folder);
void rg_audio_destroy(RgAudio *audio); // Frees every clip, so close any mixer first. Ignores NULL.

// The clip in the game's sounds/, loaded once. If it is missing or damaged, reports that and gives NULL.
const RgSoundClip *rg_audio_clip(RgAudio *audio, const char *name, RgWhere where);

typedef RG_ARRAY(RgSoundClip *) RgSoundClips;

// Loads a saved file again, and starts over the voices that were playing it. The caller destroys the clips that this
// adds to `retired`, once no mixer has them.
RgReloadResult rg_audio_reload_file(RgAudio *audio, const char *path, RgSoundClips *retired);

// Gives no voice if the clip is missing, or if the most are playing and none can make way: the quietest that is neither
// a loop nor music does. Either is reported.
RgVoiceId rg_audio_play(RgAudio *audio, const char *name, const RgVoiceOptions *options, RgWhere where);
// NULL once it has ended. Its volume, pitch and place may be changed. Valid until a voice is next played or stopped.
RgVoiceOptions *rg_audio_voice(RgAudio *audio, RgVoiceId id);
void rg_audio_stop(RgAudio *audio, RgVoiceId id, float fade_seconds); // Ignores one that has ended.

const RgVoices *rg_audio_voices(const RgAudio *audio); // By rising id.
const RgVoice *rg_voices_find(const RgVoices *voices, RgVoiceId id);

// Finds a group, or adds it at a volume of 1. Fails past RG_MAX_SOUND_GROUPS.
bool rg_audio_group(RgAudio *audio, const char *name, uint32_t *group, RgWhere where, RgError *err);
float rg_audio_group_volume(const RgAudio *audio, uint32_t group);
void rg_audio_set_group_volume(RgAudio *audio, uint32_t group, float volume);
// From the options menu. It multiplies the volume above, which a game may change for its own ends.
// Ignores a group that does not exist.
void rg_audio_set_player_volume(RgAudio *audio, uint32_t group, float volume);
// For a pause: silences what rg_audio_end_level would stop.
void rg_audio_hush_level(RgAudio *audio, bool hushed);

// At the end of a step: starts and stops the objects' own sounds, and hears every voice from the world's camera.
void rg_audio_step(RgAudio *audio, double seconds);
// Stops what belongs to a level: every voice that loops or has a place, but for music with no place.
void rg_audio_end_level(RgAudio *audio);
