#include "game/network/hosting.h"

#include <time.h>

#include "asset/json.h"
#include "base/clock.h"
#include "base/file.h"
#include "base/process.h"
#include "base/text.h"
#include "game/network/common.h"
#include "net/crypto.h"
#include "net/metrics.h"

enum { STEPS_A_SECOND = 60, STATUS_STEPS = 60 * STEPS_A_SECOND };
// Seconds. A server that is further behind lets the world run slow, and does not race to make up for it.
static const double max_catch_up = 0.25;

// The steps of one second.
typedef struct {
    uint32_t steps;
    double began, busy, longest, processor_began;
    double seconds_in[RG_SYSTEM_COUNT]; // As it began.
} Second;

struct RgHost {
    RgServer *server;
    RgMetrics *metrics;
    char *save_folder;
    double busy; // Seconds, in all steps.
    Second second, last_second;
    json_t *seconds; // A record of each, or NULL.
    char drop_names[RG_CAUSE_COUNT][64];
};

static void write_log(void *user, const char *line) {
    (void)user;
    char stamp[32];
    struct tm parts;
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &parts));
    printf("%s %s\n", stamp, line);
    fflush(stdout);
}

static char *data_folder(const RgGame *game, const RgHostOptions *options, RgError *err) {
    char *name = rg_format("servers/%s", game->name);
    char *folder = options->data ? rg_copy_text(options->data) : rg_path_user_data(name);
    free(name);
    if (!folder) rg_fail(err, (RgWhere){0}, "there is no home folder to keep players in; name a folder with --data");
    if (folder && rg_folder_make(folder, err)) return folder;
    free(folder);
    return NULL;
}

static bool open_files(const char *folder, RgServerSetup *setup, RgError *err) {
    char *key = rg_path_join(folder, "server.key"), *players = rg_path_join(folder, "players.db");
    if (rg_identity_open(key, &setup->identity, err)) setup->store = rg_store_open_sqlite(players, err);
    free(key);
    free(players);
    return setup->store;
}

static void announce(const RgHost *host, const RgHostOptions *options, const RgServerSetup *setup, const char *folder) {
    char key[RG_KEY_TEXT_SIZE];
    rg_key_to_text(&setup->identity.key, key);
    if (host->metrics) rg_server_log(host->server, "metrics at=127.0.0.1:%u", rg_metrics_port(host->metrics));
    rg_server_log(host->server, "listening at=%s:%u max_players=%u key=%s data=%s",
                  options->bind ? options->bind : "127.0.0.1", rg_transport_port(setup->transport), setup->max_players,
                  key, folder);
}

static uint64_t unforeseeable_seed(void) {
    rg_crypto_start();
    return (uint64_t)rg_crypto_random() << 31 ^ rg_crypto_random();
}

static double processor_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void begin_second(RgHost *host) {
    host->second = (Second){.began = rg_clock_seconds(), .processor_began = processor_seconds()};
    memcpy(host->second.seconds_in, rg_server_sim(host->server)->seconds_in, sizeof host->second.seconds_in);
}

RgHost *rg_host_open(const RgGame *game, const RgHostOptions *options, RgTransport *beside, RgReport *report,
                     RgError *err) {
    RgServerSetup setup = {.beside = beside,
                           .max_players =
                               options->max_players ? options->max_players : (uint32_t)game->config.network.max_players,
                           .scene = options->scene,
                           .sim = {.seed = options->has_seed ? options->seed : unforeseeable_seed(),
                                   .view_width = game->config.width,
                                   .view_height = game->config.height,
                                   .output = stdout,
                                   .backtraces = stderr},
                           .real_time = true,
                           .log = write_log};
    RgHost *host = RG_NEW(RgHost, 1);
    char *folder = rg_game_can_be_shared(game, err) ? data_folder(game, options, err) : NULL;
    setup.sim.save_folder = host->save_folder = folder ? rg_path_join(folder, "saves") : NULL;
    if (folder && open_files(folder, &setup, err))
        setup.transport = rg_udp_listen(options->bind, options->port, setup.max_players, err);
    if (setup.transport && options->has_metrics) host->metrics = rg_metrics_open(options->metrics_port, err);
    if (setup.transport && (host->metrics || !options->has_metrics)) {
        host->server = rg_server_create(game, &setup, report, err);
    } else {
        rg_transport_close(setup.transport);
        rg_transport_close(beside);
        rg_store_close(setup.store);
    }
    if (host->server) announce(host, options, &setup, folder);
    free(folder);
    if (!host->server) {
        rg_host_close(host);
        return NULL;
    }
    for (RgLinkCause cause = 0; cause < RG_CAUSE_COUNT; cause++)
        snprintf(host->drop_names[cause], sizeof host->drop_names[cause], "redgem_drops_total{cause=\"%s\"}",
                 rg_link_cause_name(cause));
    begin_second(host);
    return host;
}

bool rg_host_close(RgHost *host) {
    if (!host) return true;
    bool served = host->server, saved = rg_server_destroy(host->server);
    if (served) write_log(NULL, saved ? "stopped, with every player saved" : "stopped, but some players are not saved");
    rg_metrics_close(host->metrics);
    json_decref(host->seconds);
    free(host->save_folder);
    free(host);
    return saved;
}

RgServer *rg_host_server(RgHost *host) {
    return host->server;
}

static void publish(const RgHost *host) {
    RgServerCounts counts = rg_server_counts(host->server);
    const RgSim *sim = rg_server_sim(host->server);
    RgMetric values[RG_METRIC_LIMIT] = {
        {"redgem_players", "Players who are connected.", counts.players},
        {"redgem_objects", "Networked objects.", counts.objects},
        {"redgem_longest_step_seconds", "Of the last whole second.", host->last_second.longest},
        {"redgem_step_seconds_total", "Time spent in steps.", host->busy, true},
        {"redgem_steps_total", "Sixty a second, while the server keeps up.", (double)sim->steps, true},
        {"redgem_updates_total", "Sent to players.", (double)counts.snapshots, true},
        {"redgem_sent_bytes_total", "Less the headers of ENet and UDP.", (double)counts.traffic.bytes_sent, true},
        {"redgem_received_bytes_total", "Likewise.", (double)counts.traffic.bytes_received, true},
        {"redgem_saves_total", "That are on the disk.", (double)counts.saves, true},
        {"redgem_failed_saves_total", "That are not.", (double)counts.failed_saves, true},
        {"redgem_script_errors_total", "Raised by the game's scripts.", rg_script_error_count(sim->script), true},
    };
    size_t count = 0;
    while (values[count].name) count++;
    for (RgLinkCause cause = RG_CAUSE_LEFT; cause < RG_CAUSE_COUNT; cause++)
        values[count++] =
            (RgMetric){host->drop_names[cause], "Connections refused or ended.", (double)counts.drops[cause], true};
    rg_metrics_publish(host->metrics, values, count);
}

static json_t *describe_second(const RgHost *host) {
    const Second *second = &host->second;
    const RgSim *sim = rg_server_sim(host->server);
    double to_ms = 1000.0 / second->steps, rest = second->busy;
    json_t *systems = json_object();
    for (RgSystem system = 0; system < RG_SYSTEM_COUNT; system++) {
        double spent = sim->seconds_in[system] - second->seconds_in[system];
        json_object_set_new(systems, rg_system_name(system), json_real(spent * to_ms));
        rest -= spent;
    }
    json_object_set_new(systems, "network", json_real(rest * to_ms));
    return json_pack("{s:i, s:f, s:f, s:f, s:f, s:o}", "players", (int)rg_server_counts(host->server).players,
                     "real_seconds", rg_clock_seconds() - second->began, "step_ms", second->busy * to_ms,
                     "longest_step_ms", second->longest * 1000, "processor_ms",
                     (processor_seconds() - second->processor_began) * to_ms, "system_ms", systems);
}

void rg_host_step(RgHost *host, double now) {
    double start = rg_clock_seconds();
    rg_server_step(host->server, now);
    double took = rg_clock_seconds() - start;
    host->busy += took;
    host->second.busy += took;
    host->second.longest = fmax(host->second.longest, took);
    if (host->metrics) publish(host);
    if (++host->second.steps < STEPS_A_SECOND) return;
    if (host->seconds) json_array_append_new(host->seconds, describe_second(host));
    if (rg_server_sim(host->server)->steps % STATUS_STEPS == 0) {
        RgServerCounts counts = rg_server_counts(host->server);
        rg_server_log(host->server, "status players=%u objects=%u step_ms=%.2f longest_step_ms=%.2f", counts.players,
                      counts.objects, host->second.busy * 1000 / STEPS_A_SECOND, host->second.longest * 1000);
    }
    host->last_second = host->second;
    begin_second(host);
}

bool rg_serve(const RgGame *game, const RgHostOptions *options, double seconds, const char *stats, RgReport *report) {
    rg_process_hold_stop_requests();
    setvbuf(stdout, NULL, _IOLBF, 0); // What scripts print is part of the log.
    RgError err;
    RgHost *host = rg_host_open(game, options, NULL, report, &err);
    if (!host) {
        rg_report_error(report, RG_PROBLEM, &err);
        return false;
    }
    if (stats) host->seconds = json_array();
    const RgScriptRequests *requests = rg_script_requests(rg_server_sim(host->server)->script);
    double due = rg_clock_seconds(), end = seconds > 0 ? due + seconds : INFINITY;
    while (!rg_process_take_stop_request() && !requests->quit && due < end) {
        rg_host_step(host, rg_clock_seconds());
        double now = rg_clock_seconds();
        due = fmax(due + RG_STEP_SECONDS, now - max_catch_up);
        if (due > now) rg_clock_sleep(due - now);
    }
    json_t *document = stats ? json_pack("{s:O}", "seconds", host->seconds) : NULL;
    bool saved = rg_host_close(host), written = !stats || rg_json_write(document, stats, &err);
    json_decref(document);
    if (!written) rg_report_error(report, RG_PROBLEM, &err);
    return saved && written;
}
