// The module UI: the makers of widgets, and the style that they share. It is all C, so that start-up parses none of it.
#include "base/text.h"
#include "script/classes/widget.h"
#include "script/vm.h"

typedef struct {
    const char *name;
    RgWidgetKind kind;
    const char *first_argument; // The setting that it gives.
    RgFlow flow;
    void (*style)(RgWidget *widget); // May be NULL.
} Maker;

static const Maker makers[] = {
    {"text", RG_WIDGET_LABEL, "text"},
    {"image", RG_WIDGET_IMAGE, "image"},
    {"bar", RG_WIDGET_BAR, "value"},
    {"button", RG_WIDGET_BUTTON, "text"},
    {"slider", RG_WIDGET_SLIDER, "text"},
    {"toggle", RG_WIDGET_TOGGLE, "text"},
    {"choice", RG_WIDGET_CHOICE, "text"},
    {"field", RG_WIDGET_FIELD, "text"},
    {"column", RG_WIDGET_PANEL},
    {"row", RG_WIDGET_PANEL, .flow = RG_FLOW_ROW},
    {"grid", RG_WIDGET_PANEL, .flow = RG_FLOW_GRID},
    {"panel", RG_WIDGET_PANEL, .style = rg_widget_style_as_card},
    {"list", RG_WIDGET_PANEL, .style = rg_widget_style_as_list},
    {"menu", RG_WIDGET_PANEL, "title", .style = rg_widget_style_as_menu},
};

static const float title_size = 38;

static RgUi *ui_of(mrb_state *mrb) {
    return rg_rb_host(mrb)->ui;
}

static mrb_value symbol(mrb_state *mrb, const char *name) {
    return mrb_symbol_value(mrb_intern_cstr(mrb, name));
}

static mrb_value styles(mrb_state *mrb) {
    return mrb_iv_get(mrb, mrb_obj_value(rg_rb_script(mrb)->ui), mrb_intern_lit(mrb, "__styles__"));
}

typedef struct {
    mrb_value widget, block;
} Filling;

static mrb_value run_block(mrb_state *mrb, void *user) {
    const Filling *filling = user;
    return mrb_yield(mrb, filling->block, filling->widget);
}

mrb_value rg_rb_fill_widget(mrb_state *mrb, mrb_value widget, mrb_value block) {
    RgScript *script = rg_rb_script(mrb);
    RgWidgetId outer = script->open_widget;
    script->open_widget = rg_rb_to_widget(mrb, widget)->id;
    mrb_bool failed;
    mrb_value result = mrb_protect_error(mrb, run_block, &(Filling){widget, block}, &failed);
    script->open_widget = outer;
    if (failed) mrb_exc_raise(mrb, result);
    return result;
}

static void apply(mrb_state *mrb, mrb_value widget, mrb_value name, mrb_value value) {
    mrb_sym writer = mrb_intern_str(mrb, mrb_format(mrb, "%v=", name));
    if (mrb_respond_to(mrb, widget, writer)) {
        mrb_funcall_argv(mrb, widget, writer, 1, &value);
        return;
    }
    mrb_value methods = mrb_funcall(mrb, widget, "methods", 0);
    RgSpelling spelling = {.typed = mrb_string_cstr(mrb, mrb_sym_str(mrb, writer))};
    for (mrb_int i = 0; i < RARRAY_LEN(methods); i++) {
        const char *method = rg_rb_to_text(mrb, mrb_ary_entry(methods, i));
        if (strlen(method) > 3 && rg_text_ends_with(method, "=")) rg_spelling_offer(&spelling, method);
    }
    if (spelling.best)
        mrb_raisef(mrb, E_ARGUMENT_ERROR, "a %T has no %v; did you mean %l?", widget, name, spelling.best,
                   strlen(spelling.best) - 1);
    mrb_raisef(mrb, E_ARGUMENT_ERROR, "a %T has no %v; the manual's page on the UI lists its settings", widget, name);
}

// An object comes first, as it changes the usual anchor; a value comes last, as it must lie in its range or its items.
static void apply_all(mrb_state *mrb, mrb_value widget, mrb_value options) {
    mrb_value names = mrb_hash_keys(mrb, options), first = symbol(mrb, "over"), last = symbol(mrb, "value");
    for (int round = 0; round < 3; round++) {
        for (mrb_int i = 0; i < RARRAY_LEN(names); i++) {
            mrb_value name = mrb_ary_entry(names, i);
            if (round == 1 - mrb_obj_eq(mrb, name, first) + mrb_obj_eq(mrb, name, last))
                apply(mrb, widget, name, mrb_hash_get(mrb, options, name));
        }
    }
}

static mrb_value styled(mrb_state *mrb, const char *name) {
    mrb_value options = mrb_hash_new(mrb), keys[] = {symbol(mrb, "all"), symbol(mrb, name)};
    for (size_t i = 0; i < RG_COUNT(keys); i++) {
        mrb_value style = mrb_hash_get(mrb, styles(mrb), keys[i]);
        if (mrb_hash_p(style)) mrb_hash_merge(mrb, options, style);
    }
    return options;
}

static RgWidget *add(mrb_state *mrb, RgWidgetKind kind, RgWidgetId parent) {
    RgError err;
    RgWidget *widget = rg_ui_add(ui_of(mrb), kind, parent, &err);
    if (!widget) rg_rb_raise(mrb, &err);
    return widget;
}

static void add_title(mrb_state *mrb, RgWidgetId menu, mrb_value text) {
    RgWidget *title = add(mrb, RG_WIDGET_LABEL, menu);
    title->size = title_size;
    title->align = RG_ALIGN_CENTER;
    mrb_value label = rg_rb_widget(mrb, title->id), options = styled(mrb, "title");
    mrb_hash_set(mrb, options, symbol(mrb, "text"), text);
    apply_all(mrb, label, options);
}

typedef struct {
    RgWidgetId id;
    RgWidgetKind kind;
    mrb_value options, block;
} Making;

static mrb_value set_up(mrb_state *mrb, void *user) {
    const Making *making = user;
    mrb_value widget = rg_rb_widget(mrb, making->id);
    mrb_value title = making->kind == RG_WIDGET_PANEL ? mrb_hash_delete_key(mrb, making->options, symbol(mrb, "title"))
                                                      : mrb_nil_value();
    apply_all(mrb, widget, making->options);
    if (!mrb_nil_p(title)) add_title(mrb, making->id, title);
    if (mrb_nil_p(making->block)) return widget;
    if (making->kind < RG_WIDGET_BUTTON) rg_rb_fill_widget(mrb, widget, making->block);
    else
        rg_rb_set_widget_handler(mrb, widget,
                                 making->kind == RG_WIDGET_BUTTON  ? RG_UI_CLICK
                                 : making->kind == RG_WIDGET_FIELD ? RG_UI_SUBMIT
                                                                   : RG_UI_CHANGE,
                                 making->block);
    return widget;
}

static mrb_value make(mrb_state *mrb, mrb_value self) {
    (void)self;
    const Maker *maker = &makers[mrb_integer(mrb_proc_cfunc_env_get(mrb, 0))];
    Making making = {.kind = maker->kind, .options = styled(mrb, maker->name)};
    const mrb_value *arguments;
    mrb_int count;
    mrb_get_args(mrb, "*&", &arguments, &count, &making.block);
    if (count && mrb_hash_p(arguments[count - 1])) mrb_hash_merge(mrb, making.options, arguments[--count]);
    if (count > (maker->first_argument != NULL))
        mrb_raisef(mrb, E_ARGUMENT_ERROR, "UI.%s has too many arguments; name its settings, as in width: 200",
                   maker->name);
    if (count) mrb_hash_set(mrb, making.options, symbol(mrb, maker->first_argument), arguments[0]);

    // A menu, or something over an object, is at the top wherever it is made.
    bool at_top = maker->style == rg_widget_style_as_menu || mrb_hash_key_p(mrb, making.options, symbol(mrb, "over"));
    RgWidget *widget = add(mrb, maker->kind, at_top ? 0 : rg_rb_script(mrb)->open_widget);
    making.id = widget->id;
    widget->flow = maker->flow;
    if (maker->style) maker->style(widget);
    if (maker->kind == RG_WIDGET_PANEL && mrb_hash_key_p(mrb, making.options, symbol(mrb, "columns")))
        widget->flow = RG_FLOW_GRID;
    mrb_bool failed;
    mrb_value result = mrb_protect_error(mrb, set_up, &making, &failed);
    if (!failed) return result;
    rg_ui_remove(ui_of(mrb), making.id);
    mrb_exc_raise(mrb, result);
}

static mrb_value style(mrb_state *mrb, mrb_value self) {
    mrb_sym name;
    mrb_value options;
    mrb_get_args(mrb, "nH", &name, &options);
    mrb_value key = mrb_symbol_value(name);
    bool known = mrb_obj_eq(mrb, key, symbol(mrb, "all")) || mrb_obj_eq(mrb, key, symbol(mrb, "title"));
    for (size_t i = 0; i < RG_COUNT(makers); i++) known = known || mrb_obj_eq(mrb, key, symbol(mrb, makers[i].name));
    if (!known)
        mrb_raisef(mrb, E_ARGUMENT_ERROR, "there is no %!v to style; name :all, :title or a widget, such as :button",
                   key);
    if (!mrb_hash_key_p(mrb, styles(mrb), key)) mrb_hash_set(mrb, styles(mrb), key, mrb_hash_new(mrb));
    mrb_hash_merge(mrb, mrb_hash_get(mrb, styles(mrb), key), options);
    return self;
}

static void collect(mrb_state *mrb, const RgWidget *parent, bool only_labels, mrb_value list) {
    int mark = mrb_gc_arena_save(mrb);
    RG_EACH (child, parent->children) {
        if (!only_labels || (*child)->kind == RG_WIDGET_LABEL) mrb_ary_push(mrb, list, rg_rb_widget(mrb, (*child)->id));
        mrb_gc_arena_restore(mrb, mark);
        collect(mrb, *child, only_labels, list);
    }
}

static mrb_value list_widgets(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value list = mrb_ary_new(mrb);
    collect(mrb, rg_ui_screen(ui_of(mrb)), mrb_integer(mrb_proc_cfunc_env_get(mrb, 0)), list);
    return list;
}

static mrb_value focused(mrb_state *mrb, mrb_value self) {
    (void)self;
    return rg_rb_widget(mrb, rg_ui_focused(ui_of(mrb)));
}

static mrb_value unfocus(mrb_state *mrb, mrb_value self) {
    rg_ui_focus(ui_of(mrb), 0);
    return self;
}

static mrb_value top_menu(mrb_state *mrb, mrb_value self) {
    (void)self;
    const RgWidget *menu = rg_ui_top_menu(ui_of(mrb));
    return rg_rb_widget(mrb, menu ? menu->id : 0);
}

static mrb_value has_pointer(mrb_state *mrb, mrb_value self) {
    (void)self;
    return mrb_bool_value(rg_ui_has_pointer(ui_of(mrb)));
}

static mrb_value in_units(mrb_state *mrb, float x, float y) {
    const RgInput *input = rg_rb_host(mrb)->input;
    float units_high = RG_UI_HEIGHT * rg_ui_stretch(ui_of(mrb), input->view_width, input->view_height);
    float pixels_high = fmaxf((float)input->view_height, 1);
    return mrb_assoc_new(mrb, rg_rb_float(mrb, x * units_high / pixels_high),
                         rg_rb_float(mrb, y * units_high / pixels_high));
}

static mrb_value pointer(mrb_state *mrb, mrb_value self) {
    (void)self;
    const RgInput *input = rg_rb_host(mrb)->input;
    return in_units(mrb, input->pointer_x, input->pointer_y);
}

static mrb_value view_size(mrb_state *mrb, mrb_value self) {
    (void)self;
    const RgInput *input = rg_rb_host(mrb)->input;
    return in_units(mrb, (float)input->view_width, (float)input->view_height);
}

static mrb_value capture_button(mrb_state *mrb, mrb_value self) {
    mrb_value block;
    mrb_get_args(mrb, "&!", &block);
    rg_rb_set_widget_handler(mrb, mrb_obj_value(rg_rb_script(mrb)->ui), RG_UI_CAPTURE, block);
    rg_ui_capture_button(ui_of(mrb));
    return self;
}

void rg_rb_define_ui(mrb_state *mrb) {
    static const RgMethod functions[] = {
        {"style", style},
        {"focused", focused},
        {"unfocus", unfocus},
        {"top_menu", top_menu},
        {"under_pointer?", has_pointer},
        {"pointer", pointer},
        {"view_size", view_size},
        {"capture_button", capture_button},
        {0},
    };
    struct RClass *ui = rg_rb_script(mrb)->ui = rg_rb_define_module(mrb, "UI", functions);
    mrb_gc_register(mrb, mrb_obj_value(ui));
    mrb_iv_set(mrb, mrb_obj_value(ui), mrb_intern_lit(mrb, "__styles__"), mrb_hash_new(mrb));
    struct RClass *singleton = mrb_class_ptr(mrb_singleton_class(mrb, mrb_obj_value(ui)));
    for (int i = 0; i < (int)RG_COUNT(makers); i++) rg_rb_add_numbered_method(mrb, singleton, makers[i].name, make, i);
    rg_rb_add_numbered_method(mrb, singleton, "widgets", list_widgets, false);
    rg_rb_add_numbered_method(mrb, singleton, "labels", list_widgets, true);
    rg_rb_define_widgets(mrb, ui);
}
