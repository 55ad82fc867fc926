#include "script/vm.h"

static RgButtons buttons_named(mrb_state *mrb, mrb_value name) {
    RgScript *script = rg_rb_script(mrb);
    const char *text = rg_rb_to_text(mrb, name);
    uint64_t key = rg_hash_text(0, text), index;
    if (rg_map_get(&script->button_cache, key, &index)) return script->button_sets.items[index];
    RgButtons buttons;
    RgError err;
    if (!rg_input_map_buttons(script->host.input_map, text, &buttons, (RgWhere){0}, &err)) rg_rb_raise(mrb, &err);
    rg_map_set(&script->button_cache, key, script->button_sets.count);
    RG_PUSH(script->button_sets, buttons);
    return buttons;
}

static mrb_value ask(mrb_state *mrb, bool (*question)(const RgInput *input, const RgButtons *buttons)) {
    RgButtons buttons = buttons_named(mrb, mrb_get_arg1(mrb));
    return mrb_bool_value(question(rg_rb_host(mrb)->input, &buttons));
}

static mrb_value is_down(mrb_state *mrb, mrb_value self) {
    (void)self;
    return ask(mrb, rg_input_down);
}

static mrb_value is_pressed(mrb_state *mrb, mrb_value self) {
    (void)self;
    return ask(mrb, rg_input_pressed);
}

static mrb_value is_released(mrb_state *mrb, mrb_value self) {
    (void)self;
    return ask(mrb, rg_input_released);
}

static mrb_value axis(mrb_state *mrb, mrb_value self) {
    (void)self;
    const RgScriptHost *host = rg_rb_host(mrb);
    mrb_value first, second;
    RgNamedAxis named;
    RgError err;
    if (mrb_get_args(mrb, "o|o", &first, &second) == 2)
        named = (RgNamedAxis){.negative = buttons_named(mrb, first), .positive = buttons_named(mrb, second)};
    else if (!rg_input_map_axis(host->input_map, rg_rb_to_text(mrb, first), &named, (RgWhere){0}, &err))
        rg_rb_raise(mrb, &err);
    return mrb_float_value(mrb, rg_input_axis(host->input, &named));
}

static mrb_value mouse_position(mrb_state *mrb, mrb_value self) {
    (void)self;
    const RgInput *input = rg_rb_host(mrb)->input;
    return rg_rb_point(mrb, rg_point(input->pointer_x, input->pointer_y, 0));
}

static mrb_value view_size(mrb_state *mrb, mrb_value self) {
    (void)self;
    const RgInput *input = rg_rb_host(mrb)->input;
    return rg_rb_point(mrb, rg_point(input->view_width, input->view_height, 0));
}

static mrb_value is_mouse_captured(mrb_state *mrb, mrb_value self) {
    (void)self;
    return mrb_bool_value(rg_rb_script(mrb)->requests.capture_mouse);
}

static mrb_value set_mouse_captured(mrb_state *mrb, mrb_value self) {
    rg_rb_script(mrb)->requests.capture_mouse = mrb_test(mrb_get_arg1(mrb));
    return self;
}

void rg_rb_define_input(mrb_state *mrb) {
    static const RgMethod functions[] = {
        {"down?", is_down},
        {"pressed?", is_pressed},
        {"released?", is_released},
        {"axis", axis},
        {"mouse_position", mouse_position},
        {"view_size", view_size},
        {"mouse_captured?", is_mouse_captured},
        {"mouse_captured=", set_mouse_captured},
        {0},
    };
    rg_rb_define_module(mrb, "Input", functions);
    rg_rb_define_options(mrb);
}
