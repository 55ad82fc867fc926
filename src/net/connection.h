// The interface that a transport gives to a link: connections that carry packets, which are not yet trusted.
#pragma once
#include "net/link.h"

// A client says nothing while it loads a level, or compiles the shaders of its first frame.
enum { RG_SILENCE_LIMIT_S = 30 };

// Valid until the transport reports it lost, or it is given to `disconnect`.
typedef struct {
    RgTransport *transport;
    uint32_t host; // The other end's IPv4 address; 0 for loopback and memory.
    char address[24];
    RgPeer peer; // For the link's own use.
} RgConnection;

typedef enum {
    RG_CONNECTION_OPENED,
    RG_CONNECTION_PACKET,
    RG_CONNECTION_OFFENDED, // The other end broke the transport's rules, and should be disconnected.
    RG_CONNECTION_LOST,
} RgConnectionEventKind;

typedef struct {
    RgConnectionEventKind kind;
    RgConnection *connection;
    RgDelivery delivery;
    const uint8_t *data;
    size_t size;
    RgLinkCause cause; // Of an offence or a loss.
} RgConnectionEvent;

// It may send and disconnect.
typedef void RgConnectionHandler(void *user, const RgConnectionEvent *event);

typedef struct {
    RgConnection *(*connect)(RgTransport *transport, const char *address, RgError *err);
    void (*poll)(RgTransport *transport, double now_s, RgConnectionHandler *handle, void *user);
    void (*flush)(RgTransport *transport);
    void (*close)(RgTransport *transport);
    // False if too much is still waiting to be sent. Unlike a reliable packet, an unreliable one may arrive twice.
    bool (*send)(RgConnection *connection, RgDelivery delivery, const void *data, size_t size);
    void (*disconnect)(RgConnection *connection); // After the reliable packets so far.
    double (*round_trip)(const RgConnection *connection);
} RgTransportCalls;

struct RgTransport {
    const RgTransportCalls *calls;
    uint16_t port;
    // A server's link sets these a little above its own limits, so that it can give the reason itself. 0 is no limit.
    uint32_t connections_per_address, packets_per_second;
};
