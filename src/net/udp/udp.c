// Connections over UDP, through ENet.
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/library.h"
#include "base/socket.h"
#include "base/text.h"
#include "net/crypto.h"
#include "net/udp/socket.h"

enum {
    JOINING_ROOM = 512,        // Connections beyond the players': those that are joining, being refused or closing.
    CONNECTIONS_A_SOCKET = 64, // For clients. One socket's buffer would not hold a step's updates for a crowd of bots.
    BUFFER_SIZE = 4 << 20,
    BACKLOG_LIMIT = 4 << 20,
    PACKET_UPKEEP = 192, // Bytes that ENet spends on each packet that waits.
    SERVER_WAITING_LIMIT = 256 << 10,
    CLIENT_WAITING_LIMIT = 8 << 20,
    ROUNDS_A_POLL = 256,
    DATAGRAMS_A_POLL = 8192,
};
_Static_assert(RG_PLAYER_LIMIT + JOINING_ROOM <= ENET_PROTOCOL_MAXIMUM_PEER_ID, "");
static const double closing_limit_s = 3, last_wait_s = 0.25;

static RgUdp *udp_of(const RgUdpConnection *connection) {
    return (RgUdp *)connection->base.transport;
}

static RgUdpSocket *add_socket(RgUdp *udp, const ENetAddress *address, size_t count) {
    ENetHost *host = udp->enet.host_create(address, count, RG_CHANNEL_COUNT, 0, 0);
    if (!host) return NULL;
    host->maximumPacketSize = RG_SERVER_MESSAGE_LIMIT + RG_MESSAGE_OVERHEAD;
    host->maximumWaitingData = udp->listens ? SERVER_WAITING_LIMIT : CLIENT_WAITING_LIMIT;
    host->checksum = rg_udp_tag;
    host->intercept = rg_udp_screen;
    // ENet stops reading at an empty or overlong datagram, so a stream of them would starve the players.
    rg_socket_take_datagrams(host->socket, 2 + RG_TAG_SIZE, 1500, BUFFER_SIZE);
    RgUdpSocket added = {host, RG_NEW(RgUdpConnection, count)};
    for (size_t i = 0; i < count; i++) {
        added.connections[i] = (RgUdpConnection){.base.transport = &udp->base, .peer = &host->peers[i]};
        host->peers[i].data = &added.connections[i];
    }
    RG_PUSH(udp->sockets, added);
    return &udp->sockets.items[udp->sockets.count - 1];
}

static void take_into_use(RgUdpConnection *connection) {
    RgUdp *udp = udp_of(connection);
    ENetPeer *peer = connection->peer;
    *connection = (RgUdpConnection){.base = {&udp->base, rg_udp_remote_host(peer->address)},
                                    .peer = peer,
                                    .state = RG_UDP_IN_USE,
                                    .backlog = connection->backlog};
    const uint8_t *part = (const uint8_t *)&peer->address.host;
    snprintf(connection->base.address, sizeof connection->base.address, "%u.%u.%u.%u:%u", part[0], part[1], part[2],
             part[3], peer->address.port);
    udp->enet.peer_timeout(peer, 0, RG_SILENCE_LIMIT_S * 1000, RG_SILENCE_LIMIT_S * 1000);
}

static bool find_host(RgUdp *udp, RgSpan name, ENetAddress *address, RgError *err) {
    char *text = rg_format("%.*s", name.length, name.start);
    bool found =
        (name.length && udp->enet.address_set_host(address, text) == 0) ||
        rg_fail(err, (RgWhere){.object = text}, "is not an IPv4 address or the name of one; check its spelling");
    free(text);
    return found;
}

static RgConnection *connect_to(RgTransport *transport, const char *text, RgError *err) {
    RgUdp *udp = (RgUdp *)transport;
    RgSpan whole = rg_text_trim(text ? text : "");
    const char *colon = strrchr(whole.start, ':');
    char *end = NULL;
    long port = colon && colon[1] >= '0' && colon[1] <= '9' ? strtol(colon + 1, &end, 10) : 0;
    if (port < 1 || port > UINT16_MAX || end != whole.start + whole.length) {
        rg_fail(err, (RgWhere){.object = text},
                "is not an address; write it as HOST:PORT, with a port from 1 to 65535");
        return NULL;
    }
    ENetAddress address = {.port = (uint16_t)port};
    if (!find_host(udp, (RgSpan){whole.start, (int)(colon - whole.start)}, &address, err)) return NULL;
    // The system sends to "any address" over loopback, and ENet would ignore an answer from there.
    if (address.host == ENET_HOST_ANY) address.host = ENET_HOST_TO_NET_32(0x7f000001);
    for (uint32_t i = 0; i < udp->sockets.count || add_socket(udp, NULL, CONNECTIONS_A_SOCKET); i++) {
        ENetHost *host = udp->sockets.items[i].host;
        host->randomSeed = rg_crypto_random(); // It makes the connection's tag.
        ENetPeer *peer = udp->enet.host_connect(host, &address, RG_CHANNEL_COUNT, 0);
        if (!peer) continue;
        take_into_use(peer->data);
        return peer->data;
    }
    rg_fail(err, (RgWhere){0}, "cannot open a UDP socket: %s; make fewer connections", strerror(errno));
    return NULL;
}

static void release_packet(ENetPacket *packet) {
    ((RgUdpConnection *)packet->userData)->backlog -= packet->dataLength + PACKET_UPKEEP;
}

static bool send_packet(RgConnection *base, RgDelivery delivery, const void *data, size_t size) {
    RgUdpConnection *connection = (RgUdpConnection *)base;
    const RgEnet *enet = &udp_of(connection)->enet;
    if (connection->backlog > BACKLOG_LIMIT) return false;
    ENetPacket *packet = enet->packet_create(
        data, size, delivery == RG_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (!packet) rg_out_of_memory(size, 1);
    packet->userData = connection;
    packet->freeCallback = release_packet;
    connection->backlog += size + PACKET_UPKEEP;
    // That fails for a peer that is going, which a later event says.
    if (enet->peer_send(connection->peer, (uint8_t)delivery, packet) != 0) enet->packet_destroy(packet);
    return true;
}

static void disconnect(RgConnection *base) {
    RgUdpConnection *connection = (RgUdpConnection *)base;
    connection->state = RG_UDP_CLOSING;
    connection->give_up_s = rg_clock_seconds() + closing_limit_s;
    udp_of(connection)->enet.peer_disconnect_later(connection->peer, 0);
}

static void lose(RgUdpConnection *connection, RgConnectionHandler *handle, void *user) {
    bool in_use = connection->state == RG_UDP_IN_USE;
    connection->state = RG_UDP_UNUSED;
    if (in_use) handle(user, &(RgConnectionEvent){RG_CONNECTION_LOST, &connection->base, .cause = RG_CAUSE_TIMEOUT});
}

static void take_event(RgUdp *udp, const ENetEvent *event, RgConnectionHandler *handle, void *user) {
    RgUdpConnection *connection = event->peer->data;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        if (udp->listens) {
            lose(connection, handle, user);
            take_into_use(connection);
        }
        // ENet takes a longer round trip for congestion and then drops unreliable packets. Senders keep to a budget.
        event->peer->packetThrottleDeceleration = 0;
        if (connection->state == RG_UDP_IN_USE)
            handle(user, &(RgConnectionEvent){RG_CONNECTION_OPENED, &connection->base});
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (connection->state == RG_UDP_IN_USE)
            handle(user, &(RgConnectionEvent){RG_CONNECTION_PACKET, &connection->base, event->channelID,
                                              event->packet->data, event->packet->dataLength});
        udp->enet.packet_destroy(event->packet);
    } else {
        lose(connection, handle, user);
    }
}

static void tend(RgUdp *udp, RgUdpConnection *connection, RgConnectionHandler *handle, void *user) {
    RgLinkCause offence = connection->offence;
    connection->offence = RG_CAUSE_NONE;
    ENetPeerState state = connection->peer->state;
    // ENet gives no event when a connection ends before it was made, and may have given its place to another.
    if (state == ENET_PEER_STATE_DISCONNECTED || state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
        lose(connection, handle, user);
    } else if (connection->state == RG_UDP_CLOSING && udp->now_s > connection->give_up_s) {
        udp->enet.peer_disconnect_now(connection->peer, 0);
        connection->state = RG_UDP_UNUSED;
    } else if (connection->state == RG_UDP_IN_USE && offence) {
        handle(user, &(RgConnectionEvent){RG_CONNECTION_OFFENDED, &connection->base, .cause = offence});
    }
}

static void poll_sockets(RgTransport *transport, double now_s, RgConnectionHandler *handle, void *user) {
    (void)now_s; // ENet reads the real clock.
    RgUdp *udp = (RgUdp *)transport;
    udp->before_s = udp->now_s;
    udp->now_s = rg_clock_seconds();
    RG_EACH (each, udp->sockets) {
        ENetHost *host = each->host;
        host->totalReceivedPackets = 0;
        int round = 0;
        do {
            // ENet stops reading at each new connection, and reports a failure when it has read 256 datagrams.
            ENetEvent event;
            if (udp->enet.host_service(host, &event, 0) > 0) take_event(udp, &event, handle, user);
            while (udp->enet.host_check_events(host, &event) > 0) take_event(udp, &event, handle, user);
        } while (++round < ROUNDS_A_POLL && host->totalReceivedPackets < DATAGRAMS_A_POLL &&
                 rg_sockets_wait(&host->socket, 1, 0));
        for (size_t i = 0; i < host->peerCount; i++)
            if (each->connections[i].state != RG_UDP_UNUSED) tend(udp, &each->connections[i], handle, user);
    }
}

static void flush(RgTransport *transport) {
    RgUdp *udp = (RgUdp *)transport;
    RG_EACH (each, udp->sockets) udp->enet.host_flush(each->host);
}

static void turn_away(void *user, const RgConnectionEvent *event) {
    (void)user;
    if (event->kind != RG_CONNECTION_LOST) disconnect(event->connection);
}

static bool awaits_acknowledgement(const RgUdp *udp) {
    RG_EACH (each, udp->sockets)
        for (size_t i = 0; i < each->host->peerCount; i++)
            if (each->connections[i].backlog) return true;
    return false;
}

static void close_sockets(RgTransport *transport) {
    RgUdp *udp = (RgUdp *)transport;
    flush(transport);
    for (double until_s = rg_clock_seconds() + last_wait_s; awaits_acknowledgement(udp) && udp->now_s < until_s;) {
        rg_clock_sleep(0.002);
        poll_sockets(transport, 0, turn_away, NULL);
    }
    RG_EACH (each, udp->sockets) {
        // A disconnection would make the other end discard what it has received and not yet read.
        for (size_t i = 0; i < each->host->peerCount; i++)
            if (!each->connections[i].backlog) udp->enet.peer_disconnect_now(&each->host->peers[i], 0);
        udp->enet.host_destroy(each->host);
        free(each->connections);
    }
    free(udp->sockets.items);
    free(udp->knocks);
    free(udp);
}

static double round_trip(const RgConnection *connection) {
    return ((const RgUdpConnection *)connection)->peer->roundTripTime / 1000.0;
}

RgTransport *rg_udp_open(RgError *err) {
#define NAME(function) "enet_" #function,
    static const char *const names[] = {RG_ENET_FUNCTIONS(NAME)};
    static const RgTransportCalls calls = {connect_to,  poll_sockets, flush,     close_sockets,
                                           send_packet, disconnect,   round_trip};
    RgEnet enet;
    if (!rg_library_load("libenet.so.7", names, RG_COUNT(names), &enet,
                         "to play over a network; install ENet (Debian: libenet7)", err))
        return NULL;
    RgUdp *udp = RG_NEW(RgUdp, 1);
    *udp = (RgUdp){.base.calls = &calls, .enet = enet, .now_s = rg_clock_seconds()};
    return &udp->base;
}

static bool start_listening(RgUdp *udp, const char *bind, uint16_t port, uint32_t players, RgError *err) {
    if (players > RG_PLAYER_LIMIT)
        return rg_fail(err, (RgWhere){0}, "a server takes at most %d players, not %u", RG_PLAYER_LIMIT, players);
    ENetAddress address = {.port = port};
    if (!find_host(udp, rg_text_trim(bind), &address, err)) return false;
    udp->listens = true;
    udp->knocks = RG_NEW(RgAllowance, RG_KNOCK_SLOTS);
    udp->secret = rg_crypto_random();
    const RgUdpSocket *listener = add_socket(udp, &address, (players ? players : 256) + JOINING_ROOM);
    if (!listener)
        return rg_fail(err, (RgWhere){0}, "cannot listen on %s:%u: %s; choose another %s", bind, port, strerror(errno),
                       errno == EADDRNOTAVAIL ? "address" : "port");
    udp->base.port = listener->host->address.port;
    return true;
}

RgTransport *rg_udp_listen(const char *bind, uint16_t port, uint32_t players, RgError *err) {
    RgTransport *transport = rg_udp_open(err);
    if (!transport || start_listening((RgUdp *)transport, bind ? bind : "127.0.0.1", port, players, err))
        return transport;
    close_sockets(transport);
    return NULL;
}
