// The samples that voices become.
#include "audio/mixer.h"
#include "sound_files.h"
#include "world/object.h"
#include "world/transform.h"

enum { STEP_FRAMES = RG_MIX_RATE / 60, MOST_STEPS = 600, LEFT = 0, RIGHT = 1 };

typedef struct {
    Messages *messages;
    RgWorld *world;
    RgAudio *audio;
    RgMixer mixer;
    float heard[MOST_STEPS * STEP_FRAMES][2]; // By the last `listen`.
    int frames;
} Studio;

static RgObjectId add_object(Studio *studio, double x, double z) {
    RgError err;
    RgObjectId id = rg_object_create(studio->world, "Thing", (RgObjectId){0}, &err);
    rg_transform_set_position(studio->world, id, rg_point(x, 0, z));
    return id;
}

// "level" is a constant 0.25, in which any click shows, and "tone" is 440 Hz. Each lasts half a second.
static int open_studio(void **state) {
    enum { RATE = 22050, FRAMES = RATE / 2 };
    float level[FRAMES], tone[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        level[i] = 0.25F;
        tone[i] = (float)(0.5 * sin(2 * M_PI * 440 * i / RATE));
    }
    put_file("game/sounds/level.wav", make_wav((WavFormat){WAV_FLOATS, 1, RATE, 32}, level, sizeof level));
    put_file("game/sounds/tone.wav", make_wav((WavFormat){WAV_FLOATS, 1, RATE, 32}, tone, sizeof tone));
    put_file("game/sounds/long.ogg", read_ogg("long.ogg"));
    Studio *studio = *state = RG_NEW(Studio, 1);
    studio->messages = new_messages();
    studio->world = rg_world_create(&studio->messages->report);
    studio->audio = rg_audio_create(studio->world, scratch_path("game"));
    RgObjectId camera = add_object(studio, 0, 0);
    rg_object_edit(studio->world, camera, RG_CHANGE_LOOK)->has_camera = true;
    rg_world_choose_camera(studio->world, camera);
    return 0;
}

static int close_studio(void **state) {
    Studio *studio = *state;
    rg_mixer_free(&studio->mixer);
    rg_audio_destroy(studio->audio);
    rg_world_destroy(studio->world);
    free_messages(studio->messages);
    free(studio);
    return 0;
}

static RgVoiceId play(Studio *studio, const char *name, RgVoiceOptions options) {
    if (options.volume == 0) options.volume = 1;
    if (options.pitch == 0) options.pitch = 1;
    if (options.group == RG_GROUP_MASTER) options.group = RG_GROUP_EFFECTS;
    return rg_audio_play(studio->audio, name, &options, (RgWhere){0});
}

static void listen(Studio *studio, int steps) {
    for (studio->frames = 0; steps--; studio->frames += STEP_FRAMES) {
        rg_audio_step(studio->audio, 1.0 / 60);
        rg_mixer_follow(&studio->mixer, rg_audio_voices(studio->audio));
        rg_mixer_render(&studio->mixer, studio->heard[studio->frames], STEP_FRAMES);
    }
}

static float last(const Studio *studio, int side) {
    return studio->heard[studio->frames - 1][side];
}

static float settled(Studio *studio, int side) {
    listen(studio, 2);
    return last(studio, side);
}

// `before` is the sample that came before those heard.
static float largest_jump(const Studio *studio, float before) {
    float largest = 0;
    for (int i = 0; i < studio->frames; i++)
        largest = fmaxf(largest, fabsf(studio->heard[i][LEFT] - (i ? studio->heard[i - 1][LEFT] : before)));
    return largest;
}

static double amplitude_at(const Studio *studio, int side, double hertz) {
    double cosines = 0, sines = 0;
    for (int i = 0; i < studio->frames; i++) {
        cosines += studio->heard[i][side] * cos(2 * M_PI * hertz * i / RG_MIX_RATE);
        sines += studio->heard[i][side] * sin(2 * M_PI * hertz * i / RG_MIX_RATE);
    }
    return 2 * hypot(cosines, sines) / studio->frames;
}

static void set_prop(Studio *studio, RgObjectId id, const char *name, const char *text) {
    RgError err;
    json_t *value = json_string(text);
    assert_true(rg_object_set_prop(studio->world, id, name, value, &err));
    json_decref(value);
}

TEST(a_loop_is_resampled_faithfully_with_no_seam) {
    Studio *studio = *state;
    play(studio, "tone", (RgVoiceOptions){.loop = true});
    listen(studio, 70);
    for (int i = 100; i < studio->frames; i++)
        assert_near(studio->heard[i][RIGHT], 0.5 * sin(2 * M_PI * 440 * i / RG_MIX_RATE), 1e-4);
}

TEST(pitch_raises_and_shortens_a_sound) {
    Studio *studio = *state;
    RgVoiceId voice = play(studio, "tone", (RgVoiceOptions){.pitch = 2});
    listen(studio, 14);
    assert_near(amplitude_at(studio, LEFT, 880), 0.5, 0.01);
    assert_non_null(rg_audio_voice(studio->audio, voice));
    listen(studio, 1);
    assert_null(rg_audio_voice(studio->audio, voice));
    assert_near(settled(studio, LEFT), 0, 0);
    assert_int_equal(studio->mixer.tracks.count, 0);
}

TEST(starting_ending_turning_down_and_stopping_do_not_click) {
    Studio *studio = *state;
    play(studio, "level", (RgVoiceOptions){0});
    listen(studio, 32);
    assert_near(studio->heard[100][LEFT], 0.25, 1e-6);
    assert_true(largest_jump(studio, 0) < 0.003F && last(studio, LEFT) == 0);
    RgVoiceId voice = play(studio, "level", (RgVoiceOptions){.loop = true});
    listen(studio, 1);
    rg_audio_voice(studio->audio, voice)->volume = 2;
    assert_near(settled(studio, LEFT), 0.5, 1e-6);
    assert_true(largest_jump(studio, 0.25F) < 0.001F);
    rg_audio_stop(studio->audio, voice, 0);
    assert_near(settled(studio, LEFT), 0, 0);
    assert_true(largest_jump(studio, 0.5F) < 0.001F);
}

TEST(a_device_that_lags_behind_the_game_still_plays_the_whole_sound) {
    Studio *studio = *state;
    RgVoiceId voice = play(studio, "level", (RgVoiceOptions){0});
    for (int step = 0; step < 40; step++) {
        rg_audio_step(studio->audio, 1.0 / 60);
        rg_mixer_follow(&studio->mixer, rg_audio_voices(studio->audio));
    }
    assert_null(rg_audio_voice(studio->audio, voice));
    listen(studio, 29);
    assert_near(last(studio, LEFT), 0.25, 1e-6);
}

TEST(a_device_that_runs_ahead_does_not_play_it_twice) {
    Studio *studio = *state;
    RgVoiceId voice = play(studio, "level", (RgVoiceOptions){0});
    listen(studio, 1);
    rg_mixer_render(&studio->mixer, studio->heard[0], RG_MIX_RATE);
    assert_near(settled(studio, LEFT), 0, 0);
    assert_non_null(rg_audio_voice(studio->audio, voice));
}

TEST(a_placed_sound_falls_off_with_distance_and_pans_from_the_camera) {
    Studio *studio = *state;
    RgObjectId thing = add_object(studio, 0, -4);
    play(studio, "level", (RgVoiceOptions){.loop = true, .range = 50, .object = thing});
    assert_near(settled(studio, LEFT), 0.25, 1e-6);
    rg_transform_set_position(studio->world, thing, rg_point(0, 0, -10));
    assert_near(settled(studio, LEFT), 0.25 * 4 / 9, 1e-6);
    rg_transform_set_position(studio->world, thing, rg_point(0, 0, -50));
    assert_near(settled(studio, LEFT), 0, 1e-6);

    rg_transform_set_position(studio->world, thing, rg_point(3, 0, 0));
    assert_true(settled(studio, RIGHT) > 4 * settled(studio, LEFT));
    assert_near(hypotf(last(studio, LEFT), last(studio, RIGHT)), 0.25 * M_SQRT2, 1e-6);
    rg_transform_set_rotation(studio->world, rg_world_camera(studio->world), rg_quat(0, 1, 0, 0));
    assert_true(settled(studio, LEFT) > 4 * settled(studio, RIGHT));
}

TEST(when_its_object_goes_a_loop_stops_and_a_single_sound_finishes) {
    Studio *studio = *state;
    RgObjectId thing = add_object(studio, 0, -10);
    play(studio, "level", (RgVoiceOptions){.loop = true, .range = 50, .object = thing});
    play(studio, "level", (RgVoiceOptions){.range = 50, .object = thing});
    float both = settled(studio, LEFT);
    rg_object_destroy(studio->world, thing);
    assert_near(settled(studio, LEFT), both / 2, 1e-6);
}

TEST(groups_multiply_their_own_voices_and_the_master_all) {
    Studio *studio = *state;
    uint32_t speech;
    RgError err;
    assert_true(rg_audio_group(studio->audio, "speech", &speech, (RgWhere){0}, &err));
    play(studio, "level", (RgVoiceOptions){.group = speech});
    play(studio, "level", (RgVoiceOptions){0});
    rg_audio_set_group_volume(studio->audio, speech, 0.2F);
    assert_near(settled(studio, LEFT), 0.3, 1e-6);
    rg_audio_set_group_volume(studio->audio, RG_GROUP_MASTER, 0.5F);
    assert_near(settled(studio, LEFT), 0.15, 1e-6);
}

TEST(streamed_music_keeps_its_sides_and_loops_in_phase) {
    Studio *studio = *state;
    play(studio, "long", (RgVoiceOptions){.loop = true});
    listen(studio, 530);
    listen(studio, 20); // Across the seam, where a gap would put the two halves out of phase.
    assert_near(amplitude_at(studio, LEFT, 440), 0.5, 0.02);
    assert_near(amplitude_at(studio, RIGHT, 660), 0.5, 0.02);
    assert_near(amplitude_at(studio, LEFT, 660), 0, 0.02);
}

TEST(a_cross_fade_keeps_its_power_and_ends_on_time) {
    Studio *studio = *state;
    RgVoiceId first = play(studio, "tone", (RgVoiceOptions){.loop = true});
    listen(studio, 1);
    rg_audio_stop(studio->audio, first, 1);
    play(studio, "tone", (RgVoiceOptions){.loop = true, .pitch = 1.5F, .fade_in = 1});
    listen(studio, 27);
    listen(studio, 6);
    assert_near(amplitude_at(studio, LEFT, 440), 0.5 * M_SQRT1_2, 0.01);
    assert_near(amplitude_at(studio, LEFT, 660), 0.5 * M_SQRT1_2, 0.01);
    listen(studio, 26);
    assert_non_null(rg_audio_voice(studio->audio, first));
    listen(studio, 1);
    assert_null(rg_audio_voice(studio->audio, first));
}

TEST(a_loud_mix_is_turned_down_rather_than_clipped_and_then_recovers) {
    Studio *studio = *state;
    play(studio, "tone", (RgVoiceOptions){.volume = 8});
    listen(studio, 6);
    listen(studio, 6);
    for (int i = 0; i < studio->frames; i++) assert_true(fabsf(studio->heard[i][LEFT]) <= 1.000001F);
    assert_near(amplitude_at(studio, LEFT, 440), 1, 0.02);
    assert_near(amplitude_at(studio, LEFT, 3 * 440), 0, 0.01);
    play(studio, "level", (RgVoiceOptions){.loop = true});
    listen(studio, 90);
    assert_near(last(studio, LEFT), 0.25, 1e-4);
}

TEST(past_the_limit_the_quietest_single_sound_makes_way_and_loops_never_do) {
    Studio *studio = *state;
    RgVoiceId loud = play(studio, "level", (RgVoiceOptions){0});
    RgVoiceId quiet = play(studio, "level", (RgVoiceOptions){.volume = 0.1F});
    for (int i = 1; i < RG_MAX_VOICES; i++) play(studio, "level", (RgVoiceOptions){.loop = true, .volume = 0.001F});
    assert_true(rg_audio_voice(studio->audio, loud) && !rg_audio_voice(studio->audio, quiet));
    play(studio, "level", (RgVoiceOptions){.loop = true, .volume = 0.001F});
    assert_int_equal(play(studio, "tone", (RgVoiceOptions){0}), 0);
    assert_mentions(studio->messages->text, "256 loops");
    assert_near(settled(studio, LEFT), 0.25 * 0.256, 1e-5);
}

TEST(an_objects_sound_follows_its_properties_and_its_life) {
    Studio *studio = *state;
    RgObjectId thing = add_object(studio, 500, 0);
    set_prop(studio, thing, "sound", "level");
    listen(studio, 40);
    assert_near(last(studio, RIGHT), 0, 0);
    set_prop(studio, thing, "sound_range", "0");
    set_prop(studio, thing, "sound_volume", "2");
    assert_near(settled(studio, LEFT), 0.5, 1e-6);
    rg_object_set_enabled(studio->world, thing, false);
    assert_near(settled(studio, LEFT), 0, 0);

    set_prop(studio, thing, "sound_loop", "false");
    rg_object_set_enabled(studio->world, thing, true);
    assert_near(settled(studio, LEFT), 0.5, 1e-6);
    listen(studio, 30);
    set_prop(studio, thing, "tint", "#ff0000");
    assert_near(settled(studio, LEFT), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_loop_is_resampled_faithfully_with_no_seam, open_studio, close_studio),
        cmocka_unit_test_setup_teardown(pitch_raises_and_shortens_a_sound, open_studio, close_studio),
        cmocka_unit_test_setup_teardown(starting_ending_turning_down_and_stopping_do_not_click, open_studio,
                                        close_studio),
        cmocka_unit_test_setup_teardown(a_device_that_lags_behind_the_game_still_plays_the_whole_sound, open_studio,
                                        close_studio),
        cmocka_unit_test_setup_teardown(a_device_that_runs_ahead_does_not_play_it_twice, open_studio, close_studio),
        cmocka_unit_test_setup_teardown(a_placed_sound_falls_off_with_distance_and_pans_from_the_camera, open_studio,
                                        close_studio),
        cmocka_unit_test_setup_teardown(when_its_object_goes_a_loop_stops_and_a_single_sound_finishes, open_studio,
                                        close_studio),
        cmocka_unit_test_setup_teardown(groups_multiply_their_own_voices_and_the_master_all, open_studio, close_studio),
        cmocka_unit_test_setup_teardown(streamed_music_keeps_its_sides_and_loops_in_phase, open_studio, close_studio),
        cmocka_unit_test_setup_teardown(a_cross_fade_keeps_its_power_and_ends_on_time, open_studio, close_studio),
        cmocka_unit_test_setup_teardown(a_loud_mix_is_turned_down_rather_than_clipped_and_then_recovers, open_studio,
                                        close_studio),
        cmocka_unit_test_setup_teardown(past_the_limit_the_quietest_single_sound_makes_way_and_loops_never_do,
                                        open_studio, close_studio),
        cmocka_unit_test_setup_teardown(an_objects_sound_follows_its_properties_and_its_life, open_studio,
                                        close_studio),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
