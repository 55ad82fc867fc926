#include "support/test.h"

#include "ui/ui.h"

typedef struct {
    float left, top, right, bottom;
} Extent;

static RgWidget *add(RgUi *ui, const char *text) {
    RgError err;
    RgWidget *label = rg_ui_add(ui, RG_WIDGET_LABEL, 0, &err);
    assert_true(rg_ui_set_text(ui, &label->text, text, &err));
    label->outline = 0;
    return label;
}

// Of the texels that are inside a glyph, in the picture's pixels.
static Extent ink_of(const RgDrawList *list, const RgQuad *quad) {
    Extent ink = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    float texel = (quad->right - quad->left) / (quad->source_right - quad->source_left);
    for (int y = (int)quad->source_top; y < lroundf(quad->source_bottom); y++) {
        for (int x = (int)quad->source_left; x < lroundf(quad->source_right); x++) {
            if (list->atlas[y * list->atlas_width + x] < 128) continue;
            float left = quad->left + (x - quad->source_left) * texel, top = quad->top + (y - quad->source_top) * texel;
            ink = (Extent){fminf(ink.left, left), fminf(ink.top, top), fmaxf(ink.right, left + texel),
                           fmaxf(ink.bottom, top + texel)};
        }
    }
    return ink;
}

TEST(every_anchor_puts_a_label_at_its_place_and_offsets_lead_inward) {
    for (RgAnchor anchor = 0; anchor < RG_ANCHOR_NONE; anchor++) {
        RgUi *ui = rg_ui_create();
        RgWidget *label = add(ui, "H");
        label->anchor = anchor;
        label->offset = (RgVec2){{30, 20}};
        label->background.w = 1;
        const RgDrawList *list = rg_ui_draw(ui, 1280, 720, 1);
        assert_int_equal(list->quads.count, 2);
        RgQuad panel = list->quads.items[0];
        float across[] = {panel.left - 30, (panel.left + panel.right) / 2 - 670, panel.right - 1250};
        float down[] = {panel.top - 20, (panel.top + panel.bottom) / 2 - 380, panel.bottom - 700};
        assert_near(across[anchor % 3], 0, 1);
        assert_near(down[anchor / 3], 0, 1);
        Extent ink = ink_of(list, &list->quads.items[1]);
        assert_near(ink.left + ink.right, panel.left + panel.right, 3);
        assert_near(ink.top + ink.bottom, panel.top + panel.bottom, 5);
        rg_ui_destroy(ui);
    }
}

TEST(text_grows_with_the_height_of_the_picture_from_the_same_glyph) {
    RgUi *ui = rg_ui_create();
    add(ui, "H")->size = 100;
    const RgDrawList *list = rg_ui_draw(ui, 1280, 720, 1);
    Extent small = ink_of(list, list->quads.items);
    uint32_t revision = list->atlas_revision;
    assert_near(small.bottom - small.top, 71, 5); // A capital is about 0.7 em tall.
    list = rg_ui_draw(ui, 1280, 2160, 1);
    Extent large = ink_of(list, list->quads.items);
    assert_near(large.bottom - large.top, 3 * (small.bottom - small.top), 0.01);
    assert_int_equal(list->atlas_revision, revision);
    rg_ui_destroy(ui);
}

TEST(lines_stack_and_line_up_with_the_anchor) {
    RgUi *ui = rg_ui_create();
    add(ui, "HHH\r\n\nH")->anchor = RG_ANCHOR_TOP_RIGHT;
    const RgDrawList *list = rg_ui_draw(ui, 1280, 720, 1);
    assert_int_equal(list->quads.count, 4);
    assert_near(list->quads.items[3].right, list->quads.items[2].right, 1);
    assert_near(list->quads.items[3].top - list->quads.items[2].top, 2 * 32 * 1.25, 10);
    rg_ui_destroy(ui);
}

TEST(each_letter_of_utf8_is_one_glyph_and_what_the_font_lacks_is_a_box) {
    RgUi *ui = rg_ui_create();
    add(ui, "eé Ж\xf4\x8f\xbf\xbd\xff");
    const RgDrawList *list = rg_ui_draw(ui, 1280, 720, 1);
    assert_int_equal(list->quads.count, 5);
    assert_true(ink_of(list, &list->quads.items[1]).top < ink_of(list, &list->quads.items[0]).top - 3);
    rg_ui_destroy(ui);
}

TEST(glyphs_keep_their_texels_as_the_atlas_grows) {
    RgUi *ui = rg_ui_create();
    add(ui, "g");
    const RgDrawList *list = rg_ui_draw(ui, 1280, 720, 1);
    Extent before = ink_of(list, list->quads.items);
    int height = list->atlas_height;
    char letters[128] = {0};
    for (int i = 0; i < 94; i++) letters[i] = (char)('!' + i);
    add(ui, letters)->size = 10;
    list = rg_ui_draw(ui, 1280, 720, 1);
    assert_int_equal(list->quads.count, 95);
    assert_true(list->atlas_height > height);
    Extent after = ink_of(list, list->quads.items);
    assert_true(after.left == before.left && after.right == before.right && after.bottom == before.bottom);
    rg_ui_destroy(ui);
}

TEST(outlines_go_under_all_letters_and_fade_with_them) {
    RgUi *ui = rg_ui_create();
    RgWidget *label = add(ui, "AV");
    label->outline = 2;
    const RgQuad *quads = rg_ui_draw(ui, 1280, 720, 1)->quads.items;
    assert_true(quads[1].outline == 2 && quads[1].color[0] == 0 && quads[2].outline == 0 && quads[2].color[0] == 255);
    rg_ui_edit(ui, label->id)->color.w = 0.5F;
    assert_int_equal(rg_ui_draw(ui, 1280, 720, 1)->quads.items[0].outline_color[3], 128);
    rg_ui_destroy(ui);
}

TEST(hidden_and_removed_labels_draw_nothing_and_an_old_id_names_no_other) {
    RgUi *ui = rg_ui_create();
    RgWidgetId first = add(ui, "a")->id, second = add(ui, "bb")->id;
    add(ui, "cccc")->visible = false;
    assert_int_equal(rg_ui_draw(ui, 640, 360, 1)->quads.count, 3);
    rg_ui_remove(ui, first);
    assert_int_equal(rg_ui_draw(ui, 640, 360, 1)->quads.count, 2);
    rg_ui_clear(ui);
    assert_int_equal(rg_ui_draw(ui, 640, 360, 1)->quads.count, 0);
    add(ui, "d");
    assert_null(rg_ui_find(ui, first));
    assert_null(rg_ui_find(ui, second));
    rg_ui_destroy(ui);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_anchor_puts_a_label_at_its_place_and_offsets_lead_inward),
        cmocka_unit_test(text_grows_with_the_height_of_the_picture_from_the_same_glyph),
        cmocka_unit_test(lines_stack_and_line_up_with_the_anchor),
        cmocka_unit_test(each_letter_of_utf8_is_one_glyph_and_what_the_font_lacks_is_a_box),
        cmocka_unit_test(glyphs_keep_their_texels_as_the_atlas_grows),
        cmocka_unit_test(outlines_go_under_all_letters_and_fade_with_them),
        cmocka_unit_test(hidden_and_removed_labels_draw_nothing_and_an_old_id_names_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
