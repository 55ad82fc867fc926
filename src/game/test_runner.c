#include "game/test_runner.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "base/tree.h"
#include "game/border.h"
#include "game/network/rehearsal.h"

// An hour of play. The watchdog cannot see a test that steps for ever, since each step gives it a fresh start.
enum { MAX_STEPS = 60 * 60 * 60 };

typedef struct {
    const RgGame *game;
    const RgTestOptions *options;
    RgReport *report;
    RgTestHost host;
    RgSim *sim;
    RgRehearsal *rehearsal; // Owns `sim`, in a test with a server. Otherwise NULL.
    RgInput next_input;
    RgDisplay *display; // Opened for a test's first screenshot.
    RgBorder *border;   // With the display.
    int width, height;  // Of the picture, with any borders.
    char *save_folder;  // Empty for each test.
    RgTestTally tally;
} Runner;

static bool step(void *user, RgError *err) {
    Runner *runner = user;
    if (runner->sim->steps >= MAX_STEPS)
        return rg_fail(err, (RgWhere){0}, "the test has played for an hour; make its loop end, or use wait_until");
    RgInput input = rg_input_take(&runner->next_input);
    if (runner->rehearsal) rg_rehearsal_step(runner->rehearsal);
    return runner->rehearsal || rg_sim_step(runner->sim, &input, err);
}

static bool load_requested_level(void *user, RgError *err) {
    return rg_sim_load_requested_level(((Runner *)user)->sim, err);
}

static bool screenshot_of(void *user, RgSim *sim, const char *name, RgError *err) {
    Runner *runner = user;
    if (!name[0] || strchr(name, '/'))
        return rg_fail(err, (RgWhere){0}, "\"%s\" is not a plain file name; choose the folder with --screenshots",
                       name);
    RgDisplayOptions wanted = {.game_folder = runner->game->folder,
                               .gpu = runner->options->gpu,
                               .width = runner->width,
                               .height = runner->height,
                               .headless = true};
    if (!runner->display) runner->display = rg_display_open(&wanted, runner->report, err);
    if (!runner->display) return false;
    rg_display_observe(runner->display, sim->world);
    if (!runner->border) runner->border = rg_border_create(runner->game, runner->report);
    const RgDrawList *overlay = rg_ui_draw(sim->ui, runner->next_input.view_width, runner->next_input.view_height, 1);
    RgPicture picture = {
        sim->world, sim->clock, 1, &sim->player_options.now, overlay, .screen = &runner->game->config.screen};
    rg_border_show(runner->border, runner->display, &picture);
    rg_display_draw(runner->display, &picture);

    const char *ending = rg_text_ends_with(name, ".png") || rg_text_ends_with(name, ".pfm") ? "" : ".png";
    const char *folder = runner->options->screenshots;
    char *path = folder ? rg_format("%s/%s%s", folder, name, ending)
                        : rg_format("%s/tests/screenshots/%s%s", runner->game->folder, name, ending);
    bool ok = rg_display_save(runner->display, path, err);
    if (ok) fprintf(runner->options->output, "wrote %s\n", path);
    free(path);
    return ok;
}

static bool screenshot(void *user, const char *name, RgError *err) {
    return screenshot_of(user, ((Runner *)user)->sim, name, err);
}

// With no `test`, it has no level and prints nothing.
static bool open_sim(Runner *runner, const json_t *test, RgError *err) {
    const RgTestOptions *options = runner->options;
    runner->save_folder = rg_folder_make_scratch("redgem-saves", &(RgError){0});
    runner->width = options->width ? options->width : runner->game->config.width;
    runner->height = options->height ? options->height : runner->game->config.height;
    RgViewArea area = rg_screen_area(&runner->game->config.screen, runner->width, runner->height);
    runner->next_input = (RgInput){.view_width = area.width, .view_height = area.height};
    RgSimOptions wanted = {.seed = (uint64_t)json_integer_value(json_object_get(test, "seed")),
                           .save_folder = runner->save_folder,
                           .view_width = runner->next_input.view_width,
                           .view_height = runner->next_input.view_height,
                           .output = test ? options->output : NULL,
                           .backtraces = options->backtraces};
    const char *scene = json_string_value(json_object_get(test, "scene"));
    if (!json_is_true(json_object_get(test, "server"))) {
        runner->sim = rg_sim_create(runner->game, &wanted, runner->report, err);
        return runner->sim && (!test || rg_sim_load_level(runner->sim, scene, err));
    }
    runner->rehearsal = rg_rehearsal_open(runner->game, &(RgRehearsalOptions){wanted, scene, screenshot_of, runner},
                                          runner->report, err);
    if (!runner->rehearsal) return false;
    runner->sim = rg_rehearsal_sim(runner->rehearsal);
    runner->host.clients = rg_rehearsal_clients(runner->rehearsal);
    return true;
}

// Returns how many errors its scripts raised.
static uint32_t close_sim(Runner *runner) {
    rg_display_close(runner->display);
    runner->display = NULL;
    rg_border_destroy(runner->border);
    runner->border = NULL;
    uint32_t errors = runner->sim ? rg_script_error_count(runner->sim->script) : 0;
    if (runner->rehearsal) errors = rg_rehearsal_close(runner->rehearsal);
    else rg_sim_destroy(runner->sim);
    runner->sim = NULL;
    runner->rehearsal = NULL;
    runner->host.clients = NULL;
    if (runner->save_folder) rg_tree_remove(runner->save_folder);
    free(runner->save_folder);
    return errors;
}

static bool run_test(Runner *runner, RgWhere where, size_t index, const json_t *test) {
    RgError err;
    bool ok = open_sim(runner, test, &err);
    if (ok) {
        json_t *tests = rg_script_load_tests(runner->sim->script, &runner->host, where.file);
        if (tests) rg_script_run_test(runner->sim->script, where, index);
        json_decref(tests);
    } else {
        rg_report(runner->report, RG_PROBLEM, where, "%s", err.text);
    }
    return close_sim(runner) == 0 && ok;
}

static void count(Runner *runner, RgWhere where, bool passed) {
    char name[512];
    rg_text_escape(name, sizeof name, where.object);
    fprintf(runner->options->output, "%s %s: %s\n", passed ? "ok  " : "FAIL", rg_path_name(where.file), name);
    fflush(runner->options->output);
    ++*(passed ? &runner->tally.passed : &runner->tally.failed);
    if (!passed) rg_map_clear(&runner->report->seen); // The next test that fails the same way should say so too.
}

static void run_file(Runner *runner, const char *path) {
    RgError err;
    json_t *tests = NULL, *test;
    if (open_sim(runner, NULL, &err)) tests = rg_script_load_tests(runner->sim->script, &runner->host, path);
    else rg_report_error(runner->report, RG_PROBLEM, &err);
    close_sim(runner);
    if (!tests) count(runner, (RgWhere){.file = path, .object = "cannot be loaded"}, false);
    else if (!json_array_size(tests))
        rg_report(runner->report, RG_WARNING, (RgWhere){.file = path}, "has no tests; write test \"name\" do ... end");

    const char *only = runner->options->only;
    size_t index;
    json_array_foreach (tests, index, test) {
        const char *name = json_string_value(json_object_get(test, "name"));
        RgWhere where = {.file = path, .object = name ? name : ""};
        if (!only || strstr(where.object, only) || strstr(rg_path_name(path), only))
            count(runner, where, run_test(runner, where, index, test));
    }
    json_decref(tests);
}

RgTestTally rg_run_tests(const RgGame *game, const RgTestOptions *options, RgReport *report) {
    Runner runner = {.game = game, .options = options, .report = report};
    runner.host = (RgTestHost){&runner, &runner.next_input, step, load_requested_level, screenshot};
    char *folder = rg_path_find(game->folder, "tests");
    RgTexts names = folder ? rg_folder_list(folder) : (RgTexts){0};
    RG_EACH (name, names) {
        char *path = rg_path_join(folder, *name);
        if (rg_text_ends_with(path, "_test.rb")) run_file(&runner, path);
        free(path);
    }
    rg_texts_free(&names);
    free(folder);
    return runner.tally;
}
