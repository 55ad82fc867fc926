#include <stdio.h>

#include "cli/command.h"
#include "world/plan.h"

static RgExitStatus print_schema(const RgArguments *arguments) {
    (void)arguments;
    json_t *schema = rg_plan_json_schema();
    json_dumpf(schema, stdout, JSON_INDENT(1) | JSON_REAL_PRECISION(9));
    putchar('\n');
    json_decref(schema);
    return RG_EXIT_SUCCESS;
}

const RgCommand rg_command_schema = {"schema", "", "Prints a JSON Schema of text scenes, for completion in editors.",
                                     NULL, print_schema};
