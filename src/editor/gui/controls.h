// Buttons and the like, and the cutting of boxes that lays them out.
#pragma once
#include "editor/gui/icons.h"

// Each takes a strip off one side of `box`, and returns it.
RgGuiBox rg_cut_left(RgGuiBox *box, float width);
RgGuiBox rg_cut_right(RgGuiBox *box, float width);
RgGuiBox rg_cut_top(RgGuiBox *box, float height);
RgGuiBox rg_cut_bottom(RgGuiBox *box, float height);
RgGuiBox rg_inset(RgGuiBox box, float across, float down);
RgVec2 rg_middle(RgGuiBox box);
RgGuiBox rg_square_at(RgVec2 center, float side);
bool rg_holds(RgGuiBox box, RgVec2 point);
bool rg_is_in_sight(RgGuiBox box); // Of the present pane.

// Of a list that takes the pane's next rows, those that can be seen.
typedef struct {
    RgGuiBox box;
    float row_height;
    uint32_t first, end;
} RgListRows;

RgListRows rg_list_rows(uint32_t count, float row_height);
RgGuiBox rg_list_row(const RgListRows *rows, uint32_t index);
void rg_scroll_into_sight(RgGuiBox box);

typedef struct {
    const char *icon, *text; // Either may be NULL. With neither, the label is the text.
    const char *help;        // For its tooltip. May be NULL.
    RgGuiColor color;        // Of the icon. 0 is the text's.
    bool on;                 // In the accent color.
    bool flat;               // It has no face until the pointer is on it.
    bool quiet;              // Being on lights only its icon.
    bool disabled;
} RgButtonLook;

RgGuiColor rg_gui_color_of(RgVec3 linear);
bool rg_button(const char *label, RgGuiBox box, RgButtonLook look);
float rg_button_width(const char *text, bool has_icon);
bool rg_checkbox(const char *label, RgGuiBox box, bool checked, bool mixed); // Returns whether it was clicked.
// Shows `text`. If it returns true its list is open: add menu items, and call rg_gui_end_popup.
bool rg_dropdown(const char *label, RgGuiBox box, const char *text);
bool rg_icon_menu_item(const char *label, const char *icon, bool enabled);
bool rg_tab(const char *label, RgGuiBox *strip, const char *icon, bool chosen); // Takes its room from the strip.
bool rg_search_field(RgGuiBox box, char *text, size_t size, bool focus);        // Returns whether it changed.
void rg_progress_bar(RgGuiBox box, float done);
void rg_icon_text(RgGuiBox box, const char *icon, RgGuiColor icon_color, const char *text, RgGuiColor color);

typedef struct {
    double min, max, speed;
    const char *unit;  // May be NULL.
    const char *shown; // In place of the number. May be NULL.
    bool whole;
    RgGuiColor stripe; // Along its left edge, or 0.
} RgNumberLook;

// One with a small range also shows as a bar.
RgGuiEdit rg_number_field(const char *label, RgGuiBox box, double *value, RgNumberLook look);
