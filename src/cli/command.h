// A command of the program. Each has a file of its own, is declared here, and is listed in commands.c.
#pragma once
#include "base/array.h"
#include "base/error.h"

typedef enum { RG_EXIT_SUCCESS, RG_EXIT_FAILURE, RG_EXIT_USAGE } RgExitStatus;

typedef struct {
    const char *name;  // "--frames".
    const char *value; // What follows it, as the help shows it: "N". NULL if nothing does.
    const char *help;
} RgOption;

typedef struct RgArguments RgArguments;

typedef struct {
    const char *name;
    const char *operand; // The one argument that is not an option, as the help shows it: "GAME". Or "" for none.
    const char *summary;
    const RgOption *options; // Ends with {0}. May be NULL.
    RgExitStatus (*run)(const RgArguments *arguments);
    const char *more; // If it takes further arguments, the help on them.
} RgCommand;

extern const RgCommand rg_command_run, rg_command_check, rg_command_bake, rg_command_test, rg_command_info,
    rg_command_new, rg_command_import, rg_command_schema, rg_command_scene, rg_command_properties, rg_command_edit;
extern const RgCommand rg_command_export, rg_command_manual, rg_command_completion, rg_command_serve, rg_command_bots;
extern const RgCommand *const rg_commands[]; // Ends with NULL.

typedef struct {
    const RgOption *option;
    const char *value; // "" for an option that takes none.
} RgGivenOption;

struct RgArguments {
    const RgCommand *command;
    const char *operand;
    RG_ARRAY(const char *) more;
    RG_ARRAY(RgGivenOption) given; // In the order typed.
    double process_start;          // By rg_clock_seconds.
};

// The value last given for the option, or NULL.
const char *rg_option_text(const RgArguments *arguments, const char *name);
// Each leaves its result alone if the option is absent, and prints the mistake and returns false if it is wrong.
bool rg_option_count(const RgArguments *arguments, const char *name, uint64_t *count);
bool rg_option_within(const RgArguments *arguments, const char *name, uint64_t least, uint64_t most, uint64_t *count);
bool rg_option_size(const RgArguments *arguments, int *width, int *height); // --size
bool rg_option_gpu(const RgArguments *arguments, const char **gpu);         // --gpu

// Prints what is wrong with the command line, and where help is. Returns false.
bool rg_usage_error(const RgCommand *command, const char *format, ...) RG_PRINTF(2, 3);

// Parses `words`, which follow the command's name and end with NULL, and runs it.
RgExitStatus rg_command_main(const RgCommand *command, char **words);
// The same for a whole command line, less the program's name.
RgExitStatus rg_commands_main(char **words);
