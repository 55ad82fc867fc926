#include "game/network/rehearsal.h"

#include "base/text.h"
#include "game/network/client.h"
#include "game/network/server.h"

typedef struct {
    RgRehearsal *rehearsal;
    RgSim *sim;
    RgClient *client;
    RgTestHost host;
    RgInput next_input;
    char *save_folder;
    bool stalled;
    uint32_t steps_a_frame, owed_steps;
} Seat;

struct RgRehearsal {
    RgRehearsalOptions options;
    RgMemoryNetwork *network;
    RgServer *server;
    RgTestClients clients;
    RG_ARRAY(Seat *) seats;
    double now;
};

// Time passes in the server's VM, where the test is.
static bool do_nothing(void *user, RgError *err) {
    (void)user;
    (void)err;
    return true;
}

static bool screenshot(void *user, const char *name, RgError *err) {
    const Seat *seat = user;
    return seat->rehearsal->options.screenshot(seat->rehearsal->options.user, seat->sim, name, err);
}

static uint32_t free_seat(Seat *seat) {
    uint32_t errors = seat->sim ? rg_script_error_count(seat->sim->script) : 0;
    rg_sim_destroy(seat->sim);
    rg_client_destroy(seat->client);
    free(seat->save_folder);
    free(seat);
    return errors;
}

static uint32_t join(void *user, const char *name, const char *key, RgError *err) {
    RgRehearsal *rehearsal = user;
    const RgSim *server = rg_server_sim(rehearsal->server);
    RgSimOptions options = rehearsal->options.sim;
    uint32_t number = rehearsal->seats.count + 1;
    Seat *seat = RG_NEW(Seat, 1);
    *seat = (Seat){rehearsal, .host = {seat, &seat->next_input, do_nothing, do_nothing, screenshot},
                   .next_input = {.view_width = options.view_width, .view_height = options.view_height},
                   .save_folder = options.save_folder ? rg_format("%s/client-%u", options.save_folder, number) : NULL};
    options.save_folder = seat->save_folder;
    seat->sim = rg_sim_create(server->game, &options, rg_world_report(server->world), err);
    if (seat->sim) {
        RgClientSetup setup = {rg_memory_open(rehearsal->network), rg_identity_from_seed(rg_hash_text(1, key)),
                               .name = name};
        seat->client = rg_client_create(seat->sim, &setup, err);
    }
    if (!seat->client) {
        free_seat(seat);
        return 0;
    }
    json_decref(rg_script_load_tests(seat->sim->script, &seat->host, NULL));
    RG_PUSH(rehearsal->seats, seat);
    return number;
}

static Seat *seat_of(void *user, uint32_t client) {
    const RgRehearsal *rehearsal = user;
    return client && client <= rehearsal->seats.count ? rehearsal->seats.items[client - 1] : NULL;
}

static void set_network(void *user, const RgNetworkConditions *conditions) {
    rg_memory_network_set(((RgRehearsal *)user)->network, conditions);
}

static bool look_up(void *user, uint32_t client, RgTestClient *found) {
    Seat *seat = seat_of(user, client);
    if (!seat) return false;
    RgClientState state = rg_client_state(seat->client);
    *found = (RgTestClient){seat->sim->script,
                            rg_client_player(seat->client),
                            state == RG_CLIENT_PLAYING,
                            state == RG_CLIENT_ENDED ? rg_client_reason(seat->client) : NULL,
                            &seat->stalled,
                            &seat->steps_a_frame};
    return true;
}

static void leave(void *user, uint32_t client) {
    Seat *seat = seat_of(user, client);
    if (!seat) return;
    rg_client_leave(seat->client);
    seat->stalled = true;
}

RgRehearsal *rg_rehearsal_open(const RgGame *game, const RgRehearsalOptions *options, RgReport *report, RgError *err) {
    RgRehearsal *rehearsal = RG_NEW(RgRehearsal, 1);
    *rehearsal = (RgRehearsal){*options, rg_memory_network_create(&(RgNetworkConditions){.seed = options->sim.seed}),
                               .clients = {rehearsal, join, set_network, look_up, leave}};
    RgServerSetup setup = {.transport = rg_memory_listen(rehearsal->network),
                           .store = rg_store_open_memory(),
                           .identity = rg_identity_from_seed(0),
                           .scene = options->scene,
                           .sim = options->sim};
    rehearsal->server = rg_server_create(game, &setup, report, err);
    if (rehearsal->server) return rehearsal;
    rg_rehearsal_close(rehearsal);
    return NULL;
}

uint32_t rg_rehearsal_close(RgRehearsal *rehearsal) {
    if (!rehearsal) return 0;
    uint32_t errors = rehearsal->server ? rg_script_error_count(rg_server_sim(rehearsal->server)->script) : 0;
    RG_EACH (seat, rehearsal->seats) errors += free_seat(*seat);
    rg_server_destroy(rehearsal->server);
    rg_memory_network_destroy(rehearsal->network);
    free(rehearsal->seats.items);
    free(rehearsal);
    return errors;
}

void rg_rehearsal_step(RgRehearsal *rehearsal) {
    rehearsal->now += RG_STEP_SECONDS;
    RG_EACH (each, rehearsal->seats) {
        Seat *seat = *each;
        if (seat->stalled || ++seat->owed_steps < seat->steps_a_frame) continue;
        for (; seat->owed_steps; seat->owed_steps--) {
            RgInput input = rg_input_take(&seat->next_input);
            rg_client_step(seat->client, &input, rehearsal->now);
        }
    }
    rg_server_step(rehearsal->server, rehearsal->now);
}

RgSim *rg_rehearsal_sim(RgRehearsal *rehearsal) {
    return rg_server_sim(rehearsal->server);
}

const RgTestClients *rg_rehearsal_clients(RgRehearsal *rehearsal) {
    return &rehearsal->clients;
}
