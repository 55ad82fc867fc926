// Shell completion, from the same tables as --help. What is not a command or an option completes as a file.
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "cli/command.h"

static void print_command_names(void) {
    for (const RgCommand *const *command = rg_commands; *command; command++) printf("%s ", (*command)->name);
}

// The branches of a `case`, which bash and zsh write alike.
static void print_option_cases(void) {
    for (const RgCommand *const *command = rg_commands; *command; command++) {
        printf("    %s) offered='", (*command)->name);
        for (const RgOption *option = (*command)->options; option && option->name; option++)
            printf("%s ", option->name);
        puts("--help' ;;");
    }
}

static void print_for_bash(void) {
    puts("_redgem() {\n    local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} offered=\n"
         "    [[ ${COMP_WORDS[0]} != *redgem-test ]] || command=test\n    case $command in");
    print_option_cases();
    fputs("    esac\n    [[ $word == -* ]] || offered=\n"
          "    [[ $COMP_CWORD != 1 || ${COMP_WORDS[0]} == *redgem-test ]] || offered='",
          stdout);
    print_command_names();
    puts("--help --version'\n    mapfile -t COMPREPLY < <(compgen -W \"$offered\" -- \"$word\")\n}\n"
         "complete -o default -F _redgem redgem redgem-test");
}

static void print_for_zsh(void) {
    puts("#compdef redgem redgem-test\nlocal command=$words[2] offered=\n"
         "[[ $service != redgem-test ]] || command=test\ncase $command in");
    print_option_cases();
    fputs("esac\nif [[ $CURRENT == 2 && $service == redgem ]]; then\n    compadd -- ", stdout);
    print_command_names();
    puts("--help --version\nelif [[ $PREFIX == -* ]]; then\n    compadd -- ${=offered}\nelse\n    _files\nfi");
}

static void print_fish_description(const char *text) {
    fputs(" -d '", stdout);
    for (; *text; text++) printf(strchr("'\\", *text) ? "\\%c" : "%c", *text);
    puts("'");
}

static void print_for_fish(void) {
    for (const RgCommand *const *command = rg_commands; *command; command++) {
        printf("complete -c redgem -f -n __fish_use_subcommand -a %s", (*command)->name);
        print_fish_description((*command)->summary);
        for (const RgOption *option = (*command)->options; option && option->name; option++) {
            printf("complete -c redgem -n '__fish_seen_subcommand_from %s' -l %s%s", (*command)->name,
                   option->name + strlen("--"), option->value ? " -r" : "");
            print_fish_description(option->help);
        }
    }
}

static RgExitStatus print_completion(const RgArguments *arguments) {
    const char *shell = arguments->operand;
    if (rg_text_matches(shell, "bash")) print_for_bash();
    else if (rg_text_matches(shell, "zsh")) print_for_zsh();
    else if (rg_text_matches(shell, "fish")) print_for_fish();
    else if (!rg_usage_error(arguments->command, "the shell is \"%s\"; choose bash, zsh or fish", shell))
        return RG_EXIT_USAGE;
    return RG_EXIT_SUCCESS;
}

const RgCommand rg_command_completion = {"completion", "SHELL", "Prints the completion script for bash, zsh or fish.",
                                         NULL, print_completion};
