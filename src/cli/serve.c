#include "cli/serve.h"

static const RgOption options[] = {
    {"--port", "N", "the UDP port to listen on (7777); 0 takes any that is free"},
    {"--bind", "ADDRESS", "listen there, and not on loopback alone; 0.0.0.0 is every address"},
    {"--data", "DIR", "where the server's key and its players are kept"},
    {"--max-players", "N", "over the game's own limit, which is usually 256"},
    {"--metrics-port", "N", "answer /health and /metrics on this TCP port of loopback"},
    {"--scene", "NAME", "start in scenes/NAME.glb"},
    {"--seed", "N", "the seed of the scripts' random numbers"},
    {"--seconds", "N", "save and stop after this long"},
    {"--stats", "FILE", "write the step times of each second at the end, as JSON"},
    {0},
};

bool rg_read_host_options(const RgArguments *arguments, RgHostOptions *host) {
    uint64_t port = RG_USUAL_PORT, metrics_port = 0, max_players = 0, seed = 0;
    bool ok = rg_option_within(arguments, "--port", 0, UINT16_MAX, &port) &&
              rg_option_within(arguments, "--metrics-port", 0, UINT16_MAX, &metrics_port) &&
              rg_option_within(arguments, "--max-players", 1, RG_PLAYER_LIMIT, &max_players) &&
              rg_option_count(arguments, "--seed", &seed);
    *host = (RgHostOptions){.bind = rg_option_text(arguments, "--bind"),
                            .data = rg_option_text(arguments, "--data"),
                            .scene = rg_option_text(arguments, "--scene"),
                            .port = (uint16_t)port,
                            .metrics_port = (uint16_t)metrics_port,
                            .has_metrics = rg_option_text(arguments, "--metrics-port"),
                            .has_seed = rg_option_text(arguments, "--seed"),
                            .max_players = (uint32_t)max_players,
                            .seed = seed};
    return ok;
}

static RgExitStatus serve(const RgArguments *arguments) {
    RgHostOptions host;
    uint64_t seconds = 0;
    if (!rg_read_host_options(arguments, &host) || !rg_option_within(arguments, "--seconds", 1, INT32_MAX, &seconds))
        return RG_EXIT_USAGE;
    RgReport report = {0};
    RgGame *game = rg_game_open(arguments->operand, &report);
    bool ok = game && !game->config_unreadable &&
              rg_serve(game, &host, (double)seconds, rg_option_text(arguments, "--stats"), &report);
    rg_game_close(game);
    rg_report_free(&report);
    return ok ? RG_EXIT_SUCCESS : RG_EXIT_FAILURE;
}

const RgCommand rg_command_serve = {"serve", "GAME", "Runs a shared world for players to join.", options, serve};
