#include "cli/command.h"

int main(int count, char **words) {
    return (int)rg_commands_main(words + (count > 0));
}
