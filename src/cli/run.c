#include <string.h>

#include "base/text.h"
#include "cli/bake.h"
#include "cli/serve.h"
#include "game/play.h"
#include "world/environment.h"

static const RgOption options[] = {
    {"--headless", NULL, "draw with no window and no display"},
    {"--no-render", NULL, "simulate only, with no graphics"},
    {"--watch", NULL, "reload files as they are saved; the default for a play in a window"},
    {"--no-watch", NULL, "do not"},
    {"--frames", "N", "stop after N frames of one 1/60 s step each, run as fast as they go"},
    {"--size", "WxH", "the picture's size in pixels"},
    {"--scene", "NAME", "start in scenes/NAME.glb"},
    {"--camera", "NAME", "look through this camera object"},
    {"--seed", "N", "the seed of the scripts' random numbers"},
    {"--set", "KEY=VALUE", "override an environment property; may be repeated"},
    {"--screenshot", "FILE", "write the last frame: .png as shown, .pfm as linear scene light"},
    {"--dump", "FILE", "write every object's place and properties at the end, as JSON"},
    {"--stats", "FILE", "write frame times and memory use at the end, as JSON"},
    {"--record-input", "FILE", "keep this play's input"},
    {"--replay", "FILE", "play recorded input again"},
    {"--record-frames", "DIR", "write every frame as a .png"},
    {"--bake", NULL, "first bake the light of levels that need it"},
    {"--gpu", "CHOICE", "the graphics card: auto, dedicated or integrated"},
    {"--connect", "HOST:PORT", "join a server"},
    {"--host", NULL, "be the server, and play on it"},
    {"--name", "NAME", "what other players see you as"},
    {"--key", "FILE", "play as whoever this key file is; it is made if it is missing"},
    {"--port", "N", "with --host: the UDP port to listen on (7777)"},
    {"--bind", "ADDRESS", "with --host: listen there, and not on loopback alone"},
    {"--data", "DIR", "with --host: where the server's key and its players are kept"},
    {"--max-players", "N", "with --host: over the game's own limit"},
    {0},
};

// Tries each on an empty world, so that a mistake is one of the command line and not of the game.
static bool read_overrides(const RgArguments *arguments, json_t *environment) {
    RgReport report = {0};
    RgWorld *trial = rg_world_create(&report);
    bool ok = true;
    RG_EACH (given, arguments->given) {
        if (!ok || strcmp(given->option->name, "--set") != 0) continue;
        const char *equals = strchr(given->value, '=');
        if (!equals) {
            ok = rg_usage_error(arguments->command, "--set is \"%s\"; give it as KEY=VALUE, such as exposure=2",
                                given->value);
            continue;
        }
        char *key = rg_format("%.*s", (int)(equals - given->value), given->value);
        // Only a list or a quoted text needs parsing: a property reads "2" as well as 2, and "202020" may be a color.
        json_t *value = equals[1] == '[' || equals[1] == '"' ? json_loads(equals + 1, JSON_DECODE_ANY, NULL) : NULL;
        if (!value) value = json_string(equals + 1);
        RgError err = {"the value is not UTF-8"};
        ok = (value && rg_environment_set(trial, key, value, (RgWhere){0}, &err)) ||
             rg_usage_error(arguments->command, "--set: %s", err.text);
        json_object_set_new(environment, key, value);
        free(key);
    }
    rg_world_destroy(trial);
    rg_report_free(&report);
    return ok;
}

static bool check_pictures_wanted(const RgCommand *command, const RgPlayOptions *play) {
    if (play->no_render && (play->screenshot || play->record_frames))
        return rg_usage_error(command, "--no-render draws nothing to save; use --headless with %s",
                              play->screenshot ? "--screenshot" : "--record-frames");
    if (play->screenshot && !rg_text_ends_with(play->screenshot, ".png") &&
        !rg_text_ends_with(play->screenshot, ".pfm"))
        return rg_usage_error(command, "--screenshot is \"%s\"; end its name with .png or .pfm", play->screenshot);
    return true;
}

static bool refuse_any(const RgArguments *arguments, const char *const *names, const char *reason) {
    for (; *names; names++)
        if (rg_option_text(arguments, *names)) return rg_usage_error(arguments->command, "%s %s", *names, reason);
    return true;
}

static bool read_online_options(const RgArguments *arguments, RgOnlineOptions *online) {
    *online = (RgOnlineOptions){rg_option_text(arguments, "--connect"), rg_option_text(arguments, "--name"),
                                rg_option_text(arguments, "--key"), rg_option_text(arguments, "--host")};
    if (!online->hosts &&
        !refuse_any(arguments, (const char *[]){"--port", "--bind", "--data", "--max-players", NULL}, "needs --host"))
        return false;
    if (!rg_is_online(online))
        return refuse_any(arguments, (const char *[]){"--name", "--key", NULL}, "needs --connect or --host");
    if (online->connect && !refuse_any(arguments, (const char *[]){"--host", "--scene", NULL},
                                       "is for the server to choose; leave it out with --connect"))
        return false;
    return refuse_any(arguments, (const char *[]){"--watch", "--record-input", "--replay", NULL},
                      "is for playing alone; leave it out with --connect or --host") &&
           rg_read_host_options(arguments, &online->host);
}

static bool read_options(const RgArguments *arguments, RgPlayOptions *play) {
    *play = (RgPlayOptions){.headless = rg_option_text(arguments, "--headless"),
                            .no_render = rg_option_text(arguments, "--no-render"),
                            .has_frames = rg_option_text(arguments, "--frames"),
                            .has_seed = rg_option_text(arguments, "--seed"),
                            .scene = rg_option_text(arguments, "--scene"),
                            .camera = rg_option_text(arguments, "--camera"),
                            .environment = json_object(),
                            .screenshot = rg_option_text(arguments, "--screenshot"),
                            .dump = rg_option_text(arguments, "--dump"),
                            .stats = rg_option_text(arguments, "--stats"),
                            .record_input = rg_option_text(arguments, "--record-input"),
                            .replay = rg_option_text(arguments, "--replay"),
                            .record_frames = rg_option_text(arguments, "--record-frames"),
                            .process_start = arguments->process_start};
    if (!read_online_options(arguments, &play->online)) return false;
    bool is_played =
        !play->headless && !play->no_render && !play->has_frames && !play->replay && !rg_is_online(&play->online);
    play->watch = (is_played || rg_option_text(arguments, "--watch")) && !rg_option_text(arguments, "--no-watch");
    return rg_option_count(arguments, "--frames", &play->frames) && rg_option_count(arguments, "--seed", &play->seed) &&
           rg_option_size(arguments, &play->width, &play->height) && rg_option_gpu(arguments, &play->gpu) &&
           read_overrides(arguments, play->environment) && check_pictures_wanted(arguments->command, play);
}

static RgExitStatus run(const RgArguments *arguments) {
    RgPlayOptions play;
    RgExitStatus status = RG_EXIT_USAGE;
    if (read_options(arguments, &play)) {
        RgReport report = {0};
        RgGame *game = rg_game_open(arguments->operand, &report);
        bool ready = game && !game->config_unreadable &&
                     (!rg_option_text(arguments, "--bake") || rg_bake_before_playing(game, &report));
        status = ready && rg_play(game, &play, &report) ? RG_EXIT_SUCCESS : RG_EXIT_FAILURE;
        rg_game_close(game);
        rg_report_free(&report);
    }
    json_decref(play.environment);
    return status;
}

const RgCommand rg_command_run = {"run", "GAME", "Plays a game.", options, run};
