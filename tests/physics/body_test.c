#include "stage.h"

STAGE_TEST(a_body_falls_by_the_gravity_that_is_set_even_from_sleep) {
    ground(stage);
    RgObjectId crate = cube(stage, 0, 10, 0, "body=dynamic");
    run(stage, 60);
    assert_near(at(stage, crate).y, 10 - 9.81 / 2, 0.1);
    run(stage, 200);
    rg_physics_set_gravity(stage->physics, rg_vec3(0, 2, 0));
    run(stage, 60);
    assert_xyz_near(rg_rigidbody_velocity(stage->physics, crate), 0, 2, 0, 0.01);
}

STAGE_TEST(forces_and_impulses_follow_newton) {
    RgPhysics *physics = stage->physics;
    rg_physics_set_gravity(physics, rg_vec3(0, 0, 0));
    RgObjectId crate = cube(stage, 0, 0, 0, "body=dynamic mass=6");
    rg_rigidbody_add_force(physics, crate, rg_vec3(360, 0, 0), NULL);
    run(stage, 5);
    assert_xyz_near(rg_rigidbody_velocity(physics, crate), 1, 0, 0, 1e-4);
    RgPoint edge = rg_point_add(at(stage, crate), rg_vec3(0.5F, 0, 0));
    rg_rigidbody_add_impulse(physics, crate, rg_vec3(0, 12, 0), &edge);
    assert_xyz_near(rg_rigidbody_velocity(physics, crate), 1, 2, 0, 1e-4);
    assert_xyz_near(rg_rigidbody_angular_velocity(physics, crate), 0, 0, 6, 1e-3); // Its inertia is 1 kg m².
    rg_rigidbody_add_angular_impulse(physics, crate, rg_vec3(0, 0, -6));
    rg_rigidbody_add_torque(physics, crate, rg_vec3(60, 0, 0));
    run(stage, 1);
    assert_xyz_near(rg_rigidbody_angular_velocity(physics, crate), 1, 0, 0, 0.01);
}

STAGE_TEST(mass_follows_size_until_it_is_set_and_survives_being_kinematic) {
    RgObjectId crate = block(stage, rg_point(0, 0, 0), rg_vec3(2, 1, 1), "body=dynamic");
    assert_near(rg_rigidbody_mass(stage->physics, crate), 40, 0.01);
    set(stage, crate, "mass=5 body=kinematic");
    run(stage, 30);
    assert_near(at(stage, crate).y, 0, 0);
    set(stage, crate, "body=dynamic");
    rg_rigidbody_add_impulse(stage->physics, crate, rg_vec3(10, 0, 0), NULL);
    assert_near(rg_rigidbody_velocity(stage->physics, crate).x, 2, 1e-5);
}

STAGE_TEST(bounce_and_friction_do_what_they_say) {
    ground(stage);
    RgObjectId ball = cube(stage, 0, 5.5, 9, "body=dynamic collider=sphere bounce=0.8");
    RgObjectId puck = cube(stage, 0, 0.5, 0, "body=dynamic friction=0"), crate = cube(stage, 0, 0.5, 3, "body=dynamic");
    rg_rigidbody_set_velocity(stage->physics, puck, rg_vec3(5, 0, 0));
    rg_rigidbody_set_velocity(stage->physics, crate, rg_vec3(5, 0, 0));
    run(stage, 109);
    assert_near(at(stage, ball).y, 0.5 + 5 * 0.64, 0.25);
    assert_near(at(stage, puck).x, 5 * 109 * STEP, 0.01);
    assert_near(at(stage, crate).x, 25 / (2 * 0.5 * 9.81), 0.1);
}

STAGE_TEST(a_collision_tells_its_point_normal_and_impulse) {
    RgObjectId floor = ground(stage), ball = cube(stage, 3, 5.5, 4, "body=dynamic collider=sphere mass=2");
    run(stage, 70);
    assert_int_equal(stage->heard.count, 1);
    RgContact contact = stage->heard.items[0];
    assert_int_equal(heard(stage, RG_COLLISION_ENTER, floor, ball), 1);
    assert_xyz_near(contact.point, 3, 0, 4, 0.01);
    assert_xyz_near(contact.normal, 0, rg_object_same(contact.a, floor) ? 1 : -1, 0, 0.001);
    assert_near(contact.impulse, 2 * sqrt(2 * 9.81 * 5), 0.6);
}

TEST(a_moved_platform_carries_a_crate_and_then_stops) {
    for (int i = 0; i < 2; i++) {
        Stage *stage = open_stage();
        RgObjectId platform =
            block(stage, rg_point(0, -0.5, 0), rg_vec3(4, 1, 4), i ? "body=kinematic" : "collider=box");
        RgObjectId crate = cube(stage, 0, 0.5, 0, "body=dynamic");
        run(stage, 90);
        for (int step = 0; step < 180; step++) {
            shift(stage, platform, STEP, STEP / 2, 0);
            run(stage, 1);
        }
        assert_xyz_near(rg_rigidbody_velocity(stage->physics, crate), 1, 0.5, 0, 0.01);
        run(stage, 90);
        assert_xyz_near(at(stage, crate), 3, 2, 0, 0.15); // It slips a little at the start and the stop.
        assert_near(height_at(stage, 4.99, 0), 1.5, 1e-4);
        assert_int_equal(stage->heard.count, 1);
        close_stage(stage);
    }
}

STAGE_TEST(a_teleported_body_flings_nothing_and_a_released_one_keeps_its_speed) {
    rg_physics_set_gravity(stage->physics, rg_vec3(0, 0, 0));
    RgObjectId paddle = cube(stage, 0, 0, 0, "body=kinematic"), crate = cube(stage, 1.01, 0, 0, "body=dynamic");
    run(stage, 2);
    shift(stage, paddle, 3, 0, 0);
    rg_transform_mark_teleport(stage->world, paddle);
    run(stage, 2);
    assert_xyz_near(at(stage, crate), 1.01, 0, 0, 1e-4);
    shift(stage, paddle, 0.1, 0, 0);
    run(stage, 1);
    set(stage, paddle, "body=dynamic");
    run(stage, 10);
    assert_near(at(stage, paddle).x, 4.1, 0.001);
}

STAGE_TEST(a_kinematic_body_keeps_even_a_slow_velocity) {
    RgObjectId glacier = cube(stage, 0, 0, 0, "body=kinematic");
    rg_rigidbody_set_velocity(stage->physics, glacier, rg_vec3(0.01F, 0, 0));
    run(stage, 300);
    assert_near(at(stage, glacier).x, 0.05, 1e-4);
}

STAGE_TEST(stacks_stand_and_fall_asleep_alone_or_in_a_crowd) {
    enum { HEIGHT = 8 };
    ground(stage);
    const int counts[] = {1, 130};
    for (int round = 0; round < 2; round++) {
        RgObjectId top = NONE;
        for (int stack = 0; stack < counts[round]; stack++)
            for (int level = 0, row = stack / 12; level < HEIGHT; level++)
                top = cube(stage, round * 5 + stack % 12 * 2 + level % 2 * 0.05, 0.5 + level, row * 2, "body=dynamic");
        RgPoint start = at(stage, top);
        run(stage, 240);
        assert_xyz_near(at(stage, top), start.x, start.y, start.z, 0.1);
        assert_xyz_near(rg_rigidbody_velocity(stage->physics, top), 0, 0, 0, 0);
    }
}

STAGE_TEST(bodies_past_the_limit_are_reported_and_left_out) {
    RgObjectId post = cube(stage, 0, 0, -5, "collider=box");
    for (int i = 0; i < RG_MAX_BODIES; i++) {
        RgError err;
        int row = i / 512;
        rg_transform_set_position(stage->world, rg_object_spawn(stage->world, post, &err),
                                  rg_point(i % 512 * 2, 0, row * 2));
    }
    run(stage, 1);
    assert_mentions(stage->messages->text, "more than 262144 bodies");
    assert_near(height_at(stage, 1020, 1022), 0.5, 1e-3);
    assert_true(height_at(stage, 1022, 1022) < -100);
}

STAGE_TEST(child_colliders_join_the_moving_body_above_them_and_follow_changes) {
    ground(stage);
    RgObjectId table = add(stage, NONE, NULL, rg_point(0, 3, 0), rg_vec3(1, 1, 1), "body=dynamic");
    add(stage, table, stage->cube, rg_point(0, 0, 0), rg_vec3(4, 0.2F, 2), "collider=box");
    RgObjectId legs = add(stage, table, NULL, rg_point(0, -0.5, 0), rg_vec3(1, 1, 1), "");
    for (int side = -1; side < 2; side += 2)
        add(stage, legs, stage->cube, rg_point(side * 1.5, 0, 0), rg_vec3(0.3F, 1, 2), "collider=box");
    run(stage, 150);
    assert_near(at(stage, table).y, 1, 0.01);
    RgHit hit;
    assert_false(rg_physics_raycast(stage->physics, rg_point(0, 0.5, 5), rg_vec3(0, 0, -1), 10, ALL, &hit));
    shift(stage, legs, 0, 0.3, 0);
    run(stage, 90);
    assert_near(at(stage, table).y, 0.7, 0.01);

    RgError err;
    assert_true(rg_object_set_parent(stage->world, legs, NONE, true, &err));
    shift(stage, legs, 20, 0, 0);
    run(stage, 90);
    assert_near(at(stage, table).y, 0.1, 0.01);
    assert_near(height_at(stage, 21.5, 0), 1, 0.01);
}

STAGE_TEST(a_dynamic_child_moves_apart_from_its_dynamic_parent) {
    block(stage, rg_point(5, -0.5, 0), rg_vec3(2, 1, 2), "collider=box");
    RgObjectId parent = cube(stage, 0, 0.5, 0, "body=dynamic");
    RgObjectId child = add(stage, parent, stage->cube, rg_point(5, 0, 0), rg_vec3(1, 1, 1), "body=dynamic");
    rg_rigidbody_set_angular_velocity(stage->physics, parent, rg_vec3(1, 2, 3));
    run(stage, 120);
    assert_true(at(stage, parent).y < -15);
    assert_xyz_near(at(stage, child), 5, 0.5, 0, 0.01);
}

STAGE_TEST(a_mirrored_body_is_drawn_as_it_is_simulated) {
    rg_physics_set_gravity(stage->physics, rg_vec3(0, 0, 0));
    RgObjectId mirror = add(stage, NONE, NULL, rg_point(0, 0, 0), rg_vec3(-2, 2, 2), "");
    RgObjectId rods[] = {add(stage, mirror, stage->cube, rg_point(0, 0, 0), rg_vec3(3, 0.1F, 0.1F), "body=dynamic"),
                         block(stage, rg_point(0, 0, 5), rg_vec3(6, -0.2F, 0.2F), "body=dynamic")};
    for (int i = 0; i < 2; i++) rg_rigidbody_set_angular_velocity(stage->physics, rods[i], rg_vec3(0, 0, 1));
    run(stage, 30);
    for (int i = 0; i < 2; i++) {
        RgAffine drawn = rg_transform_affine(stage->world, rods[i]);
        RgPoint tip = rg_affine_apply(&drawn, rg_point(0.45, 0, 0));
        assert_true(fabs(tip.y) > 1);
        assert_near(height_at(stage, tip.x, tip.z), tip.y + 0.11, 0.02);
    }
}

STAGE_TEST(a_sheared_collider_has_the_shape_that_is_drawn) {
    const char *colliders[] = {"collider=box", "collider=convex", "collider=mesh"};
    for (int i = 0; i < 3; i++) {
        RgObjectId stretch = add(stage, NONE, NULL, rg_point(0, 0, i * 5), rg_vec3(4, 1, -1), "");
        turn(stage, add(stage, stretch, stage->cube, rg_point(0, 0, 0), rg_vec3(1, 1, 1), colliders[i]), 45,
             rg_vec3(0, 0, 1));
        for (int x = -2; x <= 2; x++) assert_near(height_at(stage, x, i * 5), M_SQRT1_2 - abs(x) / 4.0, 0.002);
    }
}

STAGE_TEST(a_capsule_lies_along_the_longest_side) {
    block(stage, rg_point(0, 0, 0), rg_vec3(4, 1, 1), "collider=capsule");
    block(stage, rg_point(9, 0, 0), rg_vec3(1, 1, 4), "collider=capsule");
    assert_near(height_at(stage, 1.5, 0), 0.5, 1e-3);
    assert_near(height_at(stage, 1.8, 0), 0.4, 1e-3);
    assert_near(height_at(stage, 9, -1.8), 0.4, 1e-3);
}

STAGE_TEST(every_instanced_copy_collides) {
    RgPose copies[50];
    for (int i = 0; i < 50; i++) copies[i] = (RgPose){{i * 2, 0, 0}, {{0, 0, 0, 1}}, {{1, 1 + i, 1}}};
    RgObject *posts = rg_object_edit(stage->world, cube(stage, 0, 0, 3, "collider=mesh"), RG_CHANGE_BODY);
    posts->copies = copies;
    posts->copy_count = 50;
    for (int i = 0; i < 50; i++) {
        assert_near(height_at(stage, i * 2, 3), (1 + i) / 2.0, 1e-3);
        assert_true(height_at(stage, i * 2 + 1, 3) < -100);
    }
}

STAGE_TEST(a_prefab_is_inert_and_its_copies_are_not) {
    ground(stage);
    RgObjectId prefab = cube(stage, 0, 5, 0, "body=dynamic prefab=1");
    for (int round = 0; round < 3; round++) {
        assert_near(height_at(stage, 0, 0), 0, 1e-4);
        RgError err;
        RgObjectId copy = rg_object_spawn(stage->world, prefab, &err);
        assert_xyz_near(rg_rigidbody_velocity(stage->physics, copy), 0, 0, 0, 0);
        run(stage, 80);
        assert_near(at(stage, copy).y, 0.5, 0.02);
        rg_object_destroy(stage->world, copy);
    }
    assert_near(at(stage, prefab).y, 5, 0);
}

STAGE_TEST(layers_decide_for_bodies_and_triggers_and_a_misspelt_one_is_reported) {
    ground(stage);
    RgObjectId zone = block(stage, rg_point(0, 2, 0), rg_vec3(9, 1, 9), "trigger=1 layer=Ghost");
    RgObjectId ghost = cube(stage, 0, 4, 0, "body=dynamic layer=ghost"),
               typo = cube(stage, 2, 4, 0, "body=dynamic layer=gohst");
    run(stage, 120);
    assert_true(at(stage, ghost).y < -5);
    assert_near(at(stage, typo).y, 0.5, 0.01);
    assert_int_equal(heard(stage, RG_TRIGGER_ENTER, zone, ghost), 1);
    assert_int_equal(heard(stage, RG_TRIGGER_ENTER, zone, typo), 0);
    assert_mentions(stage->messages->text, "no layer \"gohst\"; did you mean \"ghost\"?");
}

STAGE_TEST(a_trigger_that_appears_or_goes_around_a_sleeping_body_reports_it) {
    ground(stage);
    RgObjectId crate = cube(stage, 0, 0.5, 0, "body=dynamic");
    run(stage, 90);
    RgObjectId zone = add(stage, NONE, NULL, rg_point(2.6, 0, 0), rg_vec3(2, 1, 1), "trigger=1");
    run(stage, 1);
    assert_int_equal(stage->heard.count, 1);
    shift(stage, zone, -0.2, 0, 0);
    run(stage, 1);
    assert_int_equal(heard(stage, RG_TRIGGER_ENTER, zone, crate), 1);
    rg_object_destroy(stage->world, zone);
    run(stage, 1);
    assert_int_equal(heard(stage, RG_TRIGGER_EXIT, zone, crate), 1);
}

STAGE_TEST(degenerate_meshes_and_scales_still_give_bodies_that_come_to_rest) {
    static const RgVec3 dot[3] = {0}, line[] = {{{0, 0, 0}}, {{1, 0, 0}}, {{2, 0, 0}}};
    static const uint32_t triangle[] = {0, 1, 2};
    const RgMesh *meshes[] = {make_mesh(stage, dot, 3, triangle, 3), make_mesh(stage, line, 3, triangle, 3),
                              stage->plane, stage->cube, NULL};
    const char *colliders[] = {"collider=box", "collider=sphere", "collider=capsule", "collider=convex",
                               "collider=mesh"};
    const char *bodies[] = {"body=dynamic", "body=character", "body=static"};
    const RgVec3 scales[] = {{{1, 1, 1}}, {{0, 0, 0}}, {{1, 0, -1}}};
    ground(stage);
    RgObjectId things[225];
    for (int i = 0; i < 225; i++) {
        int row = i / 15;
        things[i] = add(stage, NONE, meshes[i % 5], rg_point(i % 15 * 5, 1.2, row * 5), scales[i / 25 % 3],
                        colliders[i / 5 % 5]);
        set(stage, things[i], bodies[i / 75]);
    }
    run(stage, 120);
    for (int i = 0; i < 150; i++) assert_near(at(stage, things[i]).y, 0.5, 0.55);
}

STAGE_TEST(absurd_sizes_places_and_pushes_are_reported_or_held) {
    ground(stage);
    block(stage, rg_point(0, 0, 0), rg_vec3(1e30F, 1, 1), "collider=box");
    cube(stage, 1e30, 0, 0, "body=dynamic");
    RgObjectId speck = block(stage, rg_point(0, 3, 0), rg_vec3(0.01F, 0.01F, 0.01F), "body=dynamic mass=0.001");
    rg_rigidbody_add_impulse(stage->physics, speck, rg_vec3(3e38F, 3e38F, 0), &(RgPoint){1e300, 0, 0});
    run(stage, 10);
    assert_true(at(stage, speck).y > 10 && at(stage, speck).y < 100);
    assert_mentions(stage->messages->text, "reaches more than 1000 km");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_falls_by_the_gravity_that_is_set_even_from_sleep),
        cmocka_unit_test(forces_and_impulses_follow_newton),
        cmocka_unit_test(mass_follows_size_until_it_is_set_and_survives_being_kinematic),
        cmocka_unit_test(bounce_and_friction_do_what_they_say),
        cmocka_unit_test(a_collision_tells_its_point_normal_and_impulse),
        cmocka_unit_test(a_moved_platform_carries_a_crate_and_then_stops),
        cmocka_unit_test(a_teleported_body_flings_nothing_and_a_released_one_keeps_its_speed),
        cmocka_unit_test(a_kinematic_body_keeps_even_a_slow_velocity),
        cmocka_unit_test(stacks_stand_and_fall_asleep_alone_or_in_a_crowd),
        cmocka_unit_test(bodies_past_the_limit_are_reported_and_left_out),
        cmocka_unit_test(child_colliders_join_the_moving_body_above_them_and_follow_changes),
        cmocka_unit_test(a_dynamic_child_moves_apart_from_its_dynamic_parent),
        cmocka_unit_test(a_mirrored_body_is_drawn_as_it_is_simulated),
        cmocka_unit_test(a_sheared_collider_has_the_shape_that_is_drawn),
        cmocka_unit_test(a_capsule_lies_along_the_longest_side),
        cmocka_unit_test(every_instanced_copy_collides),
        cmocka_unit_test(a_prefab_is_inert_and_its_copies_are_not),
        cmocka_unit_test(layers_decide_for_bodies_and_triggers_and_a_misspelt_one_is_reported),
        cmocka_unit_test(a_trigger_that_appears_or_goes_around_a_sleeping_body_reports_it),
        cmocka_unit_test(degenerate_meshes_and_scales_still_give_bodies_that_come_to_rest),
        cmocka_unit_test(absurd_sizes_places_and_pushes_are_reported_or_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
