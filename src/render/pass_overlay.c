// The UI, over the finished picture: one draw, and one more for each change of image.
#include "render/frame.h"

// Frames. An image that has not been drawn for this long gives its memory back.
enum { IMAGE_LIFETIME = 600 };

static void update_atlas(RgGpu *gpu, RgOverlay *overlay, const RgDrawList *list) {
    if (!list->atlas) return;
    RgTextureShape shape = {.format = RG_FORMAT_R8, .width = list->atlas_width, .height = list->atlas_height};
    if (rg_texture_ensure(gpu, &overlay->atlas, shape) || overlay->source != list->atlas ||
        overlay->revision != list->atlas_revision)
        rg_texture_write(&overlay->atlas, 0, 0, list->atlas);
    overlay->source = list->atlas;
    overlay->revision = list->atlas_revision;
}

static const RgTexture *texture_of(RgFrame *frame, RgOverlay *overlay, const RgUiImage *wanted) {
    uint32_t index = 0;
    while (index < overlay->images.count && overlay->images.items[index].hash != wanted->hash) index++;
    if (index == overlay->images.count) RG_PUSH(overlay->images, (RgOverlayImage){.hash = wanted->hash});
    RgOverlayImage *kept = &overlay->images.items[index];
    const RgImage *image = &wanted->image;
    RgTextureShape shape = {.format = RG_FORMAT_RGBA8,
                            .width = image->width,
                            .height = image->height,
                            .levels = rg_texture_full_levels(image->width, image->height)};
    if (rg_texture_ensure(frame->gpu, &kept->texture, shape)) {
        rg_texture_write(&kept->texture, 0, 0, image->pixels);
        rg_texture_make_mips(&kept->texture);
    }
    kept->last_frame = frame->number;
    return &kept->texture;
}

static void drop_old_images(RgFrame *frame, RgOverlay *overlay) {
    for (uint32_t i = overlay->images.count; i-- > 0;) {
        if (frame->number - overlay->images.items[i].last_frame < IMAGE_LIFETIME) continue;
        rg_texture_destroy(frame->gpu, &overlay->images.items[i].texture);
        RG_SWAP_REMOVE(overlay->images, i);
    }
}

void rg_pass_overlay(RgFrame *frame, RgOverlay *overlay, const RgDrawList *list, const RgTexture *out) {
    static const RgLayout layout = {.attributes = {{4, RG_FLOATS, offsetof(RgQuad, left), true},
                                                   {4, RG_FLOATS, offsetof(RgQuad, source_left), true},
                                                   {4, RG_UNIT_BYTES, offsetof(RgQuad, color), true},
                                                   {4, RG_UNIT_BYTES, offsetof(RgQuad, outline_color), true},
                                                   {2, RG_FLOATS, offsetof(RgQuad, outline), true},
                                                   {4, RG_FLOATS, offsetof(RgQuad, clip), true}},
                                    .instance_stride = sizeof(RgQuad)};
    drop_old_images(frame, overlay);
    if (!list || !list->quads.count) return;
    RgGpu *gpu = frame->gpu;
    update_atlas(gpu, overlay, list);
    RgVec4 setup = {{(float)out->shape.width, (float)out->shape.height, 255.0F / RG_GLYPH_LEVELS_PER_TEXEL}};
    rg_gpu_target(gpu, &(RgTarget){.colors = {out}});
    rg_gpu_bind_uniforms(gpu, RG_BLOCK_PASS, rg_gpu_stream(gpu, &setup, sizeof setup));
    RgDraw draw = {.layout = &layout,
                   .instances = rg_gpu_stream(gpu, list->quads.items, list->quads.count * sizeof(RgQuad)),
                   .count = 6};
    RG_EACH (run, list->runs) {
        if (run->image)
            rg_gpu_bind_texture(gpu, 0, texture_of(frame, overlay, run->image), (RgSampler){.levels = RG_LEVELS_BLEND});
        else rg_gpu_bind_texture(gpu, 0, &overlay->atlas, (RgSampler){0});
        RgProgram program =
            rg_shader(frame->shaders, "overlay.glsl", RG_PROGRAM_WHOLE, run->image ? "#define IMAGE\n" : "");
        rg_gpu_use(gpu, &(RgPipeline){.program = program, .blend = RG_BLEND_OVER});
        draw.instance_count = run->count;
        rg_gpu_draw(gpu, &draw);
        draw.first_instance += run->count;
    }
    rg_gpu_mark(gpu, "overlay");
}

void rg_overlay_drop_images(RgOverlay *overlay, RgGpu *gpu) {
    RG_EACH (image, overlay->images) rg_texture_destroy(gpu, &image->texture);
    overlay->images.count = 0;
}

void rg_overlay_free(RgOverlay *overlay, RgGpu *gpu) {
    rg_overlay_drop_images(overlay, gpu);
    free(overlay->images.items);
    rg_texture_destroy(gpu, &overlay->atlas);
}
