// One thing on the screen. Lengths are in units of which the picture is RG_UI_HEIGHT high, whatever its pixels.
// Colors are linear, with alpha.
#pragma once
#include "ui/font.h"
#include "world/world.h"

enum { RG_UI_HEIGHT = 720, RG_MAX_WIDGET_BYTES = 16384 };

#define RG_AUTOMATIC (-1.0F) // For a length: from the contents, or in proportion to the text's size.
#define RG_FILL (-2.0F)      // For a width or a height: the room that is left.

typedef uint64_t RgWidgetId; // Never 0, and never used twice.

typedef enum {
    RG_WIDGET_PANEL,
    RG_WIDGET_LABEL,
    RG_WIDGET_IMAGE,
    RG_WIDGET_BAR,
    RG_WIDGET_BUTTON, // This and the rest are controls: they take the focus.
    RG_WIDGET_SLIDER,
    RG_WIDGET_TOGGLE,
    RG_WIDGET_CHOICE,
    RG_WIDGET_FIELD,
    RG_WIDGET_KIND_COUNT
} RgWidgetKind;

// Row by row.
typedef enum {
    RG_ANCHOR_TOP_LEFT,
    RG_ANCHOR_TOP,
    RG_ANCHOR_TOP_RIGHT,
    RG_ANCHOR_LEFT,
    RG_ANCHOR_CENTER,
    RG_ANCHOR_RIGHT,
    RG_ANCHOR_BOTTOM_LEFT,
    RG_ANCHOR_BOTTOM,
    RG_ANCHOR_BOTTOM_RIGHT,
    RG_ANCHOR_NONE // Its parent lays it out.
} RgAnchor;

typedef enum { RG_ALIGN_LEFT, RG_ALIGN_CENTER, RG_ALIGN_RIGHT, RG_ALIGN_INHERITED } RgAlign;
typedef enum { RG_FLOW_COLUMN, RG_FLOW_ROW, RG_FLOW_GRID } RgFlow;

// Where the last layout put a widget. It depends on the picture's shape, so nothing that lasts may be kept here.
typedef struct {
    RgArea area, clip;
    float natural_width, width, height;
    float overflow; // How much taller its contents are than the room for them.
} RgPlacement;

typedef struct RgWidget {
    RgWidgetId id;
    RgWidgetKind kind;
    struct RgWidget *parent; // The screen, for one at the top. Only the screen has none.
    RG_ARRAY(struct RgWidget *) children;

    RgAnchor anchor; // The place on the parent, and the place on the widget that meets it.
    RgVec2 offset;   // Inward from the anchor's edges; from the middle, right and down.
    float width, height, max_width, max_height;
    RgVec2 padding;
    RgFlow flow;
    RgAlign align; // Of its text and its children.
    float gap, columns, scroll;

    char *text, *tooltip, *placeholder; // UTF-8. "\n" starts a line.
    RgFont *font;
    float size; // Of an em.
    float outline, border, radius, opacity;
    RgVec4 color, outline_color, background, border_color, accent;
    const RgUiImage *image; // Or NULL. In place of the background's color.

    double value, min, max, step; // A toggle's value is 0 or 1, and a choice's is an index.
    RgTexts items;
    float max_length; // Letters.
    size_t caret;     // Bytes.

    bool visible, enabled;
    bool solid;          // Clicks stop at it.
    bool modal, pauses;  // For one at the top.
    RgWidgetId returned; // What had the focus when this menu was last on top.

    RgObjectId over;          // The object that it follows, or none.
    float lift;               // Meters above that.
    RgVec2 spot, spot_before; // Where that was seen in the last two steps, from the picture's middle.
    bool in_sight;

    RgPlacement placed;
} RgWidget;

// Gives it the default look of its kind. Text that is not in a panel is larger, and outlined.
void rg_widget_init(RgWidget *widget, RgWidgetKind kind, bool at_top);
void rg_widget_style_as_card(RgWidget *panel);
void rg_widget_style_as_list(RgWidget *panel);
void rg_widget_style_as_menu(RgWidget *panel);

bool rg_widget_is_control(const RgWidget *widget);
bool rg_widget_is_shown(const RgWidget *widget);   // Itself, whatever its ancestors are.
bool rg_widget_is_enabled(const RgWidget *widget); // And so are its ancestors.
bool rg_widget_is_within(const RgWidget *widget, const RgWidget *ancestor);
// These resolve RG_AUTOMATIC.
float rg_widget_outline(const RgWidget *widget);
float rg_widget_radius(const RgWidget *widget);
RgVec2 rg_widget_padding(const RgWidget *widget);
float rg_widget_alignment(const RgWidget *widget); // From 0 for left to 1 for right.
float rg_widget_line_height(const RgWidget *widget);
float rg_widget_share(const RgWidget *widget);                  // Its value, from 0 at its min to 1 at its max.
double rg_widget_allowed(const RgWidget *widget, double value); // The nearest value within its range and on its steps.
