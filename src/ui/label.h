// A piece of text on the screen. Lengths are in units of which the picture is RG_UI_HEIGHT high, whatever its pixels.
#pragma once
#include "base/math.h"
#include "ui/font.h"

enum { RG_UI_HEIGHT = 720, RG_MAX_QUADS = 262144 };

#define RG_USUAL_OUTLINE (-1.0F) // In proportion to the size.

typedef uint64_t RgLabelId; // Never 0, and never used twice.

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
    RG_ANCHOR_COUNT
} RgAnchor;

typedef struct {
    RgLabelId id;
    char *text;      // UTF-8. "\n" starts a line.
    RgAnchor anchor; // The place on the picture, the place on the label that meets it, and how lines line up.
    RgVec2 offset;   // Inward from the anchor's edges; from the middle, right and down.
    float size;      // Of an em.
    float outline;
    RgVec4 color, outline_color, background; // Linear, with alpha. The text's alpha fades its outline too.
    bool visible;
} RgLabel;

float rg_label_outline(const RgLabel *label); // The width that is drawn.
// Appends its quads, for a picture of this many pixels. What is outside the picture, or past RG_MAX_QUADS, is left out.
void rg_label_draw(const RgLabel *label, RgFont *font, RgVec2 picture, RgDrawList *list);
