// The glow around bright things: blurs of ever greater width, added together at a quarter of the picture's size.
#include "render/frame.h"

// Every step adds, and every size is odd: Mesa compiles a program again for another blend or a power of two.
static void step(RgFrame *frame, const RgTexture *from, const RgTexture *to, float threshold, float factor) {
    bool down = to->shape.height < from->shape.height || threshold > 0;
    float texels = down ? 1 : 0.6F;
    RgVec4 setup = {{texels / (float)from->shape.width, texels / (float)from->shape.height, threshold, factor}};
    rg_gpu_target(frame->gpu, &(RgTarget){.colors = {to}, .clear_color = down});
    rg_gpu_bind_texture(frame->gpu, 0, from, (RgSampler){0});
    rg_cover(frame, "bloom.glsl", "", &setup, sizeof setup, (RgPipeline){.blend = RG_BLEND_ADD});
}

const RgTexture *rg_pass_bloom(RgFrame *frame, RgBloom *bloom, const RgTexture *light) {
    if (frame->environment->bloom == 0) return NULL;
    // The widest blur covers the same share of the picture at any size.
    int count = 1;
    while (count < RG_MAX_BLOOM_LEVELS && light->shape.height >> (count + 2) >= 6) count++;
    for (int i = 0; i < count; i++) {
        rg_texture_ensure(frame->gpu, &bloom->levels[i],
                          (RgTextureShape){.format = RG_FORMAT_RGBA16F,
                                           .width = light->shape.width >> (i + 2) | 1,
                                           .height = light->shape.height >> (i + 2) | 1});
        if (i == 0) step(frame, light, bloom->levels, 1 / fmaxf(frame->environment->exposure, 1e-3F), 2 / (float)count);
        else step(frame, &bloom->levels[i - 1], &bloom->levels[i], 0, 1);
    }
    for (int i = count - 1; i > 0; i--) step(frame, &bloom->levels[i], &bloom->levels[i - 1], 0, 1);
    rg_gpu_mark(frame->gpu, "bloom");
    return bloom->levels;
}
