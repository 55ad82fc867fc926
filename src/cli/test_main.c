// redgem-test, which is `redgem test` under a name of its own.
#include "cli/command.h"

int main(int count, char **words) {
    return (int)rg_command_main(&rg_command_test, words + (count > 0));
}
