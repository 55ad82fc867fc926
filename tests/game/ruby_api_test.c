// The Ruby API is tested in Ruby, by the tests of api_game. Running them from here puts them under the sanitizers.
#include "game/test_runner.h"
#include "support/test.h"

TEST(every_ruby_test_passes) {
    RgReport report = {0};
    RgGame *game = rg_game_open(RG_SOURCE_FOLDER "/tests/game/api_game", &report);
    assert_non_null(game);
    RgTestTally tally = rg_run_tests(game, &(RgTestOptions){.output = stdout, .backtraces = stderr}, &report);
    assert_int_equal(tally.failed, 0);
    assert_true(tally.passed > 40);
    assert_int_equal(report.counts[RG_PROBLEM], 0);
    rg_game_close(game);
    rg_report_free(&report);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_ruby_test_passes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
