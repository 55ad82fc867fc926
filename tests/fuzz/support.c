#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "fuzz.h"

static char folder[] = "/tmp/redgem-fuzz-XXXXXX";
static RgGame *game;
static RgSim *kept_sim; // Starting Ruby takes far longer than reading a file.

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void clean_up(void) {
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    rg_sim_destroy(kept_sim);
    rg_game_close(game);
    rg_report_free(fuzz_report());
}

const char *fuzz_write(const char *name, const void *data, size_t size) {
    static char path[PATH_MAX];
    if (!path[0] && (!mkdtemp(folder) || atexit(clean_up) != 0)) abort();
    snprintf(path, sizeof path, "%s/%s", folder, name);
    char *above = rg_path_folder(path);
    rg_folder_make(above, &(RgError){0});
    free(above);
    remove(path); // Some file systems flush a file that is written over.
    FILE *out = fopen(path, "wb");
    if (!out || fwrite(data, 1, size, out) != size || fclose(out) != 0) abort();
    return path;
}

void fuzz_write_text(const char *name, const char *text) {
    fuzz_write(name, text, strlen(text));
}

static void ignore(void *user, RgSeverity severity, const char *text) {
    (void)user, (void)severity, (void)text;
}

RgReport *fuzz_report(void) {
    static RgReport report = {.sink = ignore};
    rg_map_clear(&report.seen);
    return &report;
}

RgSim *fuzz_start(void) {
    if (!game) game = rg_game_open(folder, fuzz_report());
    RgSimOptions options = {.save_folder = folder, .view_width = 64, .view_height = 64};
    if (game && !kept_sim) kept_sim = rg_sim_create(game, &options, fuzz_report(), &(RgError){0});
    if (!kept_sim) abort();
    rg_sim_load_level(kept_sim, NULL, &(RgError){0});
    return kept_sim;
}

void fuzz_finish(RgSim *sim) {
    for (int i = 0; i < 2 && sim->level; i++)
        rg_sim_step(sim, &(RgInput){.view_width = 64, .view_height = 64}, &(RgError){0});
    fuzz_report();
}
