#include <assert.h>
#include <string.h>

#include "net/link/session.h"

// An answer, and later its proof, take about 0.3 ms, so a crowd that joins at once cannot stall a step.
enum { ANSWERS_AN_UPDATE = 8, JOINING_AN_ADDRESS = 8 };
static const double join_limit_s = 10;

static uint32_t or_else(uint32_t value, uint32_t usual) {
    return value ? value : usual;
}

RgLink *rg_link_serve(RgTransport *transport, const RgServerOptions *options) {
    RgLink *link = RG_NEW(RgLink, 1);
    link->is_server = true;
    link->terms = rg_terms_from(&options->protocol);
    link->options = (RgServerOptions){.identity = options->identity,
                                      .max_players = or_else(options->max_players, 256),
                                      .max_per_address = or_else(options->max_per_address, 16),
                                      .messages_per_second = or_else(options->messages_per_second, 300),
                                      .bytes_per_second = or_else(options->bytes_per_second, 65536)};
    rg_link_listen(link, transport);
    return link;
}

void rg_link_listen(RgLink *server, RgTransport *transport) {
    assert(server->is_server);
    const RgServerOptions *limits = &server->options;
    transport->connections_per_address = limits->max_per_address + JOINING_AN_ADDRESS;
    // Room for what is sent again, cut into pieces, or only acknowledges.
    transport->packets_per_second = 3 * (limits->messages_per_second + limits->bytes_per_second / 1024) + 200;
    RG_PUSH(server->transports, transport);
}

RgLink *rg_link_open(RgTransport *transport) {
    RgLink *link = RG_NEW(RgLink, 1);
    RG_PUSH(link->transports, transport);
    return link;
}

RgPeer rg_link_connect(RgLink *client, const RgConnectOptions *options, RgError *err) {
    assert(!client->is_server);
    if (options->hello_size > RG_HELLO_LIMIT) {
        rg_fail(err, (RgWhere){0}, "the hello has %zu bytes and the limit is %d; make it shorter", options->hello_size,
                RG_HELLO_LIMIT);
        return (RgPeer){0};
    }
    RgTransport *transport = client->transports.items[0];
    RgConnection *connection = transport->calls->connect(transport, options->address, err);
    if (!connection) return (RgPeer){0};
    RgApplication *application = RG_NEW(RgApplication, 1);
    application->terms = rg_terms_from(&options->protocol);
    application->identity = options->identity;
    application->known_servers = options->known_servers ? rg_copy_text(options->known_servers) : NULL;
    application->hello_size = options->hello_size;
    if (options->hello_size) memcpy(application->hello, options->hello, options->hello_size);
    RgSession *session = rg_session_add(client, connection, options->address ? options->address : connection->address);
    session->application = application;
    return session->peer;
}

void rg_link_close(RgLink *link) {
    if (!link) return;
    RG_EACH (session, link->sessions)
        if (session->state != RG_SESSION_FREE)
            rg_session_close(link, session, RG_CAUSE_LEFT,
                             link->is_server ? "the server has stopped" : "the player has left");
    RG_EACH (transport, link->transports) rg_transport_close(*transport);
    free(link->transports.items);
    free(link->sessions.items);
    free(link->events.items);
    free(link->inbox.items);
    free(link->outbox.items);
    rg_arena_free(&link->texts);
    rg_crypto_wipe(link, sizeof *link);
    free(link);
}

static const char *silence_reason(const RgLink *link, const RgSession *session) {
    if (link->is_server)
        return session->state == RG_SESSION_JOINED ? "the client stopped answering"
                                                   : "the client did not finish joining";
    return session->state == RG_SESSION_JOINED
               ? "the server stopped answering"
               : "the server does not answer; check the address, that it is running, and that UDP can reach it";
}

static void handle(void *user, const RgConnectionEvent *event) {
    RgLink *link = user;
    if (event->kind == RG_CONNECTION_OPENED && link->is_server) {
        rg_session_add(link, event->connection, event->connection->address);
        return;
    }
    RgSession *session = rg_session_find(link, event->connection->peer);
    assert(session);
    switch (event->kind) {
    case RG_CONNECTION_OPENED: rg_handshake_offer(link, session); break;
    case RG_CONNECTION_PACKET: rg_session_receive(link, session, event->delivery, event->data, event->size); break;
    case RG_CONNECTION_OFFENDED: rg_session_punish(link, session, event->cause); break;
    case RG_CONNECTION_LOST:
        session->connection = NULL;
        rg_session_forget(link, session, event->cause, silence_reason(link, session));
        break;
    }
}

static void advance_handshakes(RgLink *link) {
    // A stall of our own, such as loading a level, is not the other end's delay.
    double passed_s = fmin(link->now_s - link->before_s, 1);
    uint32_t count = link->sessions.count, first = link->next_turn, answers = 0;
    for (uint32_t i = 0; i < count; i++) {
        RgSession *session = &link->sessions.items[(first + i) % count];
        if (session->state == RG_SESSION_FREE || session->state == RG_SESSION_JOINED) continue;
        session->waited_s += passed_s;
        if (session->waited_s >= join_limit_s) {
            rg_session_close(link, session, RG_CAUSE_TIMEOUT, silence_reason(link, session));
        } else if (session->state == RG_AWAIT_TURN && answers++ < ANSWERS_AN_UPDATE) {
            link->next_turn = session->peer.slot + 1;
            rg_handshake_answer(link, session);
        }
    }
}

void rg_link_update(RgLink *link, double now_s) {
    link->before_s = link->updated ? link->now_s : now_s;
    link->now_s = now_s;
    link->updated = true;
    if (link->taken_count == link->events.count) {
        link->taken_count = link->events.count = link->inbox.count = 0;
        rg_arena_free(&link->texts);
    }
    RG_EACH (transport, link->transports) (*transport)->calls->poll(*transport, now_s, handle, link);
    advance_handshakes(link);
}

bool rg_link_next_event(RgLink *link, RgLinkEvent *event) {
    while (link->taken_count < link->events.count) {
        const RgQueuedEvent *queued = &link->events.items[link->taken_count++];
        if (queued->withdrawn) continue;
        *event = queued->event;
        event->data = event->size ? link->inbox.items + queued->offset : (const uint8_t *)"";
        return true;
    }
    return false;
}

bool rg_link_send(RgLink *link, RgPeer peer, RgDelivery delivery, const void *data, size_t size) {
    RgSession *session = rg_session_find(link, peer);
    size_t limit = delivery == RG_UNRELIABLE ? RG_UNRELIABLE_LIMIT
                   : link->is_server         ? RG_SERVER_MESSAGE_LIMIT
                                             : RG_CLIENT_MESSAGE_LIMIT;
    if (!session || session->state != RG_SESSION_JOINED || size > limit) return false;
    if (rg_session_send(link, session, RG_PACKET_MESSAGE, delivery, size ? data : "", size)) return true;
    rg_session_forget(link, session, RG_CAUSE_TIMEOUT, "the connection could not keep up with what was sent");
    return false;
}

void rg_link_flush(RgLink *link) {
    RG_EACH (transport, link->transports) (*transport)->calls->flush(*transport);
}

void rg_link_kick(RgLink *link, RgPeer peer, const char *reason) {
    // What it sent is no longer wanted, even if it has gone meanwhile.
    for (uint32_t i = link->taken_count; i < link->events.count; i++) {
        RgQueuedEvent *queued = &link->events.items[i];
        if (queued->event.kind == RG_LINK_MESSAGE && memcmp(&queued->event.peer, &peer, sizeof peer) == 0)
            queued->withdrawn = true;
    }
    RgSession *session = rg_session_find(link, peer);
    if (session) rg_session_close(link, session, RG_CAUSE_KICKED, reason ? reason : "");
}

uint32_t rg_link_peer_count(const RgLink *link) {
    return link->joined_count;
}

double rg_link_round_trip(const RgLink *link, RgPeer peer) {
    const RgSession *session = rg_session_find(link, peer);
    return session ? session->connection->transport->calls->round_trip(session->connection) : 0;
}

RgTraffic rg_link_peer_traffic(const RgLink *link, RgPeer peer) {
    const RgSession *session = rg_session_find(link, peer);
    return session ? session->traffic : (RgTraffic){0};
}

RgTraffic rg_link_traffic(const RgLink *link) {
    return link->traffic;
}

const char *rg_link_cause_name(RgLinkCause cause) {
    static const char *const names[] = {"none",    "left", "timeout",    "kicked",    "replaced", "full",
                                        "version", "game", "server_key", "malformed", "replayed", "flooding"};
    _Static_assert(RG_COUNT(names) == RG_CAUSE_COUNT, "");
    return names[cause];
}
