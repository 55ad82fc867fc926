#include "asset/gltf/accessor.h"
#include "asset/gltf/sections.h"

// False for a target that an extension defines, and for shape keys on a node that has none.
static bool read_target(RgGltf *gltf, const json_t *json, RgChannel *channel) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    const RgModel *model = gltf->model;
    int32_t node = rg_gltf_index(gltf, json, "node", model->node_count);
    if (node < 0) return false;
    channel->node = (uint32_t)node;
    channel->path = rg_gltf_choice(gltf, json, "path", paths, RG_COUNT(paths), -1);
    channel->width = channel->path == RG_PATH_ROTATION ? 4 : 3;
    int32_t mesh = model->nodes[node].mesh;
    if (channel->path == RG_PATH_WEIGHTS) channel->width = mesh < 0 ? 0 : model->meshes[mesh].shape_key_count;
    return channel->width > 0;
}

static RgGltfUse use_of_values(const RgChannel *channel) {
    if (channel->path == RG_PATH_WEIGHTS) return RG_USE_SCALARS;
    if (channel->path != RG_PATH_ROTATION) return RG_USE_VEC3;
    return channel->kind == RG_KEYS_CUBIC ? RG_USE_VEC4 : RG_USE_ROTATIONS; // Tangents have any length.
}

static bool read_keys(RgGltf *gltf, const json_t *sampler, RgChannel *channel) {
    static const char *const kinds[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    channel->kind = rg_gltf_choice(gltf, sampler, "interpolation", kinds, RG_COUNT(kinds), RG_KEYS_LINEAR);
    RgGltfArray times = rg_gltf_accessor(gltf, sampler, "input", RG_USE_TIMES);
    RgGltfArray values = rg_gltf_accessor(gltf, sampler, "output", use_of_values(channel));
    if (!times.floats || !values.floats) return rg_gltf_corrupt(gltf, "its sampler lacks an input or an output");
    uint64_t wanted = (uint64_t)times.count * (channel->kind == RG_KEYS_CUBIC ? 3 : 1) *
                      (channel->path == RG_PATH_WEIGHTS ? channel->width : 1);
    if (values.count != wanted)
        return rg_gltf_corrupt(gltf, "has %u values where its %u keys need %llu", values.count, times.count,
                               (unsigned long long)wanted);
    channel->key_count = times.count;
    channel->times = times.floats;
    channel->values = values.floats;
    return times.count > 0;
}

static RgClip read_clip(RgGltf *gltf, const json_t *json) {
    uint32_t count = rg_gltf_count(gltf, json, "channels"), sampler_count = rg_gltf_count(gltf, json, "samplers");
    RgChannel *channels = RG_GLTF_NEW(gltf, RgChannel, count);
    RgClip clip = {.name = rg_gltf_text(json, "name", ""), .channels = channels};
    for (uint32_t i = 0; channels && i < count && !gltf->failed; i++) {
        const json_t *channel = rg_gltf_enter_part(gltf, json, "channels", i);
        int32_t sampler = rg_gltf_required_index(gltf, channel, "sampler", sampler_count);
        RgChannel *next = &channels[clip.channel_count];
        if (sampler < 0 || !read_target(gltf, json_object_get(channel, "target"), next) ||
            !read_keys(gltf, json_array_get(json_object_get(json, "samplers"), (size_t)sampler), next))
            continue;
        float start = next->times[0], end = next->times[next->key_count - 1];
        clip.start = clip.channel_count ? fminf(clip.start, start) : start;
        clip.end = clip.channel_count ? fmaxf(clip.end, end) : end;
        clip.channel_count++;
    }
    return clip;
}

void rg_gltf_read_clips(RgGltf *gltf) {
    uint32_t count = gltf->model->clip_count = rg_gltf_count(gltf, gltf->root, "animations");
    RgClip *clips = RG_GLTF_NEW(gltf, RgClip, count);
    for (uint32_t i = 0; clips && i < count && !gltf->failed; i++)
        clips[i] = read_clip(gltf, rg_gltf_enter(gltf, gltf->root, "animations", i));
    gltf->model->clips = clips;
}
