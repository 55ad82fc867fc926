#include "base/random.h"
#include "game/recording.h"
#include "support/test.h"

enum { STEPS = 300 };

TEST(any_input_comes_back_exactly) {
    RgRandom random = rg_random_start(1);
    RgInput live = {.view_width = 640, .view_height = 360}, *steps = RG_NEW(RgInput, STEPS);
    RgRecorder recorder;
    RgError err;
    assert_true(
        rg_recorder_open(&recorder, scratch_path("play.jsonl"), &(RgPlayStart){INT64_MAX, "cave", 640, 360}, &err));
    for (int i = 0; i < STEPS; i++) {
        while (rg_random_below(&random, 3)) {
            rg_input_set_button(&live, (RgButton)rg_random_below(&random, rg_button_count()),
                                rg_random_below(&random, 2));
            rg_input_set_axis(&live, rg_random_below(&random, RG_AXIS_COUNT), (float)rg_random_between(&random, -1, 1));
            live.pointer_x = (float)rg_random_between(&random, 0, 640);
            live.view_height = 1 + (int)rg_random_below(&random, 2);
        }
        steps[i] = rg_input_take(&live);
        assert_true(rg_recorder_add(&recorder, &steps[i], &err));
    }
    rg_recorder_close(&recorder);

    RgReplay replay;
    assert_true(rg_replay_read(&replay, scratch_path("play.jsonl"), &err));
    assert_true(replay.start.seed == INT64_MAX && replay.steps.count == STEPS);
    assert_string_equal(replay.start.scene, "cave");
    for (int i = 0; i < STEPS; i++) {
        RgInput again = rg_replay_input(&replay, i);
        assert_memory_equal(&again, &steps[i], offsetof(RgInput, view_height) + sizeof again.view_height);
    }
    RgInput after = rg_replay_input(&replay, STEPS);
    assert_false(rg_buttons_meet(&after.down, &live.down));
    assert_memory_equal(&after.released, &live.down, sizeof live.down);
    rg_replay_free(&replay);
    free(steps);
}

static void expect_refused(const char *text, const char *message) {
    RgReplay replay;
    RgError err;
    assert_false(rg_replay_read(&replay, scratch_write("bad.jsonl", text), &err));
    assert_mentions(err.text, message);
    rg_replay_free(&replay);
}

#define HEADER "{\"format\":\"redgem-input\",\"version\":1,\"seed\":0,\"scene\":\"main\",\"view\":[8,8]}\n"

TEST(a_damaged_recording_names_its_line) {
    expect_refused("", "bad.jsonl:1: is not a recording");
    expect_refused("{\"format\":\"redgem-input\",\"version\":2}", "version 2");
    expect_refused("{\"format\":\"redgem-input\",\"version\":1}", "lacks its seed");
    expect_refused(HEADER "{}\n{\"down\":[\"w", "bad.jsonl:3: is not a step");
    expect_refused(HEADER "{\"down\":[\"nothing\"]}", "bad.jsonl:2: \"down\"");
    expect_refused(HEADER "{\"view\":[0,0]}", "\"view\"");
    expect_refused(HEADER "{\"mouse_x\":1e300}", "\"mouse_x\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_input_comes_back_exactly),
        cmocka_unit_test(a_damaged_recording_names_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
