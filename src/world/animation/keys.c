#include "world/animation/keys.h"

#include <string.h>

static RgKeyCursor search(const RgChannel *channel, float time) {
    const float *times = channel->times;
    uint32_t key = 0;
    for (uint32_t span = channel->key_count; span > 1; span -= span / 2)
        if (times[key + span / 2] <= time) key += span / 2;
    RgKeyCursor cursor = {times, channel->key_count, key};
    if (key + 1 < channel->key_count && time > times[key]) {
        cursor.duration = times[key + 1] - times[key];
        cursor.share = (time - times[key]) / cursor.duration;
    }
    return cursor;
}

// As one register: written float by float and read whole, a rotation would stall the processor at every bone.
typedef float Float4 __attribute__((vector_size(16)));

static Float4 load4(const float *numbers) {
    Float4 vector;
    memcpy(&vector, numbers, sizeof vector);
    return vector;
}

static float dot4(Float4 a, Float4 b) {
    Float4 products = a * b;
    return (products[0] + products[1]) + (products[2] + products[3]);
}

static inline void store_unit(Float4 rotation, float *out) {
    float square = dot4(rotation, rotation);
    Float4 unit = square > 1e-20F && square < INFINITY ? rotation / sqrtf(square) : (Float4){0, 0, 0, 1};
    memcpy(out, &unit, sizeof unit);
}

void rg_rotation_normalize(float *rotation) {
    store_unit(load4(rotation), rotation);
}

static void sample_cubic(const float *from, size_t width, const RgKeyCursor *cursor, float *out) {
    const float *from_tangent = from + width, *to_tangent = from + 2 * width, *to = from + 3 * width;
    float share = cursor->share, square = share * share, cube = square * share, eased = 3 * square - 2 * cube;
    for (size_t i = 0; i < width; i++)
        out[i] = from[i] + (to[i] - from[i]) * eased +
                 cursor->duration * (from_tangent[i] * (cube - 2 * square + share) + to_tangent[i] * (cube - square));
}

static void sample_arc(const float *keys, float share, float *out) {
    Float4 from = load4(keys), to = load4(keys + 4);
    float cosine = dot4(from, to), nearness = fabsf(cosine);
    if (nearness < 0.95F) {
        RgQuat mixed =
            rg_quat_slerp(rg_quat(from[0], from[1], from[2], from[3]), rg_quat(to[0], to[1], to[2], to[3]), share);
        memcpy(out, mixed.raw, sizeof mixed.raw);
        return;
    }
    // Up to 36 degrees, a chord with its pace corrected by one term of the series is within 0.002 degrees of the arc,
    // and needs no sines.
    share += (2 * share - 1) * share * (share - 1) * (1.0F / 3) * (1 - nearness);
    store_unit(from * (1 - share) + to * copysignf(share, cosine), out);
}

void rg_channel_sample(const RgChannel *channel, float time, RgKeyCursor *cursor, float *out) {
    if (cursor->times != channel->times || cursor->key_count != channel->key_count) *cursor = search(channel, time);
    size_t width = channel->width, key = cursor->key;
    bool cubic = channel->kind == RG_KEYS_CUBIC, rotation = channel->path == RG_PATH_ROTATION;
    const float *from = channel->values + (cubic ? 3 * key + 1 : key) * width;
    if (channel->kind == RG_KEYS_STEP || cursor->share == 0) {
        memcpy(out, from, width * sizeof *out);
    } else if (cubic) {
        sample_cubic(from, width, cursor, out);
    } else if (rotation) {
        sample_arc(from, cursor->share, out);
        return;
    } else {
        for (size_t i = 0; i < width; i++) out[i] = from[i] + (from[width + i] - from[i]) * cursor->share;
    }
    if (rotation) rg_rotation_normalize(out);
}
