// A widget's life, family and events. Its Ruby object holds the id and the blocks, and UI holds the object.
#include "script/classes/widget.h"

#include "script/vm.h"

static const mrb_data_type widget_type = {"UI::Widget", mrb_free};
static const char *const class_names[RG_WIDGET_KIND_COUNT] = {
    "Panel", "Label", "Image", "Bar", "Button", "Slider", "Toggle", "Choice", "Field",
};
static const char *const event_names[RG_UI_EVENT_COUNT] = {
    "on_click", "on_right_click", "on_change", "on_submit", "on_cancel", "on_focus", "on_capture",
};

static RgUi *ui_of(mrb_state *mrb) {
    return rg_rb_host(mrb)->ui;
}

static mrb_value ui_module(mrb_state *mrb) {
    return mrb_obj_value(rg_rb_script(mrb)->ui);
}

static mrb_value registry(mrb_state *mrb) {
    return mrb_iv_get(mrb, ui_module(mrb), mrb_intern_lit(mrb, "__widgets__"));
}

struct RClass *rg_rb_widget_class(mrb_state *mrb, const char *name) {
    return mrb_class_get_under(mrb, rg_rb_script(mrb)->ui, name);
}

RgWidgetId rg_rb_widget_id(mrb_state *mrb, mrb_value widget) {
    return *(const RgWidgetId *)mrb_data_get_ptr(mrb, widget, &widget_type);
}

const RgWidget *rg_rb_to_widget(mrb_state *mrb, mrb_value widget) {
    const RgWidget *found = rg_ui_find(ui_of(mrb), rg_rb_widget_id(mrb, widget));
    if (!found)
        mrb_raisef(mrb, mrb_class_get(mrb, "DestroyedObjectError"),
                   "this %T was removed, or went with its level; make another", widget);
    return found;
}

RgWidget *rg_rb_edit_widget(mrb_state *mrb, mrb_value widget) {
    return rg_ui_edit(ui_of(mrb), rg_rb_to_widget(mrb, widget)->id);
}

mrb_value rg_rb_widget(mrb_state *mrb, RgWidgetId id) {
    const RgWidget *widget = rg_ui_find(ui_of(mrb), id);
    if (!widget) return mrb_nil_value();
    mrb_value key = mrb_int_value(mrb, (mrb_int)id), object = mrb_hash_get(mrb, registry(mrb), key);
    if (!mrb_nil_p(object)) return object;
    struct RData *data =
        mrb_data_object_alloc(mrb, rg_rb_widget_class(mrb, class_names[widget->kind]), NULL, &widget_type);
    data->data = memcpy(mrb_malloc(mrb, sizeof id), &id, sizeof id);
    mrb_hash_set(mrb, registry(mrb), key, mrb_obj_value(data));
    return mrb_obj_value(data);
}

static void forget_removed(mrb_state *mrb) {
    RgWidgetIds *removed = rg_ui_removed(ui_of(mrb));
    while (removed->count)
        mrb_hash_delete_key(mrb, registry(mrb), mrb_int_value(mrb, (mrb_int)removed->items[--removed->count]));
}

static mrb_value is_alive(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(rg_ui_find(ui_of(mrb), rg_rb_widget_id(mrb, self)) != NULL);
}

static mrb_value remove_widget(mrb_state *mrb, mrb_value self) {
    rg_ui_remove(ui_of(mrb), rg_rb_widget_id(mrb, self));
    forget_removed(mrb);
    return mrb_nil_value();
}

static mrb_value clear(mrb_state *mrb, mrb_value self) {
    const RgWidget *widget = rg_rb_to_widget(mrb, self);
    while (widget->children.count) rg_ui_remove(ui_of(mrb), widget->children.items[widget->children.count - 1]->id);
    forget_removed(mrb);
    return self;
}

static mrb_value add(mrb_state *mrb, mrb_value self) {
    mrb_value block;
    mrb_get_args(mrb, "&!", &block);
    return rg_rb_fill_widget(mrb, self, block);
}

static mrb_value parent(mrb_state *mrb, mrb_value self) {
    return rg_rb_widget(mrb, rg_rb_to_widget(mrb, self)->parent->id);
}

static mrb_value children(mrb_state *mrb, mrb_value self) {
    mrb_value list = mrb_ary_new(mrb);
    RG_EACH (child, rg_rb_to_widget(mrb, self)->children) mrb_ary_push(mrb, list, rg_rb_widget(mrb, (*child)->id));
    return list;
}

static const RgWidget *laid_out(mrb_state *mrb, mrb_value self) {
    const RgInput *input = rg_rb_host(mrb)->input;
    rg_ui_lay_out(ui_of(mrb), input->view_width, input->view_height);
    return rg_rb_to_widget(mrb, self);
}

static bool is_shown(const RgWidget *widget) {
    return !widget || (rg_widget_is_shown(widget) && is_shown(widget->parent));
}

static mrb_value shown(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(is_shown(rg_rb_to_widget(mrb, self)));
}

static mrb_value rect(mrb_state *mrb, mrb_value self) {
    const RgWidget *widget = laid_out(mrb, self);
    if (!is_shown(widget)) return mrb_nil_value();
    RgArea area = widget->placed.area;
    mrb_value parts[] = {rg_rb_float(mrb, area.left), rg_rb_float(mrb, area.top),
                         rg_rb_float(mrb, area.right - area.left), rg_rb_float(mrb, area.bottom - area.top)};
    return mrb_ary_new_from_values(mrb, RG_COUNT(parts), parts);
}

static mrb_value reveal(mrb_state *mrb, mrb_value self) {
    const RgWidget *widget = laid_out(mrb, self);
    if (is_shown(widget)) rg_ui_reveal(ui_of(mrb), widget->id);
    return self;
}

static mrb_value scroll(mrb_state *mrb, mrb_value self) {
    const RgWidget *widget = laid_out(mrb, self);
    return rg_rb_float(mrb, is_shown(widget) ? fminf(widget->scroll, widget->placed.overflow) : widget->scroll);
}

static mrb_value focus(mrb_state *mrb, mrb_value self) {
    rg_ui_focus(ui_of(mrb), rg_rb_to_widget(mrb, self)->id);
    return reveal(mrb, self);
}

static mrb_value is_focused(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(rg_ui_focused(ui_of(mrb)) == rg_rb_to_widget(mrb, self)->id);
}

static mrb_value inspect(mrb_state *mrb, mrb_value self) {
    const RgWidget *widget = rg_ui_find(ui_of(mrb), rg_rb_widget_id(mrb, self));
    if (!widget) return mrb_format(mrb, "#<%T (removed)>", self);
    return *widget->text ? mrb_format(mrb, "#<%T %!v>", self, mrb_str_new_cstr(mrb, widget->text))
                         : mrb_format(mrb, "#<%T>", self);
}

void rg_rb_set_widget_handler(mrb_state *mrb, mrb_value widget, RgUiEventKind event, mrb_value block) {
    mrb_iv_set(mrb, widget, mrb_intern_cstr(mrb, event_names[event]), block);
}

static mrb_value set_handler(mrb_state *mrb, mrb_value self) {
    mrb_value block;
    mrb_get_args(mrb, "&", &block);
    rg_rb_set_widget_handler(mrb, self, (RgUiEventKind)mrb_integer(mrb_proc_cfunc_env_get(mrb, 0)), block);
    return self;
}

static mrb_value tell(mrb_state *mrb, void *user) {
    const RgUiEvent *event = user;
    mrb_sym name = mrb_intern_cstr(mrb, event_names[event->kind]);
    if (event->kind == RG_UI_CAPTURE) {
        mrb_value block = mrb_iv_remove(mrb, ui_module(mrb), name);
        if (event->button == RG_NO_BUTTON) return mrb_yield(mrb, block, mrb_nil_value());
        return mrb_yield(mrb, block, mrb_symbol_value(mrb_intern_cstr(mrb, rg_button_name(event->button))));
    }
    mrb_value widget = rg_rb_widget(mrb, event->widget);
    if (mrb_nil_p(widget)) return widget; // An earlier event's block removed it.
    mrb_value block = mrb_iv_get(mrb, widget, name);
    if (mrb_nil_p(block)) return event->kind == RG_UI_CANCEL ? remove_widget(mrb, widget) : block;
    bool has_value = event->kind == RG_UI_CHANGE || event->kind == RG_UI_SUBMIT;
    mrb_value argument = has_value ? rg_rb_widget_value(mrb, widget) : widget;
    // A lambda or a method may leave the argument out.
    return mrb_yield_argv(mrb, block, mrb_proc_arity(mrb_proc_ptr(block)) != 0, &argument);
}

static mrb_value tidy(mrb_state *mrb, void *user) {
    (void)user;
    forget_removed(mrb);
    return mrb_nil_value();
}

void rg_script_tell_ui(RgScript *script, const RgUiEvents *events) {
    RG_EACH (event, *events) rg_script_call(script, (RgWhere){0}, tell, event);
    if (rg_ui_removed(script->host.ui)->count) rg_script_call(script, (RgWhere){0}, tidy, NULL);
}

static void add_event(mrb_state *mrb, const char *class_name, RgUiEventKind event) {
    rg_rb_add_numbered_method(mrb, rg_rb_widget_class(mrb, class_name), event_names[event], set_handler, event);
}

void rg_rb_define_widgets(mrb_state *mrb, struct RClass *ui) {
    static const RgMethod methods[] = {
        {"alive?", is_alive},
        {"remove", remove_widget},
        {"parent", parent},
        {"children", children},
        {"rect", rect},
        {"shown?", shown},
        {"reveal", reveal},
        {"inspect", inspect},
        {"add", add},
        {"clear", clear},
        {0},
    };
    mrb_iv_set(mrb, mrb_obj_value(ui), mrb_intern_lit(mrb, "__widgets__"), mrb_hash_new(mrb));
    // Inside the module, so that a game may have a Label or a Button of its own.
    struct RClass *base = mrb_define_class_under(mrb, ui, "Widget", mrb->object_class);
    MRB_SET_INSTANCE_TT(base, MRB_TT_DATA);
    mrb_undef_class_method(mrb, base, "new");
    mrb_undef_class_method(mrb, base, "allocate");
    mrb_undef_method(mrb, base, "dup");
    mrb_undef_method(mrb, base, "clone");
    rg_rb_add_methods(mrb, base, methods);
    struct RClass *control = mrb_define_class_under(mrb, ui, "Control", base);
    rg_rb_add_methods(mrb, control, (RgMethod[]){{"focus", focus}, {"focused?", is_focused}, {0}});
    for (RgWidgetKind kind = 0; kind < RG_WIDGET_KIND_COUNT; kind++) {
        mrb_define_class_under(mrb, ui, class_names[kind], kind >= RG_WIDGET_BUTTON ? control : base);
        if (kind > RG_WIDGET_BUTTON) add_event(mrb, class_names[kind], RG_UI_CHANGE);
    }
    add_event(mrb, "Control", RG_UI_FOCUS);
    add_event(mrb, "Button", RG_UI_CLICK);
    add_event(mrb, "Button", RG_UI_RIGHT_CLICK);
    add_event(mrb, "Field", RG_UI_SUBMIT);
    add_event(mrb, "Panel", RG_UI_CANCEL);
    rg_rb_define_widget_settings(mrb);
    rg_rb_add_methods(mrb, rg_rb_widget_class(mrb, "Panel"), (RgMethod[]){{"scroll", scroll}, {0}});
}
