// The built-in font: its measures, and an atlas of the glyphs that have been asked for.
// Lengths are in ems, with y growing downward from the baseline.
#pragma once
#include "ui/draw_list.h"

typedef struct RgFont RgFont;

enum { RG_GLYPH_TEXELS_PER_EM = 48 };

typedef struct {
    float ascent, descent; // Both positive.
} RgFontMetrics;

typedef struct {
    float left, top, right, bottom; // With room for an outline. Empty for a space.
    int atlas_x, atlas_y;
} RgGlyph;

RgFont *rg_font_open(void);       // NULL if the file that was built in is not a font.
void rg_font_close(RgFont *font); // Ignores NULL.
RgFontMetrics rg_font_metrics(const RgFont *font);
// From this letter's start to the next one's, which may be 0.
float rg_font_advance(const RgFont *font, uint32_t code_point, uint32_t next);
// Draws it into the atlas the first time. A letter that the font lacks is a box. Empty once the atlas is full.
RgGlyph rg_font_glyph(RgFont *font, uint32_t code_point);
void rg_font_share_atlas(const RgFont *font, RgDrawList *list);
