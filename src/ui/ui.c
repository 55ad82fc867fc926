#include "ui/ui.h"

#include <string.h>

struct RgUi {
    RgLabels labels; // By rising id, which is back to front.
    RgLabelId last_id;
    RgFont *font; // NULL until there is something to draw.
    RgDrawList list;
    int width, height; // That the list was made for.
    bool changed;
};

RgUi *rg_ui_create(void) {
    return RG_NEW(RgUi, 1);
}

void rg_ui_destroy(RgUi *ui) {
    if (!ui) return;
    rg_ui_clear(ui);
    rg_font_close(ui->font);
    free(ui->labels.items);
    free(ui->list.quads.items);
    free(ui);
}

void rg_ui_clear(RgUi *ui) {
    RG_EACH (label, ui->labels) free(label->text);
    ui->labels.count = 0;
    ui->changed = true;
}

RgLabelId rg_ui_add_label(RgUi *ui, RgError *err) {
    if (ui->labels.count == RG_MAX_LABELS) {
        rg_fail(err, (RgWhere){0}, "the screen holds at most %d labels; make a label once and then set its text",
                RG_MAX_LABELS);
        return 0;
    }
    RgLabel label = {.id = ++ui->last_id,
                     .text = rg_copy_text(""),
                     .size = 32,
                     .outline = RG_USUAL_OUTLINE,
                     .color = {{1, 1, 1, 1}},
                     .outline_color = {{0, 0, 0, 1}},
                     .visible = true};
    RG_PUSH(ui->labels, label);
    return label.id;
}

static int compare_id(const void *id, const void *label) {
    return RG_COMPARE(*(const RgLabelId *)id, ((const RgLabel *)label)->id);
}

static RgLabel *find(const RgUi *ui, RgLabelId id) {
    return ui->labels.count ? bsearch(&id, ui->labels.items, ui->labels.count, sizeof(RgLabel), compare_id) : NULL;
}

void rg_ui_remove_label(RgUi *ui, RgLabelId id) {
    RgLabel *label = find(ui, id);
    if (!label) return;
    free(label->text);
    ui->labels.count--;
    memmove(label, label + 1, (ui->labels.items + ui->labels.count - label) * sizeof *label);
    ui->changed = true;
}

const RgLabels *rg_ui_labels(const RgUi *ui) {
    return &ui->labels;
}

const RgLabel *rg_ui_label(const RgUi *ui, RgLabelId id) {
    return find(ui, id);
}

RgLabel *rg_ui_edit_label(RgUi *ui, RgLabelId id) {
    ui->changed = true;
    return find(ui, id);
}

bool rg_ui_set_label_text(RgUi *ui, RgLabelId id, const char *text, RgError *err) {
    RgLabel *label = find(ui, id);
    if (!label) return rg_fail(err, (RgWhere){0}, "this label was removed; make another");
    if (strcmp(label->text, text) == 0) return true; // Scripts set a score in every step.
    size_t size = strlen(text);
    if (size > RG_MAX_LABEL_BYTES)
        return rg_fail(err, (RgWhere){0}, "the text is %zu bytes, and a label holds %d; show less at once", size,
                       RG_MAX_LABEL_BYTES);
    label->text = memcpy(rg_resize(label->text, size + 1, 1), text, size + 1);
    ui->changed = true;
    return true;
}

const RgDrawList *rg_ui_draw(RgUi *ui, int width, int height) {
    if (!ui->changed && width == ui->width && height == ui->height) return &ui->list;
    ui->changed = false;
    ui->width = width;
    ui->height = height;
    ui->list.quads.count = 0;
    if (!ui->font && ui->labels.count) ui->font = rg_font_open();
    if (!ui->font) return &ui->list;
    RG_EACH (label, ui->labels) rg_label_draw(label, ui->font, (RgVec2){{width, height}}, &ui->list);
    rg_font_share_atlas(ui->font, &ui->list);
    return &ui->list;
}
