#include "script/vm.h"

// The parts go by register and are stored one by one: copying a struct that was just built stalls the processor.
static inline mrb_value make(mrb_state *mrb, double x, double y, double z) {
    mrb_value vector = rg_rb_inline_allocate(mrb, rg_rb_script(mrb)->vector3);
    RgPoint *point = mrb_istruct_ptr(vector);
    point->x = x;
    point->y = y;
    point->z = z;
    return vector;
}

mrb_value rg_rb_point(mrb_state *mrb, RgPoint point) {
    return make(mrb, point.x, point.y, point.z);
}

static inline double part(mrb_state *mrb, mrb_value value) {
    return mrb_float_p(value)    ? mrb_float(value)
           : mrb_fixnum_p(value) ? (double)mrb_fixnum(value)
                                 : rg_rb_to_number(mrb, value);
}

static inline RgPoint three_parts(mrb_state *mrb, const mrb_value *values) {
    return rg_point(part(mrb, values[0]), part(mrb, values[1]), part(mrb, values[2]));
}

RgPoint rg_rb_array_parts(mrb_state *mrb, mrb_value value) {
    if (!mrb_array_p(value) || RARRAY_LEN(value) != 3)
        mrb_raisef(mrb, E_TYPE_ERROR, "expected a Vector3, not %Y", value);
    return three_parts(mrb, (mrb_value[]){mrb_ary_entry(value, 0), mrb_ary_entry(value, 1), mrb_ary_entry(value, 2)});
}

static RgPoint argument(mrb_state *mrb) {
    return rg_rb_vector_parts(mrb, mrb_get_arg1(mrb));
}

static RgPoint scaled(RgPoint v, double factor) {
    return rg_point(v.x * factor, v.y * factor, v.z * factor);
}

static double dot(RgPoint a, RgPoint b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static mrb_value vector_new(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_int count = mrb_get_argc(mrb);
    if (count == 3) {
        RgPoint parts = three_parts(mrb, mrb_get_argv(mrb));
        return make(mrb, parts.x, parts.y, parts.z);
    }
    if (count == 2 || count > 3) mrb_argnum_error(mrb, count, 3, 3);
    return rg_rb_point(mrb, count ? argument(mrb) : rg_point(0, 0, 0));
}

static mrb_value vector_x(mrb_state *mrb, mrb_value self) {
    return mrb_float_value(mrb, rg_rb_vector_parts(mrb, self).x);
}

static mrb_value vector_y(mrb_state *mrb, mrb_value self) {
    return mrb_float_value(mrb, rg_rb_vector_parts(mrb, self).y);
}

static mrb_value vector_z(mrb_state *mrb, mrb_value self) {
    return mrb_float_value(mrb, rg_rb_vector_parts(mrb, self).z);
}

static mrb_value vector_add(mrb_state *mrb, mrb_value self) {
    RgPoint a = rg_rb_vector_parts(mrb, self), b = argument(mrb);
    return make(mrb, a.x + b.x, a.y + b.y, a.z + b.z);
}

static mrb_value vector_subtract(mrb_state *mrb, mrb_value self) {
    RgPoint a = rg_rb_vector_parts(mrb, self), b = argument(mrb);
    return make(mrb, a.x - b.x, a.y - b.y, a.z - b.z);
}

static mrb_value vector_negate(mrb_state *mrb, mrb_value self) {
    RgPoint v = rg_rb_vector_parts(mrb, self);
    return make(mrb, 0 - v.x, 0 - v.y, 0 - v.z); // Subtracted, so that no part prints as -0.0.
}

// A number stands for the same factor on each axis.
static RgPoint factors(mrb_state *mrb) {
    mrb_value value = mrb_get_arg1(mrb);
    if (mrb_istruct_p(value) || mrb_array_p(value)) return rg_rb_vector_parts(mrb, value);
    double factor = part(mrb, value);
    return rg_point(factor, factor, factor);
}

static mrb_value vector_multiply(mrb_state *mrb, mrb_value self) {
    RgPoint a = rg_rb_vector_parts(mrb, self), b = factors(mrb);
    return make(mrb, a.x * b.x, a.y * b.y, a.z * b.z);
}

static mrb_value vector_divide(mrb_state *mrb, mrb_value self) {
    RgPoint a = rg_rb_vector_parts(mrb, self), b = factors(mrb);
    return make(mrb, a.x / b.x, a.y / b.y, a.z / b.z);
}

// Compared as Ruby's floats, which are a little coarser, so that this agrees with comparing x, y and z.
static bool same_part(mrb_state *mrb, double a, double b) {
    return mrb_float(mrb_float_value(mrb, a)) == mrb_float(mrb_float_value(mrb, b));
}

static mrb_value vector_equal(mrb_state *mrb, mrb_value self) {
    RgPoint a = rg_rb_vector_parts(mrb, self);
    const RgPoint *b = rg_rb_inline_peek(mrb_get_arg1(mrb), rg_rb_script(mrb)->vector3);
    return mrb_bool_value(b && same_part(mrb, a.x, b->x) && same_part(mrb, a.y, b->y) && same_part(mrb, a.z, b->z));
}

static mrb_value vector_dot(mrb_state *mrb, mrb_value self) {
    return mrb_float_value(mrb, dot(rg_rb_vector_parts(mrb, self), argument(mrb)));
}

static mrb_value vector_cross(mrb_state *mrb, mrb_value self) {
    RgPoint a = rg_rb_vector_parts(mrb, self), b = argument(mrb);
    return make(mrb, a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static mrb_value vector_length(mrb_state *mrb, mrb_value self) {
    RgPoint v = rg_rb_vector_parts(mrb, self);
    return mrb_float_value(mrb, sqrt(dot(v, v)));
}

static mrb_value vector_normalized(mrb_state *mrb, mrb_value self) {
    RgPoint v = rg_rb_vector_parts(mrb, self);
    double length = sqrt(dot(v, v));
    return length > 0 ? rg_rb_point(mrb, scaled(v, 1 / length)) : self;
}

static mrb_value vector_lerp(mrb_state *mrb, mrb_value self) {
    mrb_value to;
    mrb_float share;
    mrb_get_args(mrb, "of", &to, &share);
    return rg_rb_point(mrb, rg_point_lerp(rg_rb_vector_parts(mrb, self), rg_rb_vector_parts(mrb, to), share));
}

void rg_rb_define_vector3(mrb_state *mrb) {
    static const RgMethod methods[] = {
        {"x", vector_x},           {"y", vector_y},
        {"z", vector_z},           {"+", vector_add},
        {"-", vector_subtract},    {"-@", vector_negate},
        {"*", vector_multiply},    {"/", vector_divide},
        {"==", vector_equal},      {"eql?", vector_equal},
        {"dot", vector_dot},       {"cross", vector_cross},
        {"length", vector_length}, {"normalized", vector_normalized},
        {"lerp", vector_lerp},     {0},
    };
    struct RClass *class = rg_rb_script(mrb)->vector3 = rg_rb_define_class(mrb, "Vector3", MRB_TT_ISTRUCT, methods);
    rg_rb_add_class_methods(mrb, class, (RgMethod[]){{"new", vector_new}, {"[]", vector_new}, {0}});
}
