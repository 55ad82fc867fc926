#include "physics/vehicle.h"

#include "stage.h"

typedef struct {
    const char *name;
    RgVec3 size;
    float radius, half_track, half_base;
    int axles;
} Design;

static const Design kart = {"kart", {{0.8F, 0.2F, 1.7F}}, 0.14F, 0.55F, 0.55F, 2};
static const Design car = {"car", {{1.8F, 1, 4.2F}}, 0.33F, 0.8F, 1.3F, 2};
static const Design truck = {"truck", {{2.5F, 3, 8}}, 0.55F, 1.05F, 2.8F, 3};
static const Design *const designs[] = {&kart, &car, &truck};

static RgObjectId build(Stage *stage, const Design *design, double x) {
    RgObjectId id = add(stage, NONE, NULL, rg_point(x, 0, 0), rg_vec3(1, 1, 1), "body=vehicle");
    add(stage, id, stage->cube, rg_point(0, design->radius + design->size.y / 2, 0), design->size, "");
    for (int axle = 0; axle < design->axles; axle++) {
        double z = design->half_base * (2.0 * axle / (design->axles - 1) - 1);
        for (int side = -1; side <= 1; side += 2)
            add(stage, id, stage->cube, rg_point((float)side * design->half_track, design->radius, z),
                glms_vec3_scale(rg_vec3(0.7F, 2, 2), design->radius), "wheel=true");
    }
    return id;
}

static RgObjectId plain(Stage *stage) {
    return block(stage, rg_point(0, -0.5, 0), rg_vec3(3000, 1, 3000), "collider=box");
}

static float speed(Stage *stage, RgObjectId id) {
    return rg_vehicle_state(stage->physics, id).speed;
}

static RgObjectId wheel(Stage *stage, RgObjectId id, int index) {
    return rg_vehicle_state(stage->physics, id).wheels[index];
}

static RgVec3 axis_of(Stage *stage, RgObjectId id, int axis) {
    return glms_vec3_normalize(rg_transform_affine(stage->world, id).basis.col[axis]);
}

// Returns the most that it leaned, in degrees.
static float drive(Stage *stage, RgObjectId id, RgDriveCommand command, int steps) {
    rg_vehicle_drive(stage->physics, id, command);
    float upright = 1;
    while (steps-- > 0) {
        run(stage, 1);
        upright = fminf(upright, axis_of(stage, id, 1).y);
    }
    return glm_deg(acosf(upright));
}

#define assert_between(value, low, high)                                                                               \
    do {                                                                                                               \
        double found = (value);                                                                                        \
        if (!(found >= (low) && found <= (high))) fail_msg("%s: %s is %g", design->name, #value, found);               \
    } while (0)

// The test's body runs for each design, with `id` standing on a plain.
#define DESIGN_TEST(name)                                                                                              \
    static void name##_with(Stage *stage, const Design *design, RgObjectId id);                                        \
    TEST(name) {                                                                                                       \
        for (size_t i = 0; i < RG_COUNT(designs); i++) {                                                               \
            Stage *stage = open_stage();                                                                               \
            plain(stage);                                                                                              \
            name##_with(stage, designs[i], build(stage, designs[i], 0));                                               \
            close_stage(stage);                                                                                        \
        }                                                                                                              \
    }                                                                                                                  \
    static void name##_with(Stage *stage, const Design *design, RgObjectId id)

DESIGN_TEST(it_stands_as_it_was_modelled_and_only_the_front_axle_steers) {
    run(stage, 120);
    assert_between(glms_vec3_norm(rg_point_sub(at(stage, id), (RgPoint){0})), 0, 0.005);
    assert_int_equal(rg_vehicle_state(stage->physics, id).wheel_count, design->axles * 2);
    for (int i = 0; i < design->axles * 2; i++) {
        RgWheelState state = rg_wheel_state(stage->physics, wheel(stage, id, i));
        assert_between(state.radius / design->radius, 0.999, 1.001);
        assert_between(at(stage, wheel(stage, id, i)).y - design->radius, -0.005, 0.005);
        assert_int_equal(state.steers, i < 2);
        assert_true(state.ground.generation);
    }
}

DESIGN_TEST(it_speeds_up_in_a_straight_line_then_brakes_and_reverses) {
    assert_between(drive(stage, id, (RgDriveCommand){.throttle = 1}, 180), 0, 5);
    assert_between(speed(stage, id), 17, 26);
    drive(stage, id, (RgDriveCommand){.throttle = 1}, 900);
    assert_between(speed(stage, id), 38, 40.1);
    assert_int_equal(rg_vehicle_state(stage->physics, id).gear, 5);
    assert_between(at(stage, id).x, -3, 3);
    double braked_at = at(stage, id).z;
    assert_between(drive(stage, id, (RgDriveCommand){.brake = 1}, 240), 0, 8);
    assert_between(speed(stage, id), -0.01, 0.01);
    assert_between(braked_at - at(stage, id).z, 45, 75);
    drive(stage, id, (RgDriveCommand){.throttle = -1}, 120);
    assert_between(speed(stage, id), -10.5, -7);
    drive(stage, id, (RgDriveCommand){.throttle = 1}, 150);
    assert_between(speed(stage, id), 5, 20);
}

DESIGN_TEST(it_turns_right_and_neither_spins_nor_tips_in_a_slalom_at_top_speed) {
    drive(stage, id, (RgDriveCommand){.throttle = 0.5F, .steer = 1}, 100);
    assert_between(at(stage, id).x, 0.5, 20);
    drive(stage, id, (RgDriveCommand){.throttle = 1}, 700);
    for (int swerve = 0; swerve < 8; swerve++) {
        assert_between(drive(stage, id, (RgDriveCommand){1, swerve % 2 ? 1 : -1}, 50), 0, 12);
        RgVec3 heading = glms_vec3_normalize(rg_rigidbody_velocity(stage->physics, id));
        assert_between(glms_vec3_dot(heading, axis_of(stage, id, 2)), -1, -0.97);
        assert_between(fabsf(rg_rigidbody_angular_velocity(stage->physics, id).y) * speed(stage, id), 8, 25);
    }
}

DESIGN_TEST(the_hand_brake_slides_the_rear_and_the_slide_ends_by_itself) {
    drive(stage, id, (RgDriveCommand){.throttle = 1}, 180);
    assert_between(rg_wheel_state(stage->physics, wheel(stage, id, 3)).slip, 0, 1);
    drive(stage, id, (RgDriveCommand){.steer = 1, .hand_brake = 1}, 40);
    assert_between(rg_wheel_state(stage->physics, wheel(stage, id, 3)).slip, 8, 25);
    assert_between(glms_vec3_dot(rg_rigidbody_velocity(stage->physics, id), axis_of(stage, id, 0)), -20,
                   design == &truck ? -0.5 : -2);
    drive(stage, id, (RgDriveCommand){.throttle = 1}, 180);
    assert_between(rg_wheel_state(stage->physics, wheel(stage, id, 3)).slip, 0, 1);
    assert_between(speed(stage, id), 10, 40);
}

DESIGN_TEST(it_jumps_from_a_ramp_and_lands_on_its_wheels) {
    turn(stage, block(stage, rg_point(0, 0.5, -60), rg_vec3(10, 1, 12), "collider=box"), 12, rg_vec3(1, 0, 0));
    rg_vehicle_drive(stage->physics, id, (RgDriveCommand){.throttle = 1});
    int airborne = 0;
    for (int i = 0; i < 480; i++) {
        run(stage, 1);
        airborne += !rg_wheel_state(stage->physics, wheel(stage, id, 0)).ground.generation;
    }
    assert_between(airborne, 50, 140);
    assert_between(axis_of(stage, id, 1).y, 0.99, 1);
    assert_between(speed(stage, id), 20, 40);
}

DESIGN_TEST(it_stays_parked_on_a_slope_and_can_climb_it) {
    rg_physics_set_gravity(stage->physics, rg_vec3(2, -9.2F, 3));
    run(stage, 120);
    RgPoint parked = at(stage, id);
    run(stage, 300);
    assert_between(glms_vec3_norm(rg_point_sub(at(stage, id), parked)), 0, 0.02);
    drive(stage, id, (RgDriveCommand){.throttle = 1}, 180);
    assert_between(speed(stage, id), 8, 20);
}

DESIGN_TEST(its_wheels_roll_steer_and_hang) {
    RgObjectId front = wheel(stage, id, 0);
    drive(stage, id, (RgDriveCommand){.throttle = 0.2F}, 30);
    RgVec3 spoke = axis_of(stage, front, 1);
    run(stage, 1);
    float rolled = -glms_vec3_cross(spoke, axis_of(stage, front, 1)).x;
    assert_between(rolled * design->radius / STEP / speed(stage, id), 0.9, 1.1);
    drive(stage, id, (RgDriveCommand){.steer = 1, .brake = 1}, 60);
    assert_between(glm_deg(asinf(axis_of(stage, front, 0).z)), 20, 40);
    shift(stage, id, 0, 10, 0);
    run(stage, 2);
    assert_between(rg_transform_local(stage->world, front).position.y / design->radius, 0.7, 0.75);
}

STAGE_TEST(a_vehicle_drives_on_while_it_is_tuned_and_when_it_loses_a_wheel) {
    const Design *design = &truck;
    plain(stage);
    RgObjectId id = build(stage, design, 0);
    rg_vehicle_drive(stage->physics, id, (RgDriveCommand){.throttle = 1});
    for (int i = 0; i < 300; i++) {
        set(stage, id, "vehicle_top_speed=10 mass=9000");
        run(stage, 1);
    }
    assert_between(speed(stage, id), 9, 10.1);
    assert_between(at(stage, id).y, -0.03, 0.03);
    rg_object_destroy(stage->world, wheel(stage, id, 2));
    run(stage, 60);
    assert_int_equal(rg_vehicle_state(stage->physics, id).wheel_count, 5);
    assert_between(speed(stage, id), 9, 10.1);
}

STAGE_TEST(a_vehicle_keeps_its_ride_height_through_disabling_and_falls_when_its_ground_goes) {
    const Design *design = &car;
    RgObjectId floor = add(stage, NONE, stage->plane, rg_point(0, -5, 0), rg_vec3(50, 1, 50), "collider=mesh");
    turn(stage, floor, 180, rg_vec3(1, 0, 0));
    RgObjectId id = build(stage, design, 0);
    run(stage, 10);
    rg_object_set_enabled(stage->world, id, false);
    run(stage, 1);
    rg_object_set_enabled(stage->world, id, true);
    run(stage, 400);
    assert_between(at(stage, id).y, -5.01, -4.99);
    rg_object_destroy(stage->world, floor);
    run(stage, 60);
    assert_between(at(stage, id).y, -11, -9);
}

// As people model one: a stretched cube, and cylinders that are turned onto their sides and mirrored.
STAGE_TEST(wheels_may_be_turned_mirrored_and_under_a_scaled_chassis) {
    const Design *design = &car;
    plain(stage);
    RgObjectId id = block(stage, rg_point(0, 1, 0), rg_vec3(2, 1, 4), "body=vehicle");
    for (int i = 0; i < 4; i++) {
        float side = i % 2 ? 1 : -1;
        RgObjectId made = add(stage, id, stage->cube, rg_point(side * 0.5, -0.6, i < 2 ? -0.35 : 0.35),
                              rg_vec3(0.8F, side * 0.15F, 0.2F), "wheel=true collider=box");
        RgPose pose = rg_transform_local(stage->world, made);
        pose.rotation = glms_quatv(GLM_PI_2f, rg_vec3(0, 0, 1));
        rg_transform_set_local(stage->world, made, &pose);
    }
    drive(stage, id, (RgDriveCommand){.throttle = 0.3F}, 120);
    assert_between(at(stage, id).y, 0.99, 1.01);
    assert_between(speed(stage, id), 3, 10);
    for (int i = 0; i < 4; i++) {
        assert_between(rg_wheel_state(stage->physics, wheel(stage, id, i)).radius, 0.399, 0.401);
        assert_between(fabsf(axis_of(stage, wheel(stage, id, i), 1).x), 0.999, 1.001);
        for (int step = 0; step < 5; step++) {
            run(stage, 1);
            RgAffine drawn = rg_transform_affine(stage->world, wheel(stage, id, i));
            assert_between(glms_vec3_norm(drawn.basis.col[0]), 0.79, 0.81);
            assert_between(glms_vec3_norm(drawn.basis.col[2]), 0.79, 0.81);
        }
    }
}

STAGE_TEST(a_car_tows_a_load_through_a_turn) {
    const Design *design = &car;
    plain(stage);
    RgObjectId id = build(stage, design, 0);
    RgObjectId load =
        add(stage, id, stage->cube, rg_point(0, 0.5, 6), rg_vec3(1, 1, 1), "body=dynamic mass=100 joint=rope");
    drive(stage, id, (RgDriveCommand){.throttle = 0.5F, .steer = 0.1F}, 240);
    assert_between(at(stage, load).z, -60, -10);
    assert_between(glms_vec3_norm(rg_point_sub(at(stage, load), at(stage, id))), 5.5, 6.1);
}

STAGE_TEST(a_mirrored_wheel_rolls_the_same_way_as_its_twin) {
    const Design *design = &car;
    plain(stage);
    RgObjectId id = build(stage, design, 0), left = wheel(stage, id, 2), right = wheel(stage, id, 3);
    rg_transform_set_scale(stage->world, left, glms_vec3_scale(rg_vec3(-0.7F, 2, 2), design->radius));
    drive(stage, id, (RgDriveCommand){.throttle = 0.3F}, 25);
    assert_between(axis_of(stage, right, 1).y, -1, 0.9);
    assert_between(glms_vec3_dot(axis_of(stage, left, 1), axis_of(stage, right, 1)), 0.99, 1.001);
    assert_between(axis_of(stage, left, 0).x, -1.001, -0.99);
}

TEST(a_pile_up_is_the_same_in_every_run) {
    RgPoint ends[2];
    for (int attempt = 0; attempt < 2; attempt++) {
        Stage *stage = open_stage();
        plain(stage);
        RgObjectId id = NONE;
        for (int i = 0; i < 12; i++) {
            id = build(stage, designs[i % 3], i * 3);
            rg_vehicle_drive(stage->physics, id, (RgDriveCommand){1, i < 6 ? 0.4F : -0.4F});
        }
        run(stage, 200);
        ends[attempt] = at(stage, id);
        assert_true(stage->heard.count > 0);
        close_stage(stage);
    }
    assert_memory_equal(&ends[0], &ends[1], sizeof ends[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stands_as_it_was_modelled_and_only_the_front_axle_steers),
        cmocka_unit_test(it_speeds_up_in_a_straight_line_then_brakes_and_reverses),
        cmocka_unit_test(it_turns_right_and_neither_spins_nor_tips_in_a_slalom_at_top_speed),
        cmocka_unit_test(the_hand_brake_slides_the_rear_and_the_slide_ends_by_itself),
        cmocka_unit_test(it_jumps_from_a_ramp_and_lands_on_its_wheels),
        cmocka_unit_test(it_stays_parked_on_a_slope_and_can_climb_it),
        cmocka_unit_test(its_wheels_roll_steer_and_hang),
        cmocka_unit_test(a_vehicle_drives_on_while_it_is_tuned_and_when_it_loses_a_wheel),
        cmocka_unit_test(a_vehicle_keeps_its_ride_height_through_disabling_and_falls_when_its_ground_goes),
        cmocka_unit_test(wheels_may_be_turned_mirrored_and_under_a_scaled_chassis),
        cmocka_unit_test(a_car_tows_a_load_through_a_turn),
        cmocka_unit_test(a_mirrored_wheel_rolls_the_same_way_as_its_twin),
        cmocka_unit_test(a_pile_up_is_the_same_in_every_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
