// How a game meets a window of another shape than it was made for. docs/screens.md describes the choices.
#pragma once
#include "base/math.h"
#include "platform/input.h"

typedef enum { RG_FIT_WIDEN, RG_FIT_KEEP_WIDTH, RG_FIT_FIXED } RgFit;

typedef struct {
    RgFit fit;
    float shape;                               // Width over height.
    RgVec3 border_color;                       // Linear.
    const char *border_picture, *border_scene; // Each may be NULL.
} RgScreen;

// The part of a window that shows the game, in pixels from the top left.
typedef struct {
    int left, top, width, height;
} RgViewArea;

// `screen` may be NULL, for all of the window.
RgViewArea rg_screen_area(const RgScreen *screen, int width, int height);
// The shape whose width every view keeps, or 0 if views keep their height.
float rg_screen_kept_shape(const RgScreen *screen);
// Turns a window's size and pointer into the view's.
void rg_screen_fit_input(const RgScreen *screen, RgInput *input);
