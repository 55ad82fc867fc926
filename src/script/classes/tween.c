// Tween. Its stages are in ruby/tween.rb, because they read and write any attribute of any Ruby object.
#include "script/vm.h"
#include "world/easing.h"
#include "world/scene.h"

static mrb_value find_easing(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgError err;
    RgEasing easing = rg_easing_find(rg_rb_to_text(mrb, mrb_get_arg1(mrb)), &err);
    if (easing < 0) rg_rb_raise(mrb, &err);
    return mrb_int_value(mrb, easing);
}

static mrb_value ease(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_int easing;
    mrb_value share;
    mrb_get_args(mrb, "io", &easing, &share);
    return mrb_float_value(mrb, rg_ease((RgEasing)easing, rg_rb_to_number(mrb, share)));
}

static mrb_value to_seconds(mrb_state *mrb, mrb_value self) {
    (void)self;
    return mrb_float_value(mrb, rg_rb_to_number_in(mrb, mrb_get_arg1(mrb), "a tween's length in seconds", 0, 1e9));
}

static mrb_value level_serial(mrb_state *mrb, mrb_value self) {
    (void)self;
    return mrb_int_value(mrb, rg_world_level_serial(rg_rb_host(mrb)->world));
}

static mrb_value behaviour_has_ended(mrb_state *mrb, mrb_value self) {
    (void)self;
    const RgBehaviour *owner = rg_rb_block_owner(mrb_get_arg1(mrb));
    return mrb_bool_value(owner && (owner->removed || owner->stopped));
}

static mrb_value add(mrb_state *mrb, mrb_value self) {
    mrb_ary_push(mrb, rg_rb_script(mrb)->tweens, mrb_get_arg1(mrb));
    return self;
}

static mrb_value all(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value tweens = rg_rb_script(mrb)->tweens;
    return mrb_ary_new_from_values(mrb, RARRAY_LEN(tweens), RARRAY_PTR(tweens));
}

typedef struct {
    mrb_value tween;
    bool goes_on;
} Advance;

static mrb_value advance(mrb_state *mrb, void *user) {
    Advance *call = user;
    call->goes_on = mrb_test(mrb_funcall(mrb, call->tween, "__step", 1, mrb_float_value(mrb, rg_rb_script(mrb)->dt)));
    return mrb_nil_value();
}

void rg_script_run_tweens(RgScript *script) {
    mrb_int kept = 0, due = RARRAY_LEN(script->tweens); // Those that begin meanwhile wait for the next step.
    for (mrb_int i = 0; i < RARRAY_LEN(script->tweens); i++) {
        Advance call = {mrb_ary_entry(script->tweens, i), i >= due};
        if (i < due) rg_script_call(script, (RgWhere){0}, advance, &call);
        if (call.goes_on) mrb_ary_set(script->mrb, script->tweens, kept++, call.tween);
    }
    ARY_SET_LEN(RARRAY(script->tweens), kept);
}

void rg_rb_define_tween(mrb_state *mrb) {
    static const RgMethod functions[] = {
        {"__easing", find_easing},
        {"__ease", ease},
        {"__seconds", to_seconds},
        {"__level", level_serial},
        {"__ended?", behaviour_has_ended},
        {"__add", add},
        {"__all", all},
        {0},
    };
    RgScript *script = rg_rb_script(mrb);
    script->tweens = mrb_ary_new(mrb);
    mrb_gc_register(mrb, script->tweens);
    rg_rb_add_class_methods(mrb, mrb_define_class(mrb, "Tween", mrb->object_class), functions);
}
