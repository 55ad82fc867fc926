// What the files of this folder share. Nothing outside it includes this.
#pragma once
#include "ui/ui.h"

// What a player means by a key or a gamepad's button.
typedef enum {
    RG_INTENT_LEFT,
    RG_INTENT_RIGHT,
    RG_INTENT_UP,
    RG_INTENT_DOWN,
    RG_INTENT_NEXT,
    RG_INTENT_ERASE_BEFORE,
    RG_INTENT_ERASE_AFTER, // It and those above repeat while they are held.
    RG_INTENT_START,
    RG_INTENT_END,
    RG_INTENT_ACCEPT,
    RG_INTENT_CANCEL,
    RG_INTENT_COUNT
} RgIntent;

typedef struct {
    RgButtons intents[RG_INTENT_COUNT];
    RgButtons navigation, keyboard, mouse; // What the UI takes in a menu, while typing, and under the pointer.
    RgButton click, right_click, shift, space, escape;
} RgUiKeys;

typedef struct {
    char *path;
    RgUiImage *image;
} RgLoadedImage;

struct RgUi {
    RgWidget screen;
    RG_ARRAY(RgWidget *) widgets;
    RgMap indices; // From ids.
    RgWidgetId last_id;
    RgWidgetIds removed;
    RgFonts *fonts;
    RG_ARRAY(RgLoadedImage) images;

    bool needs_layout, needs_drawing;
    float kept_shape;
    RgVec2 laid_out_size;
    RgDrawList list;
    int drawn_width, drawn_height;
    bool gliding; // Something over an object moved in the last step, so each blend is another picture.

    RgUiKeys keys; // Looked up when they are first needed, so that plain labels add nothing to start-up.
    bool has_keys;
    RgButtons taken; // Pressed for the UI, and still held.
    RgUiEvents events;
    RgWidgetId focused, hovered, held, menu;
    RgVec2 pointer;     // Pixels.
    float thumb_grip;   // How far below its top a scroll bar's thumb is held.
    RgWidgetId resting; // Whose tooltip is waited for.
    int resting_steps;
    RgIntent repeating;
    int repeating_steps;
    bool has_pointer, capturing;
    bool by_keys; // Keys or a gamepad were used since the pointer last moved.
};

enum { RG_TOOLTIP_STEPS = 30 };

static inline void rg_ui_touch(RgUi *ui) {
    ui->needs_layout = ui->needs_drawing = true;
}

static inline bool rg_area_has(RgArea area, RgVec2 point) {
    return point.x >= area.left && point.x < area.right && point.y >= area.top && point.y < area.bottom;
}

static inline RgArea rg_area_inset(RgArea area, RgVec2 margin) {
    return (RgArea){area.left + margin.x, area.top + margin.y, area.right - margin.x, area.bottom - margin.y};
}

static inline RgArea rg_area_meet(RgArea a, RgArea b) {
    return (RgArea){fmaxf(a.left, b.left), fmaxf(a.top, b.top), fminf(a.right, b.right), fminf(a.bottom, b.bottom)};
}

static inline RgVec2 rg_area_center(RgArea area) {
    return (RgVec2){{(area.left + area.right) / 2, (area.top + area.bottom) / 2}};
}

// ui.c
RgWidget *rg_ui_widget(const RgUi *ui, RgWidgetId id); // NULL for one that is gone.
void rg_ui_tell(RgUi *ui, RgUiEventKind kind, const RgWidget *widget);

// layout.c
void rg_lay_out_alone(RgWidget *widget, RgArea screen); // One that is in no tree.
RgArea rg_content_area(const RgWidget *widget);
RgArea rg_control_area(const RgWidget *widget); // A slider's track, a toggle's switch or a choice's item.
RgArea rg_scroll_thumb(const RgWidget *widget);
float rg_scrolled(const RgWidget *widget);
RgVec2 rg_text_extent(const RgWidget *widget, const char *text, float most_width);

// controls.c
void rg_control_activate(RgUi *ui, RgWidget *control);
bool rg_control_adjust(RgUi *ui, RgWidget *control, int direction); // False if it is not a kind that does.
void rg_control_point_at(RgUi *ui, RgWidget *control, float x);     // A click, or for a slider also a drag.

// field.c
void rg_field_type(RgUi *ui, RgWidget *field, const char *text);
bool rg_field_edit(RgUi *ui, RgWidget *field, RgIntent intent); // False if that means nothing in a field.
void rg_field_point_at(RgWidget *field, float x);
float rg_field_text_left(const RgWidget *field); // It slides left to keep the caret in view.
float rg_field_caret_x(const RgWidget *field);

// focus.c
bool rg_can_focus(const RgUi *ui, const RgWidget *widget);
void rg_focus_settle(RgUi *ui); // After menus opened or closed, or the focused control went.
void rg_focus_move(RgUi *ui, RgIntent direction);
void rg_focus_cycle(RgUi *ui, int direction);

// pointer.c
void rg_pointer_step(RgUi *ui, const RgInput *input, bool present);

// keys.c
RgUiKeys rg_ui_keys(void);
void rg_keys_step(RgUi *ui, const RgInput *input);
