// A journey across 100 regions on a real context, watched for growth in the heap, in Ruby, in the world and on the
// card.
#include "base/text.h"
#include "game/display.h"
#include "game/sim.h"
#include "physics/state.h"
#include "support/leaks.h"
#include "support/test.h"
#include "world/material.h"

enum { REGIONS = 100, SIDE = 100, STEPS_A_REGION = 25 };

// Each has a picture, materials and shapes that no other has, and the same mistake.
#define REGION                                                                                                         \
    "{'root': 'top', 'objects': {'top': {'children': ["                                                                \
    "{'name': 'Ground', 'props': {'terrain': 'p%d', 'terrain_height': 1, 'terrain_layer_1': 'p%d'}},"                  \
    "{'name': 'Rock', 'scale': 1.%d1, 'props': {'collider': 'mesh', 'friction': 'high'},"                              \
    " 'components': [{'type': 'MeshRenderer', 'mesh': 'sphere', 'texture': 'p%d'}]},"                                  \
    "{'name': 'Crate', 'position': [5, 3, 5], 'props': {'body': 'dynamic', 'script': 'crate.rb'},"                     \
    " 'components': [{'type': 'MeshRenderer', 'mesh': 'cube', 'roughness': 0.%d1}]}]}}}"

static void write_json(const char *name, char *text) {
    for (char *at = text; *at; at++)
        if (*at == '\'') *at = '"';
    scratch_write(name, text);
    free(text);
}

static void write_game(void) {
    scratch_write("game/scripts/crate.rb",
                  "class Crate < Behaviour\n"
                  "  def start = (@load = [0] * 999) && every(1) {} && material.metallic = 1\nend");
    scratch_write("game/scripts/main_scene.rb",
                  "class MainScene < SceneScript\n"
                  "  def update = find('Eye').transform.position += Vector3[4, 0, 0]\n"
                  "  def on_region_load(it) = Scatter.place(it.find('Rock'), ground: it.find('Ground'), count: 9, "
                  "collide: true)\nend");
    char *level = rg_copy_text("{'name': 'Eye', 'position': [0, 9, 20], 'components': [{'type': 'Camera'}]},"
                               "{'props': {'environment': 1, 'reflections': 0, 'bloom': 0, 'shadows': 0}}");
    for (int i = 0; i <= REGIONS; i++) {
        char name[64], *longer = rg_format("%s, {'name': 'R%d', 'position': [%d, 0, 0], 'props': {'region': 'r%d', "
                                           "'region_distance': 80}}",
                                           level, i, i * SIDE, i);
        free(level);
        level = longer;
        snprintf(name, sizeof name, "game/regions/r%d.json", i);
        write_json(name, rg_format(REGION, i, i, i, i, i));
        snprintf(name, sizeof name, "game/images/p%d.png", i);
        uint8_t pixels[32 * 32 * 4];
        memset(pixels, i + 100, sizeof pixels);
        assert_true(rg_image_write_png(&(RgImage){32, 32, pixels}, scratch_path(name), &(RgError){0}));
    }
    write_json("game/scene.json", rg_format("{'root': 'top', 'objects': {'top': {'children': [%s]}}}", level));
    free(level);
}

typedef struct {
    double heap, ruby;
    uint32_t card_objects, shapes, bodies, spaces, materials, slots, models;
} Usage;

static Usage travel(RgSim *sim, RgDisplay *display, int regions) {
    for (int i = 0; i < regions * STEPS_A_REGION; i++) {
        rg_streamer_wait(sim->streamer);
        assert_false(rg_streamer_is_behind(sim->streamer));
        assert_true(rg_sim_step(sim, &(RgInput){.view_width = 16, .view_height = 16}, &(RgError){0}));
        rg_display_observe(display, sim->world);
        if (i % STEPS_A_REGION == STEPS_A_REGION - 1)
            rg_display_draw(display, &(RgPicture){sim->world, sim->clock, 1, &sim->player_options.now});
    }
    rg_streamer_wait(sim->streamer);
    glFinish();
    RgModels models = {0};
    rg_world_models(sim->world, &models);
    free(models.items);
    double ruby = (double)rg_script_memory_used(sim->script);
    return (Usage){(double)heap_bytes(),
                   ruby,
                   card_objects(),
                   sim->physics->colliders.cache.entries.count,
                   sim->physics->body_count,
                   sim->physics->spaces.list.count,
                   rg_material_count(sim->world),
                   rg_world_slot_count(sim->world),
                   models.count};
}

static void count_message(void *count, RgSeverity severity, const char *text) {
    (void)text;
    *(int *)count += severity != RG_NOTE;
}

TEST(crossing_100_regions_keeps_memory_flat) {
    draw_without_threads();
    write_game();
    int messages = 0;
    RgReport report = {count_message, &messages};
    RgError err;
    RgGame *game = rg_game_open(scratch_path("game"), &report);
    assert_non_null(game);
    RgSim *sim = rg_sim_create(game, &(RgSimOptions){0}, &report, &err);
    assert_true(sim && rg_sim_load_level(sim, NULL, &err));
    RgDisplayOptions options = {.game_folder = game->folder, .width = 16, .height = 16, .headless = true};
    RgDisplay *display = rg_display_open(&options, &report, &err);
    assert_non_null(display);
    rg_display_observe(display, sim->world);
    rg_streamer_set_renderer(sim->streamer, rg_display_renderer(display));

    Usage early = travel(sim, display, 18), late = travel(sim, display, REGIONS - 20);
    assert_int_equal(messages, REGIONS - 1);                     // So each region did arrive.
    assert_near(fmax(late.heap, early.heap), early.heap, 100e3); // One region takes more.
    assert_near(fmax(late.ruby, early.ruby), early.ruby, 10e3);
    assert_int_equal(late.card_objects, early.card_objects);
    assert_true(late.shapes <= early.shapes + 2 && late.spaces <= 2);
    assert_int_equal(late.bodies, early.bodies);
    assert_int_equal(late.materials, early.materials);
    assert_int_equal(late.slots, early.slots);
    assert_int_equal(late.models, early.models);

    rg_streamer_set_renderer(sim->streamer, NULL);
    rg_display_close(display);
    rg_sim_destroy(sim);
    rg_game_close(game);
    rg_report_free(&report);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(crossing_100_regions_keeps_memory_flat)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
