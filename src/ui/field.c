// Editing one line of text.
#include <string.h>

#include "base/text.h"
#include "ui/lines.h"
#include "ui/state.h"

static size_t after(const RgWidget *field, size_t at) {
    const char *next = field->text + at;
    if (*next) rg_text_next_code_point(&next);
    return (size_t)(next - field->text);
}

// From the start, so that it agrees with `after` about bytes that are not UTF-8.
static size_t before(const RgWidget *field, size_t at) {
    size_t start = 0;
    while (field->text[start] && after(field, start) < at) start = after(field, start);
    return start;
}

static void replace(RgUi *ui, RgWidget *field, size_t from, size_t to, RgSpan inserted) {
    if (from == to && !inserted.length) return;
    char *text = rg_format("%.*s%.*s%s", (int)from, field->text, inserted.length, inserted.start, field->text + to);
    free(field->text);
    field->text = text;
    field->caret = from + (size_t)inserted.length;
    rg_ui_tell(ui, RG_UI_CHANGE, field);
}

void rg_field_type(RgUi *ui, RgWidget *field, const char *text) {
    int room = (int)field->max_length;
    for (size_t at = 0; field->text[at]; at = after(field, at)) room--;
    char letters[RG_MAX_TYPED_BYTES];
    RgSpan inserted = {letters, 0};
    for (const char *next = text; *text && room > 0; text = next) {
        uint32_t letter = rg_text_next_code_point(&next);
        if (letter < ' ' || letter == 0x7f) continue;
        memcpy(letters + inserted.length, text, (size_t)(next - text));
        inserted.length += (int)(next - text);
        room--;
    }
    replace(ui, field, field->caret, field->caret, inserted);
}

bool rg_field_edit(RgUi *ui, RgWidget *field, RgIntent intent) {
    RgSpan nothing = {"", 0};
    switch (intent) {
    case RG_INTENT_LEFT: field->caret = before(field, field->caret); break;
    case RG_INTENT_RIGHT: field->caret = after(field, field->caret); break;
    case RG_INTENT_START: field->caret = 0; break;
    case RG_INTENT_END: field->caret = strlen(field->text); break;
    case RG_INTENT_ERASE_BEFORE: replace(ui, field, before(field, field->caret), field->caret, nothing); break;
    case RG_INTENT_ERASE_AFTER: replace(ui, field, field->caret, after(field, field->caret), nothing); break;
    default: return false;
    }
    rg_ui_touch(ui);
    return true;
}

static float width_up_to(const RgWidget *field, size_t at) {
    return rg_line_width(field->font, field->text, field->text + at) * field->size;
}

float rg_field_text_left(const RgWidget *field) {
    RgArea room = rg_content_area(field);
    return fminf(room.left, room.right - width_up_to(field, field->caret));
}

float rg_field_caret_x(const RgWidget *field) {
    return rg_field_text_left(field) + width_up_to(field, field->caret);
}

void rg_field_point_at(RgWidget *field, float x) {
    float left = rg_field_text_left(field);
    size_t at = 0;
    for (size_t next; field->text[at]; at = next) {
        next = after(field, at);
        float width = rg_line_width(field->font, field->text + at, field->text + next) * field->size;
        if (x < left + width / 2) break;
        left += width;
    }
    field->caret = at;
}
