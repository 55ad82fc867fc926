// Anti-aliasing after drawing.
#include "render/frame.h"

void rg_pass_smooth(RgFrame *frame, const RgTexture *picture, const RgTexture *out) {
    rg_gpu_target(frame->gpu, &(RgTarget){.colors = {out}});
    rg_gpu_bind_texture(frame->gpu, 0, picture, (RgSampler){0});
    rg_cover(frame, "smooth.glsl",
             picture->shape.format == RG_FORMAT_RGBA8 ? "#define LINEAR 0\n" : "#define LINEAR 1\n", NULL, 0,
             (RgPipeline){0});
    rg_gpu_mark(frame->gpu, "smooth");
}
