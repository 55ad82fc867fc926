#include "script/vm.h"

static const double degrees_per_radian = 180 / M_PI;

mrb_value rg_rb_quat(mrb_state *mrb, RgQuat rotation) {
    return rg_rb_inline_new(mrb, rg_rb_script(mrb)->quaternion, rotation.raw, sizeof rotation.raw);
}

RgQuat rg_rb_to_quat(mrb_state *mrb, mrb_value value) {
    const RgScript *script = rg_rb_script(mrb);
    const float *parts = rg_rb_inline_peek(value, script->quaternion);
    if (parts) return rg_quat(parts[0], parts[1], parts[2], parts[3]);
    if (!rg_rb_inline_peek(value, script->vector3) && !mrb_array_p(value))
        mrb_raisef(mrb, E_TYPE_ERROR, "expected a Quaternion or a Vector3 of degrees, not %Y", value);
    return rg_quat_from_degrees(rg_rb_to_vec3(mrb, value));
}

RgVec3 rg_rb_degrees_argument(mrb_state *mrb) {
    if (mrb_get_argc(mrb) != 3) return rg_rb_to_vec3(mrb, mrb_get_arg1(mrb));
    return rg_rb_to_vec3(mrb, mrb_ary_new_from_values(mrb, 3, mrb_get_argv(mrb)));
}

static mrb_value quaternion_new(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value given[4];
    mrb_get_args(mrb, "oooo", &given[0], &given[1], &given[2], &given[3]);
    RgQuat rotation;
    for (int i = 0; i < 4; i++) rotation.raw[i] = (float)rg_rb_to_number(mrb, given[i]);
    return rg_rb_quat(mrb, glms_quat_normalize(rotation));
}

static mrb_value quaternion_euler(mrb_state *mrb, mrb_value self) {
    (void)self;
    return rg_rb_quat(mrb, rg_quat_from_degrees(rg_rb_degrees_argument(mrb)));
}

static mrb_value quaternion_look(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value forward, up;
    bool has_up = mrb_get_args(mrb, "o|o", &forward, &up) > 1;
    return rg_rb_quat(mrb,
                      rg_quat_look(rg_rb_to_vec3(mrb, forward), has_up ? rg_rb_to_vec3(mrb, up) : rg_vec3(0, 1, 0)));
}

static mrb_value quaternion_to_a(mrb_state *mrb, mrb_value self) {
    RgQuat rotation = rg_rb_to_quat(mrb, self);
    mrb_value parts = mrb_ary_new_capa(mrb, 4);
    for (int i = 0; i < 4; i++) mrb_ary_push(mrb, parts, mrb_float_value(mrb, rotation.raw[i]));
    return parts;
}

// In doubles, since the vector may be a position far from the origin.
static RgPoint turn(RgQuat q, RgPoint v) {
    RgPoint t = rg_point(2 * (q.y * v.z - q.z * v.y), 2 * (q.z * v.x - q.x * v.z), 2 * (q.x * v.y - q.y * v.x));
    return rg_point(v.x + q.w * t.x + q.y * t.z - q.z * t.y, v.y + q.w * t.y + q.z * t.x - q.x * t.z,
                    v.z + q.w * t.z + q.x * t.y - q.y * t.x);
}

static mrb_value quaternion_multiply(mrb_state *mrb, mrb_value self) {
    mrb_value other = mrb_get_arg1(mrb);
    RgQuat rotation = rg_rb_to_quat(mrb, self);
    if (!rg_rb_inline_peek(other, rg_rb_script(mrb)->quaternion))
        return rg_rb_point(mrb, turn(rotation, rg_rb_vector_parts(mrb, other)));
    return rg_rb_quat(mrb, glms_quat_normalize(glms_quat_mul(rotation, rg_rb_to_quat(mrb, other))));
}

static mrb_value quaternion_inverse(mrb_state *mrb, mrb_value self) {
    return rg_rb_quat(mrb, glms_quat_conjugate(rg_rb_to_quat(mrb, self)));
}

static mrb_value quaternion_slerp(mrb_state *mrb, mrb_value self) {
    mrb_value to, share;
    mrb_get_args(mrb, "oo", &to, &share);
    float held = (float)fmin(fmax(rg_rb_to_number(mrb, share), 0), 1);
    return rg_rb_quat(mrb, rg_quat_slerp(rg_rb_to_quat(mrb, self), rg_rb_to_quat(mrb, to), held));
}

static mrb_value quaternion_to_euler(mrb_state *mrb, mrb_value self) {
    RgQuat rotation = rg_rb_to_quat(mrb, self);
    RgPoint right = turn(rotation, rg_point(1, 0, 0)), up = turn(rotation, rg_point(0, 1, 0));
    RgPoint back = turn(rotation, rg_point(0, 0, 1));
    double level = hypot(back.x, back.z), pitch = atan2(0 - back.y, level);
    bool vertical = level < 1e-5; // Yaw and roll are then the same turn, so it is all given to yaw.
    double yaw = vertical ? atan2(0 - right.z, right.x) : atan2(back.x, back.z),
           roll = vertical ? 0 : atan2(right.y, up.y);
    return rg_rb_point(mrb, rg_point(pitch * degrees_per_radian, yaw * degrees_per_radian, roll * degrees_per_radian));
}

void rg_rb_define_quaternion(mrb_state *mrb) {
    static const RgMethod methods[] = {
        {"to_a", quaternion_to_a},   {"*", quaternion_multiply},        {"inverse", quaternion_inverse},
        {"slerp", quaternion_slerp}, {"to_euler", quaternion_to_euler}, {0},
    };
    static const RgMethod makers[] = {
        {"new", quaternion_new}, {"[]", quaternion_new}, {"euler", quaternion_euler}, {"look", quaternion_look}, {0},
    };
    rg_rb_script(mrb)->quaternion = rg_rb_define_class(mrb, "Quaternion", MRB_TT_ISTRUCT, methods);
    rg_rb_add_class_methods(mrb, rg_rb_script(mrb)->quaternion, makers);
}
