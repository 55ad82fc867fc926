#include "game/network/online.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/process.h"
#include "game/network/client.h"
#include "game/network/common.h"

static const double longest_join = 30; // Seconds, for a server that lets a player in and then says nothing of use.

struct RgOnline {
    RgReport *report;
    RgClient *client;
    RgHost *host;
    RgMemoryNetwork *loop; // From a host's own client to its server.
    char *known_servers;
    const char *address;
};

static bool open_identity(const RgOnlineOptions *options, RgIdentity *identity, RgError *err) {
    char *path = options->key ? rg_copy_text(options->key) : rg_path_user_data("player.key");
    bool ok = path ? rg_identity_open(path, identity, err)
                   : rg_fail(err, (RgWhere){0}, "there is no home folder to keep your key in; name a file with --key");
    free(path);
    return ok;
}

static bool connect_to_server(RgOnline *online, RgSim *sim, const RgOnlineOptions *options, RgError *err) {
    RgClientSetup setup = {.address = options->connect, .name = options->name};
    if (!rg_game_can_be_shared(sim->game, err) || !open_identity(options, &setup.identity, err)) return false;
    if (options->hosts) {
        online->loop = rg_memory_network_create(NULL);
        online->host = rg_host_open(sim->game, &options->host, rg_memory_listen(online->loop), online->report, err);
        setup.transport = online->host ? rg_memory_open(online->loop) : NULL;
    } else {
        setup.known_servers = online->known_servers = rg_path_user_data("known_servers");
        setup.transport = rg_udp_open(err);
    }
    if (setup.transport) online->client = rg_client_create(sim, &setup, err);
    return online->client;
}

static bool wait_until_playing(RgOnline *online, RgSim *sim, RgError *err) {
    RgWhere where = {.file = online->address};
    RgInput idle = sim->input;
    for (double end = rg_clock_seconds() + longest_join; rg_client_state(online->client) == RG_CLIENT_JOINING;) {
        if (rg_process_take_stop_request()) return rg_fail(err, where, "interrupted while joining");
        if (rg_clock_seconds() > end) return rg_fail(err, where, "cannot join: the server sent no level; try again");
        rg_clock_sleep(RG_STEP_SECONDS);
        rg_online_step(online, &idle);
    }
    return rg_client_state(online->client) == RG_CLIENT_PLAYING ||
           rg_fail(err, where, "cannot join: %s", rg_client_reason(online->client));
}

static bool release(RgOnline *online) {
    rg_client_destroy(online->client);
    bool saved = rg_host_close(online->host);
    rg_memory_network_destroy(online->loop);
    free(online->known_servers);
    free(online);
    return saved;
}

RgOnline *rg_online_join(RgSim *sim, const RgOnlineOptions *options, RgError *err) {
    RgOnline *online = RG_NEW(RgOnline, 1);
    *online = (RgOnline){rg_world_report(sim->world), .address = options->connect};
    if (connect_to_server(online, sim, options, err) && wait_until_playing(online, sim, err)) return online;
    release(online);
    return NULL;
}

bool rg_online_step(RgOnline *online, const RgInput *input) {
    double now = rg_clock_seconds();
    if (online->host) rg_host_step(online->host, now);
    return rg_client_step(online->client, input, now);
}

bool rg_online_leave(RgOnline *online) {
    if (!online) return true;
    bool ended = rg_client_state(online->client) == RG_CLIENT_ENDED;
    bool lost = ended && !rg_client_ended_well(online->client);
    if (ended)
        rg_report(online->report, lost ? RG_PROBLEM : RG_NOTE, (RgWhere){.file = online->address}, "disconnected: %s",
                  rg_client_reason(online->client));
    return release(online) && !lost;
}
