#include "stage.h"

STAGE_TEST(an_empty_world_has_nothing_to_find) {
    RgHit hit;
    run(stage, 1);
    assert_false(rg_physics_raycast(stage->physics, rg_point(0, 0, 0), DOWN, 10, ALL, &hit));
    assert_int_equal(rg_physics_overlap_sphere(stage->physics, rg_point(0, 0, 0), 10, ALL)->count, 0);
}

STAGE_TEST(a_ray_finds_the_nearest_surface_within_its_distance) {
    ground(stage);
    RgObjectId crate = cube(stage, 0, 2, 0, "collider=box");
    RgHit hit;
    assert_true(rg_physics_raycast(stage->physics, rg_point(0.2, 10, 0.1), rg_vec3(0, -30, 0), 20, ALL, &hit));
    assert_true(rg_object_same(hit.object, crate));
    assert_xyz_near(hit.point, 0.2, 2.5, 0.1, 1e-5);
    assert_xyz_near(hit.normal, 0, 1, 0, 1e-5);
    assert_near(hit.distance, 7.5, 1e-5);
    assert_false(rg_physics_raycast(stage->physics, rg_point(0, 10, 0), DOWN, 7.4F, ALL, &hit));
    assert_false(rg_physics_raycast(stage->physics, rg_point(0, 10, 0), rg_vec3(0, 0, 0), 20, ALL, &hit));
}

STAGE_TEST(a_ray_hits_the_back_of_a_face) {
    add(stage, NONE, stage->plane, rg_point(0, 3, 0), rg_vec3(1, 1, 1), "collider=mesh");
    RgHit hit;
    assert_true(rg_physics_raycast(stage->physics, rg_point(0, 0, 0), rg_vec3(0, 1, 0), 5, ALL, &hit));
    assert_xyz_near(hit.normal, 0, -1, 0, 1e-5);
}

STAGE_TEST(a_cast_leaves_the_body_that_it_starts_in) {
    RgObjectId floor = ground(stage);
    person(stage, 0, 0, 0);
    cube(stage, 3, 1, 0, "body=dynamic");
    cube(stage, 6, 1, 0, "collider=convex");
    cube(stage, 9, 1, 0, "collider=sphere");
    for (int x = 0; x < 10; x += 3) {
        RgHit ray, ball;
        assert_true(rg_physics_raycast(stage->physics, rg_point(x, 1.2, 0), DOWN, 5, ALL, &ray));
        assert_true(rg_physics_sphere_cast(stage->physics, rg_point(x + 0.1, 1.2, 0), 0.2F, DOWN, 5, ALL, &ball));
        assert_true(rg_object_same(ray.object, floor) && rg_object_same(ball.object, floor));
        assert_near(ball.distance, 1, 1e-3);
    }
}

STAGE_TEST(a_sphere_cast_meets_what_a_ray_would_miss_and_glides_along_the_floor) {
    ground(stage);
    RgObjectId post = cube(stage, 5, 0.5, 0.8, "collider=box");
    RgHit hit;
    assert_true(rg_physics_sphere_cast(stage->physics, rg_point(0, 0.499, 0), 0.5F, rg_vec3(1, 0, 0), 9, ALL, &hit));
    assert_true(rg_object_same(hit.object, post));
    assert_near(hit.distance, 4.1, 0.002);
    assert_xyz_near(hit.point, 4.5, 0.5, 0.3, 0.01);
    assert_xyz_near(hit.normal, -0.8, 0, -0.6, 0.02);
}

STAGE_TEST(filters_pass_over_layers_families_and_triggers) {
    RgObjectId floor = ground(stage), zone = cube(stage, 0, 8, 0, "trigger=1");
    RgObjectId ship = cube(stage, 0, 6, 0, "body=kinematic layer=player");
    RgObjectId wing = add(stage, ship, stage->cube, rg_point(0, -1, 0), rg_vec3(1, 1, 1), "collider=box");
    RgObjectId pod = add(stage, ship, stage->cube, rg_point(0, -3, 0), rg_vec3(1, 1, 1), "body=kinematic");
    const struct {
        RgQueryFilter filter;
        RgObjectId expected;
    } cases[] = {{{0}, ship},
                 {{.triggers = true}, zone},
                 {{.skipped_layers = 4}, pod},
                 {{.ignored = ship}, floor},
                 {{.ignored = wing}, pod}};
    for (size_t i = 0; i < RG_COUNT(cases); i++) {
        RgHit hit;
        assert_true(rg_physics_raycast(stage->physics, rg_point(0, 10, 0), DOWN, 20, cases[i].filter, &hit));
        assert_int_equal(hit.object.slot, cases[i].expected.slot);
    }
}

STAGE_TEST(overlaps_list_each_object_once_in_the_order_of_the_level) {
    RgObjectId row[10];
    for (int i = 0; i < 10; i++) row[i] = cube(stage, 9 - i, 0, 0, i % 2 ? "collider=mesh" : "body=dynamic");
    const RgObjectIds *found = rg_physics_overlap_sphere(stage->physics, rg_point(4, 0, 0), 1.6F, ALL);
    assert_int_equal(found->count, 5);
    for (int i = 0; i < 5; i++) assert_true(rg_object_same(found->items[i], row[3 + i]));

    RgVec3 rod = rg_vec3(0.1F, 0.1F, 3);
    RgQuat along_x = glms_quatv(GLM_PI_2f, rg_vec3(0, 1, 0));
    assert_int_equal(rg_physics_overlap_box(stage->physics, rg_point(4, 0, 0), rod, rg_quat(0, 0, 0, 1), ALL)->count,
                     1);
    assert_int_equal(rg_physics_overlap_box(stage->physics, rg_point(4, 0, 0), rod, along_x, ALL)->count, 7);
}

STAGE_TEST(queries_stay_right_through_many_changes_between_steps) {
    ground(stage);
    for (int i = 0; i < 5000; i++) {
        RgObjectId crate = block(stage, rg_point(i % 50, 0, 0), rg_vec3(1, 1 + i * 0.001F, 1), "collider=box");
        assert_near(height_at(stage, i % 50, 0), 0.5 + i * 0.0005, 1e-3);
        rg_object_destroy(stage->world, crate);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_world_has_nothing_to_find),
        cmocka_unit_test(a_ray_finds_the_nearest_surface_within_its_distance),
        cmocka_unit_test(a_ray_hits_the_back_of_a_face),
        cmocka_unit_test(a_cast_leaves_the_body_that_it_starts_in),
        cmocka_unit_test(a_sphere_cast_meets_what_a_ray_would_miss_and_glides_along_the_floor),
        cmocka_unit_test(filters_pass_over_layers_families_and_triggers),
        cmocka_unit_test(overlaps_list_each_object_once_in_the_order_of_the_level),
        cmocka_unit_test(queries_stay_right_through_many_changes_between_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
