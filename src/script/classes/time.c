// The game's clock. Scripts cannot read the real one, which would make a replay differ.
#include "script/vm.h"

enum { FASTEST_SCALE = 16 };

static mrb_value seconds(mrb_state *mrb, double steps) {
    return mrb_float_value(mrb, steps / round(1 / RG_STEP_SECONDS));
}

static mrb_value now(mrb_state *mrb, mrb_value self) {
    (void)self;
    return seconds(mrb, rg_rb_script(mrb)->clock);
}

static mrb_value since_load(mrb_state *mrb, mrb_value self) {
    (void)self;
    return seconds(mrb, rg_rb_script(mrb)->clock - rg_rb_script(mrb)->clock_at_load);
}

static mrb_value dt(mrb_state *mrb, mrb_value self) {
    (void)self;
    return mrb_float_value(mrb, rg_rb_script(mrb)->dt);
}

static mrb_value steps(mrb_state *mrb, mrb_value self) {
    (void)self;
    return mrb_int_value(mrb, (mrb_int)rg_rb_script(mrb)->step);
}

static mrb_value scale(mrb_state *mrb, mrb_value self) {
    (void)self;
    return mrb_float_value(mrb, rg_rb_script(mrb)->requests.time_scale);
}

static mrb_value set_scale(mrb_state *mrb, mrb_value self) {
    rg_rb_script(mrb)->requests.time_scale = rg_rb_to_number_in(mrb, mrb_get_arg1(mrb), "Time.scale", 0, FASTEST_SCALE);
    return self;
}

static mrb_value is_paused(mrb_state *mrb, mrb_value self) {
    (void)self;
    return mrb_bool_value(rg_script_is_paused(rg_rb_script(mrb)));
}

static mrb_value set_paused(mrb_state *mrb, mrb_value self) {
    rg_rb_script(mrb)->requests.paused = mrb_test(mrb_get_arg1(mrb));
    return self;
}

bool rg_script_is_paused(const RgScript *script) {
    if (script->host.sharing) return false; // A shared world waits for nobody.
    // Physics divides by the step's length, so a crawl counts as a stop.
    return script->requests.paused || script->requests.time_scale < 0.001 || rg_ui_pauses(script->host.ui);
}

void rg_rb_define_time(mrb_state *mrb) {
    static const RgMethod functions[] = {
        {"now", now},           {"since_load", since_load}, {"dt", dt},
        {"steps", steps},       {"scale", scale},           {"scale=", set_scale},
        {"paused?", is_paused}, {"paused=", set_paused},    {0},
    };
    rg_rb_define_module(mrb, "Time", functions);
}
