#include "world/ui_element.h"

#include "base/memory.h"

#define FIELD(name, type) "ui_" #name, RG_PROP_##type, offsetof(RgUiElementSettings, name)

static const RgProp ui_props[] = {
    {FIELD(text, TEXT), "", .help = "What it says."},
    {FIELD(image, TEXT), "", .help = "A picture in `images/`."},
    {FIELD(font, TEXT), "", .help = "A font in `fonts/`."},
    {FIELD(tooltip, TEXT), "", .help = "Shown while the pointer rests on it."},
    {FIELD(anchor, CHOICE), "top_left",
     RG_CHOICES("top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right"),
     .help = "Its place on the screen. In a panel, setting it makes it float."},
    {FIELD(x, NUMBER), "0", .min = -1e6F, .max = 1e6F, .help = "Inward from the anchor. The picture is 720 high."},
    {FIELD(y, NUMBER), "0", .min = -1e6F, .max = 1e6F, .help = "The same, up or down."},
    {FIELD(width, NUMBER), .unset = -1, .max = 1e6F, .help = "From its contents if unset."},
    {FIELD(height, NUMBER), .unset = -1, .max = 1e6F, .help = "From its contents if unset."},
    {FIELD(size, NUMBER), .unset = -1, .max = 10000, .help = "Of its text."},
    {FIELD(align, CHOICE), "left", RG_CHOICES("left", "center", "right"), .help = "Of its text and its children."},
    {FIELD(flow, CHOICE), "column", RG_CHOICES("column", "row"), .help = "How a panel or a group lays out children."},
    {FIELD(padding, NUMBER), .unset = -1, .max = 1e6F, .help = "Around its contents."},
    {FIELD(gap, NUMBER), .unset = -1, .max = 1e6F, .help = "Between its children."},
    {FIELD(radius, NUMBER), .unset = -1, .max = 1e6F, .help = "Of its corners."},
    {FIELD(opacity, NUMBER), "1", .max = 1, .help = "Of it and its children."},
    {FIELD(value, NUMBER), "0", .max = 1, .help = "How full a bar is."},
    {FIELD(color, COLOR), .unset = -1, .help = "Of its text, or its picture's tint."},
    {FIELD(background, COLOR), .unset = -1, .help = "Behind it."},
    {FIELD(accent, COLOR), .unset = -1, .help = "What fills a bar."},
    {FIELD(follow, FLAG), "false", .help = "It shows over its object, as the camera sees that."},
    {FIELD(lift, NUMBER), "0", .min = -1e6F, .max = 1e6F, .unit = "m", .help = "How far above the object."},
};

const RgSchema rg_ui_schema = {"ui", ui_props, RG_COUNT(ui_props)};

void rg_ui_element_check(const json_t *props, RgWhere where, RgReport *report) {
    RgUiElementSettings settings;
    json_t *kept = json_object();
    rg_schema_load(&rg_ui_schema, props, &settings, kept, where, report);
    json_decref(kept);
}
