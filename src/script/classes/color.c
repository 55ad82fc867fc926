#include "script/vm.h"

mrb_value rg_rb_color(mrb_state *mrb, RgVec4 linear) {
    return rg_rb_inline_new(mrb, rg_rb_script(mrb)->color, linear.raw, sizeof linear.raw);
}

// The last two digits of "#rrggbbaa", or the fourth item of an Array.
static float alpha_of(const json_t *value) {
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    if (text[0] == '#') text++;
    if (strlen(text) == 8) return (float)strtol(text + 6, NULL, 16) / 255;
    const json_t *fourth = json_array_get(value, 3);
    double alpha = json_is_number(fourth) ? json_number_value(fourth) : 1;
    return glm_clamp_zo((float)(alpha > 1 ? alpha / 255 : alpha));
}

bool rg_rb_try_color(mrb_state *mrb, mrb_value value, RgVec4 *linear) {
    const float *parts = rg_rb_inline_peek(value, rg_rb_script(mrb)->color);
    if (parts) {
        memcpy(linear->raw, parts, sizeof linear->raw);
        return true;
    }
    json_t *typed = rg_rb_to_json(mrb, value);
    RgVec3 color;
    bool ok = rg_value_to_color(typed, &color);
    if (ok) *linear = glms_vec4(color, alpha_of(typed));
    json_decref(typed);
    return ok;
}

RgVec4 rg_rb_to_color(mrb_state *mrb, mrb_value value) {
    RgVec4 linear;
    if (!rg_rb_try_color(mrb, value, &linear))
        mrb_raisef(mrb, E_ARGUMENT_ERROR, "%!v is not a color; write a Color, \"#rrggbb\" or [red, green, blue]",
                   value);
    return linear;
}

static mrb_value color_new(mrb_state *mrb, mrb_value self) {
    (void)self;
    if (mrb_get_argc(mrb) == 1) return rg_rb_color(mrb, rg_rb_to_color(mrb, mrb_get_arg1(mrb)));
    mrb_value given[4] = {[3] = mrb_fixnum_value(1)};
    mrb_get_args(mrb, "ooo|o", &given[0], &given[1], &given[2], &given[3]);
    RgVec4 linear;
    for (int i = 0; i < 4; i++) linear.raw[i] = fmaxf((float)rg_rb_to_number(mrb, given[i]), 0);
    linear.w = fminf(linear.w, 1);
    return rg_rb_color(mrb, linear);
}

static mrb_value color_to_a(mrb_state *mrb, mrb_value self) {
    RgVec4 linear = rg_rb_to_color(mrb, self);
    mrb_value parts = mrb_ary_new_capa(mrb, 4);
    for (int i = 0; i < 4; i++) mrb_ary_push(mrb, parts, mrb_float_value(mrb, linear.raw[i]));
    return parts;
}

static unsigned to_byte(float share) {
    return (unsigned)lroundf(glm_clamp_zo(share) * 255);
}

static mrb_value color_to_s(mrb_state *mrb, mrb_value self) {
    RgVec4 linear = rg_rb_to_color(mrb, self);
    char text[40];
    snprintf(text, sizeof text, "#%02x%02x%02x%02x", to_byte(rg_linear_to_srgb(linear.x)),
             to_byte(rg_linear_to_srgb(linear.y)), to_byte(rg_linear_to_srgb(linear.z)), to_byte(linear.w));
    return mrb_str_new(mrb, text, linear.w < 1 ? 9 : 7);
}

void rg_rb_define_color(mrb_state *mrb) {
    static const RgMethod methods[] = {{"to_a", color_to_a}, {"to_s", color_to_s}, {0}};
    struct RClass *class = rg_rb_script(mrb)->color = rg_rb_define_class(mrb, "Color", MRB_TT_ISTRUCT, methods);
    rg_rb_add_class_methods(mrb, class, (RgMethod[]){{"new", color_new}, {"[]", color_new}, {0}});
}
