#include "support/test.h"

#include "base/embedded.h"
#include "ui/draw_list.h"
#include "ui/glyph_field.h"

extern const RgEmbeddedFile rg_font_files[];

static void fields_agree_with_exact_distances_to_the_curves(void **state) {
    (void)state;
    stbtt_fontinfo font;
    assert_true(stbtt_InitFont(&font, (const uint8_t *)rg_font_files[0].data, 0));
    float scale = stbtt_ScaleForMappingEmToPixels(&font, 48);
    for (int letter = '!'; letter <= '~'; letter++) {
        int glyph = stbtt_FindGlyphIndex(&font, letter);
        RgGlyphField field = rg_glyph_field(&font, glyph, scale), exact;
        exact.levels =
            stbtt_GetGlyphSDF(&font, scale, glyph, RG_GLYPH_EDGE_LEVEL / RG_GLYPH_LEVELS_PER_TEXEL, RG_GLYPH_EDGE_LEVEL,
                              RG_GLYPH_LEVELS_PER_TEXEL, &exact.width, &exact.height, &exact.left, &exact.top);
        assert_true(field.width == exact.width && field.height == exact.height);
        assert_true(field.left == exact.left && field.top == exact.top);
        int differing = 0;
        for (int i = 0; i < field.width * field.height; i++) differing += abs(field.levels[i] - exact.levels[i]) > 2;
        assert_in_range(differing, 0, field.width * field.height / 50); // The reference misses a few itself.
        free(field.levels);
        stbtt_FreeSDF(exact.levels, NULL);
    }
    assert_null(rg_glyph_field(&font, stbtt_FindGlyphIndex(&font, ' '), scale).levels);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(fields_agree_with_exact_distances_to_the_curves)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
