#include "asset/json_extent.h"
#include "script/binding.h"

static mrb_value parse(mrb_state *mrb, mrb_value self) {
    (void)self;
    const char *text;
    mrb_int size;
    mrb_get_args(mrb, "s", &text, &size);
    RgError err;
    if (!rg_json_check_values(text, (size_t)size, (RgWhere){.object = "the text"}, &err)) rg_rb_raise(mrb, &err);
    json_error_t problem;
    json_t *value = json_loadb(text, (size_t)size, JSON_DECODE_ANY | JSON_ALLOW_NUL, &problem);
    if (!value) mrb_raisef(mrb, E_ARGUMENT_ERROR, "line %d is not valid JSON: %s", problem.line, problem.text);
    return rg_rb_take_json(mrb, value);
}

static mrb_value generate(mrb_state *mrb, mrb_value self) {
    (void)self;
    json_t *value = rg_rb_to_json(mrb, mrb_get_arg1(mrb));
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    json_decref(value);
    return rg_rb_take_text(mrb, text);
}

void rg_rb_define_json(mrb_state *mrb) {
    rg_rb_define_module(mrb, "JSON", (RgMethod[]){{"parse", parse}, {"generate", generate}, {0}});
}
