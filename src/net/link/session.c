// One session's packets, and its beginning and end.
#include "net/link/session.h"

#include <string.h>

#include "base/text.h"

// The network may copy a packet a few times, and hold back a burst. More than that is a replay.
enum { REPEAT_LIMIT = 128, REPEATS_A_FRESH_PACKET_EXCUSES = 3 };

RgSession *rg_session_add(RgLink *link, RgConnection *connection, const char *address) {
    uint32_t slot = 0;
    while (slot < link->sessions.count && link->sessions.items[slot].state != RG_SESSION_FREE) slot++;
    if (slot == link->sessions.count) RG_RESIZE(link->sessions, slot + 1);
    RgSession *session = &link->sessions.items[slot];
    *session = (RgSession){.state = link->is_server ? RG_AWAIT_OFFER : RG_AWAIT_CONNECTION,
                           .peer = {slot, session->peer.generation + 1},
                           .connection = connection,
                           .address = rg_copy_text(address)};
    connection->peer = session->peer;
    return session;
}

RgSession *rg_session_find(const RgLink *link, RgPeer peer) {
    if (peer.slot >= link->sessions.count) return NULL;
    RgSession *session = &link->sessions.items[peer.slot];
    return session->state != RG_SESSION_FREE && session->peer.generation == peer.generation ? session : NULL;
}

static const char *keep_text(RgLink *link, const char *text) {
    char escaped[sizeof(RgError)];
    rg_text_escape(escaped, sizeof escaped, text);
    return rg_arena_copy_text(&link->texts, escaped);
}

// What an event's `data` points to is the last thing in the inbox, and stays there.
static void queue_event(RgLink *link, const RgSession *session, RgLinkEvent event) {
    RgQueuedEvent queued = {event, event.size ? (size_t)(event.data - link->inbox.items) : 0};
    queued.event.peer = session->peer;
    queued.event.key = session->key;
    if (event.kind != RG_LINK_MESSAGE) queued.event.address = keep_text(link, session->address);
    if (event.size) link->inbox.count = (uint32_t)(queued.offset + event.size);
    RG_PUSH(link->events, queued);
}

static void drop_application(RgSession *session) {
    if (!session->application) return;
    free(session->application->known_servers);
    rg_crypto_wipe(session->application, sizeof *session->application);
    free(session->application);
    session->application = NULL;
}

void rg_session_join(RgLink *link, RgSession *session, const uint8_t *hello, size_t size) {
    session->state = RG_SESSION_JOINED;
    link->joined_count++;
    drop_application(session);
    queue_event(link, session, (RgLinkEvent){.kind = RG_LINK_JOINED, .data = hello, .size = size});
}

void rg_session_forget(RgLink *link, RgSession *session, RgLinkCause cause, const char *reason) {
    bool joined = session->state == RG_SESSION_JOINED;
    link->joined_count -= joined;
    queue_event(link, session,
                (RgLinkEvent){.kind = joined ? RG_LINK_DROPPED : RG_LINK_REFUSED,
                              .cause = cause,
                              .reason = keep_text(link, reason)});
    if (session->connection) session->connection->transport->calls->disconnect(session->connection);
    drop_application(session);
    free(session->address);
    RgPeer peer = session->peer;
    rg_crypto_wipe(session, sizeof *session);
    session->peer = peer;
}

void rg_session_close(RgLink *link, RgSession *session, RgLinkCause cause, const char *reason) {
    uint8_t body[1 + RG_REASON_LIMIT] = {cause};
    size_t length = strnlen(reason, RG_REASON_LIMIT);
    while (length && (reason[length] & 0xc0) == 0x80) length--; // Not within a character.
    memcpy(body + 1, reason, length);
    if (session->state >= RG_AWAIT_PROOF)
        rg_session_send(link, session, RG_PACKET_CLOSE, RG_RELIABLE, body, 1 + length);
    else if (link->is_server) rg_session_send(link, session, RG_PACKET_REFUSAL, RG_RELIABLE, body, 1 + length);
    rg_session_forget(link, session, cause, reason);
}

void rg_session_punish(RgLink *link, RgSession *session, RgLinkCause cause) {
    char *reason = rg_format("the %s sent %s", link->is_server ? "client" : "server",
                             cause == RG_CAUSE_FLOODING   ? "more than it may"
                             : cause == RG_CAUSE_REPLAYED ? "packets that it had sent before"
                                                          : "a packet that is malformed, forged or too long");
    rg_session_close(link, session, cause, reason);
    free(reason);
}

bool rg_session_send(RgLink *link, RgSession *session, RgPacketType type, RgDelivery delivery, const void *data,
                     size_t size) {
    size_t whole = size + (type >= RG_PACKET_PROOF ? RG_MESSAGE_OVERHEAD : 1);
    RG_RESERVE(link->outbox, whole);
    if (type >= RG_PACKET_PROOF) {
        rg_cipher_seal(&session->cipher, type, delivery, data, size, link->outbox.items);
    } else {
        link->outbox.items[0] = type;
        memcpy(link->outbox.items + 1, data, size);
    }
    if (!session->connection->transport->calls->send(session->connection, delivery, link->outbox.items, whole))
        return false;
    session->traffic.bytes_sent += whole;
    link->traffic.bytes_sent += whole;
    session->traffic.messages_sent += type == RG_PACKET_MESSAGE;
    link->traffic.messages_sent += type == RG_PACKET_MESSAGE;
    return true;
}

static void receive_farewell(RgLink *link, RgSession *session, const uint8_t *body, size_t size) {
    char reason[RG_REASON_LIMIT + 1] = "";
    memcpy(reason, body + 1, size - 1);
    RgLinkCause cause = body[0] > RG_CAUSE_NONE && body[0] < RG_CAUSE_COUNT ? body[0] : RG_CAUSE_KICKED;
    // A client does not get to choose how the server counts it.
    if (link->is_server && cause != RG_CAUSE_LEFT && cause != RG_CAUSE_SERVER_KEY) cause = RG_CAUSE_KICKED;
    rg_session_forget(link, session, cause, reason);
}

static bool receive_body(RgLink *link, RgSession *session, RgPacketType type, RgDelivery delivery, const uint8_t *body,
                         size_t size) {
    if (type == RG_PACKET_MESSAGE && session->state == RG_SESSION_JOINED) {
        session->traffic.messages_received++;
        link->traffic.messages_received++;
        queue_event(link, session,
                    (RgLinkEvent){.kind = RG_LINK_MESSAGE, .data = body, .size = size, .delivery = delivery});
        return true;
    }
    if (delivery != RG_RELIABLE) return false;
    if (type != RG_PACKET_CLOSE && !(type == RG_PACKET_REFUSAL && session->state == RG_AWAIT_ANSWER))
        return rg_handshake_receive(link, session, type, body, size);
    if (size < 1 || size > 1 + RG_REASON_LIMIT) return false;
    receive_farewell(link, session, body, size);
    return true;
}

static bool may_send(RgLink *link, RgSession *session, size_t size) {
    const RgServerOptions *limits = &link->options;
    return !link->is_server ||
           (rg_allowance_spend(&session->messages, 1.0 / limits->messages_per_second, link->before_s, link->now_s) &&
            rg_allowance_spend(&session->bytes, (double)size / limits->bytes_per_second, link->before_s, link->now_s));
}

static RgLinkCause find_offence(RgLink *link, RgSession *session, RgDelivery delivery, const uint8_t *packet,
                                size_t size) {
    size_t limit = delivery == RG_UNRELIABLE ? RG_UNRELIABLE_LIMIT
                   : link->is_server         ? RG_CLIENT_MESSAGE_LIMIT
                                             : RG_SERVER_MESSAGE_LIMIT;
    if (size < 1 || size > limit + RG_MESSAGE_OVERHEAD) return RG_CAUSE_MALFORMED;
    if (session->state == RG_SESSION_JOINED && !may_send(link, session, size)) return RG_CAUSE_FLOODING;
    // It has overtaken the welcome.
    if (delivery == RG_UNRELIABLE && session->state == RG_AWAIT_WELCOME) return RG_CAUSE_NONE;
    if ((packet[0] >= RG_PACKET_PROOF) != (session->state >= RG_AWAIT_PROOF)) return RG_CAUSE_MALFORMED;

    const uint8_t *body = packet + 1;
    size_t body_size = size - 1;
    if (packet[0] >= RG_PACKET_PROOF) {
        RG_RESERVE(link->inbox, link->inbox.count + size);
        uint8_t *message = link->inbox.items + link->inbox.count;
        RgOpening opening = rg_cipher_open(&session->cipher, delivery, packet, size, message);
        if (opening == RG_FORGED) return RG_CAUSE_MALFORMED;
        if (opening == RG_SEEN_BEFORE)
            return delivery == RG_RELIABLE || ++session->repeats > REPEAT_LIMIT ? RG_CAUSE_REPLAYED : RG_CAUSE_NONE;
        session->repeats -=
            session->repeats < REPEATS_A_FRESH_PACKET_EXCUSES ? session->repeats : REPEATS_A_FRESH_PACKET_EXCUSES;
        body = message;
        body_size = size - RG_MESSAGE_OVERHEAD;
    }
    return receive_body(link, session, packet[0], delivery, body, body_size) ? RG_CAUSE_NONE : RG_CAUSE_MALFORMED;
}

void rg_session_receive(RgLink *link, RgSession *session, RgDelivery delivery, const uint8_t *packet, size_t size) {
    session->traffic.bytes_received += size;
    link->traffic.bytes_received += size;
    RgLinkCause offence = find_offence(link, session, delivery, packet, size);
    if (offence) rg_session_punish(link, session, offence);
}
