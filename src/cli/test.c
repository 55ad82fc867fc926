#include "cli/command.h"
#include "game/test_runner.h"

static const RgOption options[] = {
    {"--only", "TEXT", "run only the tests whose name or file contains TEXT"},
    {"--screenshots", "DIR", "where tests' screenshots go (GAME/tests/screenshots)"},
    {"--size", "WxH", "the view's size in pixels"},
    {"--gpu", "CHOICE", "the graphics card: auto, dedicated or integrated"},
    {0},
};

static RgExitStatus test(const RgArguments *arguments) {
    RgTestOptions wanted = {.only = rg_option_text(arguments, "--only"),
                            .screenshots = rg_option_text(arguments, "--screenshots"),
                            .output = stdout,
                            .backtraces = stderr};
    if (!rg_option_size(arguments, &wanted.width, &wanted.height) || !rg_option_gpu(arguments, &wanted.gpu))
        return RG_EXIT_USAGE;
    RgReport report = {0};
    RgGame *game = rg_game_open(arguments->operand, &report);
    RgTestTally tally = {0};
    if (game && !game->config_unreadable) {
        tally = rg_run_tests(game, &wanted, &report);
        if (!tally.passed && !tally.failed)
            rg_report(&report, RG_PROBLEM, (RgWhere){.file = game->folder}, "%s",
                      wanted.only ? "has no test that --only matches"
                                  : "has no tests; write them in tests/NAME_test.rb");
        printf("%d passed, %d failed\n", tally.passed, tally.failed);
    }
    rg_game_close(game);
    rg_report_free(&report);
    return tally.passed && !tally.failed ? RG_EXIT_SUCCESS : RG_EXIT_FAILURE;
}

const RgCommand rg_command_test = {"test", "GAME", "Runs a game's tests/*_test.rb.", options, test};
