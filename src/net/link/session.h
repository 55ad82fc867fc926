// The inside of a link.
#pragma once
#include "base/arena.h"
#include "base/array.h"
#include "net/allowance.h"
#include "net/connection.h"
#include "net/crypto.h"

enum { RG_LINK_VERSION = 1, RG_GAME_NAME_SIZE = 64, RG_REASON_LIMIT = 400 };

// A packet's first byte. Those from RG_PACKET_PROOF on are sealed.
typedef enum {
    RG_PACKET_OFFER = 1,
    RG_PACKET_REFUSAL,
    RG_PACKET_ANSWER,
    RG_PACKET_PROOF,
    RG_PACKET_WELCOME,
    RG_PACKET_MESSAGE,
    RG_PACKET_CLOSE,
} RgPacketType;

// What a session waits for. From RG_AWAIT_PROOF on, it has keys.
typedef enum {
    RG_SESSION_FREE,
    RG_AWAIT_CONNECTION, // A client.
    RG_AWAIT_OFFER,      // A server.
    RG_AWAIT_TURN,       // A server, which answers only a few offers each update.
    RG_AWAIT_ANSWER,     // A client.
    RG_AWAIT_PROOF,
    RG_AWAIT_WELCOME, // A client.
    RG_SESSION_JOINED,
} RgSessionState;

// RgProtocol, with its own copy of the name.
typedef struct {
    char game[RG_GAME_NAME_SIZE];
    uint64_t content;
    uint32_t version;
} RgTerms;

// What a client needs until it has joined.
typedef struct {
    RgTerms terms;
    RgIdentity identity;
    char *known_servers;
    uint8_t hello[RG_HELLO_LIMIT];
    size_t hello_size;
} RgApplication;

typedef struct {
    RgSessionState state;
    RgPeer peer;
    RgConnection *connection;
    char *address;
    RgApplication *application;
    double waited_s; // To join.
    uint8_t offered_key[RG_KEY_SIZE];
    RgCipher cipher;
    RgPublicKey key;
    RgAllowance messages, bytes;
    uint32_t repeats; // Unreliable packets seen before, less those that fresh ones have excused.
    RgTraffic traffic;
} RgSession;

typedef struct {
    RgLinkEvent event; // Its `data` is at `offset` in the inbox.
    size_t offset;
    bool withdrawn;
} RgQueuedEvent;

struct RgLink {
    bool is_server, updated;
    RgServerOptions options;
    RgTerms terms;
    RG_ARRAY(RgTransport *) transports;
    RG_ARRAY(RgSession) sessions;
    uint32_t joined_count, next_turn;
    double now_s, before_s; // Of this update and the last.
    RG_ARRAY(RgQueuedEvent) events;
    uint32_t taken_count;
    RG_ARRAY(uint8_t) inbox, outbox; // The inbox grows only during an update.
    RgArena texts;                   // Of the events.
    RgTraffic traffic;
};

// session.c
RgSession *rg_session_add(RgLink *link, RgConnection *connection, const char *address);    // Moves the others.
RgSession *rg_session_find(const RgLink *link, RgPeer peer);                               // NULL if it has gone.
void rg_session_join(RgLink *link, RgSession *session, const uint8_t *hello, size_t size); // `hello` is in the inbox.
// Seals it if its type is one that is sealed.
bool rg_session_send(RgLink *link, RgSession *session, RgPacketType type, RgDelivery delivery, const void *data,
                     size_t size);
void rg_session_receive(RgLink *link, RgSession *session, RgDelivery delivery, const uint8_t *packet, size_t size);
// Each gives the event and frees the session. The first two tell the other end why.
void rg_session_close(RgLink *link, RgSession *session, RgLinkCause cause, const char *reason);
void rg_session_punish(RgLink *link, RgSession *session, RgLinkCause cause);
void rg_session_forget(RgLink *link, RgSession *session, RgLinkCause cause, const char *reason);

// handshake.c
RgTerms rg_terms_from(const RgProtocol *protocol);
void rg_handshake_offer(RgLink *link, RgSession *session);
void rg_handshake_answer(RgLink *link, RgSession *session);
// False if the packet does not belong at this point. `body` follows the type, and has been opened if it was sealed.
bool rg_handshake_receive(RgLink *link, RgSession *session, RgPacketType type, const uint8_t *body, size_t size);
