// stb_truetype's own fields solve a cubic for each texel and curve, which takes a millisecond a glyph, and leave out
// the curves of PostScript outlines. Here curves become short lines, and each touches only the texels near it.
#include "ui/glyph_field.h"

#include "base/math.h"
#include "base/memory.h"
#include "ui/draw_list.h"

enum {
    MARGIN = RG_GLYPH_EDGE_LEVEL / RG_GLYPH_LEVELS_PER_TEXEL, // Texels in which the level falls to 0.
    LONGEST_SIDE = 1024,
    MOST_LINES_A_CURVE = 32,
};

static const float flatness = 0.02F; // Texels that a line may stray from its curve.

typedef struct {
    int width, height;
    float *nearest; // The square of each texel's distance to the outline.
    int *crossings; // Of the outline, up less down, between a texel and the one to its left.
    RgVec2 pen;     // Texels, with the first one's center at zero.
} Canvas;

static int texel_from(float place, int end) {
    return (int)ceilf(glm_clamp(place, 0, (float)end));
}

static void line_to(Canvas *canvas, RgVec2 to) {
    RgVec2 from = canvas->pen, along = glms_vec2_sub(to, from), low = glms_vec2_minv(from, to),
           high = glms_vec2_maxv(from, to);
    canvas->pen = to;
    float per_square = 1 / glm_max(glms_vec2_norm2(along), 1e-12F);
    int left = texel_from(low.x - MARGIN, canvas->width), right = texel_from(high.x + MARGIN, canvas->width);
    for (int y = texel_from(low.y - MARGIN, canvas->height); y < texel_from(high.y + MARGIN, canvas->height); y++) {
        for (int x = left; x < right; x++) {
            RgVec2 offset = {{(float)x - from.x, (float)y - from.y}};
            float share = glm_clamp_zo(glms_vec2_dot(offset, along) * per_square);
            float *nearest = &canvas->nearest[y * canvas->width + x];
            *nearest = glm_min(*nearest, glms_vec2_norm2(glms_vec2_muladds(along, -share, offset)));
        }
    }
    for (int y = texel_from(low.y, canvas->height); y < texel_from(high.y, canvas->height); y++) {
        int x = texel_from(from.x + ((float)y - from.y) / along.y * along.x, canvas->width - 1);
        canvas->crossings[y * canvas->width + x] += along.y < 0 ? 1 : -1;
    }
}

static void curve_to(Canvas *canvas, RgVec2 first, RgVec2 second, RgVec2 to) {
    RgVec2 from = canvas->pen;
    float bend = glm_max(glms_vec2_distance(first, glms_vec2_lerp(from, second, 0.5F)),
                         glms_vec2_distance(second, glms_vec2_lerp(first, to, 0.5F)));
    int count = texel_from(sqrtf(1.5F * bend / flatness), MOST_LINES_A_CURVE);
    for (int i = 1; i < count; i++) {
        float share = (float)i / (float)count;
        RgVec2 middle = glms_vec2_lerp(first, second, share);
        line_to(canvas, glms_vec2_lerp(glms_vec2_lerp(glms_vec2_lerp(from, first, share), middle, share),
                                       glms_vec2_lerp(middle, glms_vec2_lerp(second, to, share), share), share));
    }
    line_to(canvas, to);
}

static RgVec2 in_texels(const RgGlyphField *field, float scale, int x, int y) {
    return (RgVec2){{(float)x * scale - (float)field->left - 0.5F, (float)-y * scale - (float)field->top - 0.5F}};
}

static void trace(Canvas *canvas, const RgGlyphField *field, const stbtt_fontinfo *font, int glyph, float scale) {
    stbtt_vertex *steps = NULL;
    int count = stbtt_GetGlyphShape(font, glyph, &steps);
    for (int i = 0; i < count; i++) {
        const stbtt_vertex *step = &steps[i];
        RgVec2 to = in_texels(field, scale, step->x, step->y);
        if (step->type == STBTT_vmove) canvas->pen = to;
        else if (step->type == STBTT_vline) line_to(canvas, to);
        else {
            RgVec2 pull = in_texels(field, scale, step->cx, step->cy);
            if (step->type == STBTT_vcubic) curve_to(canvas, pull, in_texels(field, scale, step->cx1, step->cy1), to);
            else curve_to(canvas, glms_vec2_lerp(canvas->pen, pull, 2.0F / 3), glms_vec2_lerp(to, pull, 2.0F / 3), to);
        }
    }
    stbtt_FreeShape(font, steps);
}

RgGlyphField rg_glyph_field(const stbtt_fontinfo *font, int glyph, float texels_per_unit) {
    int left, top, right, bottom;
    stbtt_GetGlyphBitmapBox(font, glyph, texels_per_unit, texels_per_unit, &left, &top, &right, &bottom);
    if (right <= left || bottom <= top || right - left > LONGEST_SIDE || bottom - top > LONGEST_SIDE)
        return (RgGlyphField){0};
    RgGlyphField field = {NULL, right - left + 2 * MARGIN, bottom - top + 2 * MARGIN, left - MARGIN, top - MARGIN};
    int count = field.width * field.height;
    Canvas canvas = {field.width, field.height, RG_NEW(float, count), RG_NEW(int, count)};
    for (int i = 0; i < count; i++) canvas.nearest[i] = MARGIN * MARGIN;
    trace(&canvas, &field, font, glyph, texels_per_unit);

    field.levels = RG_NEW(uint8_t, count);
    for (int i = 0, winding = 0; i < count; i++) {
        winding = (i % field.width ? winding : 0) + canvas.crossings[i];
        float inward = sqrtf(canvas.nearest[i]) * (winding ? 1.0F : -1.0F);
        field.levels[i] = (uint8_t)glm_clamp(RG_GLYPH_EDGE_LEVEL + inward * RG_GLYPH_LEVELS_PER_TEXEL, 0, 255);
    }
    free(canvas.nearest);
    free(canvas.crossings);
    return field;
}
