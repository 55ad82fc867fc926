// Players come and go, and all that they send is checked here.
#include "base/text.h"
#include "game/network/server_state.h"
#include "net/replication/values.h"
#include "world/object.h"
#include "world/region.h"

enum { DATAGRAM_OVERHEAD = RG_MESSAGE_OVERHEAD + 40, SHOWN_KEY = 8 };

void rg_session_tell(RgServer *server, RgSession *session, RgDelivery delivery, RgBlob packet) {
    rg_link_send(server->link, session->peer, delivery, packet.bytes, packet.size);
    // Reliable messages share their datagrams.
    session->credit -= (double)packet.size + (delivery == RG_RELIABLE ? RG_MESSAGE_OVERHEAD + 6 : DATAGRAM_OVERHEAD);
}

void rg_session_kick(RgServer *server, RgSession *session, const char *reason) {
    if (!session->kicked) rg_link_kick(server->link, session->peer, reason);
    session->kicked = true;
}

void rg_session_send_level(RgServer *server, RgSession *session) {
    RgLevelNotice notice = server->level;
    notice.player = session->player;
    notice.step = (uint32_t)server->sim->steps;
    uint8_t bytes[sizeof notice + 16];
    RgWriter writer = {bytes, sizeof bytes};
    rg_level_notice_encode(&writer, &notice);
    rg_session_tell(server, session, RG_RELIABLE, rg_writer_blob(&writer));
}

static void add_roster_news(RgServer *server, const RgSession *session, bool left) {
    if (!server->roster_news.count) RG_PUSH(server->roster_news, RG_PACKET_ROSTER);
    RgRosterEntry entry = {session->player, left};
    memcpy(entry.name, session->name, sizeof entry.name);
    RG_RESERVE(server->roster_news, server->roster_news.count + 2 * sizeof entry);
    RgWriter writer = {server->roster_news.items + server->roster_news.count, 2 * sizeof entry};
    rg_roster_entry_encode(&writer, &entry);
    server->roster_news.count += (uint32_t)rg_writer_size(&writer);
}

static void send_roster_news(RgServer *server, RgSession *session) {
    if (server->roster_news.count)
        rg_session_tell(server, session, RG_RELIABLE, (RgBlob){server->roster_news.items, server->roster_news.count});
}

void rg_server_flush_roster(RgServer *server) {
    if (!server->roster_news.count) return;
    RG_EACH (session, server->sessions)
        if (*session && (*session)->has_roster) send_roster_news(server, *session);
    RG_EACH (session, server->sessions) {
        if (!*session || (*session)->load_ticket || (*session)->has_roster) continue;
        server->roster_news.count = 0;
        RG_EACH (other, server->sessions)
            if (*other && !(*other)->load_ticket) add_roster_news(server, *other, false);
        send_roster_news(server, *session);
        rg_session_send_level(server, *session);
        (*session)->has_roster = true;
    }
    server->roster_news.count = 0;
}

static void begin_session(RgServer *server, const RgLinkEvent *event) {
    RgSession *session = RG_NEW(RgSession, 1);
    *session = (RgSession){event->peer, event->key, ++server->last_player};
    char name[RG_NAME_SIZE], key[RG_KEY_TEXT_SIZE];
    rg_wire_clean_text(name, sizeof name, (RgBlob){event->data, event->size});
    RgSpan trimmed = rg_text_trim(name);
    if (trimmed.length) snprintf(session->name, sizeof session->name, "%.*s", trimmed.length, trimmed.start);
    else snprintf(session->name, sizeof session->name, "Player %u", session->player);
    session->load_ticket = rg_store_load(server->setup.store, &session->key);
    if (event->peer.slot >= server->sessions.count) RG_RESIZE(server->sessions, event->peer.slot + 1);
    server->sessions.items[event->peer.slot] = session;
    rg_map_set_pointer(&server->by_player, session->player, session);
    rg_key_to_text(&session->key, key);
    // The name comes last, so that nothing in it can pass for another part of the line.
    rg_server_log(server, "joined player=%u key=%.*s from=%s name=%s", session->player, SHOWN_KEY, key, event->address,
                  session->name);
}

static void admit(RgServer *server, RgSession *session, const RgStoreResult *result) {
    char key[RG_KEY_TEXT_SIZE];
    rg_key_to_text(&session->key, key);
    const char *saved = result->outcome == RG_STORE_LOADED ? (const char *)result->data : NULL;
    if (result->outcome == RG_STORE_FAILED ||
        !rg_script_add_player(server->sim->script, session->player, session->name, key, saved)) {
        rg_server_log(server, "cannot read the save of key=%s: %s", key,
                      result->error ? result->error : "it is damaged, or from a newer redgem");
        rg_session_kick(server, session, "the server cannot read your saved game; tell its operator");
        return;
    }
    session->load_ticket = 0;
    add_roster_news(server, session, false);
}

void rg_server_take_results(RgServer *server) {
    for (RgStoreResult result; rg_store_poll(server->setup.store, &result);) {
        if (!rg_map_get(&server->save_tickets, result.ticket, NULL)) {
            RG_EACH (session, server->sessions)
                if (*session && (*session)->load_ticket == result.ticket) admit(server, *session, &result);
            continue;
        }
        rg_map_remove(&server->save_tickets, result.ticket);
        bool saved = result.outcome == RG_STORE_SAVED;
        ++*(saved ? &server->counts.saves : &server->counts.failed_saves);
        if (!saved) rg_server_log(server, "cannot save: %s", result.error);
        rg_script_tell_saved(server->sim->script, result.ticket, saved);
    }
}

void rg_session_end(RgServer *server, RgSession *session) {
    RgSim *sim = server->sim;
    session->kicked = true; // Nothing more is sent.
    if (!session->load_ticket) {
        server->counts.failed_saves += !rg_script_remove_player(sim->script, session->player);
        add_roster_news(server, session, true);
    }
    rg_script_destroy_object(sim->script, session->camera);
    rg_viewer_destroy(session->viewer, &server->entities);
    rg_map_remove(&server->by_player, session->player);
    server->sessions.items[session->peer.slot] = NULL;
    free(session);
}

static bool take_input(RgServer *server, RgSession *session, RgBlob packet) {
    RgInputPacket input;
    if (!rg_input_packet_decode(packet, &input)) return false;
    if (input.epoch != server->level.epoch || !session->has_roster) return true;
    rg_input_queue_add(&session->inputs, &input);
    if (session->viewer) {
        rg_viewer_acknowledge(session->viewer, &server->entities, input.heard, input.also_heard);
    } else if (input.count) {
        session->viewer = rg_viewer_create(session->player);
        rg_script_seat_player(server->sim->script, session->player);
    }
    return true;
}

static bool take_request(RgServer *server, RgSession *session, RgBlob packet) {
    RgMessage message;
    if (!rg_message_decode(packet, true, &message)) return false;
    if (message.epoch != server->level.epoch || !session->viewer) return true;
    uint32_t index;
    RgObjectId target = message.address ? server->sharing.object_at(server, message.address) : (RgObjectId){0};
    RgObjectId root = rg_networked_root(server->sim->world, target);
    if (message.address && !target.generation) return true; // It has just gone.
    if (root.generation &&
        !(rg_server_entity_of(server, root, &index) &&
          rg_pulse_reaches(&server->entities.pulses.items[index], rg_grid_from_point(session->center), 1.25F)))
        return true;
    return rg_script_deliver(server->sim->script, session->player, target, &message);
}

static void take_packet(RgServer *server, RgSession *session, const RgLinkEvent *event) {
    RgBlob packet = {event->data, event->size};
    if (session->kicked) return;
    if (!(event->delivery == RG_UNRELIABLE ? take_input : take_request)(server, session, packet))
        rg_session_kick(server, session, "sent a message that this game does not have");
}

void rg_server_receive(RgServer *server, double now) {
    rg_link_update(server->link, now);
    for (RgLinkEvent event; rg_link_next_event(server->link, &event);) {
        RgSession *session = event.peer.slot < server->sessions.count ? server->sessions.items[event.peer.slot] : NULL;
        if (session && session->peer.generation != event.peer.generation) session = NULL;
        if (event.kind == RG_LINK_JOINED) {
            begin_session(server, &event);
        } else if (event.kind == RG_LINK_REFUSED) {
            // Strangers can be refused without end, so the log thins out.
            uint64_t count = ++server->counts.drops[event.cause];
            if (count <= 100 || count % 1000 == 0)
                rg_server_log(server, "refused from=%s cause=%s", event.address, rg_link_cause_name(event.cause));
        } else if (session && event.kind == RG_LINK_MESSAGE) {
            take_packet(server, session, &event);
        } else if (session) {
            server->counts.drops[event.cause]++;
            rg_server_log(server, "left player=%u cause=%s reason=%s", session->player, rg_link_cause_name(event.cause),
                          event.reason);
            rg_session_end(server, session);
        }
    }
}
