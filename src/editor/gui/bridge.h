// Dear ImGui, as far as the editor uses it. Places and sizes are in points from the window's top left; C lays
// everything out, and ImGui keeps focus, text editing, scrolling and pop-ups. Main thread only.
//
// Calls with no RgGui go between rg_gui_begin and rg_gui_end. A label names a widget within its scope, for ImGui and
// for rg_gui_find alike, and is shown only where a comment says so.
#pragma once
#include <stddef.h>

#include "base/math.h"
#include "editor/gui/theme.h"

#ifdef __cplusplus
extern "C" {
#endif
#include "platform/desktop.h"

typedef struct RgGui RgGui;

typedef struct {
    float x, y, width, height;
} RgGuiBox;

typedef enum { RG_FONT_PLAIN, RG_FONT_BOLD, RG_FONT_SMALL, RG_FONT_COUNT } RgGuiFont;

typedef struct {
    const void *plain, *bold; // TrueType files, which outlive it.
    size_t plain_size, bold_size;
} RgGuiFonts;

RgGui *rg_gui_create(const RgGuiFonts *fonts);
void rg_gui_destroy(RgGui *gui); // Ignores NULL.

typedef struct {
    RgVec2 size, pointer;
    float scale;   // Pixels in a point.
    float seconds; // Since the last frame.
    float wheel;
    RgButtons down;
    const char *typed;
} RgGuiInput;

void rg_gui_begin(RgGui *gui, const RgGuiInput *input);
void rg_gui_end(RgGui *gui);

// The finished frame.

typedef struct {
    RgVec2 place, uv;
    uint8_t color[4];
} RgGuiVertex;

typedef struct {
    RgGuiBox clip;
    const void *picture; // As given to rg_gui_picture, or NULL for the atlas.
    size_t first_vertex, first_index, index_count;
} RgGuiCommand;

typedef struct {
    const RgGuiVertex *vertices;
    const uint32_t *indices;
    const RgGuiCommand *commands;
    size_t vertex_count, index_count, command_count;
    const uint8_t *atlas; // RGBA.
    int atlas_width, atlas_height;
    float scale; // The atlas is made anew when this changes.
} RgGuiDrawing;

RgGuiDrawing rg_gui_drawing(const RgGui *gui);
RgCursor rg_gui_cursor(const RgGui *gui);

// For tests. While recording, finds the last frame's widget whose path of scopes ends so: "Position/X". `pane` is
// what can be seen around it.
void rg_gui_record(RgGui *gui);
bool rg_gui_find(const RgGui *gui, const char *path, RgGuiBox *box, RgGuiBox *pane);
void rg_gui_note(const char *label, RgGuiBox box); // For something that is drawn and is no widget.

// State.

bool rg_gui_is_typing(void);
void rg_gui_finish_typing(void);   // Before the field is laid out, which then takes what was typed.
uint32_t rg_gui_held_widget(void); // The one that is being dragged or typed in, or 0.
bool rg_gui_has_popup(void);
void rg_gui_set_cursor(RgCursor cursor);

// Containers. Each end is called only if its begin returned true.

void rg_gui_push(const char *label);
void rg_gui_push_number(uint32_t number); // Tells twins apart, and is no part of a path.
void rg_gui_pop(void);

void rg_gui_begin_pane(const char *label, RgGuiBox box, bool scrolls); // It clips, and is a scope.
void rg_gui_end_pane(void);
bool rg_gui_pane_is_hovered(void); // Also during a drag.
RgGuiBox rg_gui_visible(void);     // The part of the window that the pane or pop-up shows.
// Takes the next strip of the pane or pop-up. A width of 0 is all there is.
RgGuiBox rg_gui_row(float width, float height);
void rg_gui_scroll_by(float points);
bool rg_gui_scrolled_to_end(void);

bool rg_gui_begin_menu_bar(void);
void rg_gui_end_menu_bar(void);
float rg_gui_menu_bar_height(void);
bool rg_gui_begin_menu(const char *label, bool enabled); // The labels of menus and their items are shown.
void rg_gui_end_menu(void);
bool rg_gui_menu_item(const char *label, const char *keys, bool checked, bool enabled);
bool rg_gui_menu_item_with_room(const char *label, bool enabled, RgVec2 *icon); // Gives the middle of that room.
void rg_gui_separator(void);

void rg_gui_open_popup(const char *label);
bool rg_gui_begin_popup(const char *label, const RgGuiBox *under); // NULL puts it at the pointer.
bool rg_gui_begin_dialog(const char *label, float width);          // It is open for as long as this is called.
bool rg_gui_popup_is_new(void);
void rg_gui_close_popup(void);
void rg_gui_end_popup(void); // Of either.

// Widgets. Where two overlap, the first gets the pointer.

typedef struct {
    bool hovered, lingered; // The second after a moment, for a tooltip.
    bool pressed, held, clicked, double_clicked, right_clicked;
} RgGuiItem;

RgGuiItem rg_gui_item(const char *label, RgGuiBox box);   // It draws nothing.
RgGuiItem rg_gui_canvas(const char *label, RgGuiBox box); // The same, but any mouse button holds it.
void rg_gui_tooltip(const char *title, const char *text); // Either may be NULL.

typedef struct {
    bool changed, typing, ended;
    bool entered; // It ended with the Enter key.
    RgGuiItem item;
} RgGuiEdit;

typedef struct {
    const char *hint;
    float indent;
    bool live;  // It changes with each letter, and not only at the end.
    bool focus; // It takes the keyboard now.
} RgGuiTextOptions;

RgGuiEdit rg_gui_text_field(const char *label, RgGuiBox box, char *text, size_t size, RgGuiTextOptions options);
// Dragged, by `speed` a point, or clicked and typed in. The caller draws the value, but for while it is `typing`.
RgGuiEdit rg_gui_number(const char *label, RgGuiBox box, double *value, double min, double max, double speed);
bool rg_gui_color_picker(RgVec3 *srgb); // It fills a pop-up.

// Drawing.

void rg_gui_fill(RgGuiBox box, RgGuiColor color, float rounding);
void rg_gui_stroke(RgGuiBox box, RgGuiColor color, float rounding, float width);
void rg_gui_lines(const RgVec2 *points, int count, bool closed, RgGuiColor color, float width);
void rg_gui_polygon(const RgVec2 *points, int count, RgGuiColor color);         // Convex.
void rg_gui_circle(RgVec2 center, float radius, RgGuiColor color, float width); // A width of 0 fills it.
void rg_gui_picture(RgGuiBox box, const void *picture, bool bottom_first);

typedef enum { RG_GUI_LEFT, RG_GUI_CENTER, RG_GUI_RIGHT } RgGuiAlign;

// One line, centered in the box's height, and cut short with dots if it does not fit.
void rg_gui_text(RgGuiBox box, const char *text, RgGuiFont font, RgGuiColor color, RgGuiAlign align);
float rg_gui_text_width(const char *text, RgGuiFont font);
void rg_gui_paragraph(const char *text, RgGuiColor color, float margin); // Wrapped, in a row of its own.

#ifdef __cplusplus
}
#endif
