// Temporal anti-aliasing.
#include "render/frame.h"

// A view in which nothing changes stops taking in new samples after this many frames, and so holds exactly still.
enum { SETTLED_FRAMES = 24 };

static float halton(uint32_t index, uint32_t base) {
    float value = 0, share = 1;
    for (; index; index /= base) {
        share /= (float)base;
        value += share * (float)(index % base);
    }
    return value;
}

RgVec2 rg_temporal_jitter(uint32_t frame) {
    return (RgVec2){{halton(frame % SETTLED_FRAMES + 1, 2) - 0.5F, halton(frame % SETTLED_FRAMES + 1, 3) - 0.5F}};
}

const RgTexture *rg_pass_temporal(RgFrame *frame, RgHistory *history, const RgTexture *color, const RgTexture *motion,
                                  const RgTexture *depth, const RgTexture *particles, uint64_t signature) {
    RgGpu *gpu = frame->gpu;
    RgTextureShape facts = color->shape;
    facts.format = RG_FORMAT_RG16F;
    for (int i = 0; i < 2; i++) {
        if (rg_texture_ensure(gpu, &history->pictures[i], color->shape)) history->frames = 0;
        rg_texture_ensure(gpu, &history->facts[i], facts);
    }
    history->still_frames = history->frames && signature == history->signature ? history->still_frames + 1 : 0;
    history->signature = signature;
    int old = history->newest;
    history->newest = 1 - old;

    const RgTexture *inputs[] = {color, motion, depth, &history->pictures[old], &history->facts[old]};
    for (int unit = 0; unit < (int)RG_COUNT(inputs); unit++)
        rg_gpu_bind_texture(gpu, unit, inputs[unit], (RgSampler){0});
    if (particles) rg_gpu_bind_texture(gpu, RG_COUNT(inputs), particles, (RgSampler){0});
    RgVec4 setup = {{history->frames > 0, history->still_frames > 0, history->still_frames < SETTLED_FRAMES}};
    rg_gpu_target(gpu, &(RgTarget){.colors = {&history->pictures[history->newest], &history->facts[history->newest]}});
    rg_cover(frame, "temporal.glsl", particles ? "#define PARTICLES 1\n" : "#define PARTICLES 0\n", &setup,
             sizeof setup, (RgPipeline){0});
    history->frames++;
    rg_gpu_mark(gpu, "temporal");
    return &history->pictures[history->newest];
}
