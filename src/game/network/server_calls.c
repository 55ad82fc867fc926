// What a server's scripts ask of it.
#include "game/network/server_state.h"
#include "net/replication/track.h"
#include "world/object.h"
#include "world/region.h"
#include "world/transform.h"

static bool address_of(void *user, RgObjectId id, uint64_t *address) {
    RgServer *server = user;
    RgObjectId root = rg_networked_root(server->sim->world, id);
    uint32_t index;
    if (!root.generation || !rg_server_entity_of(server, root, &index))
        return rg_authored_address(server->sim->world, id, address);
    *address = server->entities.pulses.items[index].id;
    return true;
}

static RgObjectId object_at(void *user, uint64_t address) {
    const RgServer *server = user;
    if (address > UINT32_MAX) return rg_authored_object(server->sim->world, address);
    uint32_t index;
    if (!rg_entities_find(&server->entities, (uint32_t)address, &index)) return (RgObjectId){0};
    RgObjectId id = server->entities.list.items[index].object;
    return rg_object_exists(server->sim->world, id) ? id : (RgObjectId){0};
}

static void send(void *user, uint32_t player, RgMessage message) {
    RgServer *server = user;
    rg_server_flush_roster(server); // It may name a player who is new.
    message.epoch = server->level.epoch;
    RG_RESERVE(server->packet, message.values.size + 32);
    RgWriter writer = {server->packet.items, server->packet.capacity};
    rg_message_encode(&writer, &message);
    uint32_t index;
    bool local =
        message.address <= UINT32_MAX && rg_entities_find(&server->entities, (uint32_t)message.address, &index);
    RG_EACH (each, server->sessions) {
        RgSession *session = *each;
        if (!session || !session->has_roster || (player && session->player != player)) continue;
        if (player || !local ||
            rg_pulse_reaches(&server->entities.pulses.items[index], rg_grid_from_point(session->center), 1))
            rg_session_tell(server, session, RG_RELIABLE, rg_writer_blob(&writer));
    }
}

static json_t *statistics(void *user, uint32_t player) {
    const RgServer *server = user;
    const RgSession *session = rg_session_of(server, player);
    if (session) return json_pack("{s:f}", "ping", rg_link_round_trip(server->link, session->peer));
    RgServerCounts counts = rg_server_counts(server);
    return json_pack("{s:I, s:I, s:I}", "objects", (json_int_t)counts.objects, "bytes_sent",
                     (json_int_t)counts.traffic.bytes_sent, "bytes_received",
                     (json_int_t)counts.traffic.bytes_received);
}

static const RgInput *input_of(void *user, uint32_t player) {
    static const RgInput nothing = {.view_width = 1, .view_height = 1};
    const RgSession *session = rg_session_of(user, player);
    return session && session->viewer ? &session->inputs.now.input : &nothing;
}

void rg_session_place_camera(RgServer *server, RgSession *session) {
    RgWorld *world = server->sim->world;
    if (!rg_object_exists(world, session->camera) || !session->viewer) return;
    const RgControls *controls = &session->inputs.now;
    float distance = glms_vec3_norm(controls->view_offset), reach = server->settings->camera_reach;
    RgVec3 offset = glms_vec3_scale(controls->view_offset, distance > reach ? reach / distance : 1);
    RgPoint center =
        rg_object_exists(world, session->object) ? rg_transform_position(world, session->object) : session->center;
    rg_transform_place(world, session->camera, rg_point_add(center, offset), controls->view_rotation);
    rg_object_edit(world, session->camera, 0)->camera.field_of_view = controls->field_of_view;
}

// A stand-in for the camera on their screen, made when a script first asks.
static RgObjectId camera_of(void *user, uint32_t player) {
    RgServer *server = user;
    RgWorld *world = server->sim->world;
    RgSession *session = rg_session_of(server, player);
    if (!session) return rg_world_camera(world);
    if (rg_object_exists(world, session->camera)) return session->camera;
    session->camera = rg_object_create(world, "Player's camera", (RgObjectId){0}, &(RgError){0});
    if (!session->camera.generation) return session->camera;
    rg_object_set_enabled(world, session->camera, false);
    const RgObject *usual = rg_object_get(world, rg_world_camera(world));
    RgObject *made = rg_object_edit(world, session->camera, 0);
    made->camera = usual ? usual->camera : (RgCamera){.near = 0.1F};
    made->has_camera = made->implicit = true;
    rg_session_place_camera(server, session);
    return session->camera;
}

static RgPoint seen_position(void *user, uint32_t player, RgObjectId id) {
    RgServer *server = user;
    RgWorld *world = server->sim->world;
    const RgSession *session = rg_session_of(server, player);
    RgObjectId root = rg_networked_root(world, id);
    RgPoint present = rg_transform_position(world, id);
    uint32_t index, interval = server->level.interval;
    if (!session || !session->viewer || !root.generation || rg_object_same(root, session->object) ||
        !rg_server_entity_of(server, root, &index))
        return present;
    double now = (double)server->sim->steps;
    double seen = session->inputs.now.seen_step -
                  rg_track_delay(rg_viewer_gap(session->viewer, server->entities.pulses.items[index].id), interval);
    seen = fmin(fmax(seen, now - server->settings->rewind / RG_STEP_SECONDS), now);
    return rg_point_add(present, rg_point_sub(rg_entity_past(&server->entities, index, seen / interval),
                                              rg_transform_position(world, root)));
}

static void list_near(void *user, RgPoint point, float range, RgObjectIds *out) {
    RgServer *server = user;
    RgGridPoint center = rg_grid_from_point(point);
    for (uint32_t index = 0; index < server->entities.pulses.count; index++) {
        const RgPulse *pulse = &server->entities.pulses.items[index];
        if (pulse->range > 0 && rg_grid_distance2(pulse->place, center) <= range * range)
            RG_PUSH(*out, server->entities.list.items[index].object);
    }
}

static void set_object(void *user, uint32_t player, RgObjectId id) {
    RgServer *server = user;
    RgWorld *world = server->sim->world;
    RgSession *session = rg_session_of(server, player);
    if (!session) return;
    if (rg_object_exists(world, session->object)) rg_regions_follow(world, session->object, false);
    session->object = id;
    if (!id.generation) return;
    rg_regions_follow(world, id, true);
    session->center = rg_transform_position(world, id);
}

static uint64_t save(void *user, const RgSavedPlayer *players, size_t count) {
    RgServer *server = user;
    RgPlayerState *states = RG_NEW(RgPlayerState, count + 1);
    for (size_t i = 0; i < count; i++) {
        states[i] =
            (RgPlayerState){.name = players[i].name, .data = players[i].state, .size = strlen(players[i].state)};
        rg_key_from_text(players[i].key, &states[i].key);
    }
    uint64_t ticket = rg_store_save(server->setup.store, states, count);
    rg_map_set(&server->save_tickets, ticket, 1);
    free(states);
    return ticket;
}

static void kick(void *user, uint32_t player, const char *reason) {
    RgSession *session = rg_session_of(user, player);
    if (session) rg_session_kick(user, session, reason);
}

RgSharing rg_server_sharing(RgServer *server) {
    return (RgSharing){.is_server = true,
                       .user = server,
                       .address_of = address_of,
                       .object_at = object_at,
                       .send = send,
                       .statistics = statistics,
                       .input_of = input_of,
                       .camera_of = camera_of,
                       .seen_position = seen_position,
                       .list_near = list_near,
                       .set_object = set_object,
                       .save = save,
                       .kick = kick};
}
