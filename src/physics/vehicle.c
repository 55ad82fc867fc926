// Turns a driver's command into pedals and steering, and shows the result on the wheels.
#include "physics/vehicle_state.h"

static const float steering_rate = 7;       // Of full lock a second, so that a key does not jerk the wheels.
static const float walking_pace = 0.6F;     // Meters a second. Below it, it may change direction, or park.
static const float engine_braking = 0.1F;   // Of the brakes, with no throttle.
static const float reverse_share = 0.25F;   // Of the top speed.
static const float rear_grip = 1.2F;        // Of the front's, so that too fast a turn runs wide and does not spin.
static const float hand_brake_grip = 0.45F; // Likewise.

void rg_vehicle_attach(RgPhysics *physics, RgBody *body) {
    if (!body->vehicle) {
        body->vehicle = RG_NEW(RgVehicle, 1);
        RG_PUSH(physics->vehicles, body->id.slot);
    }
    body->vehicle->outdated = true;
}

void rg_vehicle_detach(RgPhysics *physics, RgBody *body) {
    if (!body->vehicle) return;
    rg_jolt_vehicle_destroy(body->vehicle->jolt);
    free(body->vehicle);
    body->vehicle = NULL;
    uint32_t index = 0;
    while (physics->vehicles.items[index] != body->id.slot) index++;
    RG_SWAP_REMOVE(physics->vehicles, index);
}

void rg_refit_vehicles(RgPhysics *physics) {
    RG_EACH (slot, physics->vehicles) {
        RgBody *body = rg_body_in_slot(physics, *slot);
        if (!body->vehicle->outdated) continue;
        body->vehicle->outdated = false;
        rg_chassis_fit(physics, body);
        physics->joints_outdated = true; // Its center of mass may have moved.
    }
}

// Over its ground, in the chassis's space.
static RgVec3 velocity_of(const RgPhysics *physics, const RgBody *body) {
    RgVec3 linear, angular;
    rg_jolt_body_velocities(physics->jolt, body->jolt, &linear, &angular);
    linear = glms_vec3_sub(linear, rg_jolt_vehicle_ground_velocity(body->vehicle->jolt));
    return glms_quat_rotatev(glms_quat_conjugate(body->pose.rotation), linear);
}

static void press_pedals(const RgVehicle *vehicle, const RgVehicleSettings *settings, float speed) {
    float throttle = vehicle->command.throttle, brake = vehicle->command.brake;
    if (throttle == 0) {
        brake = fmaxf(brake, fabsf(speed) < walking_pace ? 1 : engine_braking);
    } else if (throttle * speed < 0 && fabsf(speed) > walking_pace) {
        brake = fmaxf(brake, fabsf(throttle));
        throttle = 0;
    }
    float top_speed = settings->top_speed * (throttle < 0 ? reverse_share : 1);
    throttle *= glm_clamp_zo((1 - fabsf(speed) / top_speed) * 50) * (1 - brake);
    rg_jolt_vehicle_set_pedals(vehicle->jolt, throttle, brake, vehicle->command.hand_brake);
}

// One over the radius of the turn. At speed, full lock asks for only a little more than the tires can give, except
// into a slide, which takes more lock to catch.
static float curvature_of(const RgVehicle *vehicle, const RgVehicleSettings *settings, RgVec3 velocity) {
    float squared_speed = fmaxf(velocity.z * velocity.z, 0.01F);
    float lock = atanf(vehicle->wheelbase * settings->grip * 9.81F / squared_speed) + glm_rad(1);
    if (velocity.x * vehicle->steer > 0) lock += atan2f(fabsf(velocity.x), fabsf(velocity.z));
    return tanf(vehicle->steer * fminf(lock, glm_rad(settings->steering))) / vehicle->wheelbase;
}

static void control(RgPhysics *physics, const RgBody *body, float seconds) {
    RgVehicle *vehicle = body->vehicle;
    const RgVehicleSettings *settings = &rg_object_get(physics->world, body->id)->settings.physics.vehicle;
    RgVec3 velocity = velocity_of(physics, body);
    press_pedals(vehicle, settings, -velocity.z);
    if (vehicle->command.throttle != 0) rg_jolt_body_wake(physics->jolt, body->jolt);

    float reach = steering_rate * seconds;
    vehicle->steer += glm_clamp(vehicle->command.steer - vehicle->steer, -reach, reach);
    float curvature = curvature_of(vehicle, settings, velocity);
    float rear = glm_lerp(rear_grip, hand_brake_grip, vehicle->command.hand_brake);
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        RgWheel *wheel = vehicle->wheels[i];
        // All wheels circle one point, so the inner one turns more.
        RgVec3 arm = glms_vec3_sub(wheel->center, vehicle->pivot);
        float angle = wheel->state.steers ? atan2f(-arm.z * curvature, fmaxf(1 - arm.x * curvature, 0.2F)) : 0;
        wheel->state.steering = glm_deg(angle);
        rg_jolt_vehicle_set_wheel(vehicle->jolt, i, angle, settings->grip * (wheel->state.steers ? 1 : rear));
    }
}

void rg_control_vehicles(RgPhysics *physics, float seconds) {
    RG_EACH (slot, physics->vehicles) {
        const RgBody *body = rg_body_in_slot(physics, *slot);
        if (body->vehicle->jolt) control(physics, body, seconds);
    }
}

static void follow_wheel(RgPhysics *physics, const RgBody *body, uint32_t index) {
    RgWheel *wheel = body->vehicle->wheels[index];
    RgJoltWheelState now = rg_jolt_vehicle_wheel(body->vehicle->jolt, index);
    const RgBody *ground = rg_body_in_slot(physics, now.ground);
    // The chassis touches nothing, so nothing else would wake it when its ground goes.
    if (fabsf(now.drop - wheel->drop) > 0.002F) rg_jolt_body_wake(physics->jolt, body->jolt);
    wheel->drop = now.drop;
    wheel->state.ground = ground ? ground->id : (RgObjectId){0};
    wheel->state.point = rg_from_space(body->space, now.point);
    wheel->state.slip = now.slip;
    rg_wheel_show(physics, wheel, body, now.roll);
}

void rg_move_wheels(RgPhysics *physics) {
    RG_EACH (slot, physics->vehicles) {
        const RgBody *body = rg_body_in_slot(physics, *slot);
        for (uint32_t i = 0; i < body->vehicle->wheel_count; i++) follow_wheel(physics, body, i);
    }
}

static const RgBody *find(RgPhysics *physics, RgObjectId id) {
    rg_physics_sync(physics);
    const RgBody *body = rg_body_of(physics, id);
    return body && body->vehicle && body->vehicle->jolt ? body : NULL;
}

void rg_vehicle_drive(RgPhysics *physics, RgObjectId id, RgDriveCommand command) {
    const RgBody *body = find(physics, id);
    if (!body) return;
    body->vehicle->command = (RgDriveCommand){glm_clamp(command.throttle, -1, 1), glm_clamp(command.steer, -1, 1),
                                              glm_clamp_zo(command.brake), glm_clamp_zo(command.hand_brake)};
}

RgVehicleState rg_vehicle_state(RgPhysics *physics, RgObjectId id) {
    const RgBody *body = find(physics, id);
    if (!body) return (RgVehicleState){0};
    const RgVehicle *vehicle = body->vehicle;
    RgVehicleState state = {-velocity_of(physics, body).z, rg_jolt_vehicle_rpm(vehicle->jolt),
                            rg_jolt_vehicle_gear(vehicle->jolt), vehicle->wheel_count};
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) state.wheels[i] = vehicle->wheels[i]->id;
    return state;
}

RgWheelState rg_wheel_state(RgPhysics *physics, RgObjectId wheel) {
    rg_physics_sync(physics);
    const RgWheel *found = wheel.slot < physics->slots.count ? physics->slots.items[wheel.slot].wheel : NULL;
    return found && rg_object_same(found->id, wheel) ? found->state : (RgWheelState){0};
}
