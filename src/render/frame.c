#include "render/frame.h"

void rg_cover(RgFrame *frame, const char *file, const char *defines, const void *uniforms, size_t size,
              RgPipeline pipeline) {
    if (uniforms) rg_gpu_bind_uniforms(frame->gpu, RG_BLOCK_PASS, rg_gpu_stream(frame->gpu, uniforms, size));
    rg_shader_cover(frame->shaders, file, defines, pipeline);
}

void rg_bind_view(RgFrame *frame, RgViewUniforms uniforms, float noise) {
    uniforms.clock = (RgVec4){{(float)frame->seconds, (float)frame->previous_seconds, frame->environment->wind, noise}};
    rg_gpu_bind_uniforms(frame->gpu, RG_BLOCK_VIEW, rg_gpu_stream(frame->gpu, &uniforms, sizeof uniforms));
}
