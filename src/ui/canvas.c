#include "ui/canvas.h"

#include <string.h>

#include "ui/lines.h"
#include "ui/state.h"

static void encode(uint8_t *bytes, RgVec4 linear, float opacity) {
    for (int i = 0; i < 3; i++) bytes[i] = (uint8_t)lroundf(rg_linear_to_srgb(glm_clamp_zo(linear.raw[i])) * 255);
    bytes[3] = (uint8_t)lroundf(glm_clamp_zo(linear.w * opacity) * 255);
}

// An edge or a baseline between pixels would blur.
static RgArea to_pixels(RgArea area, RgVec2 shift, float scale) {
    return (RgArea){roundf((area.left + shift.x) * scale), roundf((area.top + shift.y) * scale),
                    roundf((area.right + shift.x) * scale), roundf((area.bottom + shift.y) * scale)};
}

static RgArea clip_of(const RgCanvas *canvas) {
    return to_pixels(canvas->clip, (RgVec2){{0, 0}}, canvas->scale);
}

static void add_quad(RgDrawList *list, RgQuad quad, const RgUiImage *image) {
    RgArea shown = rg_area_meet(quad.clip, (RgArea){quad.left, quad.top, quad.right, quad.bottom});
    if (shown.left >= shown.right || shown.top >= shown.bottom || list->quads.count == RG_MAX_QUADS) return;
    RG_PUSH(list->quads, quad);
    if (!list->runs.count || list->runs.items[list->runs.count - 1].image != image)
        RG_PUSH(list->runs, (RgQuadRun){0, image});
    list->runs.items[list->runs.count - 1].count++;
}

void rg_canvas_box(const RgCanvas *canvas, RgArea area, RgBoxLook look) {
    if (look.color.w <= 0 && look.border <= 0) return;
    RgArea box = to_pixels(area, canvas->shift, canvas->scale);
    RgQuad quad = {box.left,
                   box.top,
                   box.right,
                   box.bottom,
                   .outline = look.border > 0 ? fmaxf(roundf(look.border * canvas->scale), 1) : 0,
                   .corner_radius = look.radius * canvas->scale,
                   .clip = clip_of(canvas)};
    encode(quad.color, look.color, canvas->opacity);
    encode(quad.outline_color, look.border_color, canvas->opacity);
    add_quad(canvas->list, quad, look.image);
}

typedef struct {
    const RgCanvas *canvas;
    RgFont *font;
    float em; // Pixels, as is all that follows.
    float left, width, first_baseline, line_height;
    float alignment, most_ems;
} Block;

static void draw_line(const Block *block, RgLine line, float baseline, RgQuad quad) {
    if (baseline < quad.clip.top - 2 * block->em || baseline > quad.clip.bottom + 2 * block->em) return;
    float x = roundf(block->left + (block->width - line.width * block->em) * block->alignment);
    for (uint32_t letter = rg_line_next_letter(&line.start, line.end), next; letter; letter = next) {
        next = rg_line_next_letter(&line.start, line.end);
        RgGlyph glyph = rg_font_glyph(block->font, letter);
        quad.left = x + glyph.left * block->em;
        quad.right = x + glyph.right * block->em;
        quad.top = baseline + glyph.top * block->em;
        quad.bottom = baseline + glyph.bottom * block->em;
        quad.source_left = glyph.atlas_x;
        quad.source_top = glyph.atlas_y;
        quad.source_right = glyph.atlas_x + (glyph.right - glyph.left) * RG_GLYPH_TEXELS_PER_EM;
        quad.source_bottom = glyph.atlas_y + (glyph.bottom - glyph.top) * RG_GLYPH_TEXELS_PER_EM;
        add_quad(block->canvas->list, quad, NULL);
        x += rg_font_advance(block->font, letter, next) * block->em;
    }
}

// `look` has the colors and the outline.
static void draw_lines(const Block *block, const char *text, RgQuad look) {
    for (int row = 0; text; row++) {
        RgLine line = rg_line_break(block->font, text, block->most_ems);
        draw_line(block, line, roundf(block->first_baseline + block->line_height * row), look);
        text = line.next;
    }
}

void rg_canvas_text(const RgCanvas *canvas, const RgWidget *widget, const char *text, RgArea area, RgTextLook look) {
    if (!*text || widget->size <= 0) return;
    float most_width = look.wraps ? area.right - area.left : INFINITY, scale = canvas->scale;
    float top = rg_area_center(area).y - rg_text_extent(widget, text, most_width).y / 2 + canvas->shift.y;
    Block block = {.canvas = canvas,
                   .font = widget->font,
                   .em = widget->size * scale,
                   .left = (area.left + canvas->shift.x) * scale,
                   .width = (area.right - area.left) * scale,
                   .first_baseline = (top + rg_font_metrics(widget->font).ascent * widget->size) * scale,
                   .line_height = rg_widget_line_height(widget) * scale,
                   .alignment = look.alignment,
                   .most_ems = most_width / widget->size};
    RgQuad quad = {.outline = rg_widget_outline(widget) * scale, .clip = clip_of(canvas)};
    encode(quad.color, look.color, canvas->opacity);
    encode(quad.outline_color, widget->outline_color, look.color.w * canvas->opacity);
    // One letter's outline would cut into the last letter, so all outlines go underneath. See-through text would
    // show that layer, and is drawn in one.
    if (quad.outline > 0 && quad.color[3] == 255) {
        RgQuad under = quad;
        memcpy(under.color, quad.outline_color, sizeof under.color);
        draw_lines(&block, text, under);
        quad.outline = 0;
    }
    draw_lines(&block, text, quad);
}
