#include "audio/mixer.h"

#include <string.h>

// In frames of the mix. A gain glides for one step, so that a fade is one smooth line. A sound's two ends are only
// rounded off, which keeps a sharp attack sharp.
enum { GLIDE_FRAMES = RG_MIX_RATE / 60, EDGE_FRAMES = RG_MIX_RATE / 500 };
enum { READ_FRAMES = 256, TAPS = 4 };

// What the limiter's excess is multiplied by each frame: it lets go over about 0.1 s.
static const float limiter_release = 1 - 10.0F / RG_MIX_RATE;

typedef struct RgMixerTrack {
    RgVoiceId voice;
    RgSoundReader reader;
    bool loop, placed;
    bool ran_out;  // The game takes it to have ended, and what is left of it plays out.
    bool stopped;  // It goes once it has glided to silence.
    double stride; // Frames of the clip for one of the mix.
    double left;   // Frames of the clip until its end, unless it loops.
    uint32_t age;  // Frames of the mix, up to EDGE_FRAMES.

    float gains[2], targets[2];
    uint32_t glide; // Frames until the gains are at their targets.

    float taps[TAPS][2]; // The sound is `between` the second and the third.
    double between;
    float block[READ_FRAMES * 2];
    uint32_t block_frames, block_used;
} Track;

static void read_block(Track *track) {
    if (track->loop && track->reader.next_frame == track->reader.clip->frames) rg_sound_reader_rewind(&track->reader);
    track->block_frames = rg_sound_reader_read(&track->reader, track->block, READ_FRAMES);
    track->block_used = 0;
}

static void take_frame(Track *track) {
    if (track->block_used == track->block_frames) read_block(track);
    memmove(track->taps[0], track->taps[1], sizeof track->taps[0] * (TAPS - 1));
    if (!track->block_frames) return;
    size_t channels = (size_t)track->reader.clip->channels;
    const float *frame = track->block + track->block_used++ * channels;
    float left = frame[0], right = frame[channels - 1];
    if (track->placed) left = right = (left + right) / 2;
    track->taps[TAPS - 1][0] = left;
    track->taps[TAPS - 1][1] = right;
}

// Catmull-Rom.
static float interpolate(const Track *track, int side) {
    float a = track->taps[0][side], b = track->taps[1][side], c = track->taps[2][side], d = track->taps[3][side];
    float t = (float)track->between;
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

static bool is_silent(const Track *track) {
    return !track->glide && track->gains[0] == 0 && track->gains[1] == 0;
}

static bool is_over(const Track *track) {
    return (!track->loop && track->left <= 0) || (track->stopped && is_silent(track));
}

static void add_track(Track *track, float *out, uint32_t frames) {
    // A loop that nobody hears waits, so a level may hold many that are out of range.
    if (track->loop && is_silent(track)) return;
    for (size_t frame = 0; frame < frames && !is_over(track); frame++) {
        while (track->between >= 1) {
            take_frame(track);
            track->between--;
        }
        float edge = (float)(track->age < EDGE_FRAMES ? track->age++ : EDGE_FRAMES);
        if (!track->loop && track->left < track->stride * edge) edge = (float)(track->left / track->stride);
        for (int side = 0; side < 2; side++) {
            if (track->glide == 1) track->gains[side] = track->targets[side];
            else if (track->glide)
                track->gains[side] += (track->targets[side] - track->gains[side]) / (float)track->glide;
            out[2 * frame + (size_t)side] += interpolate(track, side) * track->gains[side] * (edge / EDGE_FRAMES);
        }
        if (track->glide) track->glide--;
        track->between += track->stride;
        track->left -= track->stride;
    }
}

// Turns the whole mix down at once when it would clip, and slowly up again.
static void limit(RgMixer *mixer, float *out, uint32_t frames) {
    for (float *frame = out; frame != out + 2 * (size_t)frames; frame += 2) {
        float over = fmaxf(fabsf(frame[0]), fabsf(frame[1])) - 1;
        mixer->excess = fmaxf(mixer->excess > 1e-6F ? mixer->excess * limiter_release : 0, over);
        frame[0] /= 1 + mixer->excess;
        frame[1] /= 1 + mixer->excess;
    }
}

void rg_mixer_render(RgMixer *mixer, float *out, uint32_t frames) {
    memset(out, 0, sizeof *out * 2 * frames);
    RG_EACH (track, mixer->tracks) add_track(track, out, frames);
    limit(mixer, out, frames);
}

static void glide_to(Track *track, const float gains[2]) {
    if (track->targets[0] == gains[0] && track->targets[1] == gains[1]) return;
    memcpy(track->targets, gains, sizeof track->targets);
    track->glide = GLIDE_FRAMES;
}

static void follow_voice(Track *track, const RgVoice *voice) {
    if (voice) {
        track->stride = (double)voice->options.pitch * voice->clip->rate / RG_MIX_RATE;
        track->placed = voice->options.range > 0;
        track->ran_out = voice->ran_out;
        glide_to(track, voice->gains);
    } else if (!track->ran_out) {
        track->stopped = true;
        glide_to(track, (float[2]){0});
    }
}

static Track start_track(const RgVoice *voice) {
    Track track = {.voice = voice->id,
                   .reader = rg_sound_reader_open(voice->clip),
                   .loop = voice->options.loop,
                   .left = voice->clip->frames,
                   .between = TAPS - 1};
    follow_voice(&track, voice);
    if (voice->fade < 1) return track;
    memcpy(track.gains, voice->gains, sizeof track.gains);
    track.glide = 0;
    return track;
}

void rg_mixer_follow(RgMixer *mixer, const RgVoices *voices) {
    for (uint32_t i = mixer->tracks.count; i--;) {
        Track *track = &mixer->tracks.items[i];
        follow_voice(track, rg_voices_find(voices, track->voice));
        // Tracks pile up only if the device has stalled, or if the game runs much faster than real time.
        bool surplus = (track->stopped || track->ran_out) && mixer->tracks.count > 2 * RG_MAX_VOICES;
        if (!is_over(track) && !surplus) continue;
        rg_sound_reader_close(&track->reader);
        RG_SWAP_REMOVE(mixer->tracks, i);
    }
    RG_EACH (voice, *voices) {
        if (voice->id <= mixer->newest) continue;
        RG_PUSH(mixer->tracks, start_track(voice));
        mixer->newest = voice->id;
    }
}

void rg_mixer_drop_clip(RgMixer *mixer, const RgVoices *voices, const RgSoundClip *clip) {
    for (uint32_t i = mixer->tracks.count; i--;) {
        Track *track = &mixer->tracks.items[i];
        if (track->reader.clip != clip) continue;
        const RgVoice *voice = rg_voices_find(voices, track->voice);
        rg_sound_reader_close(&track->reader);
        if (voice) *track = start_track(voice);
        else RG_SWAP_REMOVE(mixer->tracks, i);
    }
}

void rg_mixer_free(RgMixer *mixer) {
    RG_EACH (track, mixer->tracks) rg_sound_reader_close(&track->reader);
    free(mixer->tracks.items);
    *mixer = (RgMixer){0};
}
