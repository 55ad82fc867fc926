// The renderer on a real context, with every effect on, so that the sanitizers see all of its passes.
#include "game/display.h"

#include "game/sim.h"
#include "support/test.h"
#include "world/object.h"

static void draw_steps(RgDisplay *display, RgSim *sim, int count) {
    RgError err;
    for (int i = 0; i < count; i++) {
        assert_true(rg_sim_step(sim, &(RgInput){.view_width = 64, .view_height = 48}, &err));
        rg_display_observe(display, sim->world);
        rg_display_draw(display, &(RgPicture){sim->world, i / 60.0, 0.5F, &sim->player_options.now});
    }
}

static json_int_t triangles(const RgDisplay *display) {
    json_t *stats = json_object();
    rg_display_add_stats(display, stats);
    json_int_t count = json_integer_value(json_object_get(stats, "triangles"));
    json_decref(stats);
    return count;
}

TEST(one_display_follows_objects_levels_and_whole_worlds_as_they_come_and_go) {
    Messages *messages = new_messages();
    RgError err;
    RgGame *game = rg_game_open(RG_SOURCE_FOLDER "/games/platformer", &messages->report);
    assert_non_null(game);
    RgDisplayOptions options = {
        .game_folder = game->folder, .width = 64, .height = 48, .headless = true, .measure = true};
    RgDisplay *display = rg_display_open(&options, &messages->report, &err);
    if (!display) fail_msg("%s", err.text);
    json_t *look = json_pack("{s:s, s:i, s:i, s:i}", "antialias", "temporal", "reflections", 1, "ambient_occlusion", 1,
                             "light_shadows", 2);
    RG_EACH (level, game->level_names) {
        RgSimOptions wanted = {
            .environment = look, .view_width = 64, .view_height = 48, .output = stdout, .backtraces = stderr};
        RgSim *sim = rg_sim_create(game, &wanted, &messages->report, &err);
        assert_true(sim && rg_sim_load_level(sim, *level, &err));
        draw_steps(display, sim, 7);
        json_int_t whole = triangles(display);
        assert_true(whole > 1000);
        for (uint32_t slot = 0; slot < rg_world_slot_count(sim->world); slot++) {
            const RgObject *object = rg_world_slot(sim->world, slot);
            if (object && object->mesh) rg_object_destroy(sim->world, object->id);
        }
        rg_display_observe(display, sim->world);
        rg_display_draw(display, &(RgPicture){sim->world, 1, 1, &sim->player_options.now});
        assert_true(triangles(display) < whole / 10);
        assert_true(rg_sim_load_level(sim, *level, &err));
        draw_steps(display, sim, 1);
        assert_true(triangles(display) > whole / 2 && rg_display_save(display, scratch_path("light.pfm"), &err));
        rg_sim_destroy(sim);
    }
    assert_int_equal(messages->report.counts[RG_PROBLEM], 0);
    json_decref(look);
    rg_display_close(display);
    rg_game_close(game);
    free_messages(messages);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_display_follows_objects_levels_and_whole_worlds_as_they_come_and_go)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
