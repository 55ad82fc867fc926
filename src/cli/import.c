#include "game/import.h"

#include <stdio.h>

#include "cli/command.h"

static const RgOption options[] = {
    {"--game", "DIR", "the game whose prefabs/ it goes in; by default the present folder"},
    {"--replace", NULL, "write over a prefab of that name"},
    {0},
};

static RgExitStatus import(const RgArguments *arguments) {
    const char *game = rg_option_text(arguments, "--game");
    RgImportOptions wanted = {arguments->operand, game ? game : ".", .replace = rg_option_text(arguments, "--replace")};
    RgReport report = {0};
    RgError err;
    char *prefab = rg_import_prefab(&wanted, &report, &err);
    RgExitStatus status = prefab ? RG_EXIT_SUCCESS : RG_EXIT_FAILURE;
    if (prefab) printf("wrote %s\n", prefab);
    else rg_report_error(&report, RG_PROBLEM, &err);
    free(prefab);
    rg_report_free(&report);
    return status;
}

const RgCommand rg_command_import = {"import", "FILE", "Turns a .blend, .fbx or .obj into a prefab, through Blender.",
                                     options, import};
