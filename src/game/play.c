#include "game/play.h"

#include <inttypes.h>
#include <time.h>

#include "base/clock.h"
#include "base/process.h"
#include "game/border.h"
#include "game/debug_overlay.h"
#include "game/dump.h"
#include "game/kept_options.h"
#include "game/recording.h"
#include "game/reload.h"
#include "game/stats.h"
#include "platform/devices.h"
#include "script/sharing.h"

// Seconds. Catching up on a longer stall would take so many steps that the next frame would stall as well.
static const double max_catch_up = 0.25;
// Seconds. Where vsync is asked for but has no effect, as in a hidden window, this keeps a core from spinning.
static const double shortest_synced_frame = 0.002;

typedef struct {
    RgGame *game;
    const RgPlayOptions *options;
    RgReport *report;
    RgSim *sim;
    RgDisplay *display;            // NULL with no_render.
    RgDevices *devices;            // NULL without a window.
    RgSpeaker *speaker;            // NULL without a window or an audio device.
    RgDebugOverlay *debug_overlay; // NULL with no_render.
    RgBorder *border;              // NULL with no_render, or with no fixed shape.
    RgReloader *reloader;          // NULL without `watch`.
    RgOnline *online;              // NULL when playing alone.
    RgKeptOptions kept_options;
    bool fullscreen, vsync; // The options, when the window last followed them.
    RgPlayStart start;
    RgRecorder recorder;
    RgReplay replay;
    RgFrameTimes times;
    uint64_t frames;
    bool interrupted;
    RgError err;
} Play;

static RgPlayStart choose_start(const Play *play) {
    const RgPlayOptions *options = play->options;
    RgPlayStart start = {.view_width = play->game->config.width,
                         .view_height = play->game->config.height,
                         .options = play->kept_options.read};
    if (options->replay) start = play->replay.start;
    else if (!options->has_frames) start.seed = rg_hash_number((uint64_t)time(NULL), (uint64_t)clock()) >> 33;
    if (options->has_seed) start.seed = options->seed;
    if (options->scene) start.scene = options->scene;
    if (options->width && !options->replay) {
        start.view_width = options->width;
        start.view_height = options->height;
    }
    if (!options->replay) {
        RgViewArea area = rg_screen_area(&play->game->config.screen, start.view_width, start.view_height);
        start.view_width = area.width;
        start.view_height = area.height;
    }
    return start;
}

static bool load_level(void *user, RgError *err) {
    Play *play = user;
    const RgPlayOptions *options = play->options;
    if (!play->online && !rg_sim_load_level(play->sim, play->start.scene, err)) return false;
    play->start.scene = play->sim->level;
    return !options->record_input || rg_recorder_open(&play->recorder, options->record_input, &play->start, err);
}

static bool load_and_open_display(Play *play) {
    const RgPlayOptions *options = play->options;
    const RgPlayStart *start = &play->start;
    const RgConfig *config = &play->game->config;
    play->fullscreen = play->sim->player_options.now.fullscreen;
    play->vsync = play->sim->player_options.now.vsync;
    RgDisplayOptions wanted = {.title = config->title ? config->title : play->game->name,
                               .game_folder = play->game->folder,
                               .gpu = options->gpu,
                               .width = options->width    ? options->width
                                        : options->replay ? start->view_width
                                                          : config->width,
                               .height = options->height   ? options->height
                                         : options->replay ? start->view_height
                                                           : config->height,
                               .headless = options->headless,
                               .fullscreen = play->fullscreen && !options->width && !options->replay,
                               .suit_display = !options->width && !options->replay,
                               .vsync = play->vsync && !options->has_frames,
                               .measure = options->stats,
                               .meanwhile = load_level,
                               .user = play};
    play->display = rg_display_open(&wanted, play->report, &play->err);
    if (!play->display) return false;
    if (options->width) play->fullscreen = play->sim->player_options.now.fullscreen; // --size outranks `setup`.
    play->debug_overlay = rg_debug_overlay_create();
    play->border = rg_border_create(play->game, play->report);
    if (!options->headless) play->devices = rg_devices_open(rg_display_window(play->display), config->dead_zone);
    if (!options->headless) play->speaker = rg_speaker_open(play->game->folder, play->report);
    rg_display_observe(play->display, play->sim->world);
    rg_streamer_set_renderer(play->sim->streamer, rg_display_renderer(play->display));
    return true;
}

static bool begin(Play *play) {
    const RgPlayOptions *options = play->options;
    if (options->watch) play->reloader = rg_reloader_create(play->game->folder, true, play->report);
    if (options->replay && !rg_replay_read(&play->replay, options->replay, &play->err)) return false;
    // A run that should be the same on every machine neither reads nor writes this player's options.
    if (!options->replay && !options->has_frames)
        rg_kept_options_open(&play->kept_options, play->game->name, play->report);
    RgPlayStart start = play->start = choose_start(play);
    RgSimOptions wanted = {.seed = start.seed,
                           .camera = options->camera,
                           .environment = options->environment,
                           .player_options = start.options,
                           .save_folder = play->game->save_folder,
                           .view_width = start.view_width,
                           .view_height = start.view_height,
                           .output = stdout,
                           .backtraces = stderr};
    play->sim = rg_sim_create(play->game, &wanted, play->report, &play->err);
    if (!play->sim) return false;
    if (rg_is_online(&options->online)) play->online = rg_online_join(play->sim, &options->online, &play->err);
    if (rg_is_online(&options->online) && !play->online) return false;
    return options->no_render ? load_level(play, &play->err) : load_and_open_display(play);
}

static RgInput next_input(Play *play) {
    if (play->options->replay) return rg_replay_input(&play->replay, play->sim->steps);
    if (!play->devices) return play->sim->input;
    RgInput input = rg_devices_take(play->devices);
    rg_screen_fit_input(&play->game->config.screen, &input);
    return input;
}

static void follow_options(Play *play) {
    const RgOptionValues *now = &play->sim->player_options.now;
    RgWindow *window = rg_display_window(play->display);
    if (now->fullscreen != play->fullscreen && !play->options->replay)
        rg_window_set_fullscreen(window, now->fullscreen);
    if (now->vsync != play->vsync && !play->options->has_frames) rg_window_set_vsync(window, now->vsync);
    play->fullscreen = now->fullscreen;
    play->vsync = now->vsync;
}

// A server does this for its own players. A run that should be the same each time leaves nothing behind.
static void save_lone_player(const Play *play, bool closing) {
    const RgNetworkSettings *network = &play->game->config.network;
    if (!network->texts || play->online || play->options->has_frames || play->options->replay) return;
    if (closing || play->sim->steps % (uint64_t)lround(network->save_every / RG_STEP_SECONDS) == 0)
        rg_script_save_player(play->sim->script, 1);
}

static bool step(Play *play) {
    RgInput input = next_input(play);
    double before = rg_clock_seconds();
    bool behind = rg_streamer_is_behind(play->sim->streamer);
    play->times.seconds_drawing += rg_clock_seconds() - before;
    if (!play->options->replay) input.loading = behind && (play->online || !play->options->has_frames);
    if (play->recorder.file && !rg_recorder_add(&play->recorder, &input, &play->err)) return false;
    if (play->online) {
        play->interrupted |= !rg_online_step(play->online, &input);
    } else if (!rg_sim_step(play->sim, &input, &play->err)) {
        if (!play->reloader) return false;
        rg_report_error(play->report, RG_PROBLEM, &play->err); // The level that was asked for may yet be mended.
    }
    save_lone_player(play, false);
    rg_speaker_follow(play->speaker, play->sim->audio);
    rg_kept_options_follow(&play->kept_options, &play->sim->player_options, false, play->report);
    if (!play->display) return true;
    follow_options(play);
    rg_debug_overlay_take_input(play->debug_overlay, &input);
    rg_border_step(play->border, play->display);
    double start = rg_clock_seconds();
    rg_display_observe(play->display, play->sim->world);
    play->times.seconds_drawing += rg_clock_seconds() - start;
    return true;
}

static void draw(Play *play, float blend) {
    if (!play->display) return;
    double start = rg_clock_seconds(),
           seconds = play->sim->clock_before + (play->sim->clock - play->sim->clock_before) * blend;
    int width, height;
    rg_window_size(rg_display_window(play->display), &width, &height);
    const RgScreen *screen = &play->game->config.screen;
    RgViewArea area = rg_screen_area(screen, width, height);
    RgPicture picture = {play->sim->world,
                         seconds,
                         blend,
                         &play->sim->player_options.now,
                         rg_ui_draw(play->sim->ui, area.width, area.height, blend),
                         .screen = screen};
    if (play->reloader) picture.notice = rg_reloader_notice(play->reloader, width, height);
    rg_border_show(play->border, play->display, &picture);
    rg_debug_overlay_show(play->debug_overlay, play->sim, &play->times, play->display, &picture);
    rg_display_draw(play->display, &picture);
    play->times.seconds_drawing += rg_clock_seconds() - start;
}

static bool is_over(const Play *play) {
    const RgPlayOptions *options = play->options;
    if (play->interrupted || rg_script_requests(play->sim->script)->quit) return true;
    if (options->has_frames) return play->sim->steps >= options->frames;
    return options->replay && play->sim->steps >= play->replay.steps.count;
}

static void poll_player(Play *play) {
    if (rg_process_take_stop_request()) play->interrupted = true;
    if (!play->devices) return;
    rg_devices_capture_mouse(play->devices, rg_script_requests(play->sim->script)->capture_mouse &&
                                                !play->options->replay && !rg_ui_top_menu(play->sim->ui));
    rg_devices_expect_typing(play->devices, rg_ui_is_typing(play->sim->ui));
    if (!rg_devices_poll(play->devices)) play->interrupted = true;
}

static bool save_frame(Play *play) {
    char *path = rg_format("%s/frame_%06" PRIu64 ".png", play->options->record_frames, play->frames);
    bool ok = rg_display_save(play->display, path, &play->err);
    free(path);
    return ok;
}

static void follow_config(Play *play, bool resized) {
    const RgConfig *config = &play->game->config;
    RgWindow *window = rg_display_window(play->display);
    rg_window_set_title(window, config->title ? config->title : play->game->name);
    if (resized && !play->options->width && !play->options->replay)
        rg_window_resize(window, config->width, config->height);
    if (play->devices) rg_devices_set_dead_zone(play->devices, config->dead_zone);
    else {
        rg_window_size(window, &play->sim->input.view_width, &play->sim->input.view_height);
        rg_screen_fit_input(&config->screen, &play->sim->input);
    }
    rg_border_destroy(play->border);
    play->border = rg_border_create(play->game, play->report);
}

static void reload(Play *play) {
    const RgConfig *config = &play->game->config;
    int width = config->width, height = config->height;
    RgReloadTargets targets = {
        play->game, {play->sim, rg_border_sim(play->border)}, play->display, play->speaker, rg_border_ui(play->border)};
    const RgReloadedFiles *files = rg_reloader_poll(play->reloader, &targets);
    RG_EACH (file, *files) {
        if (play->options->stats) rg_stats_begin_reload(&play->times, play->game->folder, file->file);
        if (file->kind == RG_FILE_CONFIG && play->display)
            follow_config(play, config->width != width || config->height != height);
        if (file->kind == RG_FILE_SOUND && play->devices && !play->speaker)
            play->speaker = rg_speaker_open(play->game->folder, play->report);
    }
    if (files->count && play->recorder.file)
        rg_report(play->report, RG_WARNING, (RgWhere){.file = play->options->record_input},
                  "the game changed after step %" PRIu64 ", so a replay may differ; record again once it is settled",
                  play->sim->steps);
}

static bool run_frame(Play *play, int steps, float blend) {
    double start = rg_clock_seconds(), worked = play->options->stats ? rg_clock_thread_seconds() : 0;
    poll_player(play);
    if (play->interrupted) return true;
    // Only before a step, which is what shows the world's changes to the display.
    if (play->reloader && steps) reload(play);
    for (int i = 0; i < steps && !is_over(play); i++)
        if (!step(play)) return false;
    draw(play, blend);
    rg_stats_end_reloads(&play->times);
    double end = rg_clock_seconds();
    if (play->frames++ == 0) play->times.first_frame_ms = (end - play->options->process_start) * 1000;
    if (play->options->stats) RG_PUSH(play->times.frame_ms, (float)((end - start) * 1000));
    if (play->options->stats) RG_PUSH(play->times.frame_cpu_ms, (float)((rg_clock_thread_seconds() - worked) * 1000));
    return !play->options->record_frames || save_frame(play);
}

static bool run_flat_out(Play *play) {
    while (!is_over(play)) {
        rg_streamer_wait(play->sim->streamer); // Real time would give it many steps, so it is no part of this one's.
        if (!run_frame(play, 1, 1)) return false;
    }
    return true;
}

static bool run_in_real_time(Play *play) {
    double before = rg_clock_seconds(), owed = RG_STEP_SECONDS;
    while (!is_over(play)) {
        int steps = (int)(owed / RG_STEP_SECONDS);
        owed -= steps * RG_STEP_SECONDS;
        if (!run_frame(play, steps, play->devices ? (float)(owed / RG_STEP_SECONDS) : 1)) return false;

        // With no window, there is nobody to draw for between steps.
        double shortest = !play->devices ? RG_STEP_SECONDS - owed : play->vsync ? shortest_synced_frame : 0;
        double spare = shortest - (rg_clock_seconds() - before);
        if (spare > 0) rg_clock_sleep(spare);
        double now = rg_clock_seconds();
        owed += play->frames == 1 ? fmin(now - before, RG_STEP_SECONDS) : fmin(now - before, max_catch_up);
        before = now;
    }
    return true;
}

static bool succeeded(Play *play, bool ok) {
    if (!ok) rg_report_error(play->report, RG_PROBLEM, &play->err);
    return ok;
}

static bool write_results(Play *play) {
    const RgPlayOptions *options = play->options;
    bool ok = true;
    if (options->stats)
        ok &= succeeded(play, rg_stats_write(&play->times, play->sim, play->display, options->stats, &play->err));
    if (options->dump) ok &= succeeded(play, rg_dump_write(play->sim, options->dump, &play->err));
    if (options->screenshot && !play->frames) draw(play, 1);
    if (options->screenshot) ok &= succeeded(play, rg_display_save(play->display, options->screenshot, &play->err));
    return ok;
}

bool rg_play(RgGame *game, const RgPlayOptions *options, RgReport *report) {
    rg_process_hold_stop_requests();
    Play play = {.game = game, .options = options, .report = report};
    bool ok = succeeded(&play, begin(&play));
    if (ok) {
        ok = succeeded(&play, options->has_frames && !play.online ? run_flat_out(&play) : run_in_real_time(&play));
        rg_kept_options_follow(&play.kept_options, &play.sim->player_options, true, report);
        save_lone_player(&play, true);
        ok &= write_results(&play);
        ok &= !options->has_frames || rg_script_error_count(play.sim->script) == 0;
    }
    ok &= rg_online_leave(play.online);
    rg_speaker_close(play.speaker);
    rg_kept_options_free(&play.kept_options);
    rg_debug_overlay_destroy(play.debug_overlay);
    rg_devices_close(play.devices);
    if (play.sim) rg_streamer_set_renderer(play.sim->streamer, NULL);
    rg_display_close(play.display);
    rg_border_destroy(play.border);
    rg_sim_destroy(play.sim);
    rg_reloader_destroy(play.reloader);
    rg_recorder_close(&play.recorder);
    rg_replay_free(&play.replay);
    rg_stats_free(&play.times);
    return ok;
}
