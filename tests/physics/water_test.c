// Waves, the triangle tree, and rings at the stated scale.
#include "physics/stage.h"

#include "world/material.h"
#include "world/scene.h"
#include "world/water.h"

static float between(RgRandom *random, float low, float high) {
    return (float)rg_random_between(random, low, high);
}

// One meter across, facing up, without the cells for which `has_hole` is true.
static const RgMesh *make_grid(Stage *stage, uint32_t steps, bool (*has_hole)(uint32_t x, uint32_t z)) {
    uint32_t row = steps + 1, count = 0;
    RgVec3 *positions = RG_ARENA_NEW(&stage->arena, RgVec3, (size_t)row * row);
    uint32_t *indices = RG_ARENA_NEW(&stage->arena, uint32_t, (size_t)6 * steps * steps);
    for (uint32_t z = 0; z < row; z++) {
        for (uint32_t x = 0; x < row; x++) {
            positions[z * row + x] = rg_vec3((float)x / (float)steps - 0.5F, 0, (float)z / (float)steps - 0.5F);
            const uint32_t corners[] = {0, row, 1, 1, row, row + 1};
            for (int i = 0; i < 6 && x < steps && z < steps && !(has_hole && has_hole(x, z)); i++)
                indices[count++] = z * row + x + corners[i];
        }
    }
    return make_mesh(stage, positions, row * row, indices, count);
}

// Its first material is still water.
static RgScene *load_water(Stage *stage) {
    RgError err;
    RgModel *model = rg_model_load(
        scratch_write("water.gltf",
                      "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [{}],"
                      "\"materials\": [{\"extras\": {\"water\": 1, \"wave_height\": 0}}]}"),
        &stage->messages->report, &err);
    assert_non_null(model);
    RgScene *scene = rg_scene_use(stage->world, model);
    rg_object_edit(stage->world, rg_object_create(stage->world, "Keeper", NONE, &err), 0)->scene = scene;
    rg_model_release(model);
    return scene;
}

static RgObjectId add_water(Stage *stage, RgScene *scene, const RgMesh *mesh, RgPoint place, float side) {
    RgObjectId id = add(stage, NONE, mesh, place, rg_vec3(side, 1, side), "");
    rg_object_edit(stage->world, id, RG_CHANGE_LOOK)->scene = rg_scene_use(stage->world, scene->model);
    return id;
}

static void run_clock(Stage *stage, int steps) {
    while (steps-- > 0) {
        rg_water_set_clock(stage->world, rg_water_clock(stage->world) + STEP);
        run(stage, 1);
    }
}

TEST(waves_stay_within_their_height_and_do_not_depend_on_where_they_are_measured_from) {
    RgRandom random = rg_random_start(7);
    for (int round = 0; round < 200; round++) {
        RgWaterSettings water = {.wave_height = between(&random, 0.01F, 10),
                                 .wavelength = 0.05F * powf(20000, between(&random, 0, 1)),
                                 .wave_speed = between(&random, 0, 10),
                                 .wave_direction = between(&random, -360, 360)};
        RgWaves waves = rg_waves_of(&water);
        RgPoint origin = {between(&random, -2e5F, 2e5F), 0, between(&random, -2e5F, 2e5F)};
        double seconds = between(&random, 0, 1e6F);
        RgWavePhases here = rg_wave_phases(&water, &waves, origin, seconds);
        float highest = 0;
        for (int i = 0; i < 200; i++) {
            RgVec3 offset =
                glms_vec3_scale(rg_vec3(between(&random, -9, 9), 0, between(&random, -9, 9)), water.wavelength);
            RgWavePhases there = rg_wave_phases(&water, &waves, rg_point_add(origin, offset), seconds);
            float height = rg_waves_height(&waves, &here, offset.x, offset.z);
            assert_near(height, rg_waves_height(&waves, &there, 0, 0), 1e-3 * water.wave_height);
            highest = fmaxf(highest, fabsf(height));
        }
        assert_true(highest <= water.wave_height && highest > 0.3F * water.wave_height);
        float bound = 0;
        for (int i = 0; i < RG_WAVE_COUNT; i++)
            bound += waves.crests[i].z * (0.6F + glms_vec4_hadd(glms_vec4_abs(waves.envelopes[i])));
        assert_near(bound, water.wave_height, 1e-5 * water.wave_height);
    }
}

static bool is_scattered_hole(uint32_t x, uint32_t z) {
    return rg_hash_number(x, z) % 3 == 0;
}

STAGE_TEST(water_is_where_its_triangles_are_however_it_is_turned) {
    RgPoint origin = {130560, 3, 130560};
    RgObjectId id = add_water(stage, load_water(stage), make_grid(stage, 40, is_scattered_hole), origin, 80);
    RgRandom random = rg_random_start(3);
    for (int i = 0; i < 2000; i++) {
        turn(stage, id, between(&random, 0, 360), rg_vec3(0, 1, 0));
        rg_water_sync(stage->world);
        uint32_t x = (uint32_t)between(&random, 0, 44), z = (uint32_t)between(&random, 0, 44);
        RgAffine placement = rg_transform_affine(stage->world, id);
        RgPoint local = {((float)x + between(&random, 0.01F, 0.99F)) / 40 - 0.5, 1,
                         ((float)z + between(&random, 0.01F, 0.99F)) / 40 - 0.5};
        RgWaterSample sample = {.height = 3};
        bool found = rg_water_at(stage->world, rg_affine_apply(&placement, local), &sample);
        assert_int_equal(found, x < 40 && z < 40 && !is_scattered_hole(x, z));
        assert_near(sample.height, 3, 1e-4);
    }
}

STAGE_TEST(rings_are_stronger_with_speed_and_as_wide_as_the_body) {
    RgObjectId id = add_water(stage, load_water(stage), stage->plane, rg_point(0, 0, 0), 40);
    rg_rigidbody_set_velocity(stage->physics, cube(stage, -5, 0.5, 0, "body=dynamic"), rg_vec3(0, -1, 0));
    RgObjectId wide = block(stage, rg_point(5, 0.5, 0), rg_vec3(3, 1, 3), "body=dynamic");
    rg_rigidbody_set_velocity(stage->physics, wide, rg_vec3(0, -5, 0));
    run_clock(stage, 1);
    const RgWaterSurface *surface = rg_water_surface_of(stage->world, id, 0);
    assert_int_equal(surface->ring_count, 2);
    const RgRing *slow = &surface->rings[surface->rings[0].x > 0], *fast = &surface->rings[surface->rings[0].x < 0];
    assert_near(slow->radius, 0.5, 0.01);
    assert_near(fast->radius, 1.5, 0.01);
    assert_true(fast->strength > 1.5F * slow->strength);
}

// 128 surfaces of 2,048 triangles in 16 by 8, and 256 bodies that each fall where four of them meet.
STAGE_TEST(a_thousand_contacts_all_make_rings) {
    RgScene *scene = load_water(stage);
    const RgMesh *mesh = make_grid(stage, 32, NULL);
    for (int z = 0; z < 8; z++)
        for (int x = 0; x < 16; x++) add_water(stage, scene, mesh, rg_point(x * 10, 0, z * 10), 10);
    for (int i = 0; i < 256; i++) {
        int corner = i % 105, x = corner % 15, z = corner / 15;
        RgObjectId id = cube(stage, x * 10 + 5, 0.5, z * 10 + 5, "body=kinematic");
        rg_rigidbody_set_velocity(stage->physics, id, rg_vec3(0, -2, 0));
    }
    run_clock(stage, 2);
    uint32_t rings = 0;
    RG_EACH (surface, *rg_water_surfaces(stage->world)) rings += rg_water_ring_count(stage->world, surface);
    assert_int_equal(rings, 1024);
}

STAGE_TEST(water_past_the_budget_is_reported_and_all_goes_with_its_scene) {
    assert_null(rg_water_surfaces(stage->world));
    RgScene *scene = load_water(stage);
    for (int i = 0; i <= RG_MAX_WATER_SURFACES; i++) add_water(stage, scene, stage->plane, rg_point(i, 0, 0), 1);
    rg_water_sync(stage->world);
    assert_int_equal(rg_water_surfaces(stage->world)->count, RG_MAX_WATER_SURFACES);
    assert_mentions(stage->messages->text, "makes no rings");
    RgObjectIds all = {0};
    rg_world_list(stage->world, &all);
    RG_EACH (id, all) rg_object_destroy(stage->world, *id);
    free(all.items);
    rg_water_sync(stage->world);
    assert_null(rg_water_surfaces(stage->world));
    assert_false(rg_world_is_watched(stage->world, RG_WATCHER_WATER));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waves_stay_within_their_height_and_do_not_depend_on_where_they_are_measured_from),
        cmocka_unit_test(water_is_where_its_triangles_are_however_it_is_turned),
        cmocka_unit_test(rings_are_stronger_with_speed_and_as_wide_as_the_body),
        cmocka_unit_test(a_thousand_contacts_all_make_rings),
        cmocka_unit_test(water_past_the_budget_is_reported_and_all_goes_with_its_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
