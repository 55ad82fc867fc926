// Text and panels, over the finished picture, in one draw.
#include "render/frame.h"

void rg_pass_overlay(RgFrame *frame, RgOverlay *overlay, const RgDrawList *list, const RgTexture *out) {
    static const RgLayout layout = {.attributes = {{4, RG_FLOATS, offsetof(RgQuad, left), true},
                                                   {4, RG_FLOATS, offsetof(RgQuad, source_left), true},
                                                   {4, RG_UNIT_BYTES, offsetof(RgQuad, color), true},
                                                   {4, RG_UNIT_BYTES, offsetof(RgQuad, outline_color), true},
                                                   {2, RG_FLOATS, offsetof(RgQuad, outline), true}},
                                    .instance_stride = sizeof(RgQuad)};
    if (!list || !list->quads.count) return;
    RgGpu *gpu = frame->gpu;
    if (list->atlas) {
        RgTextureShape shape = {.format = RG_FORMAT_R8, .width = list->atlas_width, .height = list->atlas_height};
        if (rg_texture_ensure(gpu, &overlay->atlas, shape) || overlay->source != list->atlas ||
            overlay->revision != list->atlas_revision)
            rg_texture_write(&overlay->atlas, 0, 0, list->atlas);
        overlay->source = list->atlas;
        overlay->revision = list->atlas_revision;
    }
    RgVec4 setup = {{(float)out->shape.width, (float)out->shape.height, 255.0F / RG_GLYPH_LEVELS_PER_TEXEL}};
    rg_gpu_target(gpu, &(RgTarget){.colors = {out}});
    rg_gpu_bind_texture(gpu, 0, &overlay->atlas, (RgSampler){0});
    rg_gpu_bind_uniforms(gpu, RG_BLOCK_PASS, rg_gpu_stream(gpu, &setup, sizeof setup));
    rg_gpu_use(gpu, &(RgPipeline){.program = rg_shader(frame->shaders, "overlay.glsl", ""), .blend = RG_BLEND_OVER});
    rg_gpu_draw(gpu, &(RgDraw){.layout = &layout,
                               .instances = rg_gpu_stream(gpu, list->quads.items, list->quads.count * sizeof(RgQuad)),
                               .count = 6,
                               .instance_count = list->quads.count});
    rg_gpu_mark(gpu, "overlay");
}
