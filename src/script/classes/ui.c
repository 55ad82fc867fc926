#include "base/text.h"
#include "script/binding.h"
#include "script/inline_value.h"

static const char *const anchor_names[RG_ANCHOR_COUNT] = {
    "top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right",
};

static RgUi *ui_of(mrb_state *mrb) {
    return rg_rb_host(mrb)->ui;
}

static RgLabelId id_of(mrb_state *mrb, mrb_value self) {
    if (!mrb_istruct_p(self)) mrb_raise(mrb, E_TYPE_ERROR, "expected a label from UI.text");
    RgLabelId id;
    memcpy(&id, ISTRUCT_PTR(self), sizeof id);
    return id;
}

static mrb_value wrap(mrb_state *mrb, RgLabelId id) {
    return rg_rb_inline_new(mrb, mrb_class_get_under(mrb, mrb_module_get(mrb, "UI"), "Label"), &id, sizeof id);
}

static const RgLabel *label_of(mrb_state *mrb, mrb_value self) {
    const RgLabel *label = rg_ui_label(ui_of(mrb), id_of(mrb, self));
    if (!label)
        mrb_raise(mrb, E_RUNTIME_ERROR, "this label was removed, or went with its level; make another with UI.text");
    return label;
}

// Convert the new value first: that can run Ruby, which can remove the label.
static RgLabel *edit(mrb_state *mrb, mrb_value self) {
    return rg_ui_edit_label(ui_of(mrb), label_of(mrb, self)->id);
}

static mrb_value text(mrb_state *mrb, mrb_value self) {
    return mrb_str_new_cstr(mrb, label_of(mrb, self)->text);
}

static mrb_value set_text(mrb_state *mrb, mrb_value self) {
    const char *wanted = rg_rb_to_text(mrb, mrb_obj_as_string(mrb, mrb_get_arg1(mrb)));
    RgError err;
    if (!rg_ui_set_label_text(ui_of(mrb), label_of(mrb, self)->id, wanted, &err)) rg_rb_raise(mrb, &err);
    return self;
}

static mrb_value anchor(mrb_state *mrb, mrb_value self) {
    return mrb_symbol_value(mrb_intern_cstr(mrb, anchor_names[label_of(mrb, self)->anchor]));
}

static mrb_value set_anchor(mrb_state *mrb, mrb_value self) {
    const char *name = rg_rb_to_text(mrb, mrb_get_arg1(mrb));
    for (RgAnchor known = 0; known < RG_ANCHOR_COUNT; known++) {
        if (!rg_text_matches(name, anchor_names[known])) continue;
        edit(mrb, self)->anchor = known;
        return self;
    }
    mrb_raisef(mrb, E_ARGUMENT_ERROR,
               "anchor is :%s; set it to :top_left, :top, :top_right, :left, :center, :right, :bottom_left, :bottom "
               "or :bottom_right",
               name);
}

static mrb_value offset(mrb_state *mrb, mrb_value self) {
    RgVec2 units = label_of(mrb, self)->offset;
    return mrb_assoc_new(mrb, rg_rb_float(mrb, units.x), rg_rb_float(mrb, units.y));
}

static mrb_value set_offset(mrb_state *mrb, mrb_value self) {
    mrb_value given = mrb_get_arg1(mrb);
    if (mrb_array_p(given) && RARRAY_LEN(given) == 2) {
        mrb_value parts[] = {mrb_ary_entry(given, 0), mrb_ary_entry(given, 1), mrb_fixnum_value(0)};
        given = mrb_ary_new_from_values(mrb, RG_COUNT(parts), parts);
    } else if (!mrb_istruct_p(given)) {
        mrb_raisef(mrb, E_TYPE_ERROR, "offset is %!v; set it to [x, y]", given);
    }
    RgVec3 units = rg_rb_to_vec3(mrb, given);
    edit(mrb, self)->offset = (RgVec2){{units.x, units.y}};
    return self;
}

static mrb_value size(mrb_state *mrb, mrb_value self) {
    return rg_rb_float(mrb, label_of(mrb, self)->size);
}

static mrb_value set_size(mrb_state *mrb, mrb_value self) {
    float units = (float)rg_rb_to_number_in(mrb, mrb_get_arg1(mrb), "size", 0, 10000);
    edit(mrb, self)->size = units;
    return self;
}

static mrb_value outline(mrb_state *mrb, mrb_value self) {
    return rg_rb_float(mrb, rg_label_outline(label_of(mrb, self)));
}

static mrb_value set_outline(mrb_state *mrb, mrb_value self) {
    mrb_value given = mrb_get_arg1(mrb);
    float units = mrb_true_p(given) ? RG_USUAL_OUTLINE
                  : mrb_test(given) ? (float)rg_rb_to_number_in(mrb, given, "outline", 0, 10000)
                                    : 0;
    edit(mrb, self)->outline = units;
    return self;
}

static mrb_value color(mrb_state *mrb, mrb_value self) {
    return rg_rb_color(mrb, label_of(mrb, self)->color);
}

static mrb_value set_color(mrb_state *mrb, mrb_value self) {
    RgVec4 linear = rg_rb_to_color(mrb, mrb_get_arg1(mrb));
    edit(mrb, self)->color = linear;
    return self;
}

static mrb_value outline_color(mrb_state *mrb, mrb_value self) {
    return rg_rb_color(mrb, label_of(mrb, self)->outline_color);
}

static mrb_value set_outline_color(mrb_state *mrb, mrb_value self) {
    RgVec4 linear = rg_rb_to_color(mrb, mrb_get_arg1(mrb));
    edit(mrb, self)->outline_color = linear;
    return self;
}

static mrb_value background(mrb_state *mrb, mrb_value self) {
    RgVec4 linear = label_of(mrb, self)->background;
    return linear.w > 0 ? rg_rb_color(mrb, linear) : mrb_nil_value();
}

static mrb_value set_background(mrb_state *mrb, mrb_value self) {
    mrb_value given = mrb_get_arg1(mrb);
    RgVec4 linear = mrb_test(given) ? rg_rb_to_color(mrb, given) : (RgVec4){0};
    edit(mrb, self)->background = linear;
    return self;
}

static mrb_value is_visible(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(label_of(mrb, self)->visible);
}

static mrb_value set_visible(mrb_state *mrb, mrb_value self) {
    bool visible = mrb_test(mrb_get_arg1(mrb));
    edit(mrb, self)->visible = visible;
    return self;
}

static mrb_value is_alive(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(rg_ui_label(ui_of(mrb), id_of(mrb, self)) != NULL);
}

static mrb_value remove_label(mrb_state *mrb, mrb_value self) {
    rg_ui_remove_label(ui_of(mrb), id_of(mrb, self));
    return mrb_nil_value();
}

static mrb_value hash(mrb_state *mrb, mrb_value self) {
    return mrb_int_value(mrb, (mrb_int)id_of(mrb, self));
}

static mrb_value add_label(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgError err;
    RgLabelId id = rg_ui_add_label(ui_of(mrb), &err);
    if (!id) rg_rb_raise(mrb, &err);
    return wrap(mrb, id);
}

static mrb_value labels(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value list = mrb_ary_new(mrb);
    int mark = mrb_gc_arena_save(mrb);
    RG_EACH (label, *rg_ui_labels(ui_of(mrb))) {
        mrb_ary_push(mrb, list, wrap(mrb, label->id));
        mrb_gc_arena_restore(mrb, mark);
    }
    return list;
}

void rg_rb_define_ui(mrb_state *mrb) {
    static const RgMethod methods[] = {
        {"text", text},
        {"text=", set_text},
        {"anchor", anchor},
        {"anchor=", set_anchor},
        {"offset", offset},
        {"offset=", set_offset},
        {"size", size},
        {"size=", set_size},
        {"color", color},
        {"color=", set_color},
        {"outline", outline},
        {"outline=", set_outline},
        {"outline_color", outline_color},
        {"outline_color=", set_outline_color},
        {"background", background},
        {"background=", set_background},
        {"visible", is_visible},
        {"visible?", is_visible},
        {"visible=", set_visible},
        {"alive?", is_alive},
        {"remove", remove_label},
        {"hash", hash},
        {0},
    };
    struct RClass *module =
        rg_rb_define_module(mrb, "UI", (RgMethod[]){{"__add_label", add_label}, {"labels", labels}, {0}});
    // Inside the module, so that a game may have a Label of its own.
    struct RClass *class = mrb_define_class_under(mrb, module, "Label", mrb->object_class);
    MRB_SET_INSTANCE_TT(class, MRB_TT_ISTRUCT);
    mrb_undef_class_method(mrb, class, "new");
    mrb_undef_class_method(mrb, class, "allocate");
    rg_rb_add_methods(mrb, class, methods);
}
