#include "base/arena.h"
#include "base/jobs.h"
#include "base/math.h"
#include "base/random.h"
#include "base/text.h"
#include "support/test.h"

TEST(map_agrees_with_a_plain_array_through_random_changes) {
    enum { KEYS = 300 };
    uint64_t expected[KEYS] = {0};
    RgMap map = {0};
    RgRandom random = rg_random_start(1);
    for (uint64_t turn = 1; turn < 20000; turn++) {
        uint32_t key = rg_random_below(&random, KEYS);
        expected[key] = rg_random_below(&random, 2) ? turn : 0;
        if (expected[key]) rg_map_set(&map, key, turn);
        else rg_map_remove(&map, key);
        uint64_t found = 0;
        key = rg_random_below(&random, KEYS);
        assert_int_equal(rg_map_get(&map, key, &found), expected[key] != 0);
        assert_int_equal(found, expected[key]);
    }
    rg_map_free(&map);
}

TEST(arena_blocks_are_zeroed_and_do_not_overlap) {
    RgArena arena = {0};
    RgRandom random = rg_random_start(2);
    for (int i = 0; i < 200; i++) {
        size_t size = 1 + rg_random_below(&random, i % 10 ? 3000 : 90000);
        uint8_t *block = rg_arena_alloc(&arena, size, 1);
        assert_null(memchr(block, 0xff, size));
        assert_int_equal((uintptr_t)block % 16, 0);
        memset(block, 0xff, size);
    }
    rg_arena_free(&arena);
}

TEST(text_files_read_alike_however_they_were_saved) {
    static const char wide[] = "\xff\xfe"
                               "a\0\r\0\n\0\xe9\0\x3d\xd8\x00\xde\n\0";
    RgError err;
    assert_true(rg_file_write(scratch_path("wide"), wide, sizeof wide - 1, &err));
    const char *paths[] = {scratch_path("wide"),
                           scratch_write("é 1/bom", "\xef\xbb\xbf"
                                                    "a\r\né😀\r\n"),
                           scratch_write("mac", "a\ré😀\r")};
    for (size_t i = 0; i < RG_COUNT(paths); i++) {
        char *text = rg_file_read_text(paths[i], 100, &err);
        assert_string_equal(text, "a\né😀\n");
        free(text);
    }
}

TEST(a_file_over_the_limit_and_a_folder_are_refused_by_name) {
    RgError err;
    RgBytes bytes;
    assert_false(rg_file_read(scratch_write("big.bin", "12345"), 4, &bytes, &err));
    assert_mentions(err.text, "big.bin: has 5 bytes");
    assert_false(rg_file_read(scratch_path(""), 4, &bytes, &err));
    assert_mentions(err.text, "not a regular file");
}

TEST(paths_are_found_in_any_letter_case_and_judged_by_where_they_lead) {
    const char *written = scratch_write("game/Textures/Wall.png", "");
    char *found = rg_path_find(scratch_path("game"), "textures\\WALL.PNG");
    assert_string_equal(found, written);
    free(found);
    assert_null(rg_path_find(scratch_path("game"), "textures/floor.png"));
    assert_true(rg_path_is_inside(scratch_path("game"), written));
    assert_false(rg_path_is_inside(scratch_path("game"), scratch_write("game2/a", "")));
    assert_false(rg_path_is_inside(scratch_path("game"), scratch_path("game/../game2/a")));
}

TEST(a_name_cannot_forge_a_line_and_a_message_is_given_once) {
    Messages *messages = new_messages();
    for (int i = 0; i < 2; i++)
        rg_report(&messages->report, RG_WARNING, (RgWhere){"a.glb", "門\n\x1b[2J%s\xff", 3}, "is odd");
    assert_string_equal(messages->text, "warning: a.glb:3: \"門\\n\\x1b[2J%s\\xff\": is odd\n");
    free_messages(messages);
}

TEST(typed_text_is_forgiven) {
    double number;
    assert_true(rg_text_matches(" Cast Shadow\t", "cast_shadow"));
    assert_true(rg_text_lists("enemy , Boss", "boss"));
    assert_false(rg_text_lists("enemy, bosses", "boss"));
    assert_true(rg_text_to_number(" 2.5 ", &number) && number == 2.5);
    assert_false(rg_text_to_number("2,5", &number) || rg_text_to_number("nan", &number) ||
                 rg_text_to_number("1e999", &number) || rg_text_to_number("", &number));
    RgSpelling spelling = {.typed = "dynmaic"};
    rg_spelling_offer(&spelling, "static");
    assert_null(spelling.best);
    rg_spelling_offer(&spelling, "dynamic");
    assert_string_equal(spelling.best, "dynamic");
}

static float signed_unit(RgRandom *random) {
    return (float)rg_random_between(random, -1, 1);
}

static RgAffine random_affine(RgRandom *random, double reach) {
    RgPose pose = {.position = {reach * signed_unit(random), signed_unit(random), reach * signed_unit(random)}};
    for (int i = 0; i < 4; i++) pose.rotation.raw[i] = signed_unit(random);
    pose.rotation = glms_quat_normalize(pose.rotation);
    for (int i = 0; i < 3; i++) pose.scale.raw[i] = copysignf(1.5F + signed_unit(random), signed_unit(random));
    return rg_affine_from_pose(&pose);
}

TEST(poses_and_relative_placements_round_trip_far_from_the_origin) {
    RgRandom random = rg_random_start(3);
    for (int i = 0; i < 500; i++) {
        RgAffine parent = random_affine(&random, 130560), child = random_affine(&random, 130560);
        RgPose pose = rg_affine_to_pose(&child);
        RgAffine rebuilt = rg_affine_from_pose(&pose), relative = rg_affine_relative(&parent, &rebuilt);
        RgAffine again = rg_affine_mul(&parent, &relative);
        RgPoint expected = rg_affine_apply(&child, (RgPoint){1, 2, 3});
        assert_xyz_near(rg_affine_apply(&again, (RgPoint){1, 2, 3}), expected.x, expected.y, expected.z, 1e-4);
    }
}

TEST(slerp_takes_the_shorter_arc) {
    RgQuat from = glms_quatv(0.01F, rg_vec3(0, 1, 0)), to = glms_quatv(2 * GLM_PIf + 0.03F, rg_vec3(0, 1, 0));
    assert_near(fabsf(rg_quat_slerp(from, to, 0.5F).y), sin(0.01), 1e-5);
}

static void add_index(void *user, uint32_t index) {
    ((uint32_t *)user)[index] += index;
}

TEST(parallel_work_visits_each_index_once) {
    uint32_t sums[500] = {0};
    rg_parallel_for(RG_COUNT(sums), add_index, sums);
    for (uint32_t i = 0; i < RG_COUNT(sums); i++) assert_int_equal(sums[i], i);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(map_agrees_with_a_plain_array_through_random_changes),
        cmocka_unit_test(arena_blocks_are_zeroed_and_do_not_overlap),
        cmocka_unit_test(text_files_read_alike_however_they_were_saved),
        cmocka_unit_test(a_file_over_the_limit_and_a_folder_are_refused_by_name),
        cmocka_unit_test(paths_are_found_in_any_letter_case_and_judged_by_where_they_lead),
        cmocka_unit_test(a_name_cannot_forge_a_line_and_a_message_is_given_once),
        cmocka_unit_test(typed_text_is_forgiven),
        cmocka_unit_test(poses_and_relative_placements_round_trip_far_from_the_origin),
        cmocka_unit_test(slerp_takes_the_shorter_arc),
        cmocka_unit_test(parallel_work_visits_each_index_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
