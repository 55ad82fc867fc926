#include "physics/joint.h"

#include "stage.h"

static RgObjectId empty(Stage *stage, RgObjectId parent, double x, double y, const char *properties) {
    return add(stage, parent, NULL, rg_point(x, y, 0), rg_vec3(1, 1, 1), properties);
}

static RgObjectId named(Stage *stage, const char *name, RgObjectId parent, double y, const char *properties) {
    RgError err;
    RgObjectId id = rg_object_create(stage->world, name, parent, &err);
    rg_object_edit(stage->world, id, RG_CHANGE_BODY)->mesh = stage->cube;
    shift(stage, id, 0, y, 0);
    set(stage, id, properties);
    return id;
}

static RgJointState joint(Stage *stage, RgObjectId id) {
    return rg_joint_state(stage->physics, id);
}

STAGE_TEST(a_hinge_turns_about_its_pivot_up_to_its_limits) {
    RgObjectId door = cube(stage, 1, 5, 0, "body=dynamic");
    RgObjectId hinge = empty(stage, door, -1, 0, "joint=hinge joint_min=-20 joint_max=270");
    rg_rigidbody_set_velocity(stage->physics, door, rg_vec3(0, 0, -6));
    run(stage, 240);
    assert_near(joint(stage, hinge).position, 267, 3); // It rebounds a little.
    assert_near(at(stage, door).z, 1, 0.02);
    assert_near(at(stage, door).y, 5, 0.01);
    rg_rigidbody_set_velocity(stage->physics, door, rg_vec3(-6, 0, 0));
    run(stage, 240);
    assert_near(joint(stage, hinge).position, -17, 3.1);
}

STAGE_TEST(motors_keep_a_speed_reach_a_target_and_stall_when_weak) {
    RgObjectId fan = cube(stage, 0, 5, 0, "body=dynamic joint=hinge joint_axis=forward joint_motor_speed=90");
    RgObjectId lift = cube(stage, 5, 5, 0, "body=dynamic mass=10 joint=slider joint_min=-1 joint_motor_target=3");
    set(stage, lift, "joint_motor_speed=2");
    run(stage, 60);
    assert_near(rg_rigidbody_angular_velocity(stage->physics, fan).z, -GLM_PI_2, 0.01);
    assert_near(at(stage, lift).y, 7, 0.05);
    run(stage, 200);
    assert_near(joint(stage, lift).position, 3, 0.01);
    set(stage, lift, "joint_motor_force=50");
    run(stage, 120);
    assert_near(at(stage, lift).y, 4, 0.01);
}

STAGE_TEST(a_ball_joint_leans_no_farther_than_its_swing) {
    RgObjectId bob = cube(stage, 0, 3, 0, "body=dynamic");
    empty(stage, bob, 0, 2, "joint=ball joint_swing=30");
    rg_rigidbody_set_velocity(stage->physics, bob, rg_vec3(4, 0, 4));
    double highest = 0;
    for (int i = 0; i < 90; i++) {
        run(stage, 1);
        highest = fmax(highest, at(stage, bob).y);
    }
    assert_near(highest, 5 - 2 * cos(GLM_PI / 6), 0.05);
}

STAGE_TEST(a_rope_is_slack_until_its_length_and_then_bears_the_weight) {
    RgObjectId load = cube(stage, 0, 8, 0, "body=dynamic mass=10");
    RgObjectId rope = empty(stage, load, 0, 2, "joint=rope joint_length=4");
    run(stage, 20);
    assert_near(joint(stage, rope).force, 0, 0);
    run(stage, 200);
    assert_near(at(stage, load).y, 6, 0.01);
    assert_near(joint(stage, rope).force, 98.1, 1);
    set(stage, rope, "joint_length=5");
    run(stage, 60);
    assert_near(joint(stage, rope).position, 5, 0.01);
}

STAGE_TEST(a_joint_breaks_once_past_its_force_and_can_be_mended) {
    RgObjectId beam = cube(stage, 0, 5, 0, "collider=box");
    RgObjectId lamp =
        add(stage, beam, stage->cube, rg_point(0, -0.5, 0), rg_vec3(1, 1, 1), "body=dynamic mass=10 joint=fixed");
    set(stage, lamp, "joint_break_force=150");
    run(stage, 60);
    assert_near(at(stage, lamp).y, 4.5, 0.001); // They overlap, and do not collide.
    set(stage, lamp, "mass=20");
    uint32_t breaks = 0;
    for (int i = 0; i < 30; i++) {
        run(stage, 1);
        RG_EACH (broken, *rg_physics_broken_joints(stage->physics)) breaks += rg_object_same(broken->other, beam);
    }
    assert_int_equal(breaks, 1);
    assert_true(joint(stage, lamp).broken && at(stage, lamp).y < 3.5);
    set(stage, lamp, "joint_break_force=1e9");
    rg_joint_set_broken(stage->physics, lamp, false);
    double caught = at(stage, lamp).y;
    run(stage, 30);
    assert_near(at(stage, lamp).y, caught, 0.01);
}

STAGE_TEST(a_weak_joint_hardly_slows_what_breaks_it_and_a_strong_one_stops_it) {
    rg_physics_set_gravity(stage->physics, (RgVec3){0});
    const float speeds[] = {5, 20, 60};
    for (int i = 0; i < 3; i++) {
        cube(stage, 0, i * 10, 0, "body=dynamic mass=10 joint=fixed joint_break_force=2000");
        cube(stage, 0, i * 10, 5, "body=dynamic mass=10 joint=fixed joint_break_force=1e9");
        RgObjectId through = cube(stage, -3, i * 10, 0, "body=dynamic mass=200");
        RgObjectId stopped = cube(stage, -3, i * 10, 5, "body=dynamic mass=200");
        rg_rigidbody_set_velocity(stage->physics, through, rg_vec3(speeds[i], 0, 0));
        rg_rigidbody_set_velocity(stage->physics, stopped, rg_vec3(speeds[i], 0, 0));
        run(stage, 60);
        assert_near(rg_rigidbody_velocity(stage->physics, through).x / speeds[i], 0.91, 0.06);
        assert_true(at(stage, stopped).x < 0);
    }
}

STAGE_TEST(each_copy_of_a_prefab_joins_its_own_parts) {
    RgObjectId prefab = empty(stage, NONE, 0, 0, "prefab=true"), copies[2];
    named(stage, "Post", prefab, 5, "collider=box");
    named(stage, "Sign", prefab, 3, "body=dynamic joint=rope joint_to=Post");
    RgError err;
    for (int i = 0; i < 2; i++) {
        copies[i] = rg_object_spawn(stage->world, prefab, &err);
        rg_physics_sync(stage->physics);
        shift(stage, copies[i], 10 * (i + 1), 0, 0);
    }
    run(stage, 60);
    for (int i = 0; i < 2; i++) {
        RgObjectId post = rg_object_first_child(stage->world, copies[i]);
        RgObjectId sign = rg_object_next_sibling(stage->world, post);
        assert_true(rg_object_same(joint(stage, sign).other, post));
        assert_near(at(stage, sign).x, 10 * (i + 1), 0.01);
        assert_near(at(stage, sign).y, 3, 0.01);
    }
}

STAGE_TEST(a_joint_outlasts_changes_to_either_end_and_lets_go_of_a_destroyed_one) {
    RgObjectId frame = named(stage, "Frame", NONE, 5, "body=kinematic");
    RgObjectId door = named(stage, "Door", NONE, 5, "body=dynamic joint=hinge joint_to=Frame joint_motor_target=60");
    named(stage, "Frame", NONE, 20, "collider=box");
    run(stage, 90);
    set(stage, door, "joint_motor_force=0");
    RgObjectId ends[] = {frame, door};
    for (int i = 0; i < 2; i++) {
        rg_object_set_enabled(stage->world, ends[i], false);
        assert_false(joint(stage, door).holding);
        rg_object_set_enabled(stage->world, ends[i], true);
        set(stage, ends[i], "collider=sphere");
        add(stage, ends[i], stage->cube, rg_point(0, 2, 0), rg_vec3(1, 1, 1), "collider=box");
        run(stage, 30);
        assert_near(joint(stage, door).position, 60, 1);
        assert_near(at(stage, door).y, 5, 0.01);
    }
    rg_object_destroy(stage->world, frame);
    run(stage, 60);
    assert_true(at(stage, door).y < 1 && !joint(stage, door).holding);
    rg_object_destroy(stage->world, door);
    run(stage, 1);
}

STAGE_TEST(a_long_chain_hardly_stretches) {
    RgObjectId link = NONE;
    for (int i = 0; i < 15; i++) {
        link = add(stage, link, stage->cube, rg_point(1, 0, 0), rg_vec3(1, 1, 1), "body=dynamic");
        empty(stage, link, -0.5, 0, "joint=ball");
    }
    for (int i = 0; i < 180; i++) {
        run(stage, 1);
        assert_true(glms_vec3_norm(rg_point_sub(at(stage, link), rg_point(0.5, 0, 0))) < 14.5 * 1.02);
    }
    assert_true(at(stage, link).y < -5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hinge_turns_about_its_pivot_up_to_its_limits),
        cmocka_unit_test(motors_keep_a_speed_reach_a_target_and_stall_when_weak),
        cmocka_unit_test(a_ball_joint_leans_no_farther_than_its_swing),
        cmocka_unit_test(a_rope_is_slack_until_its_length_and_then_bears_the_weight),
        cmocka_unit_test(a_joint_breaks_once_past_its_force_and_can_be_mended),
        cmocka_unit_test(a_weak_joint_hardly_slows_what_breaks_it_and_a_strong_one_stops_it),
        cmocka_unit_test(each_copy_of_a_prefab_joins_its_own_parts),
        cmocka_unit_test(a_joint_outlasts_changes_to_either_end_and_lets_go_of_a_destroyed_one),
        cmocka_unit_test(a_long_chain_hardly_stretches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
