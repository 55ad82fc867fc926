#include "editor/gui/painter.h"

#include "render/bindings.h"
#include "render/shaders.h"

static void prepare(RgPainter *painter, const RgGuiDrawing *drawing) {
    if (!painter->program.id) {
        char *log = NULL;
        painter->program = rg_shader_compile("editor.glsl", RG_PROGRAM_WHOLE, "", NULL, &log);
        if (!painter->program.id) rg_shader_give_up("editor.glsl", log);
    }
    if (painter->atlas_scale == drawing->scale) return;
    rg_texture_ensure(
        painter->gpu, &painter->atlas,
        (RgTextureShape){.format = RG_FORMAT_RGBA8, .width = drawing->atlas_width, .height = drawing->atlas_height});
    rg_texture_write(&painter->atlas, 0, 0, drawing->atlas);
    painter->atlas_scale = drawing->scale;
}

void rg_painter_draw(RgPainter *painter, const RgGuiDrawing *drawing, int width, int height) {
    static const RgLayout layout = {.attributes = {{4, RG_FLOATS, 0}, {4, RG_UNIT_BYTES, offsetof(RgGuiVertex, color)}},
                                    .vertex_stride = sizeof(RgGuiVertex)};
    RgGpu *gpu = painter->gpu;
    prepare(painter, drawing);
    rg_texture_ensure(gpu, &painter->canvas,
                      (RgTextureShape){.format = RG_FORMAT_RGBA8, .width = width, .height = height});
    rg_gpu_target(gpu, &(RgTarget){.colors = {&painter->canvas}, .clear_color = true});
    if (!drawing->command_count) return;
    RgSlice vertices = rg_gpu_stream(gpu, drawing->vertices, drawing->vertex_count * sizeof(RgGuiVertex));
    RgSlice indices = rg_gpu_stream(gpu, drawing->indices, drawing->index_count * sizeof(uint32_t));
    rg_gpu_use(gpu, &(RgPipeline){.program = painter->program, .blend = RG_BLEND_OVER});
    float scale = drawing->scale;
    for (const RgGuiCommand *command = drawing->commands; command < drawing->commands + drawing->command_count;
         command++) {
        // The viewport does the clipping.
        RgGuiBox clip = command->clip;
        int left = (int)fmaxf(clip.x * scale, 0),
            right = (int)fminf(ceilf((clip.x + clip.width) * scale), (float)width);
        int top = (int)fmaxf(clip.y * scale, 0),
            bottom = (int)fminf(ceilf((clip.y + clip.height) * scale), (float)height);
        if (right <= left || bottom <= top) continue;
        rg_gpu_target(gpu, &(RgTarget){.colors = {&painter->canvas},
                                       .viewport = {left, height - bottom, right - left, bottom - top}});
        RgVec4 area = {
            {(float)left / scale, (float)top / scale, (float)(right - left) / scale, (float)(bottom - top) / scale}};
        rg_gpu_bind_uniforms(gpu, RG_BLOCK_PASS, rg_gpu_stream(gpu, &area, sizeof area));
        rg_gpu_bind_texture(gpu, 0, command->picture ? command->picture : &painter->atlas, (RgSampler){0});
        RgDraw draw = {
            .layout = &layout, .vertices = vertices, .indices = indices, .count = (uint32_t)command->index_count};
        draw.vertices.offset += command->first_vertex * sizeof(RgGuiVertex);
        draw.indices.offset += command->first_index * sizeof(uint32_t);
        rg_gpu_draw(gpu, &draw);
    }
}

void rg_painter_free(RgPainter *painter) {
    if (!painter->gpu) return;
    rg_program_destroy(painter->gpu, &painter->program);
    rg_texture_destroy(painter->gpu, &painter->atlas);
    rg_texture_destroy(painter->gpu, &painter->canvas);
}

uint64_t rg_drawing_signature(const RgGuiDrawing *drawing) {
    uint64_t signature = rg_hash_bytes(0, drawing->vertices, drawing->vertex_count * sizeof(RgGuiVertex));
    return rg_hash_bytes(signature, drawing->commands, drawing->command_count * sizeof(RgGuiCommand));
}
