// The inside of the UDP transport.
#pragma once
#include <enet/enet.h>

#include "base/array.h"
#include "net/allowance.h"
#include "net/connection.h"

// clang-format off
#define RG_ENET_FUNCTIONS(X) \
    X(address_set_host) X(host_create) X(host_destroy) X(host_connect) X(host_service) X(host_check_events) \
    X(host_flush) X(packet_create) X(packet_destroy) X(peer_send) X(peer_timeout) X(peer_reset) \
    X(peer_disconnect_now) X(peer_disconnect_later)
// clang-format on
#define RG_ENET_FIELD(name) __typeof__(&enet_##name) name;

typedef struct {
    RG_ENET_FUNCTIONS(RG_ENET_FIELD)
} RgEnet;

// ENet's channels are numbered as RgDelivery is.
enum { RG_CHANNEL_COUNT = 2, RG_TAG_SIZE = 4 };

typedef enum { RG_UDP_UNUSED, RG_UDP_IN_USE, RG_UDP_CLOSING } RgUdpState;

// Each ENetPeer's `data`.
typedef struct {
    RgConnection base;
    ENetPeer *peer;
    RgUdpState state;
    RgLinkCause offence; // Not yet reported.
    RgAllowance packets;
    size_t backlog;   // Bytes that ENet still holds for sending.
    double give_up_s; // While closing.
} RgUdpConnection;

typedef struct {
    ENetHost *host;
    RgUdpConnection *connections;
} RgUdpSocket;

typedef struct {
    RgTransport base;
    RgEnet enet;
    bool listens;
    RG_ARRAY(RgUdpSocket) sockets;
    double now_s, before_s; // Real time, at this poll and the last.
    RgAllowance *knocks;    // A listener's, by a hash of the address.
    uint64_t secret;        // For that hash.
    uint32_t next_eviction;
} RgUdp;

enum { RG_KNOCK_SLOTS = 4096 };

// 0 for loopback.
uint32_t rg_udp_remote_host(ENetAddress address);
// ENet's callbacks: for the tag in each datagram, and to look at one before ENet does.
enet_uint32 rg_udp_tag(const ENetBuffer *buffers, size_t count);
int rg_udp_screen(ENetHost *host, ENetEvent *event);
