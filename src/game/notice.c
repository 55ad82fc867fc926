#include "game/notice.h"

enum { MOST_SHOWN = 4 };
static const float margin = 12, widest = 1100; // The UI's units.

static void add_line(RgNotice *notice, const char *text, float opacity) {
    RgError err;
    RgWidget *label = rg_ui_add(notice->ui, RG_WIDGET_LABEL, notice->card->id, &err);
    label->size = 19;
    label->align = RG_ALIGN_LEFT;
    label->color = (RgVec4){{1, 1, 1, opacity}};
    rg_ui_set_text(notice->ui, &label->text, text, &err);
}

void rg_notice_set(RgNotice *notice, const RgTexts *errors) {
    notice->card = NULL;
    if (!errors->count) return;
    if (!notice->ui) notice->ui = rg_ui_create();
    rg_ui_clear(notice->ui);
    rg_ui_removed(notice->ui)->count = 0;
    RgWidget *card = notice->card = rg_ui_add(notice->ui, RG_WIDGET_PANEL, 0, &(RgError){0});
    rg_widget_style_as_card(card);
    card->anchor = RG_ANCHOR_BOTTOM;
    card->offset = (RgVec2){{0, margin}};
    card->background = (RgVec4){{0.25F, 0.01F, 0.01F, 0.92F}};
    // The newest are the likeliest to be about what was just saved.
    for (uint32_t i = 0; i < errors->count && i < MOST_SHOWN; i++)
        add_line(notice, errors->items[errors->count - 1 - i], 1);
    if (errors->count <= MOST_SHOWN) return;
    char *rest = rg_format("and %u more, in the terminal", errors->count - MOST_SHOWN);
    add_line(notice, rest, 0.7F);
    free(rest);
}

const RgDrawList *rg_notice_draw(RgNotice *notice, int width, int height) {
    if (!notice->card || height < 1) return NULL;
    float room = fmaxf(fminf((float)width * RG_UI_HEIGHT / (float)height - 2 * margin, widest), 1);
    if (notice->card->width != room) rg_ui_edit(notice->ui, notice->card->id)->width = room;
    return rg_ui_draw(notice->ui, width, height, 1);
}

void rg_notice_free(RgNotice *notice) {
    rg_ui_destroy(notice->ui);
}
