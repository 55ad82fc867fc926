#include "cli/shipped/exported.h"

#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "game/export.h"

typedef struct {
    RgCommand shown; // With no operand, and under the program's name.
    const RgCommand *real;
} Exported;

static RgExitStatus run_on_own_game(const RgArguments *given) {
    const RgCommand *command = ((const Exported *)given->command)->real;
    RgError err;
    char *game = rg_exported_game_find(&err);
    if (!game) {
        fprintf(stderr, "%s: %s\n", rg_severity_name(RG_PROBLEM), err.text);
        return RG_EXIT_FAILURE;
    }
    RgArguments arguments = {.command = given->command, .operand = game, .process_start = given->process_start};
    RG_EACH (option, given->given) RG_PUSH(arguments.given, *option);
    // A player's files are not being edited, and errors are drawn over the picture only while files are watched.
    for (const RgOption *option = command->options; option->name; option++)
        if (strcmp(option->name, "--no-watch") == 0) RG_PUSH(arguments.given, (RgGivenOption){option, ""});
    if (rg_option_text(given, "--watch"))
        fprintf(stderr, "%s: an exported game watches no files; edit with redgem run\n", rg_severity_name(RG_NOTE));
    RgExitStatus status = command->run(&arguments);
    free(arguments.given.items);
    free(game);
    return status;
}

RgExitStatus rg_exported_main(const RgCommand *command, const char *summary, char **words) {
    if (!words[0]) return RG_EXIT_USAGE;
    if (words[1] && strcmp(words[1], "--version") == 0) {
        puts("redgem " RG_VERSION);
        return RG_EXIT_SUCCESS;
    }
    char *name = rg_format("./%s", rg_path_name(words[0]));
    Exported exported = {{name, "", summary, command->options, run_on_own_game}, command};
    RgExitStatus status = rg_command_main(&exported.shown, words + 1);
    free(name);
    return status;
}
