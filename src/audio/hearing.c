// How loud a voice is in each ear.
#include "audio/internal.h"
#include "world/transform.h"

// A voice is at its full volume within this share of its range.
static const float near_share = 0.1F;
// Less than 1, because silence in one ear is unpleasant on headphones.
static const float widest_pan = 0.9F;
// Meters. Nearer than this a voice moves to the middle, so that passing through it does not flip the sides.
static const float head_radius = 1;

// Falls as 1 / distance, lowered so that it reaches 0 at the range.
static float carry(float distance, float range) {
    float near = range * near_share;
    return distance <= near ? 1 : fmaxf((near / distance - near_share) / (1 - near_share), 0);
}

static float loudness(const RgAudio *audio, uint32_t group) {
    return audio->groups.items[group].volume * audio->groups.items[group].player_volume;
}

void rg_audio_hear(const RgAudio *audio, RgVoice *voice) {
    const RgVoiceOptions *options = &voice->options;
    // With a sine, two voices that fade across each other keep a constant power.
    float gain = options->volume * sinf(voice->fade * GLM_PI_2f) * loudness(audio, RG_GROUP_MASTER);
    if (options->group != RG_GROUP_MASTER) gain *= loudness(audio, options->group);
    if (audio->hushed && rg_voice_belongs_to_level(options)) gain = 0;
    float pan = 0;
    RgObjectId camera = options->range > 0 ? rg_world_camera(audio->world) : (RgObjectId){0};
    if (camera.generation) {
        RgAffine ears = rg_transform_affine(audio->world, camera);
        RgVec3 offset = rg_point_sub(options->position, ears.origin);
        float distance = glms_vec3_norm(offset);
        gain *= carry(distance, options->range);
        if (gain > 0)
            pan = widest_pan * glms_vec3_dot(offset, glms_vec3_normalize(ears.basis.col[0])) /
                  fmaxf(distance, head_radius);
    }
    voice->gains[0] = gain * sqrtf(1 - pan);
    voice->gains[1] = gain * sqrtf(1 + pan);
}
