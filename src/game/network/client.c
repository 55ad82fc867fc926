#include "game/network/client_state.h"
#include "world/object.h"
#include "world/transform.h"

enum { LONGEST_EVENT_WAIT = 120, MOST_WAITING_EVENTS = 4096, LONGEST_ARRIVAL = 30 }; // Steps; events; snapshots.

static bool address_of(void *user, RgObjectId id, uint64_t *address) {
    const RgClient *client = user;
    const RgReplica *replica = rg_replica_of(client, rg_networked_root(client->sim->world, id));
    if (!replica) return rg_authored_address(client->sim->world, id, address);
    *address = replica->id;
    return true;
}

static RgObjectId object_at(void *user, uint64_t address) {
    const RgClient *client = user;
    return address > UINT32_MAX ? rg_authored_object(client->sim->world, address)
                                : rg_replica_object(client, (uint32_t)address);
}

static void send(void *user, uint32_t player, RgMessage message) {
    (void)player;
    const RgClient *client = user;
    uint8_t bytes[RG_LONGEST_REQUEST + 32];
    RgWriter writer = {bytes, sizeof bytes};
    message.epoch = client->guest.level.epoch;
    rg_message_encode(&writer, &message);
    if (client->guest.link)
        rg_link_send(client->guest.link, client->guest.peer, RG_RELIABLE, bytes, rg_writer_size(&writer));
}

static json_t *statistics(void *user, uint32_t player) {
    const RgClient *client = user;
    const RgGuest *guest = &client->guest;
    if (!guest->link || (player && player != guest->level.player)) return json_object();
    RgTraffic traffic = rg_link_traffic(guest->link);
    return json_pack("{s:f, s:I, s:I, s:I, s:I, s:I, s:f}", "ping", rg_link_round_trip(guest->link, guest->peer),
                     "objects", (json_int_t)guest->replicas.count, "updates", (json_int_t)guest->snapshots,
                     "bytes_sent", (json_int_t)traffic.bytes_sent, "bytes_received", (json_int_t)traffic.bytes_received,
                     "corrections", (json_int_t)client->corrections, "largest_correction",
                     (double)client->largest_correction);
}

static bool predicts(const RgClient *client) {
    return rg_object_exists(client->sim->world, client->prediction.id);
}

static void reach(void *user, RgMoment moment) {
    RgClient *client = user;
    RgSim *sim = client->sim;
    if (moment == RG_LEVEL_PLACED) {
        rg_script_set_clock(sim->script, client->guest.clock, client->guest.level.start_step);
        rg_script_set_seed(sim->script, client->guest.level.seed);
        sim->clock = sim->clock_before = client->guest.clock * RG_STEP_SECONDS;
        rg_hide_player_template(sim);
        rg_replicas_match(client);
    }
    if (moment == RG_AFTER_PHYSICS) rg_replicas_hold(client);
    if (moment == RG_LEVEL_ATTACHED || moment == RG_AFTER_PHYSICS) rg_replicas_dress(client);
    if (moment == RG_BEFORE_PHYSICS && predicts(client))
        rg_prediction_before_physics(&client->prediction, client->guest.input + 1);
    if (moment == RG_AFTER_PHYSICS && predicts(client)) rg_prediction_after_physics(&client->prediction);
}

RgClient *rg_client_create(RgSim *sim, const RgClientSetup *setup, RgError *err) {
    RgClient *client = RG_NEW(RgClient, 1);
    client->sim = sim;
    client->guest = (RgGuest){rg_link_open(setup->transport), .keeps_tracks = true};
    client->sharing = (RgSharing){.user = client,
                                  .address_of = address_of,
                                  .object_at = object_at,
                                  .send = send,
                                  .statistics = statistics,
                                  .reach = reach};
    if (rg_game_can_be_shared(sim->game, err)) {
        size_t name_size = setup->name ? strnlen(setup->name, RG_HELLO_LIMIT) : 0;
        RgConnectOptions options = {rg_game_protocol(sim->game), setup->identity, setup->address,
                                    setup->known_servers,        setup->name,     name_size};
        client->guest.peer = rg_link_connect(client->guest.link, &options, err);
    }
    if (!client->guest.peer.generation) {
        rg_client_destroy(client);
        return NULL;
    }
    rg_script_share(sim->script, &client->sharing);
    rg_world_watch(sim->world, RG_WATCHER_NETWORK, RG_CHANGE_LIFE | RG_CHANGE_LOOK);
    return client;
}

static void forget_events(RgClient *client) {
    RG_EACH (event, client->events) free((void *)event->message.values.bytes);
    client->events.count = 0;
}

void rg_client_leave(RgClient *client) {
    rg_link_close(client->guest.link);
    client->guest.link = NULL;
    if (client->state == RG_CLIENT_ENDED) return;
    client->state = RG_CLIENT_ENDED;
    client->ended_well = true;
}

void rg_client_destroy(RgClient *client) {
    if (!client) return;
    rg_client_leave(client);
    forget_events(client);
    free(client->events.items);
    rg_guest_free(&client->guest);
    rg_map_free(&client->by_object);
    free(client);
}

static void end(RgClient *client, const char *reason, bool well) {
    if (client->state == RG_CLIENT_ENDED) return;
    bool played = client->state == RG_CLIENT_PLAYING;
    client->state = RG_CLIENT_ENDED;
    client->ended_well = well;
    snprintf(client->reason.text, sizeof client->reason.text, "%s", reason);
    client->outlives_link = played && rg_script_tell_disconnect(client->sim->script, reason);
}

static bool take_level(RgClient *client, RgBlob packet) {
    if (!rg_guest_take_level(&client->guest, packet)) return false;
    rg_map_clear(&client->by_object);
    forget_events(client);
    client->prediction = (RgPrediction){0};
    client->state = RG_CLIENT_JOINING;
    client->snapshots_before = client->guest.snapshots;
    rg_script_set_local_player(client->sim->script, client->guest.level.player, (RgObjectId){0});
    return true;
}

static bool take_roster(RgClient *client, RgBlob packet) {
    RgReader reader = {packet.bytes, packet.size, 8};
    for (RgRosterEntry entry; !rg_reader_is_done(&reader);) {
        if (!rg_roster_entry_decode(&reader, &entry)) return false;
        if (entry.left) rg_script_remove_player(client->sim->script, entry.player);
        else rg_script_add_player(client->sim->script, entry.player, entry.name, NULL, NULL);
    }
    return true;
}

static bool take_event(RgClient *client, RgBlob packet) {
    RgMessage message;
    if (!rg_message_decode(packet, false, &message)) return false;
    if (message.epoch != client->guest.level.epoch || client->events.count == MOST_WAITING_EVENTS) return true;
    message.values.bytes = memcpy(RG_NEW(uint8_t, message.values.size), message.values.bytes, message.values.size);
    RG_PUSH(client->events, (RgWaitingEvent){message});
    return true;
}

static bool take_packet(RgClient *client, RgBlob packet) {
    switch (packet.size ? packet.bytes[0] : 0) {
    case RG_PACKET_SNAPSHOT: return rg_guest_take_snapshot(&client->guest, packet, &client->snapshot);
    case RG_PACKET_LEVEL: return take_level(client, packet);
    case RG_PACKET_ROSTER: return take_roster(client, packet);
    case RG_PACKET_MESSAGE: return take_event(client, packet);
    default: return false;
    }
}

static void receive(RgClient *client, double now) {
    RgLink *link = client->guest.link;
    rg_link_update(link, now);
    for (RgLinkEvent event; rg_link_next_event(link, &event);) {
        if (event.kind == RG_LINK_REFUSED || event.kind == RG_LINK_DROPPED)
            end(client, event.reason, event.cause == RG_CAUSE_LEFT);
        if (event.kind == RG_LINK_MESSAGE && client->state != RG_CLIENT_ENDED &&
            !take_packet(client, (RgBlob){event.data, event.size}))
            rg_link_kick(link, client->guest.peer, "the server sent a message that this game does not have");
    }
}

// Scripts start only once this player's object and the level's fields are here, so that `start` can rely on them.
static void try_to_start(RgClient *client) {
    const RgGuest *guest = &client->guest;
    bool has_scene = false;
    RG_EACH (replica, guest->replicas) has_scene |= (*replica)->origin.kind == RG_ORIGIN_SCENE;
    bool has_own = !guest->head.own.id || rg_map_get(&guest->by_id, guest->head.own.id, NULL);
    if (!guest->head.update || !has_own ||
        (!has_scene && guest->snapshots - client->snapshots_before < LONGEST_ARRIVAL))
        return;
    RgError err;
    if (rg_sim_load_level(client->sim, guest->level.name, &err)) client->state = RG_CLIENT_PLAYING;
    else end(client, err.text, false);
}

// An event may come before the object that it is for.
static void deliver_events(RgClient *client) {
    uint32_t kept = 0;
    RG_EACH (event, client->events) {
        RgObjectId target = event->message.address ? object_at(client, event->message.address) : (RgObjectId){0};
        if (target.generation || !event->message.address)
            rg_script_deliver(client->sim->script, 0, target, &event->message);
        else if (event->waited++ < LONGEST_EVENT_WAIT) {
            client->events.items[kept++] = *event;
            continue;
        }
        free((void *)event->message.values.bytes);
    }
    client->events.count = kept;
}

static void follow_server(RgClient *client) {
    const RgSnapshotHead *head = &client->guest.head;
    if (predicts(client)) rg_prediction_resume(&client->prediction);
    rg_replicas_match(client);
    rg_replicas_move(client);
    if (predicts(client) && client->reconciled != head->update) {
        float correction = rg_prediction_reconcile(&client->prediction, head);
        client->reconciled = head->update;
        client->corrections += correction > 0;
        client->largest_correction = fmaxf(client->largest_correction, correction);
    }
    rg_replicas_dress(client);
    deliver_events(client);
}

static void note_camera(const RgClient *client, RgControls *controls) {
    const RgWorld *world = client->sim->world;
    const RgObject *camera = rg_object_get(world, rg_world_camera(world));
    if (!camera) return;
    RgPose pose = rg_transform_pose(world, camera->id);
    controls->view_rotation = pose.rotation;
    controls->view_offset =
        rg_point_sub(pose.position, predicts(client) ? rg_transform_position(world, client->prediction.id)
                                                     : client->guest.head.own.position);
    controls->field_of_view = camera->camera.field_of_view;
}

// The clocks of the two ends drift apart, and a stall here loses steps.
static void follow_clock(RgClient *client) {
    RgSim *sim = client->sim;
    double behind = client->guest.clock - sim->clock / RG_STEP_SECONDS;
    if (fabs(behind) < 3) return;
    sim->clock += (fabs(behind) > 60 ? behind : copysign(0.05, behind)) * RG_STEP_SECONDS;
    rg_script_set_clock(sim->script, sim->clock / RG_STEP_SECONDS, client->guest.level.start_step);
}

bool rg_client_step(RgClient *client, const RgInput *input, double now) {
    RgSim *sim = client->sim;
    if (client->state != RG_CLIENT_ENDED) receive(client, now);
    if (client->state == RG_CLIENT_JOINING) try_to_start(client);
    RgControls controls = {.view_rotation.w = 1};
    if (client->state == RG_CLIENT_PLAYING || client->outlives_link) {
        follow_server(client);
        if (!client->outlives_link) follow_clock(client);
        note_camera(client, &controls);
        rg_keep_time_running(sim);
        rg_sim_step(sim, input, &(RgError){0});
        rg_replicas_hide_unclaimed(client);
        controls.input = rg_input_as_usual(&sim->input, &sim->player_options);
    }
    if (client->state == RG_CLIENT_ENDED) return client->outlives_link;
    if (client->guest.level.player) rg_guest_step(&client->guest, &controls);
    rg_link_flush(client->guest.link);
    return true;
}

RgClientState rg_client_state(const RgClient *client) {
    return client->state;
}

const char *rg_client_reason(const RgClient *client) {
    return client->reason.text;
}

bool rg_client_ended_well(const RgClient *client) {
    return client->ended_well;
}

uint32_t rg_client_player(const RgClient *client) {
    return client->guest.level.player;
}
