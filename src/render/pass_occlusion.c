// Ambient occlusion from the depth buffer, before the color pass that reads it.
#include "render/frame.h"

// Meters. Probes already hold the shade of what is farther off than they are apart.
static float radius_of(const RgProbeAtlas *probes) {
    const float widest = 3;
    return probes->shown_count ? glm_clamp(probes->spacing, 0.5F, widest) : widest;
}

void rg_pass_occlusion(RgFrame *frame, RgOcclusion *occlusion, const RgTexture *depth) {
    const RgSampler nearest = {.magnify_nearest = true, .minify_nearest = true};
    RgTextureShape shape = {
        .format = RG_FORMAT_RG16F, .width = (depth->shape.width + 1) / 2, .height = (depth->shape.height + 1) / 2};
    rg_texture_ensure(frame->gpu, &occlusion->noisy, shape);
    rg_texture_ensure(frame->gpu, &occlusion->smooth, shape);

    rg_gpu_target(frame->gpu, &(RgTarget){.colors = {&occlusion->noisy}});
    rg_gpu_bind_texture(frame->gpu, 0, depth, nearest);
    RgVec4 reach = {{radius_of(frame->probes)}};
    rg_cover(frame, "occlusion.glsl", "#define BLUR 0\n", &reach, sizeof reach, (RgPipeline){0});

    rg_gpu_target(frame->gpu, &(RgTarget){.colors = {&occlusion->smooth}});
    rg_gpu_bind_texture(frame->gpu, 0, &occlusion->noisy, nearest);
    rg_cover(frame, "occlusion.glsl", "#define BLUR 1\n", NULL, 0, (RgPipeline){0});
    rg_gpu_mark(frame->gpu, "occlusion");
}
