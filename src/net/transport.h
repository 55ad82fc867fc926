// What carries a link's packets: real UDP, or a network in memory. Give each transport to one link, which then owns it.
#pragma once
#include "base/error.h"

typedef struct RgTransport RgTransport;

// Only for one that no link took. Ignores NULL.
void rg_transport_close(RgTransport *transport);

// For a server. `bind` is an IPv4 address or a name; NULL selects loopback. Port 0 selects any that is free.
// `players` is the most that the server takes, up to RG_PLAYER_LIMIT.
RgTransport *rg_udp_listen(const char *bind, uint16_t port, uint32_t players, RgError *err);
// For any number of clients' connections, each to "HOST:PORT".
RgTransport *rg_udp_open(RgError *err);
uint16_t rg_transport_port(const RgTransport *transport); // That it listens on, or 0.

enum { RG_PLAYER_LIMIT = 3500 };

// All zeroes is a perfect network, on which what is flushed arrives at the other end's next update.
typedef struct {
    double delay_s;     // One way, so half the round trip.
    double jitter_s;    // Each packet takes up to this much longer.
    double loss;        // The share of packets lost each way, from 0 to 1. Reliable ones are sent again.
    double duplication; // The share of packets that arrive twice.
    uint64_t seed;
} RgNetworkConditions;

// One server and its clients in one thread. Its clock is the time that their links are given, so give all the same.
typedef struct RgMemoryNetwork RgMemoryNetwork;

RgMemoryNetwork *rg_memory_network_create(const RgNetworkConditions *conditions); // NULL selects a perfect one.
void rg_memory_network_set(RgMemoryNetwork *network, const RgNetworkConditions *conditions); // Keeps the first seed.
void rg_memory_network_destroy(RgMemoryNetwork *network); // After its links. Ignores NULL.
RgTransport *rg_memory_listen(RgMemoryNetwork *network);  // One at a time.
RgTransport *rg_memory_open(RgMemoryNetwork *network);    // Its connections reach the listener, whatever the address.
