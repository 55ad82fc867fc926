#include "game/stats.h"

#include "asset/json.h"
#include "base/clock.h"
#include "base/file_guard.h"
#include "base/process.h"

static json_t *mean_times_by_system(const RgFrameTimes *times, const RgSim *sim) {
    double to_ms = 1000.0 / (times->frame_ms.count ? times->frame_ms.count : 1);
    json_t *means = json_object();
    for (RgSystem system = 0; system < RG_SYSTEM_COUNT; system++)
        json_object_set_new(means, rg_system_name(system), json_real(sim->seconds_in[system] * to_ms));
    json_object_set_new(means, "render", json_real(times->seconds_drawing * to_ms));
    return means;
}

void rg_stats_begin_reload(RgFrameTimes *times, const char *game_folder, const char *file) {
    char *path = rg_path_join(game_folder, file);
    double age;
    if (rg_file_age(path, &age)) RG_PUSH(times->reloads, (RgReloadTime){rg_copy_text(file), rg_clock_seconds() - age});
    free(path);
}

void rg_stats_end_reloads(RgFrameTimes *times) {
    for (uint32_t i = times->reloads.count; i-- > 0 && times->reloads.items[i].shown == 0;)
        times->reloads.items[i].shown = rg_clock_seconds();
}

void rg_stats_free(RgFrameTimes *times) {
    RG_EACH (reload, times->reloads) free(reload->file);
    free(times->reloads.items);
    free(times->frame_ms.items);
    free(times->frame_cpu_ms.items);
}

bool rg_stats_write(const RgFrameTimes *times, const RgSim *sim, const RgDisplay *display, const char *path,
                    RgError *err) {
    json_t *frames = json_array();
    RG_EACH (ms, times->frame_ms) json_array_append_new(frames, json_real(*ms));
    json_t *stats = json_pack("{s:s, s:f, s:f, s:i, s:i, s:{}, s:o, s:I, s:o}", "renderer", "none", "first_frame_ms",
                              times->first_frame_ms, "peak_rss_mb", rg_process_peak_memory_mb(), "draw_calls", 0,
                              "triangles", 0, "pass_ms", "system_ms", mean_times_by_system(times, sim), "steps",
                              (json_int_t)sim->steps, "frame_ms", frames);
    json_object_set_new(stats, "frame_cpu_ms", frames = json_array());
    RG_EACH (ms, times->frame_cpu_ms) json_array_append_new(frames, json_real(*ms));
    if (times->reloads.count) json_object_set_new(stats, "reloads", json_array());
    RG_EACH (reload, times->reloads)
        json_array_append_new(json_object_get(stats, "reloads"), json_pack("{s:s, s:f}", "file", reload->file, "ms",
                                                                           (reload->shown - reload->saved) * 1000));
    if (display) rg_display_add_stats(display, stats);
    bool ok = rg_json_write(stats, path, err);
    json_decref(stats);
    return ok;
}
