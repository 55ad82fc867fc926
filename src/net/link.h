// Authenticated, encrypted sessions between a server and its clients (docs/protocol.md). One thread at a time.
// Each step: rg_link_update, rg_link_next_event until it is false, any sends, then rg_link_flush.
#pragma once
#include "net/identity.h"
#include "net/transport.h"

typedef struct RgLink RgLink;

// The other end of one session. Slots are small and reused, so they can index an array. All zeroes names no peer, and
// every function ignores a peer that has gone.
typedef struct {
    uint32_t slot, generation;
} RgPeer;

// In bytes.
enum {
    RG_HELLO_LIMIT = 512,
    RG_UNRELIABLE_LIMIT = 1200,        // One datagram.
    RG_CLIENT_MESSAGE_LIMIT = 16384,   // A reliable message from a client.
    RG_SERVER_MESSAGE_LIMIT = 1048576, // A reliable message from a server.
    RG_MESSAGE_OVERHEAD = 24,          // What the link adds to each message.
};

typedef enum {
    RG_RELIABLE,   // Arrives once, in order.
    RG_UNRELIABLE, // Arrives at most once, in any order.
} RgDelivery;

// Both ends must agree on these, or the client is refused and told which differs.
typedef struct {
    const char *game; // Its name; the first 63 bytes count.
    uint64_t content; // A hash of whatever else must match, such as the game's version.
    uint32_t version; // Of the messages that the caller sends over the link.
} RgProtocol;

typedef struct {
    RgProtocol protocol;
    RgIdentity identity;
    uint32_t max_players;         // 0 selects 256.
    uint32_t max_per_address;     // 0 selects 16. Loopback and memory have no such limit.
    uint32_t messages_per_second; // From each client, who may save up 4 s of them. 0 selects 300.
    uint32_t bytes_per_second;    // Likewise. 0 selects 65,536.
} RgServerOptions;

typedef struct {
    RgProtocol protocol;
    RgIdentity identity;
    const char *address;       // "HOST:PORT". May be NULL in memory.
    const char *known_servers; // The file for rg_known_servers_check. NULL takes any server's key.
    const void *hello;         // Reaches the server, encrypted, with RG_LINK_JOINED.
    size_t hello_size;
} RgConnectOptions;

typedef enum {
    RG_LINK_JOINED,  // The other end has proved its key. Messages can now be sent.
    RG_LINK_MESSAGE, // Only between a peer's RG_LINK_JOINED and its RG_LINK_DROPPED.
    RG_LINK_REFUSED, // The peer never joined, and has gone. On a server this is only for the log.
    RG_LINK_DROPPED, // Comes once for each peer that joined, whichever end closed it. The peer has gone.
} RgLinkEventKind;

typedef enum {
    RG_CAUSE_NONE,
    RG_CAUSE_LEFT,       // The other end closed in good order.
    RG_CAUSE_TIMEOUT,    // It did not answer, or could not keep up.
    RG_CAUSE_KICKED,     // By rg_link_kick, at either end.
    RG_CAUSE_REPLACED,   // The same player joined again. This event comes before that RG_LINK_JOINED.
    RG_CAUSE_FULL,       // The server, or its share for one address.
    RG_CAUSE_VERSION,    // Of the link or of RgProtocol.
    RG_CAUSE_GAME,       // Its name or its content.
    RG_CAUSE_SERVER_KEY, // It is not the one remembered.
    RG_CAUSE_MALFORMED,  // Also forged or oversized.
    RG_CAUSE_REPLAYED,
    RG_CAUSE_FLOODING,
    RG_CAUSE_COUNT
} RgLinkCause;

// What it points to lasts until the next rg_link_update.
typedef struct {
    RgLinkEventKind kind;
    RgPeer peer;
    RgPublicKey key;     // The other end's, in RG_LINK_JOINED and RG_LINK_DROPPED.
    const char *address; // The other end's, in all but RG_LINK_MESSAGE.
    const uint8_t *data; // The message; or on a server, in RG_LINK_JOINED, the hello.
    size_t size;
    RgDelivery delivery;
    RgLinkCause cause;  // In RG_LINK_REFUSED and RG_LINK_DROPPED,
    const char *reason; // with a sentence for people, in which control characters are escaped.
} RgLinkEvent;

// Bytes include the link's overhead, but not that of ENet and UDP (about 40 a datagram) nor what is sent again.
typedef struct {
    uint64_t bytes_sent, bytes_received, messages_sent, messages_received;
} RgTraffic;

// A server. rg_link_listen adds a second transport, for a player who hosts: memory for them, and UDP for the rest.
RgLink *rg_link_serve(RgTransport *transport, const RgServerOptions *options);
void rg_link_listen(RgLink *server, RgTransport *transport);

// A client's end, which holds any number of sessions. Each connect leads to RG_LINK_JOINED or, within 10 s,
// RG_LINK_REFUSED. For a bad address or too long a hello it fills `err` and returns no peer.
RgLink *rg_link_open(RgTransport *transport);
RgPeer rg_link_connect(RgLink *client, const RgConnectOptions *options, RgError *err);

// Sends what is waiting and tells each peer, waiting at most 0.25 s for that on UDP. Ignores NULL.
void rg_link_close(RgLink *link);

// Takes what has arrived, without waiting. `now_s` never goes back; on UDP it must keep real time.
void rg_link_update(RgLink *link, double now_s);
bool rg_link_next_event(RgLink *link, RgLinkEvent *event); // Events that are not taken are kept.
// Copies the message. False if the peer has not joined or has gone, or if the message is over its limit.
bool rg_link_send(RgLink *link, RgPeer peer, RgDelivery delivery, const void *data, size_t size);
void rg_link_flush(RgLink *link);
// Ends the session, from either end, after the reliable messages sent so far. Both ends get the reason.
void rg_link_kick(RgLink *link, RgPeer peer, const char *reason);

uint32_t rg_link_peer_count(const RgLink *link);            // That have joined.
double rg_link_round_trip(const RgLink *link, RgPeer peer); // Seconds, smoothed.
RgTraffic rg_link_peer_traffic(const RgLink *link, RgPeer peer);
RgTraffic rg_link_traffic(const RgLink *link);     // Of every peer that it ever had.
const char *rg_link_cause_name(RgLinkCause cause); // One word, such as "timeout".
