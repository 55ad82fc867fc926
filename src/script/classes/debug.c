#include "script/binding.h"
#include "world/debug_lines.h"

static mrb_value add_line(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value from, to, color, seconds;
    mrb_get_args(mrb, "oooo", &from, &to, &color, &seconds);
    RgDebugLine line = {.from = rg_rb_to_point(mrb, from),
                        .to = rg_rb_to_point(mrb, to),
                        .color = glms_vec3(rg_rb_to_color(mrb, color)),
                        .seconds = rg_rb_to_number_in(mrb, seconds, "seconds", 0, 1e9)};
    rg_debug_line_add(rg_rb_host(mrb)->world, &line);
    return mrb_nil_value();
}

void rg_rb_define_debug(mrb_state *mrb) {
    rg_rb_define_module(mrb, "Debug", (RgMethod[]){{"__line", add_line}, {0}});
}
