// One row of a card, with the widget that suits its schema row.
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "editor/panes/cards.h"

static const char several[] = "—";
enum { LONGEST_TEXT = 4096 };

void rg_field_label(char *out, size_t size, const char *name) {
    snprintf(out, size, "%s", name);
    for (char *at = out; *at; at++) {
        if (*at == '_') *at = ' ';
        else if (at == out || at[-1] == ' ') *at = (char)toupper((unsigned char)*at);
    }
}

json_t *rg_field_parse(const char *typed) {
    json_t *value = json_loads(typed, JSON_DECODE_ANY, NULL);
    return value ? value : json_string(typed);
}

// A drag, or the typing of a number, is one undo step.
static void begin_drag(RgEditor *editor, const RgField *field) {
    char name[160];
    snprintf(name, sizeof name, "Set %s", field->name);
    rg_editor_gesture(editor, name);
}

static json_t *show_flag(const RgField *field, RgGuiBox box) {
    bool on = json_is_true(field->value);
    return rg_checkbox("Value", box, on, field->mixed) ? json_boolean(!on || field->mixed) : NULL;
}

static json_t *show_choice(const RgField *field, RgGuiBox box) {
    char present[64], label[64];
    if (json_is_integer(field->value)) snprintf(present, sizeof present, "%lld", json_integer_value(field->value));
    else rg_field_label(present, sizeof present, json_is_string(field->value) ? json_string_value(field->value) : "");
    if (!rg_dropdown("Value", box, field->mixed ? several : present)) return NULL;
    json_t *chosen = NULL;
    for (const char *const *choice = field->row->choices; *choice; choice++) {
        rg_field_label(label, sizeof label, *choice);
        if (!(field->needs_choice && strcmp(*choice, "none") == 0) &&
            rg_gui_menu_item(label, NULL, !field->mixed && strcmp(label, present) == 0, true))
            chosen = field->row->type == RG_PROP_CHOICE ? json_string(*choice) : rg_field_parse(*choice);
    }
    rg_gui_end_popup();
    return chosen;
}

// A schema's floats, as they were written: 0.1 and not 0.100000001.
static double as_written(double number) {
    char text[32];
    snprintf(text, sizeof text, "%.7g", number);
    return strtod(text, NULL);
}

static json_t *show_number(RgEditor *editor, const RgField *field, RgGuiBox box) {
    const RgProp *row = field->row;
    bool whole = row->type == RG_PROP_INTEGER, unset = !json_is_number(field->value);
    double min = as_written(row->min), max = as_written(row->max),
           value = unset ? fmin(fmax(0, min), max) : json_number_value(field->value);
    if (!field->is_free) value = as_written(value);
    double speed = max - min <= 2 ? (max - min) / 200 : fmax(fmin(fabs(value), max - min) / 100, whole ? 0.1 : 0.01);
    RgNumberLook look = {
        min, max, speed, row->unit, field->mixed ? several : unset ? "Auto" : NULL, whole && !field->is_free};
    RgGuiEdit edit = rg_number_field("Value", box, &value, look);
    if (!edit.changed) return NULL;
    begin_drag(editor, field);
    if (whole && !edit.typing) value = round(value);
    return whole && value == round(value) ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *show_vector(RgEditor *editor, const RgField *field, RgGuiBox box) {
    static const char *const names[] = {"X", "Y", "Z", "W"};
    size_t count = json_array_size(field->value);
    json_t *changed = NULL;
    for (size_t i = 0; i < count; i++) {
        double value = json_number_value(json_array_get(field->value, i));
        RgGuiBox part = rg_cut_left(&box, roundf((box.width + 3) / (float)(count - i)) - 3);
        rg_cut_left(&box, 3);
        RgNumberLook look = {field->is_free ? -1e12 : 0, field->is_free ? 1e12 : 1, 0.01,
                             .shown = field->mixed ? several : NULL};
        if (!rg_number_field(names[i], part, &value, look).changed || changed) continue;
        begin_drag(editor, field);
        changed = json_deep_copy(field->value);
        json_array_set_new(changed, i, json_real(value));
    }
    return changed;
}

static bool is_vector(const json_t *value) {
    size_t count = json_array_size(value), numbers = 0;
    for (size_t i = 0; i < count; i++) numbers += json_is_number(json_array_get(value, i));
    return count >= 2 && count <= 4 && numbers == count;
}

static json_t *show_color(RgEditor *editor, const RgField *field, RgGuiBox box) {
    RgVec3 color = glms_vec3_one(), *picked = &editor->inspector.picked;
    bool is_known = rg_value_to_color(field->value, &color) && !field->mixed;
    char text[32] = "";
    if (is_known) snprintf(text, sizeof text, "#%06x", rg_gui_color_of(color) >> 8);
    RgGuiEdit edit = rg_gui_text_field("Value", rg_cut_right(&box, 76), text, sizeof text,
                                       (RgGuiTextOptions){field->mixed ? several : "Auto"});
    rg_cut_right(&box, 4);
    RgGuiItem item = rg_gui_item("Swatch", box);
    rg_gui_fill(box, is_known ? rg_gui_color_of(color) : RG_THEME_FIELD, RG_ROUNDING);
    rg_gui_stroke(box, item.hovered ? RG_THEME_LABEL : RG_THEME_LINE, RG_ROUNDING, 1);
    if (item.clicked) {
        for (int i = 0; i < 3; i++) picked->raw[i] = rg_linear_to_srgb(glm_clamp_zo(color.raw[i]));
        rg_gui_open_popup("Swatch");
    }
    if (edit.changed) return text[0] ? json_string(text) : json_null();
    if (!rg_gui_begin_popup("Swatch", &box)) return NULL;
    bool changed = rg_gui_color_picker(picked);
    rg_gui_end_popup();
    if (!changed) return NULL;
    begin_drag(editor, field);
    for (int i = 0; i < 3; i++) color.raw[i] = rg_srgb_to_linear(picked->raw[i]);
    return json_sprintf("#%06x", rg_gui_color_of(color) >> 8);
}

static RgAssetKind kind_named_by(const char *name) {
    if (rg_text_ends_with(name, "texture") || rg_text_ends_with(name, "_image") ||
        strncmp(name, "terrain", strlen("terrain")) == 0)
        return RG_ASSET_PICTURE;
    return strcmp(name, "sound") == 0                 ? RG_ASSET_SOUND
           : strcmp(name, "shader") == 0              ? RG_ASSET_SHADER
           : strcmp(name, "region") == 0              ? RG_ASSET_LEVEL
           : rg_text_lists("prefab_file, mesh", name) ? RG_ASSET_PREFAB
                                                      : RG_ASSET_OTHER;
}

static json_t *show_files(const RgEditor *editor, const RgField *field, RgAssetKind kind, const char *present) {
    static const char *const shapes[] = {"cube", "sphere", "capsule", "cylinder", "cone", "plane", "quad"};
    bool is_mesh = strcmp(field->row->name, "mesh") == 0;
    json_t *chosen = !is_mesh && rg_gui_menu_item("None", NULL, !present[0], true) ? json_string("") : NULL;
    for (size_t i = 0; is_mesh && i < RG_COUNT(shapes); i++)
        if (rg_gui_menu_item(shapes[i], NULL, strcmp(shapes[i], present) == 0, true)) chosen = json_string(shapes[i]);
    RG_EACH (file, editor->assets.files) {
        const char *name = rg_asset_short_name(*file);
        if (rg_asset_kind(*file) == kind && !(is_mesh && rg_plan_is_text(name)) &&
            rg_gui_menu_item(name, NULL, strcmp(name, present) == 0, true) && !chosen)
            chosen = json_string(name);
    }
    return chosen;
}

static json_t *choose_file(RgEditor *editor, const RgField *field, RgGuiBox *box, const char *present) {
    RgAssetKind kind = field->is_free ? RG_ASSET_OTHER : kind_named_by(field->row->name);
    if (!kind) return NULL;
    RgGuiBox whole = *box;
    if (rg_button("Choose", rg_cut_right(box, RG_ROW),
                  (RgButtonLook){rg_asset_look(kind).icon, .color = RG_THEME_LABEL}))
        rg_gui_open_popup("Choose");
    rg_cut_right(box, 3);
    if (rg_gui_begin_popup("Choose", &whole)) {
        json_t *chosen = show_files(editor, field, kind, present);
        rg_gui_end_popup();
        return chosen;
    }
    RgCarried *carried = &editor->carried;
    if (!carried->file[0] || carried->kind != kind) return NULL;
    rg_gui_stroke(rg_inset(whole, -2, -2), RG_THEME_ACCENT, RG_ROUNDING + 1, 1);
    if (!rg_was_released(&editor->input, "mouse_left") || !rg_gui_pane_is_hovered() ||
        !rg_holds(whole, editor->input.pointer))
        return NULL;
    json_t *dropped = json_string(rg_asset_short_name(carried->file));
    *carried = (RgCarried){0};
    return dropped;
}

static json_t *show_text(RgEditor *editor, const RgField *field, RgGuiBox box) {
    bool is_text = json_is_string(field->value), is_unset = !field->value || json_is_null(field->value);
    char *written = is_text || is_unset ? NULL : json_dumps(field->value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    const char *present = field->mixed ? "" : written ? written : is_text ? json_string_value(field->value) : "";
    size_t size = strlen(present) + LONGEST_TEXT;
    char *text = memcpy(rg_alloc(size, 1), present, strlen(present));
    json_t *value = choose_file(editor, field, &box, present);
    if (rg_gui_text_field("Value", box, text, size, (RgGuiTextOptions){field->mixed ? several : "None"}).changed &&
        !value)
        value = field->is_free && !is_text ? rg_field_parse(text) : json_string(text);
    free(text);
    free(written);
    return value;
}

// The manual's text, without its Markdown, and then the range and the default.
static void write_help(const RgField *field, char *out, size_t size) {
    const RgProp *row = field->row;
    size_t used = 0;
    for (const char *at = row->help; at && *at && used < size / 2; at++) {
        if (at[0] == ']' && at[1] == '(') at += strcspn(at, ")");
        else if (*at != '`' && *at != '[') out[used++] = *at;
        if (!*at) break;
    }
    out[used] = 0;
    if (!field->is_free && !row->choices && (row->type == RG_PROP_NUMBER || row->type == RG_PROP_INTEGER))
        used += (size_t)snprintf(out + used, size - used, "\nFrom %.10g to %.10g %s", as_written(row->min),
                                 as_written(row->max), row->unit ? row->unit : "");
    if (row->initial && row->initial[0])
        snprintf(out + used, size - used, "%sDefault: %s", used ? "\n" : "", row->initial);
}

static json_t *show_widget(RgEditor *editor, const RgField *field, RgGuiBox box) {
    if (field->row->choices) return show_choice(field, box);
    switch (field->row->type) {
    case RG_PROP_FLAG: return show_flag(field, box);
    case RG_PROP_NUMBER:
    case RG_PROP_INTEGER: return show_number(editor, field, box);
    case RG_PROP_COLOR: return show_color(editor, field, box);
    default: return (is_vector(field->value) ? show_vector : show_text)(editor, field, box);
    }
}

bool rg_field_show(RgEditor *editor, const RgField *field, json_t **value) {
    char label[128], help[1024];
    RgGuiBox row = rg_card_row();
    rg_field_label(label, sizeof label, field->name);
    write_help(field, help, sizeof help);
    rg_gui_push(label);
    bool reset = rg_card_label(&row, (RgLabel){label, help[0] ? help : NULL, field->row->name,
                                               field->undoing ? field->undoing : "Reset", field->is_set});
    *value = show_widget(editor, field, row);
    rg_gui_pop();
    bool changed = reset || *value;
    if (json_is_null(*value)) *value = NULL;
    return changed;
}
