// Chooses the command.
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "cli/command.h"

const RgCommand *const rg_commands[] = {
    &rg_command_run,
    &rg_command_edit,
    &rg_command_check,
    &rg_command_bake,
    &rg_command_test,
    &rg_command_serve,
    &rg_command_bots,
    &rg_command_info,
    &rg_command_new,
    &rg_command_import,
    &rg_command_export,
    &rg_command_properties,
    &rg_command_schema,
    &rg_command_scene,
    &rg_command_manual,
    &rg_command_completion,
    NULL,
};

static void print_help(FILE *out) {
    fprintf(out, "usage: redgem COMMAND [OPTION...]\nredgem plays games that are made in Blender and scripted in "
                 "Ruby.\n\ncommands:\n");
    for (const RgCommand *const *command = rg_commands; *command; command++) {
        int used = fprintf(out, "  %s %s", (*command)->name, (*command)->operand);
        fprintf(out, "%*s%s\n", 20 - used, "", (*command)->summary);
    }
    fprintf(out, "\nGAME is a game's folder, or one .glb, .gltf or .json scene.\n"
                 "`redgem COMMAND --help` lists a command's options, and `redgem --version` gives the version.\n");
}

RgExitStatus rg_commands_main(char **words) {
    if (!words[0]) {
        print_help(stderr);
        return RG_EXIT_USAGE;
    }
    if (strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0 || strcmp(words[0], "help") == 0) {
        print_help(stdout);
        return RG_EXIT_SUCCESS;
    }
    if (strcmp(words[0], "--version") == 0) {
        puts("redgem " RG_VERSION);
        return RG_EXIT_SUCCESS;
    }
    RgSpelling spelling = {.typed = words[0]};
    for (const RgCommand *const *command = rg_commands; *command; command++) {
        if (strcmp(words[0], (*command)->name) == 0) return rg_command_main(*command, words + 1);
        rg_spelling_offer(&spelling, (*command)->name);
    }
    if (spelling.best) rg_usage_error(NULL, "\"%s\" is not a command; did you mean %s?", words[0], spelling.best);
    else rg_usage_error(NULL, "\"%s\" is not a command; to play a game, write: redgem run GAME", words[0]);
    return RG_EXIT_USAGE;
}
