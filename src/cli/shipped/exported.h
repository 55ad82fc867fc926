// What the programs of an exported game share.
#pragma once
#include "cli/command.h"

// Runs `command` with the game beside the program as its operand. `words` begins with the program's name.
RgExitStatus rg_exported_main(const RgCommand *command, const char *summary, char **words);
