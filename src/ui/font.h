// A UI's fonts: their measures, and one atlas of the glyphs that have been asked for.
// Lengths are in ems, with y growing downward from the baseline.
#pragma once
#include "base/reload.h"
#include "ui/draw_list.h"

typedef struct RgFonts RgFonts;
typedef struct RgFont RgFont; // Lasts as long as its RgFonts.

enum { RG_GLYPH_TEXELS_PER_EM = 48 };

typedef struct {
    float ascent, descent; // Both positive.
} RgFontMetrics;

typedef struct {
    float left, top, right, bottom; // With room for an outline. Empty for a space.
    int atlas_x, atlas_y;
} RgGlyph;

RgFonts *rg_fonts_create(void);
void rg_fonts_destroy(RgFonts *fonts);
RgFont *rg_fonts_built_in(const RgFonts *fonts);
RgFont *rg_fonts_load(RgFonts *fonts, const char *path, RgError *err);              // Reads each path once.
RgReloadResult rg_fonts_reload(RgFonts *fonts, const char *path, RgReport *report); // It empties the atlas.
void rg_fonts_share_atlas(const RgFonts *fonts, RgDrawList *list);

RgFontMetrics rg_font_metrics(const RgFont *font);
// From this letter's start to the next one's, which may be 0.
float rg_font_advance(const RgFont *font, uint32_t code_point, uint32_t next);
// Draws it into the atlas the first time. A letter that the font lacks comes from the built-in one, or is a box.
// Empty once the atlas is full.
RgGlyph rg_font_glyph(RgFont *font, uint32_t code_point);
