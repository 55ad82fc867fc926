#include "cli/command.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "base/text.h"
#include "game/config.h"

// An exported game's program is a command of its own, which is named as it is typed: "./platformer".
static const char *program_before(const RgCommand *command) {
    return command && strchr(command->name, '/') ? "" : "redgem ";
}

bool rg_usage_error(const RgCommand *command, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *message = rg_format_list(format, values), shown[1024];
    va_end(values);
    rg_text_escape(shown, sizeof shown, message);
    free(message);
    fprintf(stderr, "error: %s\nFor the usage, run: %s%s%s--help\n", shown, program_before(command),
            command ? command->name : "", command ? " " : "");
    return false;
}

const char *rg_option_text(const RgArguments *arguments, const char *name) {
    const char *value = NULL;
    RG_EACH (given, arguments->given)
        if (strcmp(given->option->name, name) == 0) value = given->value;
    return value;
}

// Returns what follows the digits, or NULL if there are none or too many.
static const char *read_count(const char *text, uint64_t *count) {
    char *end;
    errno = 0;
    *count = (uint64_t)strtoll(text, &end, 10);
    return text[0] >= '0' && text[0] <= '9' && !errno ? end : NULL;
}

bool rg_option_count(const RgArguments *arguments, const char *name, uint64_t *count) {
    const char *text = rg_option_text(arguments, name), *rest = text ? read_count(text, count) : "";
    return (rest && !*rest) ||
           rg_usage_error(arguments->command, "%s is \"%s\"; give a whole number, 0 or more", name, text);
}

bool rg_option_within(const RgArguments *arguments, const char *name, uint64_t least, uint64_t most, uint64_t *count) {
    const char *text = rg_option_text(arguments, name), *rest = text ? read_count(text, count) : NULL;
    return !text || (rest && !*rest && *count >= least && *count <= most) ||
           rg_usage_error(arguments->command, "%s is \"%s\"; give a whole number from %" PRIu64 " to %" PRIu64, name,
                          text, least, most);
}

bool rg_option_size(const RgArguments *arguments, int *width, int *height) {
    const char *text = rg_option_text(arguments, "--size");
    if (!text) return true;
    uint64_t across = 0, down = 0;
    const char *rest = read_count(text, &across);
    rest = rest && (*rest == 'x' || *rest == 'X') ? read_count(rest + 1, &down) : NULL;
    if (!rest || *rest || !across || !down || across > RG_MAX_VIEW_SIDE || down > RG_MAX_VIEW_SIDE)
        return rg_usage_error(arguments->command, "--size is \"%s\"; give it as 1280x720, with each side from 1 to %d",
                              text, RG_MAX_VIEW_SIDE);
    *width = (int)across;
    *height = (int)down;
    return true;
}

bool rg_option_gpu(const RgArguments *arguments, const char **gpu) {
    static const char *const choices[] = {"auto", "dedicated", "integrated"};
    const char *text = rg_option_text(arguments, "--gpu");
    if (!text) return true;
    for (size_t i = 0; i < RG_COUNT(choices); i++) {
        if (!rg_text_matches(text, choices[i])) continue;
        *gpu = choices[i];
        return true;
    }
    return rg_usage_error(arguments->command, "--gpu is \"%s\"; choose auto, dedicated or integrated", text);
}

static void print_help(const RgCommand *command) {
    printf("usage: %s%s%s%s%s\n%s\n", program_before(command), command->name, command->operand[0] ? " " : "",
           command->operand, command->options ? " [OPTION...]" : "", command->summary);
    if (command->more) printf("\n%s", command->more);
    if (command->options) printf("\noptions:\n");
    for (const RgOption *option = command->options; option && option->name; option++) {
        int used = printf("  %s %s", option->name, option->value ? option->value : "");
        printf("%*s%s\n", used < 24 ? 24 - used : 1, "", option->help);
    }
}

static const RgOption *find_option(const RgCommand *command, const char *word) {
    char name[128];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    RgSpelling spelling = {.typed = name};
    for (const RgOption *option = command->options; option && option->name; option++) {
        if (strcmp(name, option->name) == 0) return option;
        rg_spelling_offer(&spelling, option->name);
    }
    if (spelling.best)
        rg_usage_error(command, "%s is not an option of %s; did you mean %s?", name, command->name, spelling.best);
    else rg_usage_error(command, "%s is not an option of %s", name, command->name);
    return NULL;
}

// Advances `*words` to the last word that it used.
static bool parse_option(RgArguments *arguments, char ***words) {
    const char *word = **words, *equals = strchr(word, '='), *next = (*words)[1], *value = "";
    const RgOption *option = find_option(arguments->command, word);
    if (!option) return false;
    if (equals && !option->value) return rg_usage_error(arguments->command, "%s takes no value", option->name);
    if (equals) value = equals + 1;
    else if (option->value && next && strncmp(next, "--", 2) != 0) value = *++*words;
    if (option->value && !value[0])
        return rg_usage_error(arguments->command, "%s needs a value: %s %s", option->name, option->name, option->value);
    RG_PUSH(arguments->given, (RgGivenOption){option, value});
    return true;
}

static bool parse(RgArguments *arguments, char **words) {
    const RgCommand *command = arguments->command;
    for (bool options_ended = false; *words; words++) {
        if (!options_ended && strcmp(*words, "--") == 0) {
            options_ended = true;
        } else if (!options_ended && (*words)[0] == '-') {
            if (!parse_option(arguments, &words)) return false;
        } else if (!command->operand[0]) {
            return rg_usage_error(command, "%s takes no argument; leave out \"%s\"", command->name, *words);
        } else if (arguments->operand && command->more) {
            RG_PUSH(arguments->more, *words);
        } else if (arguments->operand) {
            return rg_usage_error(command, "%s takes one %s, and \"%s\" is a second; put a path with spaces in quotes",
                                  command->name, command->operand, *words);
        } else {
            arguments->operand = *words;
        }
    }
    return arguments->operand || !command->operand[0] ||
           rg_usage_error(command, "%s needs a %s", command->name, command->operand);
}

RgExitStatus rg_command_main(const RgCommand *command, char **words) {
    for (char **word = words; *word; word++) {
        if (strcmp(*word, "--help") != 0 && strcmp(*word, "-h") != 0) continue;
        print_help(command);
        return RG_EXIT_SUCCESS;
    }
    // Until now the process has only been loading its libraries, so its processor time is its age.
    RgArguments arguments = {.command = command,
                             .process_start = rg_clock_seconds() - (double)clock() / CLOCKS_PER_SEC};
    RgExitStatus status = parse(&arguments, words) ? command->run(&arguments) : RG_EXIT_USAGE;
    free(arguments.more.items);
    free(arguments.given.items);
    return status;
}
