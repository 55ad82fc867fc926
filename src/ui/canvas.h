// Turns rectangles and text into quads. Areas and widths are in the UI's units.
#pragma once
#include "ui/widget.h"

typedef struct {
    RgDrawList *list;
    float scale;  // Pixels a unit.
    RgVec2 shift; // Added to every place.
    RgArea clip;  // Not shifted.
    float opacity;
} RgCanvas;

typedef struct {
    RgVec4 color, border_color;
    float border, radius;
    const RgUiImage *image; // Or NULL. `color` tints it.
} RgBoxLook;

// What is outside the clip, or past RG_MAX_QUADS, is left out.
void rg_canvas_box(const RgCanvas *canvas, RgArea area, RgBoxLook look);

typedef struct {
    RgVec4 color;
    float alignment; // From 0 for left to 1 for right.
    bool wraps;
} RgTextLook;

// In the widget's font, size and outline, halfway down the area.
void rg_canvas_text(const RgCanvas *canvas, const RgWidget *widget, const char *text, RgArea area, RgTextLook look);
