// The source of numbers behind ruby/random.rb: the simulation's own, or one that a script has seeded.
#include "script/vm.h"

static mrb_value random_new(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_int seed;
    bool seeded = mrb_get_args(mrb, "|i", &seed);
    RgRandom random = rg_random_start(seeded ? (uint64_t)seed : rg_random_bits(&rg_rb_script(mrb)->random));
    return rg_rb_inline_new(mrb, mrb_class_get(mrb, "Random"), &random, sizeof random);
}

static mrb_value next_unit(mrb_state *mrb, mrb_value self) {
    RgRandom *own = rg_rb_inline_peek(self, mrb_class_get(mrb, "Random"));
    return mrb_float_value(mrb, rg_random_unit(own ? own : &rg_rb_script(mrb)->random));
}

static mrb_value reseed(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_int seed;
    mrb_get_args(mrb, "i", &seed);
    rg_rb_script(mrb)->random = rg_random_start((uint64_t)seed);
    return mrb_nil_value();
}

void rg_rb_define_random(mrb_state *mrb) {
    struct RClass *class = rg_rb_define_class(mrb, "Random", MRB_TT_ISTRUCT, (RgMethod[]){{"__unit", next_unit}, {0}});
    rg_rb_add_class_methods(mrb, class,
                            (RgMethod[]){{"new", random_new}, {"__unit", next_unit}, {"srand", reseed}, {0}});
}
