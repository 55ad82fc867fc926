#include "ui/font.h"

#include <stb_truetype.h>
#include <string.h>

#include "base/embedded.h"
#include "base/map.h"

extern const RgEmbeddedFile rg_font_files[];

enum {
    EDGE_LEVEL = 128,
    MARGIN = EDGE_LEVEL / RG_GLYPH_LEVELS_PER_TEXEL, // Texels in which the distance falls to 0.
    ATLAS_WIDTH = 2048,
    FIRST_ATLAS_HEIGHT = 128,
    LAST_ATLAS_HEIGHT = 8192, // Room for about 5,000 glyphs.
};

struct RgFont {
    stbtt_fontinfo info;
    float ems_per_unit;
    RG_ARRAY(RgGlyph) glyphs;
    RgMap glyph_indices; // From the font's own numbers.

    // Filled shelf by shelf. It only grows downward, so a glyph keeps its texels.
    uint8_t *atlas;
    int atlas_height, shelf_x, shelf_top, shelf_bottom;
    uint32_t revision; // A hash of its glyphs: one display may show the atlases of several simulations in turn.
};

RgFont *rg_font_open(void) {
    const unsigned char *file = (const unsigned char *)rg_font_files[0].data;
    RgFont *font = RG_NEW(RgFont, 1);
    int start = stbtt_GetFontOffsetForIndex(file, 0);
    if (start < 0 || !stbtt_InitFont(&font->info, file, start)) {
        free(font);
        return NULL;
    }
    font->ems_per_unit = stbtt_ScaleForMappingEmToPixels(&font->info, 1);
    return font;
}

void rg_font_close(RgFont *font) {
    if (!font) return;
    free(font->glyphs.items);
    rg_map_free(&font->glyph_indices);
    free(font->atlas);
    free(font);
}

RgFontMetrics rg_font_metrics(const RgFont *font) {
    int ascent, descent, gap;
    stbtt_GetFontVMetrics(&font->info, &ascent, &descent, &gap);
    return (RgFontMetrics){ascent * font->ems_per_unit, (gap - descent) * font->ems_per_unit};
}

float rg_font_advance(const RgFont *font, uint32_t code_point, uint32_t next) {
    int advance, bearing;
    stbtt_GetCodepointHMetrics(&font->info, (int)code_point, &advance, &bearing);
    if (next) advance += stbtt_GetCodepointKernAdvance(&font->info, (int)code_point, (int)next);
    return advance * font->ems_per_unit;
}

static bool make_room(RgFont *font, int width, int height) {
    if (font->shelf_x + width > ATLAS_WIDTH) {
        font->shelf_x = 0;
        font->shelf_top = font->shelf_bottom;
    }
    int bottom = font->shelf_top + height;
    if (width > ATLAS_WIDTH || bottom > LAST_ATLAS_HEIGHT) return false;
    while (bottom > font->atlas_height) {
        int taller = font->atlas_height ? font->atlas_height * 2 : FIRST_ATLAS_HEIGHT;
        font->atlas = rg_resize(font->atlas, taller, ATLAS_WIDTH);
        memset(font->atlas + font->atlas_height * ATLAS_WIDTH, 0, (taller - font->atlas_height) * ATLAS_WIDTH);
        font->atlas_height = taller;
    }
    if (bottom > font->shelf_bottom) font->shelf_bottom = bottom;
    return true;
}

static RgGlyph draw_glyph(RgFont *font, int number) {
    int width, height, left, top;
    uint8_t *distances = stbtt_GetGlyphSDF(&font->info, font->ems_per_unit * RG_GLYPH_TEXELS_PER_EM, number, MARGIN,
                                           EDGE_LEVEL, RG_GLYPH_LEVELS_PER_TEXEL, &width, &height, &left, &top);
    RgGlyph glyph = {0};
    // One more texel each way keeps a neighbor from bleeding in.
    if (distances && make_room(font, width + 1, height + 1)) {
        for (int row = 0; row < height; row++)
            memcpy(font->atlas + (font->shelf_top + row) * ATLAS_WIDTH + font->shelf_x, distances + row * width, width);
        float em = RG_GLYPH_TEXELS_PER_EM;
        glyph =
            (RgGlyph){left / em, top / em, (left + width) / em, (top + height) / em, font->shelf_x, font->shelf_top};
        font->shelf_x += width + 1;
        font->revision = (uint32_t)rg_hash_number(font->revision, number);
    }
    stbtt_FreeSDF(distances, NULL);
    return glyph;
}

RgGlyph rg_font_glyph(RgFont *font, uint32_t code_point) {
    int number = stbtt_FindGlyphIndex(&font->info, (int)code_point);
    uint64_t index;
    if (rg_map_get(&font->glyph_indices, number, &index)) return font->glyphs.items[index];
    RgGlyph glyph = draw_glyph(font, number);
    rg_map_set(&font->glyph_indices, number, font->glyphs.count);
    RG_PUSH(font->glyphs, glyph);
    return glyph;
}

void rg_font_share_atlas(const RgFont *font, RgDrawList *list) {
    list->atlas = font->atlas;
    list->atlas_width = ATLAS_WIDTH;
    list->atlas_height = font->atlas_height;
    list->atlas_revision = font->revision;
}
