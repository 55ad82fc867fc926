#include "physics/rigidbody.h"

#include "script/binding.h"
#include "world/object.h"

static RgPhysics *physics_of(mrb_state *mrb) {
    return rg_rb_host(mrb)->physics;
}

static RgBodyKind kind_of(mrb_state *mrb, RgObjectId id) {
    return rg_object_get(rg_rb_host(mrb)->world, id)->settings.physics.body;
}

static bool is_rigid(RgBodyKind kind) {
    return kind == RG_BODY_DYNAMIC || kind == RG_BODY_KINEMATIC || kind == RG_BODY_VEHICLE;
}

static RgObjectId body_of(mrb_state *mrb, mrb_value self) {
    RgObjectId id = rg_rb_to_object(mrb, self);
    if (!is_rigid(kind_of(mrb, id)))
        mrb_raisef(mrb, E_RUNTIME_ERROR,
                   "\"%s\" is no longer a rigid body; set its body to \"dynamic\" or \"kinematic\"",
                   rg_object_get(rg_rb_host(mrb)->world, id)->name);
    return id;
}

static mrb_value velocity(mrb_state *mrb, mrb_value self) {
    return rg_rb_vec3(mrb, rg_rigidbody_velocity(physics_of(mrb), body_of(mrb, self)));
}

static mrb_value set_velocity(mrb_state *mrb, mrb_value self) {
    RgVec3 wanted = rg_rb_to_vec3(mrb, mrb_get_arg1(mrb));
    rg_rigidbody_set_velocity(physics_of(mrb), body_of(mrb, self), wanted);
    return self;
}

// In degrees, as every angle is in Ruby.
static mrb_value angular_velocity(mrb_state *mrb, mrb_value self) {
    RgVec3 radians = rg_rigidbody_angular_velocity(physics_of(mrb), body_of(mrb, self));
    return rg_rb_vec3(mrb, glms_vec3_scale(radians, glm_deg(1)));
}

static mrb_value set_angular_velocity(mrb_state *mrb, mrb_value self) {
    RgVec3 degrees = rg_rb_to_vec3(mrb, mrb_get_arg1(mrb));
    rg_rigidbody_set_angular_velocity(physics_of(mrb), body_of(mrb, self), glms_vec3_scale(degrees, glm_rad(1)));
    return self;
}

static mrb_value mass(mrb_state *mrb, mrb_value self) {
    return rg_rb_float(mrb, rg_rigidbody_mass(physics_of(mrb), body_of(mrb, self)));
}

static mrb_value set_mass(mrb_state *mrb, mrb_value self) {
    mrb_value kilograms = mrb_float_value(mrb, rg_rb_to_number(mrb, mrb_get_arg1(mrb)));
    rg_rb_set_prop(mrb, body_of(mrb, self), "mass", kilograms);
    return self;
}

static mrb_value is_kinematic(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(kind_of(mrb, body_of(mrb, self)) == RG_BODY_KINEMATIC);
}

static mrb_value set_kinematic(mrb_state *mrb, mrb_value self) {
    bool held = mrb_test(mrb_get_arg1(mrb));
    RgObjectId id = body_of(mrb, self);
    if (held == (kind_of(mrb, id) == RG_BODY_KINEMATIC)) return self;
    mrb_value owner = rg_rb_object(mrb, id);
    mrb_sym was_vehicle = mrb_intern_lit(mrb, "__was_vehicle__");
    if (held) mrb_iv_set(mrb, owner, was_vehicle, mrb_bool_value(kind_of(mrb, id) == RG_BODY_VEHICLE));
    const char *let_go = mrb_test(mrb_iv_get(mrb, owner, was_vehicle)) ? "vehicle" : "dynamic";
    rg_rb_set_prop(mrb, id, "body", mrb_str_new_cstr(mrb, held ? "kinematic" : let_go));
    return self;
}

static mrb_value push(mrb_state *mrb, mrb_value self,
                      void (*add)(RgPhysics *physics, RgObjectId id, RgVec3 amount, const RgPoint *at)) {
    mrb_value amount, at;
    mrb_get_args(mrb, "oo", &amount, &at);
    RgVec3 vector = rg_rb_to_vec3(mrb, amount);
    RgPoint point = mrb_nil_p(at) ? (RgPoint){0} : rg_rb_to_point(mrb, at);
    add(physics_of(mrb), body_of(mrb, self), vector, mrb_nil_p(at) ? NULL : &point);
    return mrb_nil_value();
}

static mrb_value add_force(mrb_state *mrb, mrb_value self) {
    return push(mrb, self, rg_rigidbody_add_force);
}

static mrb_value add_impulse(mrb_state *mrb, mrb_value self) {
    return push(mrb, self, rg_rigidbody_add_impulse);
}

static mrb_value add_torque(mrb_state *mrb, mrb_value self) {
    RgVec3 torque = rg_rb_to_vec3(mrb, mrb_get_arg1(mrb));
    rg_rigidbody_add_torque(physics_of(mrb), body_of(mrb, self), torque);
    return mrb_nil_value();
}

static mrb_value add_angular_impulse(mrb_state *mrb, mrb_value self) {
    RgVec3 impulse = rg_rb_to_vec3(mrb, mrb_get_arg1(mrb));
    rg_rigidbody_add_angular_impulse(physics_of(mrb), body_of(mrb, self), impulse);
    return mrb_nil_value();
}

static mrb_value object_rigidbody(mrb_state *mrb, mrb_value self) {
    RgObjectId id = rg_rb_to_object(mrb, self);
    return is_rigid(kind_of(mrb, id)) ? rg_rb_part(mrb, id, "Rigidbody") : mrb_nil_value();
}

void rg_rb_define_rigidbody(mrb_state *mrb) {
    static const RgMethod methods[] = {
        {"velocity", velocity},
        {"velocity=", set_velocity},
        {"angular_velocity", angular_velocity},
        {"angular_velocity=", set_angular_velocity},
        {"mass", mass},
        {"mass=", set_mass},
        {"kinematic", is_kinematic},
        {"kinematic?", is_kinematic},
        {"kinematic=", set_kinematic},
        {"__add_force", add_force},
        {"__add_impulse", add_impulse},
        {"add_torque", add_torque},
        {"add_angular_impulse", add_angular_impulse},
        {0},
    };
    rg_rb_define_part(mrb, "Rigidbody", methods);
    rg_rb_add_methods(mrb, mrb_class_get(mrb, "GameObject"), (RgMethod[]){{"rigidbody", object_rigidbody}, {0}});
}
