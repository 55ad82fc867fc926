#include "game/export.h"

#include <stdio.h>

#include "base/file.h"
#include "base/text.h"
#include "cli/command.h"

static const RgOption options[] = {
    {"--server", NULL, "write the game's server, with a systemd unit and a Containerfile"},
    {"--archive", NULL, "also pack it, as DIR.tar.gz"},
    {0},
};

static void print_made(const char *what, const char *path, uint64_t size) {
    char shown[1024];
    rg_text_escape(shown, sizeof shown, path);
    printf("%s %s (%.1f MB)\n", what, shown, (double)size / 1e6);
}

static RgExitStatus export_game(const RgArguments *arguments) {
    if (arguments->more.count != 1 || !arguments->more.items[0][0]) {
        rg_usage_error(arguments->command, "export takes a GAME and a DIR to write; put a path with spaces in quotes");
        return RG_EXIT_USAGE;
    }
    RgExportOptions wanted = {.scene = rg_file_exists(arguments->operand) ? arguments->operand : NULL,
                              .folder = arguments->more.items[0],
                              .server = rg_option_text(arguments, "--server"),
                              .archive = rg_option_text(arguments, "--archive")};
    RgReport report = {0};
    RgExportResult result = {0};
    RgGame *game = rg_game_open(arguments->operand, &report);
    bool ok = game && rg_export(game, &wanted, &report, &result);
    if (ok) print_made("Exported", result.program, result.size);
    if (ok && result.archive) print_made("Packed", result.archive, result.archive_size);
    free(result.program);
    free(result.archive);
    rg_game_close(game);
    rg_report_free(&report);
    return ok ? RG_EXIT_SUCCESS : RG_EXIT_FAILURE;
}

const RgCommand rg_command_export = {"export",
                                     "GAME DIR",
                                     "Writes a game as a folder that runs without redgem.",
                                     options,
                                     export_game,
                                     "DIR is new, empty or an earlier export. Its program is named after the game's "
                                     "folder.\n"};
