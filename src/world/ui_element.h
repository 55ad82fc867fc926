// The properties of an object that stands for a widget on the screen. ruby/on_demand/ui_element.rb makes the widget.
#pragma once
#include "world/schema.h"

typedef struct {
    const char *text, *image, *font, *tooltip;
    int anchor, align, flow;
    float x, y, width, height, size, padding, gap, radius, opacity, value;
    RgVec3 color, background, accent;
    bool follow;
    float lift;
} RgUiElementSettings;

extern const RgSchema rg_ui_schema;

void rg_ui_element_check(const json_t *props, RgWhere where, RgReport *report); // Reports bad values and slips.
