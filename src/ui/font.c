#include "ui/font.h"

#include <math.h>
#include <stb_truetype.h>
#include <stdio.h>
#include <string.h>

#include "base/embedded.h"
#include "base/file.h"
#include "ui/glyph_field.h"

extern const RgEmbeddedFile rg_font_files[];

enum {
    ATLAS_WIDTH = 2048,
    FIRST_ATLAS_HEIGHT = 128,
    LAST_ATLAS_HEIGHT = 8192, // Room for about 5,000 glyphs.
    MAX_FONT_BYTES = 64 << 20,
};

struct RgFont {
    RgFonts *fonts;
    char *path;    // This and the next two are zero for the built-in one.
    uint64_t hash; // Of its file.
    uint8_t *file;
    stbtt_fontinfo info;
    float ems_per_unit;
    RG_ARRAY(RgGlyph) glyphs;
    RgMap glyph_indices; // From the font's own numbers.
};

struct RgFonts {
    RG_ARRAY(RgFont *) all; // The built-in one is first.
    // Filled shelf by shelf. It only grows downward, so a glyph keeps its texels.
    uint8_t *atlas;
    int atlas_height, shelf_x, shelf_top, shelf_bottom;
    uint32_t revision; // A hash of its glyphs: one display may show the atlases of several simulations in turn.
};

static size_t big_endian(const uint8_t *bytes, int size) {
    size_t number = 0;
    for (int i = 0; i < size; i++) number = number << 8 | bytes[i];
    return number;
}

// stb_truetype checks no offset, so it would read past the end of a file that was cut short.
static bool tables_fit(const uint8_t *file, size_t size, size_t start) {
    enum { HEADER = 12, ENTRY = 16 };
    if (start + HEADER > size) return false;
    size_t count = big_endian(file + start + 4, 2);
    if (start + HEADER + count * ENTRY > size) return false;
    for (const uint8_t *entry = file + start + HEADER; count--; entry += ENTRY)
        if (big_endian(entry + 8, 4) + big_endian(entry + 12, 4) > size) return false;
    return true;
}

static bool open_font(RgFont *font, const uint8_t *file, size_t size) {
    int start = size >= 16 ? stbtt_GetFontOffsetForIndex(file, 0) : -1;
    if (start < 0 || !tables_fit(file, size, (size_t)start) || !stbtt_InitFont(&font->info, file, start)) return false;
    font->ems_per_unit = stbtt_ScaleForMappingEmToPixels(&font->info, 1);
    return isfinite(font->ems_per_unit);
}

static bool read_font(RgFont *font, const char *path, RgError *err) {
    RgBytes bytes;
    if (!rg_file_read(path, MAX_FONT_BYTES, &bytes, err)) return false;
    if (!open_font(font, bytes.data, bytes.size)) {
        free(bytes.data);
        return rg_fail(err, (RgWhere){.file = path}, "is not a whole TrueType or OpenType font; copy it again");
    }
    font->path = rg_copy_text(path);
    font->file = bytes.data;
    font->hash = rg_hash_bytes(0, bytes.data, bytes.size);
    return true;
}

static RgFont *add_font(RgFont read) {
    RgFont *font = RG_NEW(RgFont, 1);
    *font = read;
    RG_PUSH(read.fonts->all, font);
    return font;
}

static void close_font(RgFont *font) {
    free(font->glyphs.items);
    rg_map_free(&font->glyph_indices);
    free(font->file);
    free(font->path);
}

RgFonts *rg_fonts_create(void) {
    RgFonts *fonts = RG_NEW(RgFonts, 1);
    RgFont font = {fonts};
    if (open_font(&font, (const uint8_t *)rg_font_files->data, (size_t)(rg_font_files->end - rg_font_files->data)))
        return add_font(font)->fonts;
    fputs("error: the built-in font is not TrueType; build redgem again with another -DRG_FONT\n", stderr);
    abort();
}

void rg_fonts_destroy(RgFonts *fonts) {
    RG_EACH (font, fonts->all) {
        close_font(*font);
        free(*font);
    }
    free(fonts->all.items);
    free(fonts->atlas);
    free(fonts);
}

RgFont *rg_fonts_built_in(const RgFonts *fonts) {
    return fonts->all.items[0];
}

RgFont *rg_fonts_load(RgFonts *fonts, const char *path, RgError *err) {
    RG_EACH (font, fonts->all)
        if ((*font)->path && strcmp((*font)->path, path) == 0) return *font;
    RgFont font = {fonts};
    return read_font(&font, path, err) ? add_font(font) : NULL;
}

// Glyphs cannot be taken out one by one, so all are drawn again as they are next asked for.
static void empty_atlas(RgFonts *fonts) {
    RG_EACH (font, fonts->all) {
        (*font)->glyphs.count = 0;
        rg_map_clear(&(*font)->glyph_indices);
    }
    if (fonts->atlas) memset(fonts->atlas, 0, (size_t)fonts->atlas_height * ATLAS_WIDTH);
    fonts->shelf_x = fonts->shelf_top = fonts->shelf_bottom = 0;
}

RgReloadResult rg_fonts_reload(RgFonts *fonts, const char *path, RgReport *report) {
    RgReloadResult result = RG_RELOAD_UNUSED;
    RG_EACH (font, fonts->all) {
        if (!(*font)->path || !rg_file_is_same((*font)->path, path)) continue;
        RgFont read = {fonts};
        RgError err;
        if (!read_font(&read, (*font)->path, &err)) {
            rg_report_error(report, RG_PROBLEM, &err);
            return RG_RELOAD_REFUSED;
        }
        close_font(*font);
        **font = read;
        empty_atlas(fonts);
        result = RG_RELOAD_DONE;
    }
    return result;
}

RgFontMetrics rg_font_metrics(const RgFont *font) {
    int ascent, descent, gap;
    stbtt_GetFontVMetrics(&font->info, &ascent, &descent, &gap);
    return (RgFontMetrics){ascent * font->ems_per_unit, (gap - descent) * font->ems_per_unit};
}

static bool borrows(const RgFont *font, uint32_t code_point) {
    return font->file && !stbtt_FindGlyphIndex(&font->info, (int)code_point);
}

float rg_font_advance(const RgFont *font, uint32_t code_point, uint32_t next) {
    if (borrows(font, code_point)) font = rg_fonts_built_in(font->fonts);
    int advance, bearing;
    stbtt_GetCodepointHMetrics(&font->info, (int)code_point, &advance, &bearing);
    if (next) advance += stbtt_GetCodepointKernAdvance(&font->info, (int)code_point, (int)next);
    return advance * font->ems_per_unit;
}

static bool make_room(RgFonts *fonts, int width, int height) {
    if (fonts->shelf_x + width > ATLAS_WIDTH) {
        fonts->shelf_x = 0;
        fonts->shelf_top = fonts->shelf_bottom;
    }
    int bottom = fonts->shelf_top + height;
    if (width > ATLAS_WIDTH || bottom > LAST_ATLAS_HEIGHT) return false;
    while (bottom > fonts->atlas_height) {
        int taller = fonts->atlas_height ? fonts->atlas_height * 2 : FIRST_ATLAS_HEIGHT;
        fonts->atlas = rg_resize(fonts->atlas, taller, ATLAS_WIDTH);
        memset(fonts->atlas + fonts->atlas_height * ATLAS_WIDTH, 0, (taller - fonts->atlas_height) * ATLAS_WIDTH);
        fonts->atlas_height = taller;
    }
    if (bottom > fonts->shelf_bottom) fonts->shelf_bottom = bottom;
    return true;
}

static RgGlyph draw_glyph(RgFont *font, int number) {
    RgFonts *fonts = font->fonts;
    RgGlyphField field = rg_glyph_field(&font->info, number, font->ems_per_unit * RG_GLYPH_TEXELS_PER_EM);
    int width = field.width, height = field.height, left = field.left, top = field.top;
    RgGlyph glyph = {0};
    // One more texel each way keeps a neighbor from bleeding in.
    if (field.levels && make_room(fonts, width + 1, height + 1)) {
        for (int row = 0; row < height; row++)
            memcpy(fonts->atlas + (fonts->shelf_top + row) * ATLAS_WIDTH + fonts->shelf_x, field.levels + row * width,
                   width);
        float em = RG_GLYPH_TEXELS_PER_EM;
        glyph =
            (RgGlyph){left / em, top / em, (left + width) / em, (top + height) / em, fonts->shelf_x, fonts->shelf_top};
        fonts->shelf_x += width + 1;
        fonts->revision = (uint32_t)rg_hash_number(fonts->revision ^ font->hash, number);
    }
    free(field.levels);
    return glyph;
}

RgGlyph rg_font_glyph(RgFont *font, uint32_t code_point) {
    if (borrows(font, code_point)) font = rg_fonts_built_in(font->fonts);
    int number = stbtt_FindGlyphIndex(&font->info, (int)code_point);
    uint64_t index;
    if (rg_map_get(&font->glyph_indices, number, &index)) return font->glyphs.items[index];
    RgGlyph glyph = draw_glyph(font, number);
    rg_map_set(&font->glyph_indices, number, font->glyphs.count);
    RG_PUSH(font->glyphs, glyph);
    return glyph;
}

void rg_fonts_share_atlas(const RgFonts *fonts, RgDrawList *list) {
    list->atlas = fonts->atlas;
    list->atlas_width = ATLAS_WIDTH;
    list->atlas_height = fonts->atlas_height;
    list->atlas_revision = fonts->revision;
}
