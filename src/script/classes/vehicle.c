#include "physics/vehicle.h"

#include "script/binding.h"
#include "world/object.h"

// One that `rigidbody.kinematic = true` is holding still counts, so that its driver's script need not know.
static bool is_vehicle(mrb_state *mrb, const RgObject *object) {
    if (object->settings.physics.body != RG_BODY_KINEMATIC) return object->settings.physics.body == RG_BODY_VEHICLE;
    return mrb_test(mrb_iv_get(mrb, rg_rb_object(mrb, object->id), mrb_intern_lit(mrb, "__was_vehicle__")));
}

static RgObjectId vehicle_of(mrb_state *mrb, mrb_value self) {
    const RgObject *object = rg_object_get(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self));
    if (!is_vehicle(mrb, object))
        mrb_raisef(mrb, E_RUNTIME_ERROR, "\"%s\" is no longer a vehicle; set its body to \"vehicle\"", object->name);
    return object->id;
}

static RgVehicleState state_of(mrb_state *mrb, mrb_value self) {
    return rg_vehicle_state(rg_rb_host(mrb)->physics, vehicle_of(mrb, self));
}

// A button serves as a pedal.
static float to_pedal(mrb_state *mrb, mrb_value value) {
    if (!mrb_test(value) || mrb_true_p(value)) return mrb_test(value) ? 1 : 0;
    return (float)fmin(fmax(rg_rb_to_number(mrb, value), -1), 1);
}

static mrb_value drive(mrb_state *mrb, mrb_value self) {
    mrb_value throttle, steer, brake, hand_brake;
    mrb_get_args(mrb, "oooo", &throttle, &steer, &brake, &hand_brake);
    RgDriveCommand command = {to_pedal(mrb, throttle), to_pedal(mrb, steer), to_pedal(mrb, brake),
                              to_pedal(mrb, hand_brake)};
    rg_vehicle_drive(rg_rb_host(mrb)->physics, vehicle_of(mrb, self), command);
    return mrb_nil_value();
}

static mrb_value speed(mrb_state *mrb, mrb_value self) {
    return mrb_float_value(mrb, state_of(mrb, self).speed);
}

static mrb_value rpm(mrb_state *mrb, mrb_value self) {
    return mrb_float_value(mrb, state_of(mrb, self).rpm);
}

static mrb_value gear(mrb_state *mrb, mrb_value self) {
    return mrb_int_value(mrb, state_of(mrb, self).gear);
}

static mrb_value wheels(mrb_state *mrb, mrb_value self) {
    RgVehicleState state = state_of(mrb, self);
    mrb_value list = mrb_ary_new_capa(mrb, state.wheel_count);
    for (uint32_t i = 0; i < state.wheel_count; i++)
        mrb_ary_push(mrb, list, rg_rb_part(mrb, state.wheels[i], "VehicleWheel"));
    return list;
}

static RgWheelState wheel_of(mrb_state *mrb, mrb_value self) {
    return rg_wheel_state(rg_rb_host(mrb)->physics, rg_rb_to_object(mrb, self));
}

static mrb_value wheel_ground(mrb_state *mrb, mrb_value self) {
    return rg_rb_object(mrb, wheel_of(mrb, self).ground);
}

static mrb_value wheel_contact_point(mrb_state *mrb, mrb_value self) {
    RgWheelState wheel = wheel_of(mrb, self);
    return wheel.ground.generation ? rg_rb_point(mrb, wheel.point) : mrb_nil_value();
}

static mrb_value wheel_slip(mrb_state *mrb, mrb_value self) {
    return mrb_float_value(mrb, wheel_of(mrb, self).slip);
}

static mrb_value wheel_radius(mrb_state *mrb, mrb_value self) {
    return rg_rb_float(mrb, wheel_of(mrb, self).radius);
}

static mrb_value wheel_steering(mrb_state *mrb, mrb_value self) {
    return mrb_float_value(mrb, wheel_of(mrb, self).steering);
}

static mrb_value wheel_steers(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(wheel_of(mrb, self).steers);
}

static mrb_value object_vehicle(mrb_state *mrb, mrb_value self) {
    const RgObject *object = rg_object_get(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self));
    return is_vehicle(mrb, object) ? rg_rb_part(mrb, object->id, "Vehicle") : mrb_nil_value();
}

void rg_rb_define_vehicle(mrb_state *mrb) {
    static const RgMethod methods[] = {
        {"__drive", drive}, {"speed", speed}, {"rpm", rpm}, {"gear", gear}, {"wheels", wheels}, {0},
    };
    static const RgMethod wheel_methods[] = {
        {"ground", wheel_ground},
        {"contact_point", wheel_contact_point},
        {"slip", wheel_slip},
        {"radius", wheel_radius},
        {"steering", wheel_steering},
        {"steers?", wheel_steers},
        {0},
    };
    rg_rb_define_part(mrb, "Vehicle", methods);
    rg_rb_define_part(mrb, "VehicleWheel", wheel_methods);
    rg_rb_add_methods(mrb, mrb_class_get(mrb, "GameObject"), (RgMethod[]){{"vehicle", object_vehicle}, {0}});
}
