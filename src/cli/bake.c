#include "cli/bake.h"

#include <stdio.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/process.h"
#include "base/text.h"
#include "cli/command.h"
#include "game/baking.h"
#include "script/script.h"

enum { BAR_WIDTH = 30 };

static const RgOption options[] = {
    {"--scene", "NAME", "bake only this level"},
    {"--if-needed", NULL, "skip levels whose baked light is up to date"},
    {0},
};

typedef struct {
    char name[256];
    bool on_terminal;
    int shown; // Percent; -1 before the first.
} Bar;

// A log gets a line for each quarter, and a terminal one line that is redrawn.
static bool show_progress(void *user, float done) {
    Bar *bar = user;
    int percent = bar->on_terminal ? (int)(done * 100) : (int)(done * 4) * 25, filled = percent * BAR_WIDTH / 100;
    if (percent == bar->shown) return true;
    bar->shown = percent;
    char marks[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++) marks[i] = i < filled ? '#' : '-';
    fprintf(stderr, "baking %s [%s] %3d%%%c", bar->name, marks, percent, bar->on_terminal ? '\r' : '\n');
    return true;
}

static bool bake_scene(RgBakeRequest request, bool quiet, RgReport *report) {
    Bar bar = {.on_terminal = rg_process_errors_go_to_terminal(), .shown = -1};
    rg_text_escape(bar.name, sizeof bar.name, request.scene_path);
    double start = rg_clock_seconds();
    RgError err;
    request.progress = (RgBakeProgress){show_progress, &bar};
    RgBakeOutcome outcome = rg_bake_scene(&request, report, &err);
    if (bar.on_terminal && bar.shown >= 0) fputc('\n', stderr);
    if (outcome == RG_BAKE_FAILED) rg_report_error(report, RG_PROBLEM, &err);
    if (outcome == RG_BAKE_FAILED || quiet) return outcome != RG_BAKE_FAILED;
    if (outcome == RG_BAKE_WRITTEN) printf("%s: baked in %.1f s\n", bar.name, rg_clock_seconds() - start);
    else printf("%s: %s\n", bar.name, outcome == RG_BAKE_EMPTY ? "has no still surfaces to bake" : "is up to date");
    fflush(stdout);
    return true;
}

typedef struct {
    bool quiet, ok;
} RegionBakes;

static void bake_region(void *user, RgBakeRequest request, RgReport *report) {
    RegionBakes *bakes = user;
    bakes->ok = bake_scene(request, bakes->quiet, report) && bakes->ok;
}

static bool bake_level(const RgGame *game, const char *path, bool only_if_needed, bool quiet, RgReport *report) {
    RgBakeRequest request = {game->folder, path, only_if_needed};
    RegionBakes bakes = {quiet, bake_scene(request, quiet, report)};
    if (bakes.ok) rg_bake_regions(request, bake_region, &bakes, report);
    return bakes.ok;
}

static bool bake_levels(const RgGame *game, const char *level_name, bool only_if_needed, bool quiet, RgReport *report) {
    RgError err;
    const char *only = level_name ? rg_script_find_level(&game->level_names, level_name, &err) : NULL;
    if (level_name && !only) {
        rg_report_error(report, RG_PROBLEM, &err);
        return false;
    }
    bool ok = true;
    RG_EACH (name, game->level_names)
        if (!only || strcmp(*name, only) == 0)
            ok = bake_level(game, rg_game_level_path(game, *name), only_if_needed, quiet, report) && ok;
    return ok;
}

bool rg_bake_before_playing(const RgGame *game, RgReport *report) {
    return bake_levels(game, NULL, true, true, report);
}

static RgExitStatus bake(const RgArguments *arguments) {
    RgReport report = {0};
    RgGame *game = rg_game_open(arguments->operand, &report);
    const char *level = rg_option_text(arguments, "--scene");
    if (game && !level && rg_file_exists(arguments->operand)) level = game->level_names.items[0];
    bool ok = game && bake_levels(game, level, rg_option_text(arguments, "--if-needed"), false, &report);
    rg_game_close(game);
    rg_report_free(&report);
    return ok ? RG_EXIT_SUCCESS : RG_EXIT_FAILURE;
}

const RgCommand rg_command_bake = {"bake", "GAME", "Bakes the indirect light of a game's levels and regions.", options,
                                   bake};
