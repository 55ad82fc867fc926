// The world's debug lines.
#include "render/frame.h"
#include "world/debug_lines.h"

static void draw_lines(RgFrame *frame, const RgView *view, const RgDebugLines *lines) {
    static const RgLayout layout = {.attributes = {{3, RG_FLOATS, 0}, {3, RG_FLOATS, sizeof(RgVec3)}},
                                    .vertex_stride = 2 * sizeof(RgVec3)};
    if (!lines || !lines->count) return;
    void *memory;
    RgSlice vertices = rg_gpu_stream_room(frame->gpu, (size_t)lines->count * 2 * layout.vertex_stride, &memory);
    RgVec3 *out = memory;
    RG_EACH (line, *lines) {
        RgVec3 color = glms_vec3_divs(line->color, fmaxf(frame->environment->exposure, 1e-3F));
        *out++ = rg_point_sub(line->from, view->origin);
        *out++ = color;
        *out++ = rg_point_sub(line->to, view->origin);
        *out++ = color;
    }
    rg_gpu_use(frame->gpu, &(RgPipeline){.program = rg_shader(frame->shaders, "lines.glsl", RG_PROGRAM_WHOLE, ""),
                                         .depth_test = true});
    rg_gpu_draw(frame->gpu,
                &(RgDraw){.mode = RG_DRAW_LINES, .layout = &layout, .vertices = vertices, .count = 2 * lines->count});
}

void rg_pass_lines(RgFrame *frame, const RgView *view) {
    draw_lines(frame, view, rg_debug_lines(frame->world));
    draw_lines(frame, view, frame->debug_lines);
}
