// What a simulation shows over its picture: a tree of widgets, and what the player does to them. It depends on nothing
// but its input records, so it acts the same whether or not it is drawn. One thread at a time.
#pragma once
#include "base/reload.h"
#include "platform/input.h"
#include "ui/widget.h"

typedef struct RgUi RgUi;
typedef RG_ARRAY(RgWidgetId) RgWidgetIds;

enum { RG_MAX_WIDGETS = 16384, RG_MAX_WIDGET_DEPTH = 64 };

RgUi *rg_ui_create(void);
void rg_ui_destroy(RgUi *ui); // Ignores NULL.
void rg_ui_clear(RgUi *ui);   // Removes every widget.

// The last child of `parent`, or with 0 at the top, over all earlier ones. NULL past the limits.
// A widget's address lasts until it is removed.
RgWidget *rg_ui_add(RgUi *ui, RgWidgetKind kind, RgWidgetId parent, RgError *err);
void rg_ui_remove(RgUi *ui, RgWidgetId id); // With its descendants. Ignores one that is gone.
RgWidgetIds *rg_ui_removed(RgUi *ui);       // For whoever keeps something for each widget. They empty it.
const RgWidget *rg_ui_screen(const RgUi *ui);
const RgWidget *rg_ui_find(const RgUi *ui, RgWidgetId id);                    // NULL for one that is gone.
RgWidget *rg_ui_edit(RgUi *ui, RgWidgetId id);                                // For changing its settings.
bool rg_ui_set_text(RgUi *ui, char **text, const char *wanted, RgError *err); // `text` is one of a widget's.

// Each reads a path once, and keeps the result until the UI is destroyed.
RgFont *rg_ui_font(RgUi *ui, const char *path, RgError *err); // NULL is the built-in one.
const RgUiImage *rg_ui_image(RgUi *ui, const char *path, RgError *err);
// Each reads a saved file again, for every widget that shows it.
RgReloadResult rg_ui_reload_font(RgUi *ui, const char *path, RgReport *report);
RgReloadResult rg_ui_reload_image(RgUi *ui, const char *path, RgReport *report);

const RgWidget *rg_ui_top_menu(const RgUi *ui); // The last visible modal widget, or NULL.
bool rg_ui_pauses(const RgUi *ui);
bool rg_ui_is_typing(const RgUi *ui);
bool rg_ui_has_pointer(const RgUi *ui); // In the last step it was over something solid, or a menu was open.

RgWidgetId rg_ui_focused(const RgUi *ui);
void rg_ui_focus(RgUi *ui, RgWidgetId id); // 0 for none.
// Keeps the screen as many units wide as it is at `shape`, and lets its height vary. 0 keeps the height.
void rg_ui_keep_width(RgUi *ui, float shape);
float rg_ui_stretch(const RgUi *ui, int width, int height); // rg_view_stretch, for that shape.
// Brings every widget's `placed` up to date for a picture of this many pixels.
void rg_ui_lay_out(RgUi *ui, int width, int height);
void rg_ui_reveal(RgUi *ui, RgWidgetId id); // Scrolls it into view. Lay out before, and again after.

typedef enum {
    RG_UI_CLICK,
    RG_UI_RIGHT_CLICK,
    RG_UI_CHANGE,
    RG_UI_SUBMIT,
    RG_UI_CANCEL,
    RG_UI_FOCUS,
    RG_UI_CAPTURE, // Of no widget.
    RG_UI_EVENT_COUNT
} RgUiEventKind;

typedef struct {
    RgUiEventKind kind;
    RgWidgetId widget;
    RgButton button; // That was captured. RG_NO_BUTTON if the player backed out.
} RgUiEvent;

typedef RG_ARRAY(RgUiEvent) RgUiEvents;

// Takes one step's input, and removes from it what was meant for the UI. The events last until the next step.
// With `mouse_captured` there is no pointer, unless a menu is open.
const RgUiEvents *rg_ui_step(RgUi *ui, RgInput *input, bool mouse_captured);
void rg_ui_capture_button(RgUi *ui); // The next button pressed gives RG_UI_CAPTURE and does nothing else.
// After each step: moves the widgets that are over objects, and removes those whose objects are gone.
void rg_ui_follow(RgUi *ui, const RgWorld *world);

// For a picture of this many pixels. `blend` runs from 0, the step before the last, to 1. Valid until the next call.
const RgDrawList *rg_ui_draw(RgUi *ui, int width, int height, float blend);
