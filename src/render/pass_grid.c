// A tool's grid on the plane y = 0.
#include "render/frame.h"

void rg_pass_grid(RgFrame *frame, const RgView *view) {
    if (!frame->tool || frame->tool->grid_step <= 0) return;
    double period = frame->tool->grid_step * 100.0; // Lines stay sharp far from the origin.
    RgVec4 uniforms[] = {{{(float)fmod(view->origin.x, period), (float)fmod(view->origin.z, period),
                           frame->tool->grid_step, frame->tool->grid_fade}},
                         {{1 / fmaxf(frame->environment->exposure, 1e-3F), 0, 0, 0}}};
    rg_cover(frame, "grid.glsl", "", uniforms, sizeof uniforms,
             (RgPipeline){.blend = RG_BLEND_OVER, .depth_test = true});
}
