// A widget's settings: each row of the table is a reader and a writer, and so an option of the makers.
#include "asset/game_file.h"
#include "base/text.h"
#include "script/classes/widget.h"

typedef enum { NUMBER, LIMIT, LENGTH, AMOUNT, PAIR, FLAG, COLOR, TEXT, WORD, FILE_NAME, OBJECT, VALUE, ITEMS } Type;

typedef struct {
    const char *class_name, *name;
    Type type;
    size_t offset;
    double min, max;
    const char *const *words; // Ends with NULL. The number after the last word is nil.
} Setting;

static const char *const anchors[] = {"top_left", "top",         "top_right", "left",         "center",
                                      "right",    "bottom_left", "bottom",    "bottom_right", NULL};
static const char *const alignments[] = {"left", "center", "right", NULL};
static const char *const flows[] = {"column", "row", "grid", NULL};

#define SETTING(class_name, name, type) #class_name, #name, type, offsetof(RgWidget, name)
#define LONGEST 1e6

static const Setting settings[] = {
    {SETTING(Widget, anchor, WORD), .words = anchors},
    {SETTING(Widget, offset, PAIR), -LONGEST, LONGEST},
    {SETTING(Widget, width, LENGTH), 0, LONGEST},
    {SETTING(Widget, height, LENGTH), 0, LONGEST},
    {SETTING(Widget, max_width, LIMIT), 0, LONGEST},
    {SETTING(Widget, max_height, LIMIT), 0, LONGEST},
    {SETTING(Widget, padding, PAIR), 0, LONGEST},
    {SETTING(Widget, align, WORD), .words = alignments},
    {SETTING(Widget, gap, NUMBER), 0, LONGEST},
    {SETTING(Widget, text, TEXT)},
    {SETTING(Widget, tooltip, TEXT)},
    {SETTING(Widget, font, FILE_NAME)},
    {SETTING(Widget, image, FILE_NAME)},
    {SETTING(Widget, size, NUMBER), 0, 10000},
    {SETTING(Widget, outline, LIMIT), 0, 10000},
    {SETTING(Widget, border, NUMBER), 0, 10000},
    {SETTING(Widget, radius, LIMIT), 0, LONGEST},
    {SETTING(Widget, opacity, NUMBER), 0, 1},
    {SETTING(Widget, color, COLOR)},
    {SETTING(Widget, outline_color, COLOR)},
    {SETTING(Widget, background, COLOR)},
    {SETTING(Widget, border_color, COLOR)},
    {SETTING(Widget, accent, COLOR)},
    {SETTING(Widget, visible, FLAG)},
    {SETTING(Widget, enabled, FLAG)},
    {SETTING(Widget, solid, FLAG)},
    {SETTING(Widget, over, OBJECT)},
    {SETTING(Widget, lift, NUMBER), -LONGEST, LONGEST},
    {SETTING(Panel, flow, WORD), .words = flows},
    {SETTING(Panel, columns, NUMBER), 1, 1000},
    {SETTING(Panel, scroll, NUMBER), 0, 1e9},
    {SETTING(Panel, modal, FLAG)},
    {SETTING(Panel, pauses, FLAG)},
    {SETTING(Bar, min, AMOUNT)},
    {SETTING(Bar, max, AMOUNT)},
    {SETTING(Bar, value, VALUE)},
    {SETTING(Slider, min, AMOUNT)},
    {SETTING(Slider, max, AMOUNT)},
    {SETTING(Slider, step, AMOUNT)},
    {SETTING(Slider, value, VALUE)},
    {SETTING(Toggle, value, VALUE)},
    {SETTING(Choice, items, ITEMS)},
    {SETTING(Choice, value, VALUE)},
    {SETTING(Field, placeholder, TEXT)},
    {SETTING(Field, max_length, NUMBER), 0, RG_MAX_WIDGET_BYTES / 4.0},
};

static const Setting *called_setting(mrb_state *mrb) {
    return &settings[mrb_integer(mrb_proc_cfunc_env_get(mrb, 0))];
}

static void *field_of(const RgWidget *widget, const Setting *setting) {
    return (char *)widget + setting->offset;
}

static void *edit(mrb_state *mrb, mrb_value self, const Setting *setting) {
    return field_of(rg_rb_edit_widget(mrb, self), setting);
}

// What the script gave, where the engine keeps something else.
static mrb_value given(mrb_state *mrb, mrb_value self, const char *name) {
    return mrb_iv_get(mrb, self, mrb_intern_cstr(mrb, name));
}

mrb_value rg_rb_widget_value(mrb_state *mrb, mrb_value self) {
    const RgWidget *widget = rg_rb_to_widget(mrb, self);
    if (widget->kind == RG_WIDGET_FIELD) return mrb_str_new_cstr(mrb, widget->text);
    if (widget->kind == RG_WIDGET_TOGGLE) return mrb_bool_value(widget->value != 0);
    if (widget->kind == RG_WIDGET_CHOICE)
        return widget->items.count ? mrb_ary_entry(given(mrb, self, "values"), (mrb_int)widget->value)
                                   : mrb_nil_value();
    bool whole = widget->step >= 1 && widget->step == floor(widget->step) && widget->value == floor(widget->value);
    return whole ? mrb_int_value(mrb, (mrb_int)widget->value) : mrb_float_value(mrb, widget->value);
}

static mrb_value read_length(mrb_state *mrb, const RgWidget *widget, const float *length) {
    if (length == &widget->outline) return rg_rb_float(mrb, rg_widget_outline(widget));
    if (*length == RG_FILL) return mrb_symbol_value(mrb_intern_lit(mrb, "fill"));
    return *length < 0 ? mrb_nil_value() : rg_rb_float(mrb, *length);
}

static mrb_value read_setting(mrb_state *mrb, mrb_value self) {
    const Setting *setting = called_setting(mrb);
    const RgWidget *widget = rg_rb_to_widget(mrb, self);
    const void *field = field_of(widget, setting);
    switch (setting->type) {
    case NUMBER: return rg_rb_float(mrb, *(const float *)field);
    case LIMIT:
    case LENGTH: return read_length(mrb, widget, field);
    case AMOUNT: return mrb_float_value(mrb, *(const double *)field);
    case PAIR: {
        RgVec2 pair = field == &widget->padding ? rg_widget_padding(widget) : *(const RgVec2 *)field;
        return mrb_assoc_new(mrb, rg_rb_float(mrb, pair.x), rg_rb_float(mrb, pair.y));
    }
    case FLAG: return mrb_bool_value(*(const bool *)field);
    case COLOR:
        if (field == &widget->background && widget->background.w <= 0) return mrb_nil_value();
        return rg_rb_color(mrb, *(const RgVec4 *)field);
    case TEXT: return mrb_str_new_cstr(mrb, *(char *const *)field);
    case WORD: {
        const char *word = setting->words[*(const unsigned *)field];
        return word ? mrb_symbol_value(mrb_intern_cstr(mrb, word)) : mrb_nil_value();
    }
    case OBJECT: return rg_rb_object(mrb, widget->over);
    case VALUE: return rg_rb_widget_value(mrb, self);
    default: return given(mrb, self, setting->name);
    }
}

static float to_length(mrb_state *mrb, const Setting *setting, mrb_value value) {
    if (setting->type != NUMBER && (mrb_nil_p(value) || mrb_type(value) == MRB_TT_FALSE || mrb_true_p(value)))
        return !mrb_true_p(value) && setting->offset == offsetof(RgWidget, outline) ? 0 : RG_AUTOMATIC;
    if (setting->type == LENGTH && mrb_symbol_p(value)) {
        if (rg_text_matches(rg_rb_to_text(mrb, value), "fill")) return RG_FILL;
        mrb_raisef(mrb, E_ARGUMENT_ERROR, "%s is %!v; set it to a number, :fill or nil", setting->name, value);
    }
    return (float)rg_rb_to_number_in(mrb, value, setting->name, setting->min, setting->max);
}

static RgVec2 to_pair(mrb_state *mrb, const Setting *setting, mrb_value value) {
    mrb_value parts[] = {value, value};
    if (mrb_array_p(value) && RARRAY_LEN(value) == 2) memcpy(parts, RARRAY_PTR(value), sizeof parts);
    else if (mrb_istruct_p(value)) {
        RgVec3 vector = rg_rb_to_vec3(mrb, value);
        parts[0] = mrb_float_value(mrb, vector.x);
        parts[1] = mrb_float_value(mrb, vector.y);
    } else if (setting->min < 0 || mrb_array_p(value))
        mrb_raisef(mrb, E_TYPE_ERROR, "%s is %!v; set it to [x, y]", setting->name, value);
    RgVec2 pair;
    for (int i = 0; i < 2; i++)
        pair.raw[i] = (float)rg_rb_to_number_in(mrb, parts[i], setting->name, setting->min, setting->max);
    return pair;
}

static void write_word(mrb_state *mrb, mrb_value self, const Setting *setting, mrb_value value) {
    const char *typed = mrb_nil_p(value) ? "nil" : rg_rb_to_text(mrb, value);
    mrb_value known = mrb_ary_new(mrb);
    unsigned number = 0;
    for (; setting->words[number] && !rg_text_matches(typed, setting->words[number]); number++)
        mrb_ary_push(mrb, known, mrb_symbol_value(mrb_intern_cstr(mrb, setting->words[number])));
    bool may_be_nil =
        setting->words == alignments || (setting->words == anchors && rg_rb_to_widget(mrb, self)->parent->id);
    if (!setting->words[number] && !(may_be_nil && mrb_nil_p(value)))
        mrb_raisef(mrb, E_ARGUMENT_ERROR, "%s is %!v; set it to one of %!v", setting->name, value, known);
    *(unsigned *)edit(mrb, self, setting) = number;
}

static void write_text(mrb_state *mrb, mrb_value self, const Setting *setting, mrb_value value) {
    const char *text = rg_rb_to_text(mrb, mrb_obj_as_string(mrb, value));
    const RgWidget *widget = rg_rb_to_widget(mrb, self);
    char **field = field_of(widget, setting);
    if (strcmp(*field, text) == 0) return;
    RgError err;
    if (!rg_ui_set_text(rg_rb_host(mrb)->ui, field, text, &err)) rg_rb_raise(mrb, &err);
    rg_rb_edit_widget(mrb, self)->caret = strlen(widget->text);
}

static void write_file(mrb_state *mrb, mrb_value self, const Setting *setting, mrb_value value) {
    static const char *const font_endings[] = {".ttf", ".otf", NULL};
    static const char *const image_endings[] = {".png", ".jpg", ".jpeg", ".webp", NULL};
    const RgScriptHost *host = rg_rb_host(mrb);
    bool is_font = setting->offset == offsetof(RgWidget, font);
    const char *name = mrb_nil_p(value) ? NULL : rg_rb_to_text(mrb, value);
    if (mrb_equal(mrb, value, given(mrb, self, setting->name))) return; // Scripts set an icon in every step.
    RgWidget *widget = rg_rb_edit_widget(mrb, self);
    RgError err;
    char *path = name ? rg_game_file_find(host->game_folder, is_font ? "fonts" : "images", name,
                                          is_font ? font_endings : image_endings, (RgWhere){0}, &err)
                      : NULL;
    RgFont *font = is_font && (path || !name) ? rg_ui_font(host->ui, path, &err) : NULL;
    const RgUiImage *image = !is_font && path ? rg_ui_image(host->ui, path, &err) : NULL;
    free(path);
    if (name && !font && !image) rg_rb_raise(mrb, &err);
    if (is_font) widget->font = font;
    else widget->image = image;
    mrb_iv_set(mrb, self, mrb_intern_cstr(mrb, setting->name), mrb_string_p(value) ? mrb_str_dup(mrb, value) : value);
}

static void write_value(mrb_state *mrb, mrb_value self, mrb_value value) {
    RgWidgetKind kind = rg_rb_to_widget(mrb, self)->kind;
    if (kind == RG_WIDGET_CHOICE) {
        mrb_value values = given(mrb, self, "values");
        mrb_value index = mrb_nil_p(values) ? values : mrb_funcall(mrb, values, "index", 1, value);
        if (!mrb_integer_p(index))
            mrb_raisef(mrb, E_ARGUMENT_ERROR, "value is %!v; set it to one of the items, %!v", value, values);
        rg_rb_edit_widget(mrb, self)->value = (double)mrb_integer(index);
        return;
    }
    double number = kind == RG_WIDGET_TOGGLE ? mrb_test(value) : rg_rb_to_number(mrb, value);
    RgWidget *widget = rg_rb_edit_widget(mrb, self);
    widget->value = rg_widget_allowed(widget, number);
}

// An Array of values, or a Hash from values to what is shown for them.
static void write_items(mrb_state *mrb, mrb_value self, mrb_value items) {
    if (!mrb_array_p(items) && !mrb_hash_p(items))
        mrb_raisef(mrb, E_TYPE_ERROR, "items is %!v; set it to an Array, or a Hash from values to texts", items);
    mrb_value values = mrb_hash_p(items) ? mrb_hash_keys(mrb, items)
                                         : mrb_ary_new_from_values(mrb, RARRAY_LEN(items), RARRAY_PTR(items));
    mrb_value texts = mrb_ary_new(mrb);
    for (mrb_int i = 0; i < RARRAY_LEN(values); i++) {
        mrb_value value = mrb_ary_entry(values, i);
        mrb_ary_push(mrb, texts, mrb_obj_as_string(mrb, mrb_hash_p(items) ? mrb_hash_get(mrb, items, value) : value));
    }
    RgWidget *widget = rg_rb_edit_widget(mrb, self);
    mrb_iv_set(mrb, self, mrb_intern_lit(mrb, "items"), items);
    mrb_iv_set(mrb, self, mrb_intern_lit(mrb, "values"), values);
    rg_texts_free(&widget->items);
    widget->items = (RgTexts){0};
    for (mrb_int i = 0; i < RARRAY_LEN(texts); i++) {
        mrb_value text = mrb_ary_entry(texts, i);
        RG_PUSH(widget->items, rg_format("%.*s", (int)RSTRING_LEN(text), RSTRING_PTR(text)));
    }
    if (widget->value >= widget->items.count) widget->value = 0;
}

static void write_object(mrb_state *mrb, mrb_value self, mrb_value value) {
    RgObjectId id = mrb_nil_p(value) ? (RgObjectId){0} : rg_rb_to_object(mrb, value);
    RgWidget *widget = rg_rb_edit_widget(mrb, self);
    if (widget->parent->id)
        mrb_raise(mrb, E_ARGUMENT_ERROR, "a widget in a panel cannot be over an object; put the panel over it");
    if (!widget->over.generation && id.generation && widget->anchor == RG_ANCHOR_TOP_LEFT)
        widget->anchor = RG_ANCHOR_BOTTOM;
    widget->in_sight = widget->in_sight && rg_object_same(id, widget->over);
    widget->over = id;
}

static mrb_value write_setting(mrb_state *mrb, mrb_value self) {
    const Setting *setting = called_setting(mrb);
    mrb_value value = mrb_get_arg1(mrb);
    switch (setting->type) {
    case NUMBER:
    case LIMIT:
    case LENGTH: {
        float length = to_length(mrb, setting, value);
        *(float *)edit(mrb, self, setting) = length;
        break;
    }
    case AMOUNT: {
        double amount = rg_rb_to_number(mrb, value);
        RgWidget *widget = rg_rb_edit_widget(mrb, self);
        *(double *)field_of(widget, setting) = amount;
        widget->value = rg_widget_allowed(widget, widget->value);
        break;
    }
    case PAIR: {
        RgVec2 pair = to_pair(mrb, setting, value);
        *(RgVec2 *)edit(mrb, self, setting) = pair;
        break;
    }
    case FLAG: *(bool *)edit(mrb, self, setting) = mrb_test(value); break;
    case COLOR: {
        RgVec4 color = mrb_test(value) ? rg_rb_to_color(mrb, value) : (RgVec4){0};
        *(RgVec4 *)edit(mrb, self, setting) = color;
        break;
    }
    case TEXT: write_text(mrb, self, setting, value); break;
    case WORD: write_word(mrb, self, setting, value); break;
    case FILE_NAME: write_file(mrb, self, setting, value); break;
    case OBJECT: write_object(mrb, self, value); break;
    case VALUE: write_value(mrb, self, value); break;
    case ITEMS: write_items(mrb, self, value); break;
    }
    return value;
}

void rg_rb_define_widget_settings(mrb_state *mrb) {
    for (int i = 0; i < (int)RG_COUNT(settings); i++) {
        struct RClass *class = rg_rb_widget_class(mrb, settings[i].class_name);
        char name[32];
        rg_rb_add_numbered_method(mrb, class, settings[i].name, read_setting, i);
        snprintf(name, sizeof name, "%s=", settings[i].name);
        rg_rb_add_numbered_method(mrb, class, name, write_setting, i);
        snprintf(name, sizeof name, "%s?", settings[i].name);
        if (settings[i].type == FLAG) rg_rb_add_numbered_method(mrb, class, name, read_setting, i);
    }
}
