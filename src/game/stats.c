#include "game/stats.h"

#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>

#include "asset/json.h"

// getrusage alone would also count the memory of whichever program started this one.
static double peak_memory_mb(void) {
    static const char label[] = "VmHWM:";
    struct rusage usage;
    double kilobytes = getrusage(RUSAGE_SELF, &usage) == 0 ? (double)usage.ru_maxrss : 0;
    FILE *status = fopen("/proc/self/status", "re");
    for (char line[256]; status && fgets(line, sizeof line, status);)
        if (strncmp(line, label, strlen(label)) == 0) kilobytes = strtod(line + strlen(label), NULL);
    if (status) fclose(status);
    return kilobytes / 1024;
}

static json_t *mean_times_by_system(const RgFrameTimes *times, const RgSim *sim) {
    double to_ms = 1000.0 / (times->frame_ms.count ? times->frame_ms.count : 1);
    json_t *means = json_object();
    for (RgSystem system = 0; system < RG_SYSTEM_COUNT; system++)
        json_object_set_new(means, rg_system_name(system), json_real(sim->seconds_in[system] * to_ms));
    json_object_set_new(means, "render", json_real(times->seconds_drawing * to_ms));
    return means;
}

void rg_stats_add_reload(RgFrameTimes *times, const char *game_folder, const char *file) {
    char *path = rg_path_join(game_folder, file);
    struct stat status;
    struct timespec now;
    if (stat(path, &status) == 0 && timespec_get(&now, TIME_UTC)) {
        double ms =
            (double)(now.tv_sec - status.st_ctim.tv_sec) * 1e3 + (double)(now.tv_nsec - status.st_ctim.tv_nsec) / 1e6;
        if (!times->reloads) times->reloads = json_array();
        json_array_append_new(times->reloads, json_pack("{s:s, s:f}", "file", file, "ms", ms));
    }
    free(path);
}

bool rg_stats_write(const RgFrameTimes *times, const RgSim *sim, const RgDisplay *display, const char *path,
                    RgError *err) {
    json_t *frames = json_array();
    RG_EACH (ms, times->frame_ms) json_array_append_new(frames, json_real(*ms));
    json_t *stats =
        json_pack("{s:s, s:f, s:f, s:i, s:i, s:{}, s:o, s:I, s:o}", "renderer", "none", "first_frame_ms",
                  times->first_frame_ms, "peak_rss_mb", peak_memory_mb(), "draw_calls", 0, "triangles", 0, "pass_ms",
                  "system_ms", mean_times_by_system(times, sim), "steps", (json_int_t)sim->steps, "frame_ms", frames);
    if (times->reloads) json_object_set(stats, "reloads", times->reloads);
    if (display) rg_display_add_stats(display, stats);
    bool ok = rg_json_write(stats, path, err);
    json_decref(stats);
    return ok;
}
