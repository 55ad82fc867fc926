// What the options and a pause do to the sound.
#include "base/file.h"
#include "game/sim.h"
#include "support/test.h"

static float loudness_after(RgSim *sim, uint32_t voice) {
    RgError err;
    assert_true(rg_sim_step(sim, &(RgInput){0}, &err));
    return rg_audio_voices(sim->audio)->items[voice].gains[0];
}

TEST(the_player_s_volume_multiplies_the_game_s_and_a_pause_leaves_only_music) {
    RgBytes clip;
    RgError err;
    assert_true(rg_file_read(RG_SOURCE_FOLDER "/tests/audio/short.ogg", 1 << 20, &clip, &err));
    assert_true(rg_file_write(scratch_path("game/sounds/hum.ogg"), clip.data, clip.size, &err));
    free(clip.data);
    scratch_write("game/scene.gltf", "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{}]}");
    scratch_write("game/scripts/main_scene.rb",
                  "class MainScene < SceneScript\n"
                  "  def setup\n"
                  "    %i[music effects].each { |group| Sound.play('hum', loop: true, group: group) }\n"
                  "    Sound.set_volume(:music, 0.5)\n"
                  "    Options.set_volume(:music, 0.5)\n"
                  "  end\n"
                  "end");
    Messages *messages = new_messages();
    RgGame *game = rg_game_open(scratch_path("game"), &messages->report);
    RgSim *sim = rg_sim_create(game, &(RgSimOptions){0}, &messages->report, &err);
    assert_true(rg_sim_load_level(sim, NULL, &err));
    assert_int_equal(rg_script_error_count(sim->script), 0);
    assert_near(loudness_after(sim, 0), 0.25, 1e-4);
    assert_near(loudness_after(sim, 1), 1, 1e-4);
    rg_script_requests(sim->script)->paused = true;
    assert_near(loudness_after(sim, 0), 0.25, 1e-4);
    assert_near(loudness_after(sim, 1), 0, 0);
    rg_sim_destroy(sim);
    rg_game_close(game);
    free_messages(messages);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_s_volume_multiplies_the_game_s_and_a_pause_leaves_only_music),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
