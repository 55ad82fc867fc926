#include "physics/joint.h"

#include "script/binding.h"
#include "world/object.h"

static RgJointState state_of(mrb_state *mrb, mrb_value self) {
    return rg_joint_state(rg_rb_host(mrb)->physics, rg_rb_to_object(mrb, self));
}

static mrb_value body(mrb_state *mrb, mrb_value self) {
    return rg_rb_object(mrb, state_of(mrb, self).body);
}

static mrb_value other(mrb_state *mrb, mrb_value self) {
    return rg_rb_object(mrb, state_of(mrb, self).other);
}

static mrb_value is_holding(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(state_of(mrb, self).holding);
}

static mrb_value is_broken(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(state_of(mrb, self).broken);
}

static mrb_value set_broken(mrb_state *mrb, mrb_value self) {
    rg_joint_set_broken(rg_rb_host(mrb)->physics, rg_rb_to_object(mrb, self), mrb_test(mrb_get_arg1(mrb)));
    return self;
}

static mrb_value position(mrb_state *mrb, mrb_value self) {
    return mrb_float_value(mrb, state_of(mrb, self).position);
}

static mrb_value force(mrb_state *mrb, mrb_value self) {
    return mrb_float_value(mrb, state_of(mrb, self).force);
}

static mrb_value torque(mrb_state *mrb, mrb_value self) {
    return mrb_float_value(mrb, state_of(mrb, self).torque);
}

static mrb_value connect_to(mrb_state *mrb, mrb_value self) {
    RgObjectId to = rg_rb_to_object(mrb, mrb_get_arg1(mrb)), id = rg_rb_to_object(mrb, self);
    // The name is what a copy of the joint goes by.
    rg_rb_set_prop(mrb, id, "joint_to", mrb_str_new_cstr(mrb, rg_object_get(rg_rb_host(mrb)->world, to)->name));
    rg_joint_connect(rg_rb_host(mrb)->physics, id, to);
    return self;
}

static mrb_value object_joint(mrb_state *mrb, mrb_value self) {
    const RgObject *object = rg_object_get(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self));
    return object->settings.physics.joint.kind ? rg_rb_part(mrb, object->id, "Joint") : mrb_nil_value();
}

void rg_rb_define_joint(mrb_state *mrb) {
    static const RgMethod methods[] = {
        {"body", body},
        {"other", other},
        {"holding?", is_holding},
        {"broken?", is_broken},
        {"broken=", set_broken},
        {"position", position},
        {"force", force},
        {"torque", torque},
        {"__connect", connect_to},
        {0},
    };
    rg_rb_define_part(mrb, "Joint", methods);
    rg_rb_add_methods(mrb, mrb_class_get(mrb, "GameObject"), (RgMethod[]){{"joint", object_joint}, {0}});
}
