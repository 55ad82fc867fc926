// What a simulation does with scripts that go wrong, and that simulations share nothing.
#include "game/sim.h"
#include "support/test.h"
#include "world/debug_lines.h"

typedef struct {
    Messages *messages;
    RgGame *game;
    RgSim *sim;
    FILE *printed;
    char *text; // What scripts print, and backtraces.
    size_t size;
} Run;

// The object "Subject" has subject.rb, and "Witness" prints a dot each step.
static Run *start(const char *subject, uint64_t seed) {
    scratch_write("game/scripts/subject.rb", subject);
    scratch_write("game/scripts/witness.rb", "class Witness < Behaviour\n def update(dt) = print('.')\nend");
    scratch_write("game/scene.gltf",
                  "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0, 1]}], \"nodes\": ["
                  "{\"name\": \"Subject\", \"extras\": {\"script\": \"subject.rb\"}},"
                  "{\"name\": \"Witness\", \"extras\": {\"script\": \"witness.rb\"}}]}");
    Run *run = RG_NEW(Run, 1);
    run->messages = new_messages();
    run->printed = open_memstream(&run->text, &run->size);
    run->game = rg_game_open(scratch_path("game"), &run->messages->report);
    RgError err;
    RgSimOptions options = {.seed = seed, .output = run->printed, .backtraces = run->printed};
    run->sim = rg_sim_create(run->game, &options, &run->messages->report, &err);
    assert_non_null(run->sim);
    assert_true(rg_sim_load_level(run->sim, NULL, &err));
    return run;
}

static void step(Run *run, int count) {
    RgError err;
    for (int i = 0; i < count; i++) assert_true(rg_sim_step(run->sim, &(RgInput){0}, &err));
    fflush(run->printed);
}

static void finish(Run *run) {
    rg_sim_destroy(run->sim);
    rg_game_close(run->game);
    fclose(run->printed);
    free(run->text);
    free_messages(run->messages);
    free(run);
}

static void expect_only_the_subject_stops(const char *subject, const char *place, const char *cause) {
    Run *run = start(subject, 0);
    step(run, 3);
    assert_mentions(run->messages->text, place);
    assert_mentions(run->messages->text, cause);
    assert_int_equal(run->messages->report.counts[RG_PROBLEM], 1);
    assert_int_equal(rg_script_error_count(run->sim->script), 1);
    assert_string_equal(run->text + run->size - 3, "...");
    finish(run);
}

static void expect_update_stops(const char *body, const char *cause) {
    char *subject = rg_format("class Subject < Behaviour\n def update(dt = 0)\n  %s\n end\nend", body);
    expect_only_the_subject_stops(subject, "\"Subject\"", cause);
    free(subject);
}

TEST(an_error_names_its_place_and_prints_one_backtrace) {
    Run *run = start("class Subject < Behaviour\n def update(dt)\n  deeper\n end\n def deeper = nil + 1\nend", 0);
    step(run, 3);
    assert_mentions(run->messages->text, "scripts/subject.rb:5: \"Subject\": undefined method '+'");
    const char *outer = strstr(run->text, "subject.rb:3:in update\n");
    assert_non_null(outer);
    assert_string_equal(outer, "subject.rb:3:in update\n...");
    finish(run);
}

TEST(an_error_in_any_hook_stops_that_behaviour_only) {
    expect_only_the_subject_stops(
        "class Subject < Behaviour\n def initialize = raise('early')\n def update = raise('on')\nend", "subject.rb:2",
        "early");
    expect_only_the_subject_stops("class Subject < Behaviour\n def start = every(0) { raise 'late' }\nend",
                                  "subject.rb:2", "late");
    expect_only_the_subject_stops(
        "class Subject < Behaviour\n def start = destroy\n def on_destroy = raise('last')\nend", "subject.rb:3",
        "last");
    expect_update_stops("transform.position = nil", "expected a Vector3");
    expect_update_stops("Subject.new", "new");
    expect_update_stops("dup.transform", "add_component");
}

TEST(a_file_that_cannot_give_its_class_is_an_error) {
    expect_only_the_subject_stops("class Subject < Behaviour\n def start(\nend end", "subject.rb:3", "SyntaxError");
    expect_only_the_subject_stops("\nraise 'at the top'", "subject.rb:2", "at the top");
    expect_only_the_subject_stops("class Subjekt < Behaviour; end", "subject.rb", "class Subject < Behaviour");
}

TEST(endless_recursion_is_an_error) {
    expect_update_stops("update", "recursion");
    expect_update_stops("Array.new(1) { update }", "recursion");
    expect_update_stops("instance_eval { update }", "recursion");
    expect_update_stops("def self.to_s = \"#{self}\"; to_s", "recursion");
    expect_update_stops("def self.method_missing(*) = nothing; nothing", "recursion");
    expect_update_stops("list = []; 100_000.times { list = [list] }; list.inspect", "recursion");
    expect_update_stops("list = []; 100_000.times { list = [list] }; list.join", "recursion");
}

TEST(running_out_of_memory_is_an_error) {
    expect_update_stops("'x' * 2_000_000_000", "512 MB");
    expect_update_stops("@hoard = []; loop { @hoard << 'x' * 10_000_000 }", "512 MB");
}

TEST(an_error_that_cannot_be_shown_is_still_reported) {
    expect_update_stops("raise Class.new(StandardError) { def message = raise('again') }", "cannot be shown");
}

TEST(starts_that_spawn_without_end_do_not_hang_a_step) {
    Run *run = start("class Subject < Behaviour\n def start = Scene.spawn(game_object)\nend", 0);
    step(run, 2);
    assert_string_equal(run->text, "..");
    finish(run);
}

TEST(a_misspelt_hook_gets_a_warning) {
    Run *run = start("class Subject < Behaviour\n def on_triger_enter(other); end\n def state; end\nend", 0);
    assert_mentions(run->messages->text, "did you mean `on_trigger_enter`");
    assert_int_equal(run->messages->report.counts[RG_WARNING], 1);
    finish(run);
}

TEST(a_debug_line_lasts_as_long_as_it_asks) {
    Run *run =
        start("class Subject < Behaviour\n def start\n  Debug.line([0, 0, 0], [1, 2, 3], color: '#f00', seconds: 1)\n"
              "  Debug.ray([0, 0, 0], Vector3::UP)\n end\nend",
              0);
    const RgDebugLines *lines = rg_debug_lines(run->sim->world);
    assert_int_equal(lines->count, 2);
    step(run, 2);
    assert_int_equal(lines->count, 1);
    assert_xyz_near(lines->items[0].to, 1, 2, 3, 0);
    assert_xyz_near(lines->items[0].color, 1, 0, 0, 1e-6);
    finish(run);
}

TEST(simulations_in_one_process_share_nothing) {
    const char *subject = "class Subject < Behaviour\n def update = print(rand(1000), $count = ($count || 0) + 1)\nend";
    Run *runs[] = {start(subject, 1), start(subject, 1), start(subject, 2)};
    for (int i = 0; i < 15; i++) step(runs[i % 3], 1);
    assert_string_equal(runs[0]->text, runs[1]->text);
    assert_string_not_equal(runs[0]->text, runs[2]->text);
    for (int i = 0; i < 3; i++) finish(runs[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_names_its_place_and_prints_one_backtrace),
        cmocka_unit_test(an_error_in_any_hook_stops_that_behaviour_only),
        cmocka_unit_test(a_file_that_cannot_give_its_class_is_an_error),
        cmocka_unit_test(endless_recursion_is_an_error),
        cmocka_unit_test(running_out_of_memory_is_an_error),
        cmocka_unit_test(an_error_that_cannot_be_shown_is_still_reported),
        cmocka_unit_test(starts_that_spawn_without_end_do_not_hang_a_step),
        cmocka_unit_test(a_misspelt_hook_gets_a_warning),
        cmocka_unit_test(a_debug_line_lasts_as_long_as_it_asks),
        cmocka_unit_test(simulations_in_one_process_share_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
