// The game's clock. Scripts cannot read the real one, which would make a replay differ.
#include "script/vm.h"

static mrb_value seconds(mrb_state *mrb, uint64_t steps) {
    return mrb_float_value(mrb, (double)steps / round(1 / RG_STEP_SECONDS));
}

static mrb_value now(mrb_state *mrb, mrb_value self) {
    (void)self;
    return seconds(mrb, rg_rb_script(mrb)->step);
}

static mrb_value since_load(mrb_state *mrb, mrb_value self) {
    (void)self;
    return seconds(mrb, rg_rb_script(mrb)->step - rg_rb_script(mrb)->level_first_step);
}

static mrb_value dt(mrb_state *mrb, mrb_value self) {
    (void)self;
    return seconds(mrb, 1);
}

static mrb_value steps(mrb_state *mrb, mrb_value self) {
    (void)self;
    return mrb_int_value(mrb, (mrb_int)rg_rb_script(mrb)->step);
}

void rg_rb_define_time(mrb_state *mrb) {
    rg_rb_define_module(mrb, "Time",
                        (RgMethod[]){{"now", now}, {"since_load", since_load}, {"dt", dt}, {"steps", steps}, {0}});
}
