// Turns a game's voices into stereo samples, at the pace of whoever asks. It only reads the game, so sound goes on
// through a slow frame and the game cannot tell whether anyone listens. One thread at a time.
#pragma once
#include "audio/audio.h"

enum { RG_MIX_RATE = 48000 };

// All zeroes is a silent mixer. The clips that it has seen must outlive it.
typedef struct {
    RG_ARRAY(struct RgMixerTrack) tracks;
    RgVoiceId newest;
    float excess; // How far the loudest recent sample was over 1.
} RgMixer;

void rg_mixer_free(RgMixer *mixer);
// Call after every step. Starts the new voices, glides the others to their gains, and fades out those that are gone.
void rg_mixer_follow(RgMixer *mixer, const RgVoices *voices);
// Lets go of a clip. Voices that have another in its place start on that.
void rg_mixer_drop_clip(RgMixer *mixer, const RgVoices *voices, const RgSoundClip *clip);
// Writes `frames` pairs of left and right, from -1 to 1. Allocates nothing.
void rg_mixer_render(RgMixer *mixer, float *out, uint32_t frames);
