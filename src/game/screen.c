#include "game/screen.h"

RgViewArea rg_screen_area(const RgScreen *screen, int width, int height) {
    RgViewArea area = {0, 0, width, height};
    if (!screen || screen->fit != RG_FIT_FIXED || width < 1 || height < 1) return area;
    int narrowed = (int)fmaxf(roundf((float)height * screen->shape), 1),
        lowered = (int)fmaxf(roundf((float)width / screen->shape), 1);
    // A size that was fitted once stays as it is, so that a replay sees the view that was recorded.
    if (narrowed == width || lowered == height) return area;
    if (narrowed < width) area.width = narrowed;
    else area.height = lowered;
    area.left = (width - area.width) / 2;
    area.top = (height - area.height) / 2;
    return area;
}

float rg_screen_kept_shape(const RgScreen *screen) {
    return screen && screen->fit == RG_FIT_KEEP_WIDTH ? screen->shape : 0;
}

void rg_screen_fit_input(const RgScreen *screen, RgInput *input) {
    RgViewArea area = rg_screen_area(screen, input->view_width, input->view_height);
    input->pointer_x -= (float)area.left;
    input->pointer_y -= (float)area.top;
    input->view_width = area.width;
    input->view_height = area.height;
}
