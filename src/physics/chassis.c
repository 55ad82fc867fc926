// Sizes a vehicle's springs, brakes and balance from its mass and its wheels, so that it needs no tuning.
#include "physics/vehicle_state.h"

static const float design_gravity = 9.81F;
static const float travel_per_radius = 0.7F;
static const float sag_share = 0.4F;         // Of the travel, that the vehicle's own weight takes up.
static const float wheel_mass_share = 0.08F; // Of the vehicle's, for all of its wheels.
static const float tipping_margin = 1.8F;    // The tires let go at this many times less force than would tip it.

static void gather_wheels(RgPhysics *physics, RgBody *body) {
    RgVehicle *vehicle = body->vehicle;
    RgWhere where = rg_object_where(rg_object_get(physics->world, body->id));
    vehicle->wheel_count = 0;
    for (RgObjectId at = body->id; at.generation; at = rg_object_next_under(physics->world, body->id, at)) {
        RgWheel *wheel = physics->slots.items[at.slot].wheel;
        if (!wheel || !rg_object_same(wheel->chassis, body->id)) continue;
        if (vehicle->wheel_count == RG_MAX_WHEELS) {
            rg_report(rg_world_report(physics->world), RG_PROBLEM, where,
                      "it has more than %d wheels, and the rest do not turn; use fewer", RG_MAX_WHEELS);
            break;
        }
        rg_wheel_measure(physics, wheel, body);
        vehicle->wheels[vehicle->wheel_count++] = wheel;
    }
    // One that loses its last wheel in a crash is no mistake.
    if (!vehicle->wheel_count && !vehicle->jolt && body->born_step == physics->step)
        rg_report(rg_world_report(physics->world), RG_WARNING, where,
                  "this vehicle has no wheels, so it cannot drive; make each wheel its child, with wheel set to true");
}

// `spread` is around the wheels' centers.
static void choose_steering(RgVehicle *vehicle, RgBox spread) {
    // The margin keeps a middle axle straight.
    float steers_before = rg_box_center(spread).z - 0.1F * rg_box_half_size(spread).z - 1e-3F;
    RgVec3 sum = {0};
    uint32_t straight = 0;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        RgWheel *wheel = vehicle->wheels[i];
        wheel->state.steers = wheel->center.z < steers_before;
        if (wheel->state.steers) continue;
        sum = glms_vec3_add(sum, wheel->center);
        straight++;
    }
    vehicle->pivot = glms_vec3_divs(sum, fmaxf((float)straight, 1));
    vehicle->wheelbase = fmaxf(vehicle->pivot.z - spread.min.z, 0.01F);
}

// The springs carry `mass` with the wheel just where it was modelled.
static RgJoltWheel suspend(RgWheel *wheel, const RgVehicleSettings *settings, float mass, float travel) {
    float sag = sag_share * travel / settings->suspension_stiffness, stiffness = mass * design_gravity / sag;
    float radius = wheel->state.radius, locking_torque = mass * design_gravity * settings->grip * radius;
    wheel->lift = (1 - sag_share) * travel;
    return (RgJoltWheel){.top = glms_vec3_add(wheel->center, rg_vec3(0, wheel->lift, 0)),
                         .radius = radius,
                         .width = wheel->width,
                         .travel = wheel->lift + sag,
                         .stiffness = stiffness,
                         .damping = 2 * settings->suspension_damping * sqrtf(stiffness * mass),
                         .inertia = wheel_mass_share * mass * radius * radius / 2,
                         .brake_torque = 0.85F * locking_torque,
                         .hand_brake_torque = wheel->state.steers ? 0 : 4 * locking_torque};
}

void rg_chassis_fit(RgPhysics *physics, RgBody *body) {
    RgVehicle *vehicle = body->vehicle;
    gather_wheels(physics, body);
    if (!vehicle->wheel_count) {
        rg_jolt_vehicle_destroy(vehicle->jolt);
        vehicle->jolt = NULL;
        rg_jolt_body_wake(physics->jolt, body->jolt);
        return;
    }
    const RgVehicleSettings *settings = &rg_object_get(physics->world, body->id)->settings.physics.vehicle;
    float count = (float)vehicle->wheel_count, radius = 0;
    RgBox spread = rg_box_empty();
    RgVec3 middle = {0};
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        spread = rg_box_add(spread, vehicle->wheels[i]->center);
        middle = glms_vec3_muladds(vehicle->wheels[i]->center, 1 / count, middle);
        radius += vehicle->wheels[i]->state.radius / count;
    }
    choose_steering(vehicle, spread);

    RgJoltWheel wheels[RG_MAX_WHEELS];
    float travel = settings->suspension_travel > 0 ? settings->suspension_travel : travel_per_radius * radius;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++)
        wheels[i] = suspend(vehicle->wheels[i], settings, body->options.mass / count, travel);

    // Amid the wheels, so that each bears the same, and so low that it slides before it rolls over.
    RgVec3 half = rg_box_half_size(spread);
    middle.y += fminf(radius, fminf(half.x, half.z) / (tipping_margin * settings->grip)) - radius;
    RgBox bulk = rg_box_join(spread, rg_jolt_shape_bounds(body->options.shape));
    vehicle->jolt = rg_jolt_vehicle_create(physics->jolt,
                                           &(RgJoltVehicleOptions){.body = body->jolt,
                                                                   .shape = body->options.shape,
                                                                   .center_of_mass = middle,
                                                                   .size = glms_vec3_sub(bulk.max, bulk.min),
                                                                   .mass = body->options.mass,
                                                                   .top_speed = settings->top_speed,
                                                                   .acceleration = settings->acceleration,
                                                                   .tilt_limit = glm_rad(settings->tilt_limit),
                                                                   .wheels = wheels,
                                                                   .wheel_count = vehicle->wheel_count},
                                           vehicle->jolt);
}
