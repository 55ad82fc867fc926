// The default style, and the values that follow from a widget's settings.
#include "ui/widget.h"

// In ems.
static const float usual_outline = 1.0F / 16;
static const float widest_outline = 7.0F / RG_GLYPH_TEXELS_PER_EM; // The atlas holds no distances farther out.
static const float usual_radius = 0.35F;
static const RgVec2 usual_padding = {{0.5F, 0.2F}};

// From 0xRRGGBBAA, in sRGB.
static RgVec4 shade(uint32_t digits) {
    RgVec4 color = {.w = (float)(digits & 255) / 255};
    for (int i = 0; i < 3; i++) color.raw[i] = rg_srgb_to_linear((float)(digits >> (24 - 8 * i) & 255) / 255);
    return color;
}

static void style_as_control(RgWidget *widget) {
    widget->solid = true;
    widget->padding = (RgVec2){{widget->kind == RG_WIDGET_BUTTON ? 24 : 14, 8}};
    widget->align = widget->kind == RG_WIDGET_BUTTON ? RG_ALIGN_CENTER : RG_ALIGN_LEFT;
    if (widget->kind == RG_WIDGET_BUTTON) widget->background = shade(0x363d52ff);
    else if (widget->kind == RG_WIDGET_FIELD) widget->background = shade(0x0c0e15ff);
    else if (!widget->parent->parent) widget->background = shade(0x191c28f0);
    if (widget->kind == RG_WIDGET_FIELD) widget->border = 1;
}

void rg_widget_init(RgWidget *widget, RgWidgetKind kind, bool at_top) {
    bool bare_text = kind == RG_WIDGET_LABEL && at_top;
    *widget = (RgWidget){.id = widget->id,
                         .parent = widget->parent,
                         .font = widget->font,
                         .kind = kind,
                         .anchor = at_top ? RG_ANCHOR_TOP_LEFT : RG_ANCHOR_NONE,
                         .width = RG_AUTOMATIC,
                         .height = RG_AUTOMATIC,
                         .max_width = RG_AUTOMATIC,
                         .max_height = RG_AUTOMATIC,
                         .padding = {{RG_AUTOMATIC, RG_AUTOMATIC}},
                         .align = RG_ALIGN_INHERITED,
                         .gap = 10,
                         .columns = 4,
                         .text = rg_copy_text(""),
                         .tooltip = rg_copy_text(""),
                         .placeholder = rg_copy_text(""),
                         .size = bare_text               ? 32
                                 : kind == RG_WIDGET_BAR ? 15
                                                         : 22,
                         .outline = bare_text ? RG_AUTOMATIC : 0,
                         .radius = kind == RG_WIDGET_IMAGE ? 0 : RG_AUTOMATIC,
                         .opacity = 1,
                         .color = shade(0xffffffff),
                         .outline_color = shade(0x000000ff),
                         .border_color = shade(0xffffff26),
                         .accent = shade(0xd93a4fff),
                         .max = 1,
                         .lift = 1,
                         .max_length = 200,
                         .visible = true,
                         .enabled = true};
    if (kind == RG_WIDGET_BAR) widget->background = shade(0x0c0e15cc);
    if (rg_widget_is_control(widget)) style_as_control(widget);
}

void rg_widget_style_as_card(RgWidget *panel) {
    panel->background = shade(0x191c28f0);
    panel->padding = (RgVec2){{18, 16}};
    panel->radius = 14;
    panel->border = 1;
    panel->solid = true;
}

void rg_widget_style_as_list(RgWidget *panel) {
    panel->background = shade(0x0c0e15b0);
    panel->padding = (RgVec2){{12, 8}};
    panel->radius = 10;
    panel->gap = 6;
    panel->max_height = 300;
    panel->solid = true;
}

void rg_widget_style_as_menu(RgWidget *panel) {
    rg_widget_style_as_card(panel);
    panel->padding = (RgVec2){{32, 26}};
    panel->radius = 18;
    panel->anchor = RG_ANCHOR_CENTER;
    panel->modal = panel->pauses = true;
}

bool rg_widget_is_control(const RgWidget *widget) {
    return widget->kind >= RG_WIDGET_BUTTON;
}

bool rg_widget_is_shown(const RgWidget *widget) {
    return widget->visible && (!widget->over.generation || widget->in_sight);
}

bool rg_widget_is_enabled(const RgWidget *widget) {
    return widget->enabled && (!widget->parent || rg_widget_is_enabled(widget->parent));
}

bool rg_widget_is_within(const RgWidget *widget, const RgWidget *ancestor) {
    while (widget && widget != ancestor) widget = widget->parent;
    return widget;
}

float rg_widget_outline(const RgWidget *widget) {
    return widget->outline < 0 ? widget->size * usual_outline : fminf(widget->outline, widget->size * widest_outline);
}

float rg_widget_radius(const RgWidget *widget) {
    return widget->radius < 0 ? widget->size * usual_radius : widget->radius;
}

RgVec2 rg_widget_padding(const RgWidget *widget) {
    if (widget->padding.x >= 0) return widget->padding;
    bool backed = widget->background.w > 0 && widget->kind != RG_WIDGET_BAR && widget->kind != RG_WIDGET_IMAGE;
    return glms_vec2_scale(usual_padding, backed ? widget->size : 0);
}

float rg_widget_alignment(const RgWidget *widget) {
    if (widget->align != RG_ALIGN_INHERITED) return (float)widget->align / 2;
    if (widget->kind == RG_WIDGET_BAR) return 0.5F;
    if (widget->kind == RG_WIDGET_LABEL && widget->anchor != RG_ANCHOR_NONE) return (float)(widget->anchor % 3) / 2;
    return widget->parent ? rg_widget_alignment(widget->parent) : 0;
}

float rg_widget_line_height(const RgWidget *widget) {
    RgFontMetrics metrics = rg_font_metrics(widget->font);
    return (metrics.ascent + metrics.descent) * widget->size;
}

float rg_widget_share(const RgWidget *widget) {
    double range = widget->max - widget->min;
    return range > 0 ? glm_clamp_zo((float)((widget->value - widget->min) / range)) : 0;
}

double rg_widget_allowed(const RgWidget *widget, double value) {
    // Whole steps from the minimum, and then nine decimals, so that three steps of 0.1 are 0.3.
    if (widget->step > 1e-9) value = widget->min + round((value - widget->min) / widget->step) * widget->step;
    return fmax(fmin(round(value * 1e9) / 1e9, widget->max), widget->min);
}
