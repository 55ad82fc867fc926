// The world's debug lines, and a tool's shading.
#include "render/frame.h"
#include "world/debug_lines.h"

typedef struct {
    float position[3], color[4];
} Vertex;

static Vertex vertex_at(const RgFrame *frame, const RgView *view, RgPoint place, RgVec3 color, float opacity) {
    RgVec3 at = rg_point_sub(place, view->origin);
    color = glms_vec3_divs(color, fmaxf(frame->environment->exposure, 1e-3F));
    return (Vertex){{at.x, at.y, at.z}, {color.x, color.y, color.z, opacity}};
}

static void draw(RgFrame *frame, RgDrawMode mode, RgSlice vertices, uint32_t count) {
    static const RgLayout layout = {.attributes = {{3, RG_FLOATS, 0}, {4, RG_FLOATS, offsetof(Vertex, color)}},
                                    .vertex_stride = sizeof(Vertex)};
    rg_gpu_use(frame->gpu, &(RgPipeline){.program = rg_shader(frame->shaders, "lines.glsl", RG_PROGRAM_WHOLE, ""),
                                         .blend = RG_BLEND_OVER,
                                         .depth_test = true});
    rg_gpu_draw(frame->gpu, &(RgDraw){.mode = mode, .layout = &layout, .vertices = vertices, .count = count});
}

static void draw_lines(RgFrame *frame, const RgView *view, const RgDebugLines *lines) {
    if (!lines || !lines->count) return;
    void *memory;
    RgSlice vertices = rg_gpu_stream_room(frame->gpu, (size_t)lines->count * 2 * sizeof(Vertex), &memory);
    Vertex *out = memory;
    RG_EACH (line, *lines) {
        *out++ = vertex_at(frame, view, line->from, line->color, 1);
        *out++ = vertex_at(frame, view, line->to, line->color, 1);
    }
    draw(frame, RG_DRAW_LINES, vertices, 2 * lines->count);
}

static void draw_shade(RgFrame *frame, const RgView *view, const RgToolShade *shade) {
    if (!shade->corner_count) return;
    void *memory;
    RgSlice vertices = rg_gpu_stream_room(frame->gpu, shade->corner_count * sizeof(Vertex), &memory);
    for (uint32_t i = 0; i < shade->corner_count; i++)
        ((Vertex *)memory)[i] = vertex_at(frame, view, shade->corners[i], glms_vec3(shade->color), shade->color.w);
    draw(frame, RG_DRAW_TRIANGLES, vertices, shade->corner_count);
}

void rg_pass_lines(RgFrame *frame, const RgView *view) {
    if (frame->tool) draw_shade(frame, view, &frame->tool->shade);
    draw_lines(frame, view, rg_debug_lines(frame->world));
    draw_lines(frame, view, frame->debug_lines);
}
