#include "ui/label.h"

#include <string.h>

#include "base/text.h"

// In ems.
static const float usual_outline = 1.0F / 16;
static const float widest_outline = 7.0F / RG_GLYPH_TEXELS_PER_EM; // The atlas holds no distances farther out.
static const float padding_x = 0.5F, padding_y = 0.2F, corner_radius = 0.35F;

typedef struct {
    RgFont *font;
    RgDrawList *list;
    RgVec2 picture;
    float em; // Pixels, as is all that follows.
    float left, width, first_baseline, line_height;
    float alignment; // From 0 for left to 1 for right.
} Block;

float rg_label_outline(const RgLabel *label) {
    return label->outline < 0 ? label->size * usual_outline : fminf(label->outline, label->size * widest_outline);
}

// 0 at the end of the line. A tab is a space, and other control characters are passed over.
static uint32_t next_letter(const char **text) {
    while (**text && **text != '\n') {
        uint32_t letter = rg_text_next_code_point(text);
        if (letter == '\t') return ' ';
        if (letter >= ' ' && letter != 0x7f && letter != 0xfeff) return letter;
    }
    return 0;
}

static const char *next_line(const char *line) {
    const char *end = strchr(line, '\n');
    return end ? end + 1 : NULL;
}

static float line_width(const RgFont *font, const char *line) {
    float ems = 0;
    for (uint32_t letter = next_letter(&line), next; letter; letter = next) {
        next = next_letter(&line);
        ems += rg_font_advance(font, letter, next);
    }
    return ems;
}

static void encode(uint8_t *bytes, RgVec4 linear, float opacity) {
    for (int i = 0; i < 3; i++) bytes[i] = (uint8_t)lroundf(rg_linear_to_srgb(glm_clamp_zo(linear.raw[i])) * 255);
    bytes[3] = (uint8_t)lroundf(glm_clamp_zo(linear.w * opacity) * 255);
}

static void add_quad(const Block *block, RgQuad quad) {
    bool shows = quad.right > fmaxf(quad.left, 0) && quad.bottom > 0 && quad.left < block->picture.x &&
                 quad.top < block->picture.y;
    if (shows && block->list->quads.count < RG_MAX_QUADS) RG_PUSH(block->list->quads, quad);
}

static void draw_line(const Block *block, const char *line, float baseline, RgQuad quad) {
    float x = roundf(block->left + (block->width - line_width(block->font, line) * block->em) * block->alignment);
    for (uint32_t letter = next_letter(&line), next; letter; letter = next) {
        next = next_letter(&line);
        RgGlyph glyph = rg_font_glyph(block->font, letter);
        quad.left = x + glyph.left * block->em;
        quad.right = x + glyph.right * block->em;
        quad.top = baseline + glyph.top * block->em;
        quad.bottom = baseline + glyph.bottom * block->em;
        quad.source_left = glyph.atlas_x;
        quad.source_top = glyph.atlas_y;
        quad.source_right = glyph.atlas_x + (glyph.right - glyph.left) * RG_GLYPH_TEXELS_PER_EM;
        quad.source_bottom = glyph.atlas_y + (glyph.bottom - glyph.top) * RG_GLYPH_TEXELS_PER_EM;
        add_quad(block, quad);
        x += rg_font_advance(block->font, letter, next) * block->em;
    }
}

// `look` has the colors and the outline.
static void draw_lines(const Block *block, const char *text, RgQuad look) {
    int row = 0;
    for (const char *line = text; line; line = next_line(line)) // A baseline between pixels would blur small text.
        draw_line(block, line, roundf(block->first_baseline + block->line_height * row++), look);
}

static float place(float alignment, float picture, float length, float offset) {
    return (picture - length) * alignment + (alignment == 1 ? -offset : offset);
}

void rg_label_draw(const RgLabel *label, RgFont *font, RgVec2 picture, RgDrawList *list) {
    float pixels_per_unit = picture.y / RG_UI_HEIGHT, em = label->size * pixels_per_unit;
    if (!label->visible || !*label->text || em <= 0) return;
    RgFontMetrics metrics = rg_font_metrics(font);
    int column = label->anchor % 3, row = label->anchor / 3;
    Block block = {
        font, list, picture, em, .line_height = (metrics.ascent + metrics.descent) * em, .alignment = column / 2.0F};
    float height = 0;
    for (const char *line = label->text; line; line = next_line(line)) {
        block.width = fmaxf(block.width, line_width(font, line) * em);
        height += block.line_height;
    }

    bool backed = label->background.w > 0;
    RgVec2 padding = {{backed ? padding_x * em : 0, backed ? padding_y * em : 0}};
    RgVec2 outer = {{block.width + 2 * padding.x, height + 2 * padding.y}};
    float left = roundf(place(block.alignment, picture.x, outer.x, label->offset.x * pixels_per_unit));
    float top = roundf(place(row / 2.0F, picture.y, outer.y, label->offset.y * pixels_per_unit));
    RgQuad panel = {left, top, left + roundf(outer.x), top + roundf(outer.y), .corner_radius = corner_radius * em};
    encode(panel.color, label->background, 1);
    if (backed) add_quad(&block, panel);

    block.left = left + padding.x;
    block.first_baseline = top + padding.y + metrics.ascent * em;
    RgQuad look = {.outline = rg_label_outline(label) * pixels_per_unit};
    encode(look.color, label->color, 1);
    encode(look.outline_color, label->outline_color, label->color.w);
    // One letter's outline would cut into the last letter, so all outlines go underneath. See-through text would
    // show that layer, and is drawn in one.
    if (look.outline > 0 && look.color[3] == 255) {
        RgQuad under = look;
        memcpy(under.color, look.outline_color, sizeof under.color);
        draw_lines(&block, label->text, under);
        look.outline = 0;
    }
    draw_lines(&block, label->text, look);
}
