#include "asset/gray_image.h"
#include "base/random.h"
#include "support/scenes.h"
#include "world/object.h"
#include "world/terrain.h"
#include "world/transform.h"

typedef struct {
    Messages *messages;
    RgWorld *world;
    RgError err;
} Land;

static int set_up(void **state) {
    Land *land = *state = RG_NEW(Land, 1);
    land->messages = new_messages();
    land->world = rg_world_create(&land->messages->report);
    rg_world_set_game_folder(land->world, scratch_path("."));
    return 0;
}

static int tear_down(void **state) {
    Land *land = *state;
    rg_world_destroy(land->world);
    free_messages(land->messages);
    free(land);
    return 0;
}

static void set(Land *land, RgObjectId id, const char *name, const char *value) {
    json_t *text = json_string(value);
    assert_true(rg_object_set_prop(land->world, id, name, text, &land->err));
    json_decref(text);
}

static void write_noise(const char *name, int columns, int rows, uint64_t seed) {
    RgRandom random = rg_random_start(seed);
    RgGrayImage image = {columns, rows, RG_NEW(uint16_t, (size_t)columns * rows)};
    for (int i = 0; i < columns * rows; i++) image.pixels[i] = (uint16_t)rg_random_below(&random, 65536);
    assert_true(rg_gray_image_write_png(&image, scratch_path(name), &(RgError){0}));
    free(image.pixels);
}

// 64 m wide, with a sample each meter, level at half of its 20 m.
static RgObjectId add_plain(Land *land, double x) {
    RgObjectId id = rg_object_create(land->world, "Plain", (RgObjectId){0}, &land->err);
    rg_transform_set_position(land->world, id, (RgPoint){x, 0, 0});
    set(land, id, "terrain_size", "64");
    set(land, id, "terrain_samples", "65");
    uint16_t level[65 * 65];
    for (size_t i = 0; i < RG_COUNT(level); i++) level[i] = 32768;
    rg_terrain_write_heights(land->world, id, (RgTerrainRect){0, 0, 65, 65}, level);
    return id;
}

static double height_at(const Land *land, double x, double z) {
    RgTerrainHit hit;
    return rg_terrains_ground(land->world, x, z, &hit) ? hit.point.y : NAN;
}

TEST(a_picture_lies_with_its_top_row_to_the_north) {
    Land *land = *state;
    uint16_t pixels[] = {65535, 0, 0, 0, 0, 257};
    assert_true(rg_gray_image_write_png(&(RgGrayImage){3, 2, pixels}, scratch_path("images/ramp.png"), &land->err));
    RgObjectId id = rg_object_create(land->world, "Ramp", (RgObjectId){0}, &land->err);
    rg_transform_set_position(land->world, id, (RgPoint){130560, 5, 130560});
    set(land, id, "terrain", " Ramp.PNG");
    assert_near(height_at(land, 130510, 130535), 25, 1e-9);
    assert_near(height_at(land, 130610, 130585), 5 + 20.0 / 255, 1e-9);
    assert_true(isnan(height_at(land, 130560, 130586)));
    rg_object_destroy(land->world, id);
    assert_int_equal(rg_world_terrains(land->world)->count, 0);
}

TEST(rays_heights_and_triangles_agree_however_it_is_placed) {
    Land *land = *state;
    RgRandom random = rg_random_start(1);
    write_noise("rough.png", 23, 38, 2);
    RgObjectId id = rg_object_create(land->world, "Rough", (RgObjectId){0}, &land->err);
    set(land, id, "terrain", "rough");
    set(land, id, "terrain_height", "3");
    const RgTerrain *terrain = rg_terrain_of(land->world, id);
    for (int round = 0; round < 4; round++) {
        RgPoint origin = {130560, 7, -900};
        RgQuat turn = glms_quatv((float)round, glms_vec3_normalize(rg_vec3(round == 3 ? 0.05F : 0, 1, 0)));
        rg_transform_set_local(land->world, id, &(RgPose){origin, turn, {{round == 2 ? -1.5F : 1, 2, 0.7F}}});
        RgTerrainTriangles triangles = {0};
        rg_terrain_triangles(land->world, terrain, (RgTerrainRect){0, 0, 99, 99}, 1, origin, &triangles);
        assert_int_equal(triangles.indices.count, 22 * 37 * 6);
        for (int i = 0; i < 200; i++) {
            const uint32_t *corners = triangles.indices.items + 3 * (size_t)rg_random_below(&random, 22 * 37 * 2);
            RgVec3 a = triangles.positions.items[corners[0]], b = triangles.positions.items[corners[1]],
                   c = triangles.positions.items[corners[2]];
            RgPoint inside = rg_point_add(origin, glms_vec3_lerp(glms_vec3_lerp(a, b, 0.4F), c, 0.3F));
            RgVec3 normal = glms_vec3_normalize(glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a)));
            assert_near(height_at(land, inside.x, inside.z), inside.y, 1e-3);
            RgTerrainHit hit;
            RgPoint from = rg_point_add(inside, glms_vec3_scale(normal, 0.05F));
            assert_true(rg_terrains_cast(land->world, from, glms_vec3_negate(normal), 500, &hit));
            assert_near(hit.distance, 0.05, 1e-3);
            assert_xyz_near(hit.normal, normal.x, normal.y, normal.z, 1e-3);
            // A long ray stops at or before a place that it is aimed at.
            from = rg_point_add(origin, rg_vec3(90, 40, -70));
            assert_true(rg_terrains_cast(land->world, from, rg_point_sub(inside, from), 500, &hit));
            assert_true(hit.distance < glms_vec3_norm(rg_point_sub(inside, from)) + 0.01);
        }
        free(triangles.positions.items);
        free(triangles.indices.items);
    }
}

TEST(brushes_do_what_they_say_and_tell_where) {
    Land *land = *state;
    RgObjectId id = add_plain(land, 0);
    const RgTerrain *terrain = rg_terrain_of(land->world, id);
    uint64_t serial = terrain->serial;
    RgTerrainRect rect = rg_terrain_brush(land->world, id, &(RgBrush){RG_BRUSH_RAISE, {10, 0, -4}, 5, 2});
    assert_memory_equal(&rect, (&(RgTerrainRect){38, 24, 9, 9}), sizeof rect);
    RgTerrainChange change = rg_terrain_changes_since(terrain, serial);
    assert_memory_equal(&change.heights, &rect, sizeof rect);
    assert_int_equal(change.paint.width, 0);
    assert_near(height_at(land, 10, -4), 12, 1e-3);
    assert_near(height_at(land, 15, -4), 10, 1e-3);

    rg_terrain_brush(land->world, id, &(RgBrush){RG_BRUSH_SMOOTH, {10, 0, -4}, 12, 1});
    assert_true(height_at(land, 10, -4) < 11.8 && height_at(land, 15, -4) > 10.01);
    double level = height_at(land, 12, -4);
    for (int i = 0; i < 30; i++) rg_terrain_brush(land->world, id, &(RgBrush){RG_BRUSH_FLATTEN, {12, 0, -4}, 12, 1});
    assert_near(height_at(land, 9, -2), level, 1e-3);
    rg_terrain_brush(land->world, id, &(RgBrush){RG_BRUSH_LOWER, {-20, 0, 20}, 5, 500});
    assert_near(height_at(land, -20, 20), 0, 1e-9);
    assert_int_equal(rg_terrain_changes_since(terrain, serial).heights.width, 65); // Too long ago.
    assert_int_equal(rg_terrain_brush(land->world, id, &(RgBrush){RG_BRUSH_RAISE, {1e9, 0, 0}, 5, 2}).width, 0);

    set(land, id, "terrain_color", "#000000");
    set(land, id, "terrain_layer_3_color", "#ff0000");
    rg_terrain_brush(land->world, id, &(RgBrush){RG_BRUSH_PAINT, {0, 0, 20}, 4, 0.5F, 2});
    RgTerrainHit hit;
    assert_true(rg_terrains_ground(land->world, 0, 20, &hit));
    RgTerrainPalette palette = rg_terrain_palette(land->world, terrain);
    assert_xyz_near(rg_terrain_color(terrain, &palette, &hit), 0.5, 0, 0, 0.01);
}

TEST(a_seam_stays_closed_under_any_strokes) {
    Land *land = *state;
    const RgTerrain *west = rg_terrain_of(land->world, add_plain(land, 130560));
    const RgTerrain *east = rg_terrain_of(land->world, add_plain(land, 130624));
    RgRandom random = rg_random_start(5);
    for (int i = 0; i < 200; i++) {
        RgPoint center = {130592 + rg_random_between(&random, -8, 8), 0, rg_random_between(&random, -34, 34)};
        rg_terrain_brush(land->world, (RgObjectId){0},
                         &(RgBrush){(RgBrushKind)(i % 4), center, (float)rg_random_between(&random, 2, 15), 0.8F});
    }
    assert_true(rg_terrain_bounds(west).max.y > 10.5);
    for (int z = 0; z < 65; z++)
        assert_near(rg_height_map_sample(west->heights, 64, z), rg_height_map_sample(east->heights, 0, z), 1);
}

TEST(saved_pictures_come_back_exactly) {
    Land *land = *state;
    RgObjectId id = add_plain(land, 0), other = rg_object_create(land->world, "Other", (RgObjectId){0}, &land->err);
    rg_terrain_brush(land->world, id, &(RgBrush){RG_BRUSH_RAISE, {3, 0, 9}, 20, 3.3F});
    rg_terrain_brush(land->world, id, &(RgBrush){RG_BRUSH_PAINT, {3, 0, 9}, 20, 0.7F, 3});
    assert_true(rg_terrain_save(land->world, id, scratch_path("h.png"), scratch_path("p.png"), &land->err));
    set(land, other, "terrain_paint", "p.png");
    set(land, other, "terrain", "h.png");
    const RgTerrain *saved = rg_terrain_of(land->world, id), *read = rg_terrain_of(land->world, other);
    assert_false(saved->unsaved);
    assert_memory_equal(saved->heights->samples, read->heights->samples, sizeof(uint16_t[65][65]));
    assert_memory_equal(saved->paint, read->paint, sizeof(RgTerrainPaint[65][65]));

    write_noise("h.png", 9, 9, 1);
    assert_true(rg_terrains_reload(land->world, scratch_path("h.png")));
    assert_int_equal(read->heights->columns, 9);
    scratch_write("h.png", "half written");
    assert_true(rg_terrains_reload(land->world, scratch_path("h.png")));
    assert_int_equal(read->heights->columns, 9);
    assert_mentions(land->messages->text, "h.png");
}

TEST(a_preload_spares_the_load_its_files) {
    Land *land = *state;
    write_noise("ahead.png", 17, 17, 3);
    const char *path = scratch_write("ahead.gltf", "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}],"
                                                   "\"nodes\": [{\"extras\": {\"Terrain\": \"ahead.png \"}}]}");
    RgWorld *rehearsal = rg_world_create(&land->messages->report);
    rg_world_set_game_folder(rehearsal, rg_world_game_folder(land->world));
    place_file(rehearsal, path);
    RgTerrainPreload *preload = rg_terrain_preload(rehearsal);
    rg_world_destroy(rehearsal);
    scratch_write("ahead.png", "gone");
    rg_terrains_use_preload(land->world, preload);
    RgSceneInstance *scene = place_file(land->world, path);
    rg_terrains_use_preload(land->world, NULL);
    rg_terrain_preload_free(preload);
    assert_int_equal(rg_world_terrains(land->world)->count, 1);
    RgObjectId copy = rg_object_spawn(land->world, rg_world_terrains(land->world)->items[0]->id, &land->err);
    assert_int_equal(rg_world_terrains(land->world)->count, 2);
    rg_instance_remove(land->world, scene);
    rg_object_destroy(land->world, copy);
    assert_int_equal(rg_world_terrains(land->world)->count, 0);
    assert_string_equal(land->messages->text, "");
}

TEST(a_picture_that_will_not_do_is_named) {
    Land *land = *state;
    RgObjectId id = rg_object_create(land->world, "Hills", (RgObjectId){0}, &land->err);
    write_noise("images/wide.png", 2050, 2, 1);
    write_noise("images/thin.png", 1, 8, 1);
    const char *cases[][2] = {{"wide.png", "limit is 2049"}, {"thin.png", "at least 2"}, {"widw.png", "\"wide.png\""}};
    for (size_t i = 0; i < RG_COUNT(cases); i++) {
        set(land, id, "terrain", cases[i][0]);
        assert_null(rg_terrain_of(land->world, id));
        assert_mentions(land->messages->text, cases[i][1]);
    }
}

#define LAND_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        LAND_TEST(a_picture_lies_with_its_top_row_to_the_north),
        LAND_TEST(rays_heights_and_triangles_agree_however_it_is_placed),
        LAND_TEST(brushes_do_what_they_say_and_tell_where),
        LAND_TEST(a_seam_stays_closed_under_any_strokes),
        LAND_TEST(saved_pictures_come_back_exactly),
        LAND_TEST(a_preload_spares_the_load_its_files),
        LAND_TEST(a_picture_that_will_not_do_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
