#include "game/check.h"

#include <stdio.h>

#include "cli/command.h"

static RgExitStatus check(const RgArguments *arguments) {
    RgReport report = {0};
    RgGame *game = rg_game_open(arguments->operand, &report);
    if (game) rg_check(game, &report);
    uint32_t errors = report.counts[RG_PROBLEM], warnings = report.counts[RG_WARNING];
    printf("%u error%s, %u warning%s\n", errors, errors == 1 ? "" : "s", warnings, warnings == 1 ? "" : "s");
    rg_game_close(game);
    rg_report_free(&report);
    return errors ? RG_EXIT_FAILURE : RG_EXIT_SUCCESS;
}

const RgCommand rg_command_check = {"check", "GAME", "Lists every problem of a game, without playing it.", NULL, check};
