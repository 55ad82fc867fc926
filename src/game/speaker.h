// Plays a simulation's voices on the audio device.
#pragma once
#include "audio/audio.h"

typedef struct RgSpeaker RgSpeaker;

// NULL if the game has no sounds; or, with a note, if there is no device. Close it before the window and the
// simulation.
RgSpeaker *rg_speaker_open(const char *game_folder, RgReport *report);
void rg_speaker_close(RgSpeaker *speaker);                        // Ignores NULL.
void rg_speaker_follow(RgSpeaker *speaker, const RgAudio *audio); // After every step. Ignores NULL.
// As rg_mixer_drop_clip. Ignores NULL.
void rg_speaker_drop_clip(RgSpeaker *speaker, const RgAudio *audio, const RgSoundClip *clip);
