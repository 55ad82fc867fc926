// The manual page, in roff, from the same tables as --help.
#include <stdio.h>
#include <string.h>

#include "cli/command.h"

static void print_roff(const char *text) {
    for (const char *letter = text; *letter; letter++) {
        bool starts_line = letter == text || letter[-1] == '\n';
        if (starts_line && strchr(".'", *letter)) fputs("\\&", stdout);
        if (*letter == '-') fputs("\\-", stdout);
        else if (*letter == '\\') fputs("\\e", stdout);
        else putchar(*letter);
    }
}

static void print_command(const RgCommand *command) {
    printf(".SS \"redgem %s%s%s\"\n", command->name, command->operand[0] ? " " : "", command->operand);
    print_roff(command->summary);
    putchar('\n');
    if (command->more) {
        puts(".PP\n.nf");
        print_roff(command->more);
        puts(".fi");
    }
    for (const RgOption *option = command->options; option && option->name; option++) {
        fputs(".TP\n\\fB", stdout);
        print_roff(option->name);
        fputs("\\fR", stdout);
        if (option->value) printf(" \\fI%s\\fR", option->value);
        putchar('\n');
        print_roff(option->help);
        putchar('\n');
    }
}

static RgExitStatus print_manual(const RgArguments *arguments) {
    (void)arguments;
    puts(".TH REDGEM 1 \"\" \"redgem " RG_VERSION "\"\n"
         ".SH NAME\nredgem \\- make, play and ship 3D games with Blender and Ruby\n"
         ".SH SYNOPSIS\n.B redgem\n.I COMMAND\n.RI [ OPTION ...]\n.br\n.B redgem\\-test\n.I GAME\n.RI [ OPTION ...]\n"
         ".SH DESCRIPTION\nGAME is a game's folder, or one .glb, .gltf or .json scene.\n"
         ".B redgem\\-test\nis the same as\n.BR \"redgem test\" .\n.SH COMMANDS");
    for (const RgCommand *const *command = rg_commands; *command; command++) print_command(*command);
    puts(".SH EXIT STATUS\n0 for success, 1 if something is wrong with the game or a file cannot be written, and 2 if "
         "the command line is wrong.\n"
         ".SH SEE ALSO\nThe whole manual, in\n.I share/doc/redgem\nwhere redgem is installed.");
    return RG_EXIT_SUCCESS;
}

const RgCommand rg_command_manual = {"manual", "", "Prints the manual page: redgem manual | man -l -", NULL,
                                     print_manual};
