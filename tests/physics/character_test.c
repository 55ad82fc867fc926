#include "stage.h"

static void walk(Stage *stage, RgObjectId id, float speed, int steps) {
    rg_character_move(stage->physics, id, rg_vec3(speed, 0, 0));
    run(stage, steps);
}

STAGE_TEST(it_keeps_walking_until_told_otherwise) {
    ground(stage);
    RgObjectId hero = person(stage, 0, 0, 0);
    assert_true(grounded(stage, hero));
    rg_character_move(stage->physics, hero, rg_vec3(3, 50, -4));
    run(stage, 60);
    assert_xyz_near(at(stage, hero), 3, 0, -4, 0.002);
    assert_xyz_near(rg_character_velocity(stage->physics, hero), 3, 0, -4, 0.01);
    walk(stage, hero, 0, 60);
    assert_xyz_near(at(stage, hero), 3, 0, -4, 0.002);
}

STAGE_TEST(a_jump_is_as_high_as_its_speed_says_and_lands_with_an_impulse) {
    RgObjectId floor = ground(stage), hero = person(stage, 0, 0, 0);
    run(stage, 2);
    rg_character_jump(stage->physics, hero, 6);
    double top = 0;
    int steps = 0;
    do {
        run(stage, 1);
        top = fmax(top, at(stage, hero).y);
    } while (!grounded(stage, hero) && ++steps < 200);
    assert_near(top, 36 / (2 * 9.81), 0.01);
    assert_near(steps * STEP, 12 / 9.81, 0.03);
    assert_int_equal(heard(stage, RG_COLLISION_ENTER, hero, floor), 2);
    assert_int_equal(heard(stage, RG_COLLISION_EXIT, hero, floor), 1);
    assert_near(stage->heard.items[2].impulse, 70 * 6, 15);
}

STAGE_TEST(a_ceiling_ends_a_jump) {
    ground(stage);
    block(stage, rg_point(0, 2.8, 0), rg_vec3(4, 1, 4), "collider=box");
    RgObjectId hero = person(stage, 0, 0, 0);
    rg_character_jump(stage->physics, hero, 10);
    run(stage, 4);
    assert_near(at(stage, hero).y, 0.48, 0.02);
    run(stage, 22);
    assert_true(grounded(stage, hero));
}

TEST(it_climbs_stairs_up_to_its_step_height_and_no_higher) {
    const float speeds[] = {1, 4, 9}, rises[] = {0.1F, 0.25F, 0.39F, 0.45F, 0.6F};
    for (int i = 0; i < 15; i++) {
        Stage *stage = open_stage();
        float rise = rises[i % 5], speed = speeds[i / 5];
        ground(stage);
        for (int stair = 0; stair < 4; stair++)
            block(stage, rg_point(22 + stair * 0.5, (stair + 0.5) * rise, 0), rg_vec3(40, rise, 4), "collider=box");
        RgObjectId hero = person(stage, 0, 0, 0);
        walk(stage, hero, speed, (int)(6 / speed / STEP));
        assert_near(at(stage, hero).y, rise < 0.4F ? 4 * rise : 0, 0.01);
        for (int step = 0; step < 6 / speed / STEP; step++) {
            walk(stage, hero, -speed, 1);
            if (rise < 0.3F) assert_true(grounded(stage, hero));
        }
        close_stage(stage);
    }
}

static RgObjectId stand_before_ramp(Stage *stage, float degrees) {
    ground(stage);
    turn(stage, add(stage, NONE, stage->plane, rg_point(2, 0, 0), rg_vec3(60, 1, 8), "collider=mesh"), degrees,
         rg_vec3(0, 0, 1));
    return person(stage, 0, 0, 0);
}

STAGE_TEST(it_takes_a_stair_at_a_glancing_angle_and_not_one_past_a_low_step_height) {
    ground(stage);
    block(stage, rg_point(11, 0.1, 0), rg_vec3(20, 0.2F, 100), "collider=box");
    RgObjectId hero = person(stage, 0, 0, 0), cart = person(stage, 0, 0, -5);
    set(stage, cart, "step_height=0.1");
    rg_character_move(stage->physics, hero, rg_vec3(1, 0, 4));
    rg_character_move(stage->physics, cart, rg_vec3(1, 0, 4));
    run(stage, 120);
    assert_xyz_near(at(stage, hero), 2, 0.2, 8, 0.1);
    assert_xyz_near(at(stage, cart), 0.64, 0, 3, 0.05);
}

STAGE_TEST(it_walks_up_and_down_a_slope_and_stands_still_on_it) {
    RgObjectId hero = stand_before_ramp(stage, 40);
    walk(stage, hero, 4, 120);
    assert_near(at(stage, hero).x, 8, 0.1);
    RgPoint stood = at(stage, hero);
    walk(stage, hero, 0, 120);
    assert_xyz_near(at(stage, hero), stood.x, stood.y, stood.z, 0.005);
    assert_near(rg_character_ground_normal(stage->physics, hero).y, cosf(glm_rad(40)), 0.01);
    for (int step = 0; step < 60; step++) {
        walk(stage, hero, -8, 1);
        assert_true(grounded(stage, hero));
    }
}

STAGE_TEST(a_slope_past_its_limit_stops_it_and_sheds_it) {
    RgObjectId hero = stand_before_ramp(stage, 40);
    walk(stage, hero, 4, 120);
    set(stage, hero, "slope_limit=30");
    run(stage, 240);
    assert_true(at(stage, hero).y < 0.05 && at(stage, hero).x < 2.1);
}

STAGE_TEST(it_runs_off_a_ledge_without_a_jerk) {
    block(stage, rg_point(-5, -0.5, 0), rg_vec3(10, 1, 4), "collider=box");
    RgObjectId hero = person(stage, -1, 0, 0);
    for (int step = 0; step < 30; step++) {
        walk(stage, hero, 6, 1);
        assert_true(rg_character_velocity(stage->physics, hero).y > -5);
    }
    assert_true(!grounded(stage, hero) && at(stage, hero).y < -0.3);
}

STAGE_TEST(a_turning_platform_carries_and_turns_it) {
    RgObjectId disc = block(stage, rg_point(0, -0.5, 0), rg_vec3(10, 1, 10), "body=kinematic");
    RgObjectId hero = person(stage, 3, 0, 0);
    run(stage, 1);
    for (int degrees = 1; degrees <= 450; degrees++) {
        turn(stage, disc, degrees, rg_vec3(0, 1, 0));
        run(stage, 1);
    }
    assert_xyz_near(at(stage, hero), 0, 0, -3, 0.01);
    assert_xyz_near(glms_quat_rotatev(rg_transform_pose(stage->world, hero).rotation, rg_vec3(1, 0, 0)), 0, 0, -1,
                    0.01);
}

STAGE_TEST(a_jump_on_a_moving_platform_comes_down_on_the_same_spot) {
    RgObjectId raft = block(stage, rg_point(0, -0.5, 0), rg_vec3(2, 1, 2), "body=kinematic");
    RgObjectId hero = person(stage, 0, 0, 0);
    rg_rigidbody_set_velocity(stage->physics, raft, rg_vec3(3, 0, 0));
    run(stage, 10);
    rg_character_jump(stage->physics, hero, 5);
    run(stage, 90);
    assert_near(at(stage, raft).x, 5, 0.001);
    assert_xyz_near(at(stage, hero), 5, 0, 0, 0.005);
}

STAGE_TEST(a_wall_scrapes_it_off_a_platform_and_a_teleport_leaves_it_behind) {
    RgObjectId raft = block(stage, rg_point(0, -0.5, 0), rg_vec3(20, 1, 2), "body=kinematic");
    block(stage, rg_point(2, 1.1, 0), rg_vec3(0.2F, 2, 4), "collider=box");
    RgObjectId hero = person(stage, 0, 0, 0);
    for (int step = 0; step < 100; step++) {
        shift(stage, raft, 0.05, 0, 0);
        run(stage, 1);
    }
    assert_xyz_near(at(stage, hero), 1.48, 0, 0, 0.01);
    shift(stage, raft, 0, 0, 3);
    rg_transform_mark_teleport(stage->world, raft);
    run(stage, 20);
    assert_true(at(stage, hero).y < -0.4 && fabs(at(stage, hero).z) < 0.01);
}

STAGE_TEST(a_moving_wall_pushes_it) {
    ground(stage);
    RgObjectId wall = block(stage, rg_point(-2, 1, 0), rg_vec3(1, 2, 4), "body=kinematic"),
               hero = person(stage, 0, 0, 0);
    rg_rigidbody_set_velocity(stage->physics, wall, rg_vec3(3, 0, 0));
    run(stage, 120);
    assert_xyz_near(at(stage, hero), 4.92, 0, 0, 0.03);
    assert_int_equal(heard(stage, RG_COLLISION_ENTER, hero, wall), 1);
}

STAGE_TEST(it_pushes_a_crate_but_not_a_boulder) {
    ground(stage);
    RgObjectId crate = cube(stage, 2, 0.5, 0, "body=dynamic"),
               boulder = cube(stage, 2, 0.5, 5, "body=dynamic mass=2000");
    RgObjectId hero = person(stage, 0, 0, 0), other = person(stage, 0, 0, 5);
    run(stage, 60);
    walk(stage, other, 2, 0);
    walk(stage, hero, 2, 180);
    assert_xyz_near(at(stage, crate), 6.7, 0.5, 0, 0.4);
    assert_near(at(stage, boulder).x, 2, 0.03);
    assert_near(at(stage, other).x, 1.08, 0.04);
    assert_int_equal(heard(stage, RG_COLLISION_ENTER, hero, crate), 1);
}

STAGE_TEST(it_stands_calmly_on_a_crate) {
    ground(stage);
    RgObjectId crate = cube(stage, 0, 0.5, 0, "body=dynamic mass=2"), hero = person(stage, 0.2, 1.5, 0);
    run(stage, 240);
    assert_xyz_near(at(stage, hero), 0.2, 1, 0, 0.03);
    assert_xyz_near(at(stage, crate), 0, 0.5, 0, 0.03);
    assert_true(rg_object_same(rg_character_ground(stage->physics, hero), crate));
}

STAGE_TEST(characters_block_each_other_unless_their_layers_do_not_meet) {
    ground(stage);
    RgObjectId hero = person(stage, 0, 0, 0), guard = person(stage, 3, 0, 0);
    walk(stage, hero, 3, 120);
    assert_near(at(stage, hero).x, 2.18, 0.03);
    assert_near(at(stage, guard).x, 3, 0.02);
    assert_int_equal(heard(stage, RG_COLLISION_ENTER, hero, guard), 1);
    set(stage, guard, "layer=ghost");
    run(stage, 60);
    assert_near(at(stage, hero).x, 5.18, 0.03);
    assert_int_equal(heard(stage, RG_COLLISION_EXIT, hero, guard), 1);
}

STAGE_TEST(rays_and_triggers_see_it_and_it_stays_upright_as_its_object_leans) {
    ground(stage);
    RgObjectId hero = person(stage, 0, 0, 0), zone = cube(stage, 3, 1, 0, "trigger=1");
    assert_near(height_at(stage, 0, 0), 1.8, 0.001);
    turn(stage, hero, 60, rg_vec3(1, 0, 0));
    assert_near(height_at(stage, 0, 0), 1.8, 0.001);
    walk(stage, hero, 3, 60);
    walk(stage, hero, 0, 200);
    assert_int_equal(heard(stage, RG_TRIGGER_ENTER, zone, hero), 1);
    assert_int_equal(heard(stage, RG_TRIGGER_EXIT, zone, hero), 0);
    walk(stage, hero, 3, 60);
    assert_int_equal(heard(stage, RG_TRIGGER_EXIT, zone, hero), 1);
}

STAGE_TEST(a_respawn_ends_its_fall_and_crosses_no_trigger) {
    RgObjectId hero = person(stage, 0, 0, 0);
    block(stage, rg_point(10, 0, 0), rg_vec3(1, 500, 500), "trigger=1");
    run(stage, 120);
    rg_transform_set_position(stage->world, hero, rg_point(20, 0, 0));
    run(stage, 1);
    assert_xyz_near(at(stage, hero), 20, 0, 0, 0.005);
    assert_int_equal(stage->heard.count, 0);
}

STAGE_TEST(what_it_holds_does_not_push_it) {
    ground(stage);
    RgObjectId hero = person(stage, 0, 0, 0);
    RgObjectId held = add(stage, hero, stage->cube, rg_point(0.5, 1, 0), rg_vec3(1, 1, 1), "body=kinematic");
    walk(stage, hero, 2, 60);
    assert_xyz_near(at(stage, hero), 2, 0, 0, 0.005);
    assert_xyz_near(at(stage, held), 2.5, 1, 0, 0.005);
}

STAGE_TEST(it_crouches_under_a_ceiling_and_stands_only_once_it_is_out) {
    ground(stage);
    block(stage, rg_point(3, 1.7, 0), rg_vec3(2, 1, 4), "collider=box");
    RgObjectId hero = person(stage, 0, 0, 0);
    rg_character_move(stage->physics, hero, rg_vec3(2, 0, 0));
    run(stage, 90);
    assert_true(at(stage, hero).x < 1.7);
    rg_character_crouch(stage->physics, hero, 0);
    run(stage, 30);
    assert_true(at(stage, hero).x > 2.4 && grounded(stage, hero));
    assert_near(rg_character_height(stage->physics, hero), 0.99, 0.001);
    rg_character_stand(stage->physics, hero);
    run(stage, 30);
    assert_true(rg_character_is_crouching(stage->physics, hero));
    run(stage, 40);
    assert_false(rg_character_is_crouching(stage->physics, hero));
    assert_near(at(stage, hero).y, 0, 0.03);
    assert_near(height_at(stage, at(stage, hero).x, 0), 1.8, 0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_walking_until_told_otherwise),
        cmocka_unit_test(a_jump_is_as_high_as_its_speed_says_and_lands_with_an_impulse),
        cmocka_unit_test(a_ceiling_ends_a_jump),
        cmocka_unit_test(it_climbs_stairs_up_to_its_step_height_and_no_higher),
        cmocka_unit_test(it_takes_a_stair_at_a_glancing_angle_and_not_one_past_a_low_step_height),
        cmocka_unit_test(it_walks_up_and_down_a_slope_and_stands_still_on_it),
        cmocka_unit_test(a_slope_past_its_limit_stops_it_and_sheds_it),
        cmocka_unit_test(it_runs_off_a_ledge_without_a_jerk),
        cmocka_unit_test(a_turning_platform_carries_and_turns_it),
        cmocka_unit_test(a_jump_on_a_moving_platform_comes_down_on_the_same_spot),
        cmocka_unit_test(a_wall_scrapes_it_off_a_platform_and_a_teleport_leaves_it_behind),
        cmocka_unit_test(a_moving_wall_pushes_it),
        cmocka_unit_test(it_pushes_a_crate_but_not_a_boulder),
        cmocka_unit_test(it_stands_calmly_on_a_crate),
        cmocka_unit_test(characters_block_each_other_unless_their_layers_do_not_meet),
        cmocka_unit_test(rays_and_triggers_see_it_and_it_stays_upright_as_its_object_leans),
        cmocka_unit_test(a_respawn_ends_its_fall_and_crosses_no_trigger),
        cmocka_unit_test(what_it_holds_does_not_push_it),
        cmocka_unit_test(it_crouches_under_a_ceiling_and_stands_only_once_it_is_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
