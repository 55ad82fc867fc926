// A server and its clients, in memory or on a loopback port of their own, with what each has heard.
#pragma once
#include <stdio.h>

#include "base/clock.h"
#include "net/link/session.h"
#include "support/test.h"

enum { KIND_COUNT = RG_LINK_DROPPED + 1, CLIENT_LIMIT = 4 };

typedef struct {
    RgDelivery delivery;
    size_t size;
    uint32_t number; // Its first four bytes.
    uint64_t hash;
    double time_s;
} Heard;

typedef struct {
    RgLink *link;
    RgPeer peer; // The last to join or connect.
    RgPublicKey key;
    bool frozen;
    uint32_t counts[KIND_COUNT];
    RgLinkCause cause;
    char reason[1024], hello[RG_HELLO_LIMIT + 1];
    RG_ARRAY(Heard) heard;
} Party;

typedef struct {
    RgMemoryNetwork *network; // NULL on UDP.
    char address[32];
    double now_s;
    Party server, clients[CLIENT_LIMIT];
    uint32_t client_count;
} Table;

static const RgProtocol usual_protocol = {"forest", 7, 3};

static inline Table *start_table(bool udp, RgNetworkConditions conditions, RgServerOptions options) {
    Table *table = RG_NEW(Table, 1);
    RgError err;
    if (!udp) table->network = rg_memory_network_create(&conditions);
    RgTransport *transport = udp ? rg_udp_listen(NULL, 0, options.max_players, &err) : rg_memory_listen(table->network);
    if (!transport) fail_msg("%s", err.text);
    snprintf(table->address, sizeof table->address, "127.0.0.1:%u", rg_transport_port(transport));
    options.protocol = usual_protocol;
    options.identity = rg_identity_from_seed(1000000);
    table->server.link = rg_link_serve(transport, &options);
    return table;
}

// A test that takes `state` runs once in memory and once on UDP.
#define ON_BOTH(name)                                                                                                  \
    {#name " in memory", name}, {                                                                                      \
#name " on UDP", name, NULL, NULL, "udp"                                                                       \
    }
#define START(...) start_table(*state, (RgNetworkConditions){0}, (RgServerOptions){__VA_ARGS__})

static inline RgConnectOptions player_options(const Table *table, uint64_t player) {
    return (RgConnectOptions){usual_protocol, rg_identity_from_seed(player), table->address};
}

static inline Party *add_client(Table *table, RgConnectOptions options) {
    RgError err;
    assert_true(table->client_count < CLIENT_LIMIT);
    Party *client = &table->clients[table->client_count++];
    client->link = rg_link_open(table->network ? rg_memory_open(table->network) : rg_udp_open(&err));
    client->peer = rg_link_connect(client->link, &options, &err);
    assert_int_not_equal(client->peer.generation, 0);
    return client;
}

static inline void hear_events(Party *party, double now_s) {
    if (!party->link || party->frozen) return;
    rg_link_update(party->link, now_s);
    for (RgLinkEvent event; rg_link_next_event(party->link, &event);) {
        party->counts[event.kind]++;
        if (event.kind == RG_LINK_JOINED) {
            party->peer = event.peer;
            party->key = event.key;
            snprintf(party->hello, sizeof party->hello, "%.*s", (int)event.size, event.data);
        } else if (event.kind == RG_LINK_MESSAGE) {
            Heard heard = {event.delivery, event.size, 0, rg_hash_bytes(0, event.data, event.size), now_s};
            if (event.size >= sizeof heard.number) memcpy(&heard.number, event.data, sizeof heard.number);
            RG_PUSH(party->heard, heard);
        } else {
            party->cause = event.cause;
            snprintf(party->reason, sizeof party->reason, "%s", event.reason);
        }
    }
    rg_link_flush(party->link);
}

static inline void step(Table *table) {
    if (!table->network) rg_clock_sleep(0.001);
    table->now_s = table->network ? table->now_s + 1.0 / 60 : rg_clock_seconds();
    hear_events(&table->server, table->now_s);
    for (uint32_t i = 0; i < table->client_count; i++) hear_events(&table->clients[i], table->now_s);
}

#define STEP_UNTIL(table, condition)                                                                                   \
    for (int steps_ = 0; !(condition); steps_++) {                                                                     \
        if (steps_ == 8000) fail_msg("%s never came true", #condition);                                                \
        step(table);                                                                                                   \
    }

static inline Party *join(Table *table, uint64_t player) {
    uint32_t before = table->server.counts[RG_LINK_JOINED];
    Party *client = add_client(table, player_options(table, player));
    STEP_UNTIL(table, client->counts[RG_LINK_JOINED] && table->server.counts[RG_LINK_JOINED] > before);
    return client;
}

static inline void send_number(Party *party, RgDelivery delivery, uint32_t number) {
    assert_true(rg_link_send(party->link, party->peer, delivery, &number, sizeof number));
}

static inline void leave(Party *party) {
    rg_link_close(party->link);
    party->link = NULL;
}

static inline void end_table(Table *table) {
    for (uint32_t i = 0; i < table->client_count; i++) {
        Party *client = &table->clients[i];
        if (client->link) {
            RG_EACH (session, client->link->sessions) rg_link_kick(client->link, session->peer, "");
            rg_link_flush(client->link);
        }
    }
    for (int i = 0; i < 4; i++) step(table); // Or closing would wait for ends that share its thread.
    for (uint32_t i = 0; i < table->client_count; i++) {
        leave(&table->clients[i]);
        free(table->clients[i].heard.items);
    }
    leave(&table->server);
    free(table->server.heard.items);
    rg_memory_network_destroy(table->network);
    free(table);
}
