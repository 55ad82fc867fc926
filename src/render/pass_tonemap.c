// Linear light in, the graded picture out.
#include <stdio.h>

#include "render/frame.h"

void rg_pass_tonemap(RgFrame *frame, const RgTexture *light, const RgTexture *glow, const RgTexture *out) {
    const RgEnvironment *look = frame->environment;
    RgVec4 uniforms[] = {{{look->exposure, look->bloom, look->vignette, look->aberration}},
                         {{look->contrast, look->saturation, look->grain, (float)(frame->number % 4096)}}};
    char defines[128];
    snprintf(defines, sizeof defines,
             "#define BLOOM %d\n#define VIGNETTE %d\n#define ABERRATION %d\n#define GRADE %d\n#define GRAIN %d\n",
             glow != NULL, look->vignette > 0, look->aberration > 0, look->contrast != 1 || look->saturation != 1,
             look->grain > 0);
    rg_gpu_target(frame->gpu, &(RgTarget){.colors = {out}});
    rg_gpu_bind_texture(frame->gpu, 0, light, (RgSampler){0});
    if (glow) rg_gpu_bind_texture(frame->gpu, 1, glow, (RgSampler){0});
    rg_cover(frame, "tonemap.glsl", defines, uniforms, sizeof uniforms, (RgPipeline){0});
    rg_gpu_mark(frame->gpu, "tonemap");
}
