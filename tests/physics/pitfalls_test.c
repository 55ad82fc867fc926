// Ordinary situations that Jolt leaves to the engine.
#include "stage.h"

// Moves the lift before each step, as an animation does, or after it, as a script's `update` does.
static void ride(const char *properties, RgVec3 (*velocity)(int step), bool after_step) {
    Stage *stage = open_stage();
    RgObjectId lift = block(stage, rg_point(0, -0.25, 0), rg_vec3(4, 0.5F, 4), properties);
    RgObjectId rider = person(stage, 0.5, 0, 0);
    run(stage, 5);
    for (int step = 0; step < 240; step++) {
        if (after_step) run(stage, 1);
        shift(stage, lift, velocity(step).x * STEP, velocity(step).y * STEP, 0);
        if (after_step) rg_physics_sync(stage->physics);
        else run(stage, 1);
        assert_xyz_near(rg_point_sub(at(stage, rider), at(stage, lift)), 0.5, 0.25, 0, 0.005);
        assert_true(grounded(stage, rider));
    }
    assert_int_equal(heard(stage, RG_COLLISION_ENTER, rider, lift), 1);
    assert_int_equal(heard(stage, RG_COLLISION_EXIT, rider, lift), 0);
    close_stage(stage);
}

static RgVec3 up_and_down(int step) {
    return rg_vec3(0, step / 40 % 2 ? -2.4F : 2.4F, 0);
}

static RgVec3 slanting(int step) {
    return step / 80 % 2 ? rg_vec3(-2.4F, 2.4F, 0) : rg_vec3(2.4F, -2.4F, 0);
}

TEST(a_rider_keeps_its_place_on_a_lift_that_reverses_or_slants) {
    for (int after_step = 0; after_step < 2; after_step++) {
        ride("body=kinematic", up_and_down, after_step);
        ride("body=kinematic", slanting, after_step);
        ride("collider=mesh", up_and_down, after_step);
    }
}

TEST(a_fast_ball_passes_a_thin_trigger_once_and_stops_at_a_thin_wall) {
    for (int phase = 0; phase < 16; phase++) {
        Stage *stage = open_stage();
        rg_physics_set_gravity(stage->physics, rg_vec3(0, 0, 0));
        RgObjectId gate = block(stage, rg_point(10, 0, 0), rg_vec3(0.2F, 4, 4), "trigger=1");
        RgObjectId wall =
            block(stage, rg_point(20, 0, 0), rg_vec3(0.2F, 4, 4), phase % 2 ? "collider=box" : "collider=mesh");
        RgObjectId behind = block(stage, rg_point(20.5, 0, 0), rg_vec3(0.2F, 4, 4), "trigger=1");
        RgObjectId ball = block(stage, rg_point(phase * 0.11, 0, 0), rg_vec3(0.25F, 0.25F, 0.25F),
                                "body=dynamic collider=sphere mass=2");
        rg_rigidbody_set_velocity(stage->physics, ball, rg_vec3(100, 0, 0));
        run(stage, 30);
        assert_int_equal(heard(stage, RG_TRIGGER_ENTER, gate, ball), 1);
        assert_int_equal(heard(stage, RG_TRIGGER_EXIT, gate, ball), 1);
        assert_int_equal(heard(stage, RG_TRIGGER_ENTER, behind, ball), 0);
        assert_int_equal(heard(stage, RG_COLLISION_ENTER, wall, ball), 1);
        assert_near(at(stage, ball).x, 19.775, 0.03);
        RG_EACH (contact, stage->heard)
            if (contact->kind == RG_COLLISION_ENTER) assert_near(contact->impulse, 200, 2);
        close_stage(stage);
    }
}

STAGE_TEST(a_crate_that_falls_asleep_stays_in_its_trigger_and_on_its_floor) {
    RgObjectId floor = ground(stage), crate = cube(stage, 0, 4, 0, "body=dynamic");
    RgObjectId zone = add(stage, NONE, NULL, rg_point(0, 0, 0), rg_vec3(2, 2, 2), "trigger=1");
    run(stage, 300);
    assert_xyz_near(rg_rigidbody_velocity(stage->physics, crate), 0, 0, 0, 0);
    rg_rigidbody_add_impulse(stage->physics, crate, rg_vec3(1, 0, 0), NULL);
    run(stage, 100);
    assert_int_equal(heard(stage, RG_TRIGGER_ENTER, zone, crate), 1);
    assert_int_equal(heard(stage, RG_COLLISION_ENTER, floor, crate), 1);
    assert_int_equal(stage->heard.count, 2);
}

TEST(a_sleeping_crate_falls_as_soon_as_its_support_goes) {
    for (int way = 0; way < 7; way++) {
        Stage *stage = open_stage();
        RgObjectId plank = block(stage, rg_point(0, -0.5, 0), rg_vec3(4, 1, 4), "collider=mesh");
        RgObjectId crate = cube(stage, 0, 0.5, 0, "body=dynamic");
        run(stage, 120);
        double rest = at(stage, crate).y;
        if (way == 0) rg_object_destroy(stage->world, plank);
        if (way == 1) rg_object_set_enabled(stage->world, plank, false);
        if (way == 2 || way == 3) shift(stage, plank, 0, -1, 0);
        if (way == 3) rg_transform_mark_teleport(stage->world, plank);
        if (way == 4) rg_transform_set_scale(stage->world, plank, rg_vec3(4, 0.1F, 4));
        if (way == 5) set(stage, plank, "layer=ghost");
        if (way == 6) set(stage, plank, "trigger=1");
        run(stage, 1);
        assert_true(at(stage, crate).y < rest - 0.002);
        run(stage, 2);
        assert_int_equal(heard(stage, RG_COLLISION_EXIT, plank, crate), 1);
        close_stage(stage);
    }
}

TEST(things_rest_on_the_visible_surface_of_a_plane) {
    const char *colliders[] = {"collider=box", "collider=convex", "collider=mesh"};
    for (int i = 0; i < 6; i++) {
        Stage *stage = open_stage();
        add(stage, NONE, stage->plane, rg_point(0, 0, 0), rg_vec3(i < 3 ? 20 : -20, 1, 20), colliders[i % 3]);
        RgObjectId crate = cube(stage, 0, 9, 0, "body=dynamic"), walker = person(stage, 3, 9, 0);
        RgObjectId ball = cube(stage, -3, 9, 0, "body=dynamic collider=sphere");
        run(stage, 200);
        assert_near(height_at(stage, 6, 6), 0, 1e-4);
        assert_near(at(stage, crate).y, 0.5, 0.006);
        assert_near(at(stage, ball).y, 0.5, 0.006);
        assert_near(at(stage, walker).y, 0, 0.005);
        close_stage(stage);
    }
}

STAGE_TEST(an_unevenly_scaled_sphere_fits_what_is_drawn) {
    block(stage, rg_point(0, 0, 0), rg_vec3(6, 4, 6), "collider=sphere");
    for (int i = 0; i < 10; i++) {
        double x = i * 0.25;
        assert_near(height_at(stage, x * 0.6, x * 0.8), 2 * sqrt(1 - x * x / 9), 0.06);
    }
    assert_true(height_at(stage, 2.95, 0) > 0 && height_at(stage, 3.05, 0) < -100);
}

STAGE_TEST(a_trigger_under_a_moving_body_keeps_its_offset_and_fires) {
    rg_physics_set_gravity(stage->physics, rg_vec3(0, 0, 0));
    RgObjectId ship = cube(stage, 0, 0, 0, "body=dynamic"), buoy = cube(stage, 5, 0, 3, "body=kinematic");
    RgObjectId radar = add(stage, ship, NULL, rg_point(0, 0, 1.5), rg_vec3(0.5F, 0.5F, 1.5F), "trigger=1");
    rg_rigidbody_set_velocity(stage->physics, ship, rg_vec3(7, 0, 0));
    while (!stage->heard.count && at(stage, ship).x < 10) run(stage, 1);
    assert_near(at(stage, ship).x, 4 + 3.5 * STEP, 3.5 * STEP);
    run(stage, 60);
    assert_xyz_near(rg_point_sub(at(stage, radar), at(stage, ship)), 0, 0, 1.5, 1e-5);
    assert_int_equal(heard(stage, RG_TRIGGER_ENTER, radar, buoy), 1);
    assert_int_equal(heard(stage, RG_TRIGGER_EXIT, radar, buoy), 1);
    assert_int_equal(stage->heard.count, 2);
}

STAGE_TEST(a_dynamic_mesh_collider_becomes_a_hull_and_says_so) {
    add(stage, NONE, stage->plane, rg_point(0, 0, 0), rg_vec3(9, 1, 9), "collider=mesh");
    RgObjectId rock = cube(stage, 0, 2, 0, "body=dynamic collider=mesh");
    run(stage, 120);
    assert_near(at(stage, rock).y, 0.5, 0.01);
    assert_mentions(stage->messages->text, "\"Thing\": a dynamic body cannot have a mesh collider");
    assert_mentions(stage->messages->text, "convex hull");
}

static void cross_seams(const char *floor, const char *properties, float speed) {
    Stage *stage = open_stage();
    for (int i = 0; i < 12; i++) block(stage, rg_point(i * 2.03, -0.5, 0), rg_vec3(2.03F, 1, 4), floor);
    RgObjectId mover = cube(stage, 0, 0.5, 0, properties);
    run(stage, 20);
    rg_character_move(stage->physics, mover, rg_vec3(speed, 0, 0));
    rg_rigidbody_set_velocity(stage->physics, mover, rg_vec3(speed, 0, 0));
    while (at(stage, mover).x < 20) {
        double before = at(stage, mover).x;
        run(stage, 1);
        if (fabs(at(stage, mover).y - 0.5) > 0.005 || at(stage, mover).x - before < speed * STEP * 0.96)
            fail_msg("%s over %s at %g m/s: went from x %g to %g, y %g", properties, floor, speed, before,
                     at(stage, mover).x, at(stage, mover).y);
        assert_int_equal(grounded(stage, mover), !!strstr(properties, "character"));
    }
    close_stage(stage);
}

TEST(nothing_hops_or_snags_at_the_seam_of_flush_blocks) {
    const char *floors[] = {"collider=box", "collider=mesh", "collider=convex"};
    const float speeds[] = {1.3F, 5, 12};
    for (int i = 0; i < 9; i++) {
        cross_seams(floors[i % 3], "body=dynamic collider=sphere friction=0", speeds[i / 3]);
        cross_seams(floors[i % 3], "body=dynamic friction=0", speeds[i / 3]);
        cross_seams(floors[i % 3], "body=character", speeds[i / 3]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rider_keeps_its_place_on_a_lift_that_reverses_or_slants),
        cmocka_unit_test(a_fast_ball_passes_a_thin_trigger_once_and_stops_at_a_thin_wall),
        cmocka_unit_test(a_crate_that_falls_asleep_stays_in_its_trigger_and_on_its_floor),
        cmocka_unit_test(a_sleeping_crate_falls_as_soon_as_its_support_goes),
        cmocka_unit_test(things_rest_on_the_visible_surface_of_a_plane),
        cmocka_unit_test(an_unevenly_scaled_sphere_fits_what_is_drawn),
        cmocka_unit_test(a_trigger_under_a_moving_body_keeps_its_offset_and_fires),
        cmocka_unit_test(a_dynamic_mesh_collider_becomes_a_hull_and_says_so),
        cmocka_unit_test(nothing_hops_or_snags_at_the_seam_of_flush_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
