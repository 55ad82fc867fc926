// Physics is as exact anywhere as at the origin, and nothing shows that a body has changed space.
#include "physics/joint.h"
#include "physics/stage.h"
#include "physics/state.h"
#include "physics/vehicle.h"

// The first is placed by one body at the origin. Spaces meet half a side from it, and bodies change at the leeway.
enum { SEAM = RG_SPACE_SIDE / 2, CHANGE = RG_SPACE_LEEWAY };

static void anchor(Stage *stage) {
    cube(stage, 0, -50, 0, "collider=box");
    run(stage, 1);
}

static RgObjectId slab(Stage *stage, double x, double z, float side, const char *properties) {
    return block(stage, rg_point(x, -0.5, z), rg_vec3(side, 1, side), properties);
}

static const RgSpace *space_of(const Stage *stage, RgObjectId id) {
    return rg_body_of(stage->physics, id)->space;
}

STAGE_TEST(the_same_play_ends_alike_in_places_100_km_apart) {
    enum { PLACES = 600 }; // More than Jolt's layers tell apart, and each exactly over the others.
    static const double apart = 49.0 * RG_SPACE_SIDE;
    RgObjectId floors[PLACES], balls[PLACES], walkers[PLACES], gates[PLACES];
    for (int i = 0; i < PLACES; i++) {
        double x = (i % 512 ? i % 512 * 0.25 : 0) + i * apart;
        floors[i] = slab(stage, x, 0, 30, "collider=box");
        balls[i] = cube(stage, x, 2, 0, "body=dynamic collider=sphere");
        gates[i] = cube(stage, x, 0.5, 5, "trigger=true");
        walkers[i] = person(stage, x, 0, 3);
    }
    for (int i = 0; i < PLACES; i++) {
        rg_rigidbody_set_velocity(stage->physics, balls[i], rg_vec3(0, 0, -0.05F));
        rg_character_move(stage->physics, walkers[i], rg_vec3(0, 0, 4));
    }
    run(stage, 50);
    for (int i = 0; i < PLACES; i++) {
        assert_near(at(stage, balls[i]).y, at(stage, balls[0]).y, 1e-3);
        assert_near(at(stage, balls[i]).z, at(stage, balls[0]).z, 1e-3);
        assert_near(at(stage, walkers[i]).z, 3 + 4 * 50 * STEP, 0.01);
        assert_int_equal(heard(stage, RG_COLLISION_ENTER, balls[i], floors[i]), 1);
        assert_int_equal(heard(stage, RG_TRIGGER_EXIT, gates[i], walkers[i]), 1);
    }
    assert_int_equal(stage->heard.count, 4 * PLACES);
    assert_string_equal(stage->messages->text, "");
}

STAGE_TEST(a_slow_walk_is_exact_after_a_teleport_of_1000_km) {
    ground(stage);
    RgObjectId walker = person(stage, 0, 0, 0), far = slab(stage, 1e6, -1e6, 20, "collider=box");
    run(stage, 5);
    shift(stage, walker, 1e6 + 0.123, 0, -1e6);
    rg_character_move(stage->physics, walker, rg_vec3(0.3F, 0, 0));
    run(stage, 120);
    assert_near(at(stage, walker).x, 1e6 + 0.723, 0.005);
    assert_true(rg_object_same(rg_character_ground(stage->physics, walker), far));
    assert_near(stage->heard.items[stage->heard.count - 1].point.x, 1e6 + 0.123, 0.05);
}

STAGE_TEST(a_sliding_stack_changes_space_with_no_contact_lost_or_repeated) {
    anchor(stage);
    RgObjectId floor = slab(stage, SEAM - 10, 0, 600, "collider=box friction=0");
    RgObjectId lower = cube(stage, CHANGE - 5, 0.5, 0, "body=dynamic"),
               upper = cube(stage, CHANGE - 5, 1.5, 0, "body=dynamic");
    RgObjectId zone = block(stage, rg_point(CHANGE, 0, 0), rg_vec3(40, 9, 9), "trigger=true");
    RgObjectId walker = person(stage, CHANGE - 5, 0, 30);
    run(stage, 20);
    // They were made in the farther space, so they go back over the seam and out of that one's leeway.
    const RgSpace *before = space_of(stage, lower);
    rg_rigidbody_set_velocity(stage->physics, lower, rg_vec3(-30, 0, 0));
    rg_rigidbody_set_velocity(stage->physics, upper, rg_vec3(-30, 0, 0));
    rg_character_move(stage->physics, walker, rg_vec3(-30, 0, 0));
    for (int i = 0; i < 600; i++) {
        run(stage, 1);
        assert_near(at(stage, upper).y, 1.5, 0.01);
        assert_true(grounded(stage, walker));
    }
    assert_ptr_not_equal(space_of(stage, lower), before);
    assert_near(at(stage, upper).x, CHANGE - 305, 0.05);
    assert_near(at(stage, walker).x, CHANGE - 305, 0.05);
    assert_int_equal(heard(stage, RG_COLLISION_ENTER, lower, floor) + heard(stage, RG_COLLISION_ENTER, lower, upper),
                     2);
    assert_int_equal(heard(stage, RG_TRIGGER_ENTER, zone, lower) + heard(stage, RG_TRIGGER_EXIT, zone, lower), 2);
    assert_int_equal(stage->heard.count, 7);
}

STAGE_TEST(bullets_from_two_spaces_meet_and_a_sleeper_over_the_seam_is_hit) {
    anchor(stage);
    slab(stage, SEAM + 1, 0, 60, "collider=box");
    RgObjectId sleeper = cube(stage, SEAM + 3, 0.5, 0, "body=dynamic");
    run(stage, 90);
    RgObjectId east = cube(stage, SEAM - 20, 9, 9, "body=dynamic"), west = cube(stage, SEAM + 20, 9, 9, "body=dynamic");
    RgObjectId shot = cube(stage, SEAM - 20, 0.7, 0, "body=dynamic");
    rg_rigidbody_set_velocity(stage->physics, east, rg_vec3(200, 0, 0));
    rg_rigidbody_set_velocity(stage->physics, west, rg_vec3(-200, 0, 0));
    rg_rigidbody_set_velocity(stage->physics, shot, rg_vec3(200, 0, 0));
    assert_ptr_not_equal(space_of(stage, east), space_of(stage, west));
    run(stage, 10);
    assert_int_equal(heard(stage, RG_COLLISION_ENTER, east, west), 1);
    assert_int_equal(heard(stage, RG_COLLISION_ENTER, shot, sleeper), 1);
}

STAGE_TEST(a_ferry_takes_its_rider_and_its_pendulum_through_many_spaces) {
    RgObjectId ferry = slab(stage, 0, 0, 10, "body=kinematic"), rider = person(stage, 2, 0, 0);
    RgObjectId weight = cube(stage, 0, -20.5, 0, "body=dynamic joint=rope joint_length=20");
    rg_joint_connect(stage->physics, weight, ferry);
    run(stage, 10);
    for (int i = 0; i < 3600; i++) {
        shift(stage, ferry, fmin(i * 0.001, 3), 0, 0);
        run(stage, 1);
        assert_near(at(stage, rider).x - at(stage, ferry).x, 2, 0.02);
        assert_near(rg_joint_state(stage->physics, weight).position, 20, 0.02);
    }
    assert_true(at(stage, ferry).x > 3 * RG_SPACE_SIDE);
    assert_int_equal(stage->heard.count, 1);
    assert_int_equal(stage->physics->spaces.list.count, 1);
}

STAGE_TEST(joints_hold_across_a_seam) {
    anchor(stage);
    RgObjectId post = cube(stage, SEAM - 0.3, 0, 0, "collider=box");
    RgObjectId door = cube(stage, SEAM + 0.3, 0, 0, "body=dynamic joint=hinge");
    RgObjectId load = cube(stage, SEAM - 30, -5, 0, "body=dynamic joint=fixed");
    rg_joint_connect(stage->physics, door, post);
    run(stage, 30);
    rg_joint_connect(stage->physics, load, door);
    set(stage, post, "friction=0.2");
    run(stage, 60);
    assert_near(at(stage, door).x, SEAM + 0.3, 0.01);
    assert_near(at(stage, door).y, 0, 0.02);
    assert_int_equal(stage->heard.count, 0);
    rg_object_destroy(stage->world, post);
    run(stage, 60);
    assert_true(at(stage, door).y < -2);
}

STAGE_TEST(a_car_drives_20_km_without_a_jolt) {
    for (int i = 0; i < 101; i++) slab(stage, 0, -200.0 * i, 200, "collider=box");
    RgObjectId car =
        add(stage, NONE, NULL, rg_point(0, 0.7, 0), rg_vec3(1, 1, 1), "body=vehicle vehicle_top_speed=100");
    add(stage, car, stage->cube, rg_point(0, 0, 0), rg_vec3(1.8F, 0.6F, 4), "collider=box");
    for (int i = 0; i < 4; i++)
        add(stage, car, stage->cube, rg_point(i % 2 ? 1 : -1, -0.3, i / 2 ? 1.4 : -1.4), rg_vec3(0.3F, 0.8F, 0.8F),
            "wheel=true");
    rg_vehicle_drive(stage->physics, car, (RgDriveCommand){.throttle = 1});
    run(stage, 120);
    for (int steps = 0; at(stage, car).z > -19900; steps++) {
        RgPoint before = at(stage, car);
        float speed = rg_vehicle_state(stage->physics, car).speed;
        run(stage, 1);
        assert_near(at(stage, car).y, before.y, 0.01);
        assert_near(before.z - at(stage, car).z, speed * STEP, 0.005);
        assert_true(steps < 20000);
    }
    assert_int_equal(stage->heard.count, 0);
    assert_true(stage->physics->spaces.echoes < 5);
}

STAGE_TEST(queries_see_every_space_and_each_body_once) {
    anchor(stage);
    RgObjectId near = slab(stage, SEAM - 1, 0, 20, "collider=box"), far = cube(stage, 100000, 5, 0, "collider=box");
    RgObjectId crate = cube(stage, SEAM + 2, 0.5, 0, "body=dynamic");
    run(stage, 2);
    RgHit hit;
    assert_true(rg_physics_raycast(stage->physics, rg_point(0, 5, 0), rg_vec3(1, 0, 0), 200000, ALL, &hit));
    assert_true(rg_object_same(hit.object, far));
    assert_near(hit.point.x, 99999.5, 2e-4);
    assert_true(
        rg_physics_sphere_cast(stage->physics, rg_point(5000, 0.6, 0), 0.25F, rg_vec3(-1, 0, 0), 9000, ALL, &hit));
    assert_true(rg_object_same(hit.object, crate));
    assert_near(hit.distance, 5000 - SEAM - 2.75, 0.01);
    const RgObjectIds *found = rg_physics_overlap_sphere(stage->physics, rg_point(SEAM, 0, 0), 5, ALL);
    assert_int_equal(found->count, 2);
    assert_true(rg_object_same(found->items[0], near));
    assert_int_equal(
        rg_physics_overlap_sphere(stage->physics, rg_point(100000 - 49 * RG_SPACE_SIDE, 5, 0), 5, ALL)->count, 0);
}

STAGE_TEST(whatever_is_done_at_a_corner_of_four_spaces_nothing_falls_or_interpenetrates) {
    anchor(stage);
    RgObjectId floor = slab(stage, SEAM, SEAM, 900, "collider=box"), crates[24];
    RgRandom random = rg_random_start(7);
    for (int i = 0; i < 24; i++)
        crates[i] = cube(stage, SEAM + i % 6 * 2 - 5, 0.5, SEAM + trunc(i / 6.0) * 2 - 3, "body=dynamic");
    for (int round = 0; round < 150; round++) {
        RgObjectId crate = crates[rg_random_bits(&random) % 24];
        double x = rg_random_between(&random, -1, 1), z = rg_random_between(&random, -1, 1);
        if (round % 3 == 0) rg_transform_set_position(stage->world, crate, rg_point(SEAM + 200 * x, 1, SEAM + 200 * z));
        if (round % 3 == 1) rg_transform_set_position(stage->world, crate, rg_point(SEAM + 2 * x, 9, SEAM + 2 * z));
        if (round % 3 == 2) rg_rigidbody_set_velocity(stage->physics, crate, rg_vec3(9 * (float)x, 0, 9 * (float)z));
        if (round % 40 == 0) set(stage, floor, round % 80 ? "friction=0.6" : "friction=0.7");
        run(stage, 10);
    }
    run(stage, 240);
    for (int i = 0; i < 24; i++) {
        assert_true(at(stage, crates[i]).y > 0.48);
        for (int j = 0; j < i; j++)
            assert_true(glms_vec3_norm(rg_point_sub(at(stage, crates[i]), at(stage, crates[j]))) > 0.97F);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_play_ends_alike_in_places_100_km_apart),
        cmocka_unit_test(a_slow_walk_is_exact_after_a_teleport_of_1000_km),
        cmocka_unit_test(a_sliding_stack_changes_space_with_no_contact_lost_or_repeated),
        cmocka_unit_test(bullets_from_two_spaces_meet_and_a_sleeper_over_the_seam_is_hit),
        cmocka_unit_test(a_ferry_takes_its_rider_and_its_pendulum_through_many_spaces),
        cmocka_unit_test(joints_hold_across_a_seam),
        cmocka_unit_test(a_car_drives_20_km_without_a_jolt),
        cmocka_unit_test(queries_see_every_space_and_each_body_once),
        cmocka_unit_test(whatever_is_done_at_a_corner_of_four_spaces_nothing_falls_or_interpenetrates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
