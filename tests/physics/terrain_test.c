#include "base/random.h"
#include "physics/stage.h"
#include "world/terrain.h"

// 64 m wide, with its middle height at y = 0.
static RgObjectId add_land(Stage *stage, double x, double z, float hills) {
    RgObjectId id = add(stage, NONE, NULL, rg_point(x, -10, z), rg_vec3(1, 1, 1), "terrain_size=64 terrain_samples=65");
    uint16_t heights[65][65];
    for (int row = 0; row < 65; row++)
        for (int column = 0; column < 65; column++)
            heights[row][column] =
                (uint16_t)(32768 + 3277 * hills * sinf((float)row * 0.4F) * sinf((float)column * 0.3F));
    rg_terrain_write_heights(stage->world, id, (RgTerrainRect){0, 0, 65, 65}, &heights[0][0]);
    return id;
}

static double ground_under(const Stage *stage, RgPoint point) {
    RgTerrainHit hit;
    assert_true(rg_terrains_ground(stage->world, point.x, point.z, &hit));
    return hit.point.y;
}

TEST(rays_meet_the_heights_as_they_are_sculpted_and_placed) {
    Stage *stage = open_stage();
    RgObjectId land = add_land(stage, 130560, 130560, 2);
    RgRandom random = rg_random_start(3);
    for (int i = 0; i < 300; i++) {
        RgPoint place = {130560 + rg_random_between(&random, -15, 15), 0, 130560 + rg_random_between(&random, -15, 15)};
        if (i == 100) turn(stage, land, 33, rg_vec3(0, 1, 0));
        if (i == 200) rg_transform_set_scale(stage->world, land, rg_vec3(-0.8F, 1.1F, 1.5F));
        rg_terrain_brush(stage->world, land, &(RgBrush){(RgBrushKind)(i % 4), place, 4, 1});
        assert_near(height_at(stage, place.x, place.z), ground_under(stage, place), 1e-3);
    }
    rg_object_destroy(stage->world, land);
    assert_near(height_at(stage, 130560, 130560), -1000, 0);
    close_stage(stage);
}

TEST(a_sleeping_crate_and_a_character_go_down_and_up_with_the_ground) {
    Stage *stage = open_stage();
    RgObjectId land = add_land(stage, 0, 0, 0), crate = cube(stage, 0, 0.6, 0, "body=dynamic");
    RgObjectId walker = person(stage, 2, 0.1, 0), cellar = person(stage, -2, -9, 0);
    block(stage, rg_point(-2, -9.5, 0), rg_vec3(2, 1, 2), "collider=box");
    run(stage, 120);
    assert_near(at(stage, crate).y, 0.5, 0.03);
    rg_terrain_brush(stage->world, land, &(RgBrush){RG_BRUSH_LOWER, {0}, 30, 2});
    run(stage, 2);
    assert_true(at(stage, crate).y < 0.499);
    run(stage, 120);
    assert_near(at(stage, crate).y, -1.5, 0.05);
    rg_terrain_brush(stage->world, land, &(RgBrush){RG_BRUSH_RAISE, {0}, 30, 5});
    run(stage, 60);
    assert_near(at(stage, crate).y, 3.5, 0.05);
    assert_near(at(stage, walker).y, ground_under(stage, at(stage, walker)), 0.05);
    assert_true(grounded(stage, walker));
    assert_near(at(stage, cellar).y, -9, 0.05);
    close_stage(stage);
}

TEST(a_ball_rolls_over_a_seam_with_no_hop) {
    Stage *stage = open_stage();
    add_land(stage, 0, 0, 0);
    add_land(stage, 64, 0, 0);
    RgObjectId ball = cube(stage, 24, 0.5, 0.3, "body=dynamic collider=sphere");
    run(stage, 10);
    rg_rigidbody_set_velocity(stage->physics, ball, rg_vec3(12, 0, 1));
    for (int i = 0; i < 120; i++) {
        run(stage, 1);
        assert_near(at(stage, ball).y, 0.5, 0.005);
    }
    assert_true(at(stage, ball).x > 35);
    close_stage(stage);
}

TEST(nothing_falls_through_hills) {
    Stage *stage = open_stage();
    add_land(stage, 0, 0, 1.5F);
    const char *kinds[] = {"body=dynamic", "body=dynamic collider=sphere", "body=dynamic collider=convex"};
    RgObjectId bodies[12], walker = person(stage, -25, 3, 17);
    for (int i = 0; i < 12; i++) {
        bodies[i] = cube(stage, i * 3 - 18, 8, i % 4 * 3.3, kinds[i % 3]);
        if (i % 4 == 0) add(stage, bodies[i], stage->cube, rg_point(1, 0, 0), rg_vec3(1, 1, 1), "collider=sphere");
        rg_rigidbody_set_velocity(stage->physics, bodies[i], rg_vec3(0, (float)i * -9, 0));
    }
    for (int step = 0; step < 120; step++) {
        run(stage, 1);
        for (int i = 0; i < 12; i++) {
            RgPoint place = at(stage, bodies[i]);
            // The fastest glance off a slope and fly over the edge. A box that lands hard turns a corner in briefly.
            if (fabs(place.x) < 32 && fabs(place.z) < 32) assert_true(place.y > ground_under(stage, place) + 0.1);
        }
    }
    rg_character_move(stage->physics, walker, rg_vec3(5, 0, 0));
    for (int step = 0; step < 180; step++) {
        run(stage, 1);
        assert_true(grounded(stage, walker));
        assert_near(at(stage, walker).y, ground_under(stage, at(stage, walker)), 0.12);
    }
    assert_true(at(stage, walker).x > -13);
    close_stage(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_meet_the_heights_as_they_are_sculpted_and_placed),
        cmocka_unit_test(a_sleeping_crate_and_a_character_go_down_and_up_with_the_ground),
        cmocka_unit_test(a_ball_rolls_over_a_seam_with_no_hop),
        cmocka_unit_test(nothing_falls_through_hills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
