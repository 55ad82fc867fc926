#include "script/binding.h"

#include "script/vm.h"

// Far beyond any level, and small enough that its square still fits in a float.
static const double largest_number = 1e15;

const RgScriptHost *rg_rb_host(mrb_state *mrb) {
    return &rg_rb_script(mrb)->host;
}

void rg_rb_add_methods(mrb_state *mrb, struct RClass *owner, const RgMethod *methods) {
    for (; methods && methods->name; methods++)
        mrb_define_method(mrb, owner, methods->name, methods->function, MRB_ARGS_ANY());
}

void rg_rb_add_class_methods(mrb_state *mrb, struct RClass *owner, const RgMethod *methods) {
    rg_rb_add_methods(mrb, mrb_class_ptr(mrb_singleton_class(mrb, mrb_obj_value(owner))), methods);
}

void rg_rb_add_numbered_method(mrb_state *mrb, struct RClass *owner, const char *name, mrb_func_t function,
                               int number) {
    int mark = mrb_gc_arena_save(mrb);
    mrb_value kept = mrb_fixnum_value(number);
    mrb_method_t method;
    MRB_METHOD_FROM_PROC(method, mrb_proc_new_cfunc_with_env(mrb, function, 1, &kept));
    mrb_define_method_raw(mrb, owner, mrb_intern_cstr(mrb, name), method);
    mrb_gc_arena_restore(mrb, mark);
}

struct RClass *rg_rb_define_module(mrb_state *mrb, const char *name, const RgMethod *functions) {
    struct RClass *module = mrb_define_module(mrb, name);
    rg_rb_add_class_methods(mrb, module, functions);
    return module;
}

struct RClass *rg_rb_define_class(mrb_state *mrb, const char *name, enum mrb_vtype type, const RgMethod *methods) {
    struct RClass *class = mrb_define_class(mrb, name, mrb->object_class);
    mrb_gc_register(mrb, mrb_obj_value(class)); // C keeps a pointer to it, even if a script reuses the name.
    MRB_SET_INSTANCE_TT(class, type);
    mrb_undef_class_method(mrb, class, "new");
    mrb_undef_class_method(mrb, class, "allocate");
    rg_rb_add_methods(mrb, class, methods);
    return class;
}

void rg_rb_raise(mrb_state *mrb, const RgError *err) {
    mrb_raise(mrb, E_ARGUMENT_ERROR, err->text);
}

double rg_rb_to_number(mrb_state *mrb, mrb_value value) {
    if (!mrb_float_p(value) && !mrb_integer_p(value) && !mrb_obj_is_kind_of(mrb, value, mrb_class_get(mrb, "Numeric")))
        mrb_raisef(mrb, E_TYPE_ERROR, "expected a number, not %Y", value);
    double number = mrb_as_float(mrb, value);
    if (!(fabs(number) <= largest_number))
        mrb_raisef(mrb, E_ARGUMENT_ERROR, "%v is not a usable number; look for a division by zero", value);
    return number;
}

double rg_rb_to_number_in(mrb_state *mrb, mrb_value value, const char *name, double min, double max) {
    double number = rg_rb_to_number(mrb, value);
    // Ruby's floats drop two bits, so a limit that a script spells exactly may arrive a hair outside it.
    double slack = 1e-14 * fabs(number);
    if (number >= min - slack && number <= max + slack) return fmin(fmax(number, min), max);
    RgError err;
    rg_fail(&err, (RgWhere){0}, "%s is %.9g; set it from %.7g to %.7g", name, number, min, max);
    rg_rb_raise(mrb, &err);
}

const char *rg_rb_to_text(mrb_state *mrb, mrb_value value) {
    // A short symbol's name sits in a buffer that the next one overwrites, so it is copied.
    if (mrb_symbol_p(value)) value = mrb_sym_str(mrb, mrb_symbol(value));
    if (!mrb_string_p(value)) mrb_raisef(mrb, E_TYPE_ERROR, "expected a String or a Symbol, not %Y", value);
    return mrb_string_cstr(mrb, value);
}

RgPoint rg_rb_to_point(mrb_state *mrb, mrb_value value) {
    RgPoint point = rg_rb_vector_parts(mrb, value);
    if (!(fabs(point.x) + fabs(point.y) + fabs(point.z) <= largest_number))
        mrb_raisef(mrb, E_ARGUMENT_ERROR, "%!v is not a usable vector; look for a division by zero", value);
    return point;
}

RgVec3 rg_rb_to_vec3(mrb_state *mrb, mrb_value value) {
    RgPoint point = rg_rb_to_point(mrb, value);
    return rg_vec3((float)point.x, (float)point.y, (float)point.z);
}

mrb_value rg_rb_vec3(mrb_state *mrb, RgVec3 vector) {
    return rg_rb_point(mrb, rg_point(vector.x, vector.y, vector.z));
}

mrb_value rg_rb_float(mrb_state *mrb, float number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.6g", number);
    double shortest = strtod(digits, NULL);
    return mrb_float_value(mrb, fabs(shortest - number) <= fabsf(number) * 0x1p-22 ? shortest : number);
}
