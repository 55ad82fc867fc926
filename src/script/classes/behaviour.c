// Behaviour and SceneScript, which the engine runs alike.
#include "script/vm.h"

static mrb_value game_object(mrb_state *mrb, mrb_value self) {
    return rg_rb_to_behaviour(mrb, self)->game_object;
}

static mrb_value transform(mrb_state *mrb, mrb_value self) {
    return rg_rb_to_behaviour(mrb, self)->transform;
}

static mrb_value is_enabled(mrb_state *mrb, mrb_value self) {
    const RgBehaviour *behaviour = rg_rb_to_behaviour(mrb, self);
    return mrb_bool_value(behaviour->enabled && !behaviour->stopped && !behaviour->removed);
}

static mrb_value set_enabled(mrb_state *mrb, mrb_value self) {
    rg_rb_to_behaviour(mrb, self)->enabled = mrb_test(mrb_get_arg1(mrb));
    return self;
}

static mrb_value remove_from_object(mrb_state *mrb, mrb_value self) {
    rg_script_remove_behaviour(rg_rb_script(mrb), rg_rb_to_behaviour(mrb, self));
    return mrb_nil_value();
}

static struct RClass *define_runnable(mrb_state *mrb, const char *name) {
    static const RgMethod methods[] = {{"enabled?", is_enabled}, {"enabled=", set_enabled}, {0}};
    struct RClass *class = rg_rb_define_class(mrb, name, MRB_TT_DATA, methods);
    // So that a hook can always call `super`.
    for (RgHook hook = 0; hook < RG_HOOK_COUNT; hook++)
        mrb_define_method(mrb, class, rg_hook_name(hook), rg_rb_ignore_hook, MRB_ARGS_ANY());
    return class;
}

void rg_rb_define_behaviour(mrb_state *mrb) {
    static const RgMethod methods[] = {
        {"game_object", game_object},
        {"transform", transform},
        {"__remove", remove_from_object},
        {0},
    };
    RgScript *script = rg_rb_script(mrb);
    script->behaviour = define_runnable(mrb, "Behaviour");
    script->scene_script_class = define_runnable(mrb, "SceneScript");
    rg_rb_add_methods(mrb, script->behaviour, methods);
}
