// What ruby/on_demand/options.rb stands on. They are methods of Input, since a game may have an Options of its own.
#include "script/vm.h"

static mrb_value chosen(mrb_state *mrb, mrb_value self) {
    (void)self;
    return rg_rb_from_json(mrb, rg_rb_host(mrb)->player_options->chosen);
}

static mrb_value all(mrb_state *mrb, mrb_value self) {
    (void)self;
    return rg_rb_take_json(mrb, rg_player_options_describe(rg_rb_host(mrb)->player_options));
}

static mrb_value choose(mrb_state *mrb, mrb_value self) {
    RgScript *script = rg_rb_script(mrb);
    json_t *wanted = rg_rb_to_json(mrb, mrb_get_arg1(mrb));
    RgError err;
    bool ok = rg_player_options_choose(script->host.player_options, wanted, &err);
    json_decref(wanted);
    if (!ok) rg_rb_raise(mrb, &err);
    rg_map_clear(&script->button_cache);
    script->button_sets.count = 0;
    return self;
}

static mrb_value is_on_gamepad(mrb_state *mrb, mrb_value self) {
    (void)self;
    return mrb_bool_value(rg_button_device(rg_button_find(rg_rb_to_text(mrb, mrb_get_arg1(mrb)))) == RG_DEVICE_GAMEPAD);
}

void rg_rb_define_options(mrb_state *mrb) {
    static const RgMethod functions[] = {
        {"__chosen_options", chosen},
        {"__options", all},
        {"__choose_options", choose},
        {"__gamepad?", is_on_gamepad},
        {0},
    };
    rg_rb_add_class_methods(mrb, mrb_module_get(mrb, "Input"), functions);
}
