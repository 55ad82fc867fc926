// bench-soak GAME SECONDS SEED plays a game under random input with no renderer. It prints the heap's size, and exits
// with 1 if that kept growing or if there was an error. Only time that is not paused counts.
#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "base/heap.h"
#include "base/process.h"
#include "base/random.h"
#include "base/tree.h"
#include "game/sim.h"

enum { STEPS_A_SECOND = 60, SAMPLES = 360, THIRD = SAMPLES / 3, MOST_PAUSED_FOR_EACH_PLAYED = 5 };

// Megabytes from one third of the play to the next: over an hour, 4 bytes a step.
static const double allowed_growth = 0.28;

typedef struct {
    RgSim *sim;
    RgRandom random;
    RgInput input;
    RgButtons named; // By the game's actions and axes.
    uint64_t played;
    uint32_t levels;
    double heap[SAMPLES]; // Megabytes more than at the start.
} Soak;

static bool once_in(Soak *soak, double seconds) {
    return rg_random_unit(&soak->random) * seconds * STEPS_A_SECOND < 1;
}

static void name_buttons(Soak *soak, const RgButtons *buttons) {
    for (int i = 0; i < RG_BUTTON_WORDS; i++) soak->named.bits[i] |= buttons->bits[i];
}

static void find_named_buttons(Soak *soak, const RgInputMap *map) {
    RG_EACH (axis, map->axes) {
        name_buttons(soak, &axis->negative);
        name_buttons(soak, &axis->positive);
    }
    // Those that begin again or pause are left to chance, or nothing would get far.
    RG_EACH (action, map->actions)
        if (!strstr("menu pause restart reset", action->name)) name_buttons(soak, &action->buttons);
}

static void move_hands(Soak *soak) {
    RgInput *input = &soak->input;
    RgRandom *random = &soak->random;
    bool paused = rg_script_is_paused(soak->sim->script);
    for (RgButton button = 0; button < rg_button_count(); button++) {
        bool down = rg_buttons_has(&input->down, button);
        double usual_wait = down ? 0.7 : rg_buttons_has(&soak->named, button) ? 3 : paused ? 5 : 240;
        if (once_in(soak, usual_wait)) rg_input_set_button(input, button, !down);
    }
    for (RgAxis axis = 0; axis < RG_AXIS_MOUSE_X; axis++)
        if (once_in(soak, 3))
            rg_input_set_axis(input, axis, (float)rg_random_between(random, axis < RG_AXIS_LEFT_TRIGGER ? -1 : 0, 1));
    if (once_in(soak, 0.3)) {
        input->axes[RG_AXIS_MOUSE_X] = (float)rg_random_between(random, -80, 80);
        input->axes[RG_AXIS_MOUSE_Y] = (float)rg_random_between(random, -30, 30);
        input->pointer_x = (float)rg_random_between(random, 0, input->view_width);
        input->pointer_y = (float)rg_random_between(random, 0, input->view_height);
    }
    if (once_in(soak, 5)) input->axes[RG_AXIS_MOUSE_WHEEL] = (float)rg_random_below(random, 5) - 2;
    if (once_in(soak, 2)) rg_input_type(input, rg_random_below(random, 2) ? "é" : "a <b>");
}

static bool play_until(Soak *soak, uint64_t steps, RgError *err) {
    RgSim *sim = soak->sim;
    while (soak->played < steps) {
        const char *level = sim->level;
        move_hands(soak);
        RgInput input = rg_input_take(&soak->input);
        if (!rg_sim_step(sim, &input, err)) return false;
        rg_script_requests(sim->script)->quit = false;
        soak->levels += sim->level != level;
        soak->played += !rg_script_is_paused(sim->script);
        if (sim->steps - soak->played > (steps + 3600) * MOST_PAUSED_FOR_EACH_PLAYED)
            return rg_fail(err, (RgWhere){.file = sim->game->folder}, "stays paused, whatever is pressed");
    }
    return true;
}

static double measure_heap(RgSim *sim) {
    rg_streamer_wait(sim->streamer);
    rg_script_memory_used(sim->script); // Collects the garbage.
    return (double)rg_heap_in_use() / 1e6;
}

static bool play(Soak *soak, double seconds, RgError *err) {
    double start = measure_heap(soak->sim); // Most of that is room which physics reserves and never touches.
    uint32_t visits = 0;
    for (int i = 0; i < SAMPLES; i++) {
        // Random input seldom wins a level, so the first third, which is not judged, visits them all.
        const RgTexts *levels = &soak->sim->game->level_names;
        if (i < THIRD && visits < levels->count && i >= (int)(visits * THIRD / levels->count))
            rg_script_requests(soak->sim->script)->level = levels->items[++visits % levels->count];
        if (!play_until(soak, (uint64_t)(seconds * STEPS_A_SECOND * (i + 1) / SAMPLES), err)) return false;
        soak->heap[i] = measure_heap(soak->sim) - start;
    }
    return true;
}

// Levels and rounds differ in size, but only a leak raises the least and the most alike.
static double print_growth(const Soak *soak) {
    double least[3], most[3];
    for (int i = 0; i < SAMPLES; i++) {
        least[i / THIRD] = i % THIRD ? fmin(least[i / THIRD], soak->heap[i]) : soak->heap[i];
        most[i / THIRD] = i % THIRD ? fmax(most[i / THIRD], soak->heap[i]) : soak->heap[i];
    }
    double growth = fmin(least[2] - least[1], most[2] - most[1]);
    printf("%-12s", soak->sim->game->name);
    for (int i = 0; i < 3; i++) printf("%8.2f -%7.2f", least[i], most[i]);
    printf("%+9.2f%10.1f%9" PRIu64 "%8u%8.1f\n", growth, rg_process_peak_memory_mb(), soak->sim->steps, soak->levels,
           (double)clock() / CLOCKS_PER_SEC);
    return growth;
}

static bool soak_game(const RgGame *game, const char *saves, double seconds, uint64_t seed, RgReport *report,
                      RgError *err) {
    RgViewArea area = rg_screen_area(&game->config.screen, game->config.width, game->config.height);
    RgSimOptions options = {
        .seed = seed, .save_folder = saves, .view_width = area.width, .view_height = area.height, .backtraces = stderr};
    Soak soak = {rg_sim_create(game, &options, report, err),
                 rg_random_start(seed),
                 {.view_width = area.width, .view_height = area.height},
                 .levels = 1};
    find_named_buttons(&soak, &game->config.input_map);
    bool ok = soak.sim && rg_sim_load_level(soak.sim, NULL, err) && play(&soak, seconds, err) &&
              (print_growth(&soak) <= allowed_growth ||
               rg_fail(err, (RgWhere){.file = game->folder}, "takes more and more memory"));
    rg_sim_destroy(soak.sim);
    return ok;
}

int main(int count, char **words) {
    if (count != 4) {
        fputs("usage: bench-soak GAME SECONDS SEED\n", stderr);
        return 2;
    }
    RgReport report = {0};
    RgError err;
    RgGame *game = rg_game_open(words[1], &report);
    char *saves = rg_folder_make_scratch("redgem-saves", &err);
    if (game && !(saves && soak_game(game, saves, strtod(words[2], NULL), strtoull(words[3], NULL, 10), &report, &err)))
        rg_report_error(&report, RG_PROBLEM, &err);
    int status = report.counts[RG_PROBLEM] > 0;
    if (saves) rg_tree_remove(saves);
    free(saves);
    rg_game_close(game);
    rg_report_free(&report);
    return status;
}
