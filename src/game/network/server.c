#include "base/text.h"
#include "game/network/server_state.h"
#include "world/object.h"
#include "world/transform.h"

void rg_server_log(const RgServer *server, const char *format, ...) {
    if (!server->setup.log) return;
    va_list values;
    va_start(values, format);
    char *text = rg_format_list(format, values), line[1024];
    va_end(values);
    rg_text_escape(line, sizeof line, text);
    free(text);
    server->setup.log(server->setup.log_user, line);
}

static void reach(void *user, RgMoment moment) {
    RgServer *server = user;
    RgSim *sim = server->sim;
    if (moment == RG_LEVEL_ENDING) rg_script_unseat_players(sim->script);
    // Clients get the first seed, so that `setup` builds the same everywhere. They must not foresee the rest.
    if (moment == RG_LEVEL_STARTED) rg_script_set_seed(sim->script, rg_random_bits(&server->random));
    if (moment != RG_LEVEL_PLACED) return;
    if (server->settings->player[0] && !rg_level_has_player(sim)) rg_report_missing_player(sim, RG_WARNING);
    rg_hide_player_template(sim);
    rg_server_begin_entities(server);
    server->level.epoch++;
    server->level.start_step = (uint32_t)sim->steps;
    server->level.seed = rg_random_bits(&server->random);
    server->level.seed ^= rg_random_bits(&server->random); // One alone could be worked back to the generator's state.
    snprintf(server->level.name, sizeof server->level.name, "%s", sim->level);
    rg_script_set_seed(sim->script, server->level.seed);
    rg_server_log(server, "level %s", sim->level);
    RG_EACH (session, server->sessions)
        if (*session && (*session)->has_roster) rg_session_send_level(server, *session);
}

RgServer *rg_server_create(const RgGame *game, const RgServerSetup *setup, RgReport *report, RgError *err) {
    const RgNetworkSettings *settings = &game->config.network;
    if (!rg_game_can_be_shared(game, err)) {
        rg_transport_close(setup->transport);
        rg_transport_close(setup->beside);
        rg_store_close(setup->store);
        return NULL;
    }
    RgServer *server = RG_NEW(RgServer, 1);
    *server = (RgServer){settings, *setup, .random = rg_random_start(setup->sim.seed),
                         .level.interval = (uint32_t)lround(1 / (settings->rate * RG_STEP_SECONDS)),
                         .entities = {.range = settings->range, .update = 1}};
    server->link =
        rg_link_serve(setup->transport,
                      &(RgServerOptions){rg_game_protocol(game), setup->identity,
                                         setup->max_players ? setup->max_players : (uint32_t)settings->max_players});
    if (setup->beside) rg_link_listen(server->link, setup->beside);
    server->sharing = rg_server_sharing(server);
    server->sharing.reach = reach;
    server->sim = rg_sim_create(game, &setup->sim, report, err);
    if (server->sim) {
        rg_script_share(server->sim->script, &server->sharing);
        rg_world_watch(server->sim->world, RG_WATCHER_NETWORK, RG_CHANGE_LIFE | RG_CHANGE_LOOK | RG_CHANGE_TELEPORT);
        if (rg_sim_load_level(server->sim, setup->scene, err)) return server;
    }
    rg_server_destroy(server);
    return NULL;
}

bool rg_server_destroy(RgServer *server) {
    if (!server) return true;
    uint64_t failed_before = server->counts.failed_saves;
    RG_EACH (session, server->sessions)
        if (*session) rg_session_end(server, *session);
    rg_store_wait(server->setup.store);
    if (server->sim) rg_server_take_results(server);
    bool saved = server->counts.failed_saves == failed_before;
    rg_sim_destroy(server->sim);
    rg_store_close(server->setup.store);
    rg_link_close(server->link);
    rg_entities_free(&server->entities);
    rg_map_free(&server->by_player);
    rg_map_free(&server->save_tickets);
    void *lists[] = {server->sessions.items, server->roster_news.items, server->packet.items, server->by_slot.items,
                     server->found.items};
    for (size_t i = 0; i < RG_COUNT(lists); i++) free(lists[i]);
    free(server);
    return saved;
}

static bool is_at_rest(const RgServer *server, RgSession *session) {
    if (!rg_object_exists(server->sim->world, session->object)) return true;
    RgPoint before = session->center;
    session->center = rg_transform_position(server->sim->world, session->object);
    bool still = glms_vec3_norm(rg_point_sub(session->center, before)) < 1e-3F;
    session->still_steps = still ? session->still_steps + 1 : 0;
    return session->still_steps > 2; // The top of a jump is one.
}

void rg_server_step(RgServer *server, double now) {
    RgSim *sim = server->sim;
    rg_server_receive(server, now);
    rg_server_take_results(server);
    uint64_t save_steps = (uint64_t)lround(server->settings->save_every / RG_STEP_SECONDS);
    RG_EACH (each, server->sessions) {
        RgSession *session = *each;
        if (!session || !session->viewer) continue;
        rg_input_queue_step(&session->inputs, is_at_rest(server, session));
        rg_session_place_camera(server, session);
        if ((sim->steps + 7 * (uint64_t)session->player) % save_steps == 0)
            rg_script_save_player(sim->script, session->player);
    }
    RgInput nobody = {.view_width = sim->options.view_width,
                      .view_height = sim->options.view_height,
                      .loading = server->setup.real_time && rg_streamer_is_behind(sim->streamer)};
    RgError err;
    rg_keep_time_running(sim);
    if (!rg_sim_step(sim, &nobody, &err)) rg_report_error(rg_world_report(sim->world), RG_PROBLEM, &err);
    rg_server_flush_roster(server);
    if (sim->steps % server->level.interval == 0) rg_server_broadcast(server);
    rg_link_flush(server->link);
}

RgSim *rg_server_sim(RgServer *server) {
    return server->sim;
}

RgServerCounts rg_server_counts(const RgServer *server) {
    RgServerCounts counts = server->counts;
    counts.players = server->by_player.count;
    counts.objects = server->entities.by_id.count;
    counts.traffic = rg_link_traffic(server->link);
    return counts;
}
