#include "game/network/bots.h"

#include "cli/command.h"
#include "net/transport.h"

static const RgOption options[] = {
    {"--connect", "HOST:PORT", "the server, which should be your own"},
    {"--count", "N", "how many bots (16)"},
    {"--seconds", "S", "how long they play once all have joined (10)"},
    {"--seed", "N", "the seed of their moves"},
    {"--json", NULL, "print the results as JSON"},
    {0},
};

static void print_json(const RgBotResults *results, uint32_t count) {
    json_t *document = json_pack(
        "{s:i, s:i, s:i, s:f, s:f, s:f, s:f, s:f, s:f, s:f, s:f}", "bots", (int)count, "joined", (int)results->joined,
        "lasted", (int)results->lasted, "seconds", results->seconds, "updates_a_second", results->updates_a_second,
        "fewest_updates_a_second", results->fewest_updates_a_second, "bytes_in_a_second", results->bytes_in_a_second,
        "most_bytes_in_a_second", results->most_bytes_in_a_second, "bytes_out_a_second", results->bytes_out_a_second,
        "objects", results->objects, "round_trip_ms", results->round_trip * 1000);
    json_dumpf(document, stdout, JSON_REAL_PRECISION(6));
    putchar('\n');
    json_decref(document);
}

static void print_text(const RgBotResults *results, uint32_t count) {
    printf("%u of %u bots joined, and %u got updates to the end\n", results->joined, count, results->lasted);
    if (!results->lasted) return;
    printf("each: %.1f updates a second (fewest %.1f), %.2f kB/s in (most %.2f), %.2f kB/s out, %.0f objects in range, "
           "%.0f ms round trip\n",
           results->updates_a_second, results->fewest_updates_a_second, results->bytes_in_a_second / 1000,
           results->most_bytes_in_a_second / 1000, results->bytes_out_a_second / 1000, results->objects,
           results->round_trip * 1000);
}

static RgExitStatus bots(const RgArguments *arguments) {
    uint64_t count = 16, seconds = 10, seed = 0;
    const char *address = rg_option_text(arguments, "--connect");
    if (!(address || rg_usage_error(arguments->command, "bots needs --connect HOST:PORT")) ||
        !rg_option_within(arguments, "--count", 1, RG_PLAYER_LIMIT, &count) ||
        !rg_option_within(arguments, "--seconds", 1, INT32_MAX, &seconds) ||
        !rg_option_count(arguments, "--seed", &seed))
        return RG_EXIT_USAGE;
    RgBotOptions wanted = {address, (uint32_t)count, (double)seconds, seed, stderr};
    RgBotResults results = {0};
    RgReport report = {0};
    RgError err;
    RgGame *game = rg_game_open(arguments->operand, &report);
    if (game && !game->config_unreadable) {
        if (!rg_run_bots(game, &wanted, &results, &report, &err)) rg_report_error(&report, RG_PROBLEM, &err);
        else (rg_option_text(arguments, "--json") ? print_json : print_text)(&results, wanted.count);
    }
    rg_game_close(game);
    rg_report_free(&report);
    return results.lasted == count ? RG_EXIT_SUCCESS : RG_EXIT_FAILURE;
}

const RgCommand rg_command_bots = {"bots", "GAME", "Loads a server with players that wander about.", options, bots};
