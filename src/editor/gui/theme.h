// The editor's colors, as 0xRRGGBBAA in sRGB, and its sizes, in points.
#pragma once
#include <stdint.h>

typedef uint32_t RgGuiColor;

#define RG_THEME_FRAME 0x131417ffU // Between the panes.
#define RG_THEME_BAR 0x1b1c20ffU
#define RG_THEME_PANE 0x24262bffU
#define RG_THEME_RAISED 0x2e3138ffU // Cards' headers, menus and dialogs.
#define RG_THEME_FIELD 0x18191cffU
#define RG_THEME_FIELD_HOVER 0x1d1f24ffU
#define RG_THEME_BUTTON 0x3a3e47ffU
#define RG_THEME_BUTTON_HOVER 0x484d58ffU
#define RG_THEME_LINE 0x41454fffU
#define RG_THEME_HOVER 0xffffff12U
#define RG_THEME_SHADE 0x15161ad0U // Under whatever lies on the scene.
#define RG_THEME_TEXT 0xe2e4e9ffU
#define RG_THEME_LABEL 0xb4b9c3ffU
#define RG_THEME_FAINT 0x7d8390ffU
#define RG_THEME_WHITE 0xffffffffU
#define RG_THEME_ACCENT 0x3f7fe8ffU
#define RG_THEME_ACCENT_HOVER 0x5893f5ffU
#define RG_THEME_SELECTED 0x2f5291ffU
#define RG_THEME_PREFAB 0x86b8ffffU
#define RG_THEME_OUTLINE 0xff9927ffU // Around what is selected in the scene.
#define RG_THEME_GOOD 0x63cf8affU
#define RG_THEME_WARNING 0xf2c14effU
#define RG_THEME_ERROR 0xf2686cffU
#define RG_THEME_X 0xf0535fffU
#define RG_THEME_Y 0x8bd450ffU
#define RG_THEME_Z 0x4a94f7ffU

#define RG_ROW 24.0F // The height of a line of a list or a card.
#define RG_PAD 8.0F
#define RG_ROUNDING 4.0F

static inline RgGuiColor rg_faded(RgGuiColor color, float opacity) {
    return (color & 0xffffff00U) | (uint32_t)((float)(color & 0xffU) * opacity);
}
