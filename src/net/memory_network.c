// A network in memory, which delays, loses and sends again as ENet over UDP would.
#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/random.h"
#include "net/connection.h"

static const double ping_interval_s = 0.5;
static const double step_s = 1.0 / 60; // An acknowledgement waits for the other end's next step.
static const double rounding_s = 1e-9;

typedef enum { CONNECT, ACCEPT, PING, DATA, DISCONNECT } Kind;

typedef struct Packet {
    struct Packet *next;
    Kind kind;
    bool lost;
    double due_s;     // When it arrives; or if it was lost, when it is sent again.
    double timeout_s; // Doubles with each loss.
    RG_ARRAY(uint8_t) bytes;
} Packet;

typedef struct {
    Packet *first, *last;
} Queue;

typedef struct End {
    RgConnection base;
    struct End *other;
    Queue reliable, unreliable;  // On their way here, in the order of sending and of arrival.
    bool seeking, known, closed; // `known` to its link.
    double silence_s, next_ping_s, round_trip_s;
} End;

typedef struct {
    RgTransport base;
    RgMemoryNetwork *network;
    RG_ARRAY(End *) ends;
    double polled_s;
} Station;

struct RgMemoryNetwork {
    RgNetworkConditions conditions;
    RgRandom random;
    double now_s;
    Station *listener;
    Packet *spare;
};

static RgMemoryNetwork *network_of(const End *end) {
    return ((Station *)end->base.transport)->network;
}

static double draw_delay(RgMemoryNetwork *network) {
    return network->conditions.delay_s + network->conditions.jitter_s * rg_random_unit(&network->random);
}

static bool draw_chance(RgMemoryNetwork *network, double share) {
    return rg_random_unit(&network->random) < share;
}

static Packet *make_packet(RgMemoryNetwork *network, Kind kind, const void *data, size_t size) {
    Packet *packet = network->spare ? network->spare : RG_NEW(Packet, 1);
    network->spare = packet->next;
    *packet = (Packet){.kind = kind, .due_s = network->now_s, .bytes = packet->bytes};
    RG_RESIZE(packet->bytes, size);
    if (size) memcpy(packet->bytes.items, data, size);
    return packet;
}

static void discard_first(RgMemoryNetwork *network, Queue *queue) {
    Packet *packet = queue->first;
    queue->first = packet->next;
    if (!queue->first) queue->last = NULL;
    packet->next = network->spare;
    network->spare = packet;
}

static void insert_after(Queue *queue, Packet *before, Packet *packet) {
    Packet **place = before ? &before->next : &queue->first;
    packet->next = *place;
    *place = packet;
    if (!packet->next) queue->last = packet;
}

static void attempt(RgMemoryNetwork *network, Packet *packet) {
    packet->lost = draw_chance(network, network->conditions.loss);
    packet->due_s += packet->lost ? packet->timeout_s : draw_delay(network);
    packet->timeout_s *= 2;
}

static void send_reliably(End *from, Kind kind, const void *data, size_t size) {
    if (!from->other) return;
    RgMemoryNetwork *network = network_of(from);
    Packet *packet = make_packet(network, kind, data, size);
    // ENet waits for the round trip and four times its mean deviation.
    packet->timeout_s = from->round_trip_s + 4 * (network->conditions.jitter_s / 3) + step_s;
    attempt(network, packet);
    insert_after(&from->other->reliable, from->other->reliable.last, packet);
}

static void send_once(End *from, const void *data, size_t size) {
    RgMemoryNetwork *network = network_of(from);
    Queue *queue = &from->other->unreliable;
    Packet *packet = make_packet(network, DATA, data, size), *before = queue->last;
    packet->due_s += draw_delay(network);
    if (before && before->due_s > packet->due_s) {
        before = NULL;
        for (Packet *at = queue->first; at && at->due_s <= packet->due_s; at = at->next) before = at;
    }
    insert_after(queue, before, packet);
}

static bool send_packet(RgConnection *connection, RgDelivery delivery, const void *data, size_t size) {
    End *end = (End *)connection;
    RgMemoryNetwork *network = network_of(end);
    if (delivery == RG_RELIABLE) {
        send_reliably(end, DATA, data, size);
    } else if (end->other && !draw_chance(network, network->conditions.loss)) {
        send_once(end, data, size);
        if (draw_chance(network, network->conditions.duplication)) send_once(end, data, size);
    }
    return true;
}

static End *add_end(Station *station) {
    const RgNetworkConditions *conditions = &station->network->conditions;
    End *end = RG_NEW(End, 1);
    end->base = (RgConnection){.transport = &station->base, .address = "memory"};
    end->round_trip_s = 2 * conditions->delay_s + conditions->jitter_s;
    RG_PUSH(station->ends, end);
    return end;
}

static void seek_listener(End *end) {
    Station *listener = network_of(end)->listener;
    if (!listener) return;
    end->seeking = false;
    end->other = add_end(listener);
    end->other->other = end;
    send_reliably(end, CONNECT, NULL, 0);
}

static RgConnection *connect_to(RgTransport *transport, const char *address, RgError *err) {
    (void)address, (void)err;
    End *end = add_end((Station *)transport);
    end->known = end->seeking = true;
    seek_listener(end);
    return &end->base;
}

static void disconnect(RgConnection *connection) {
    End *end = (End *)connection;
    send_reliably(end, DISCONNECT, NULL, 0);
    if (end->other) end->other->other = NULL;
    end->other = NULL;
    end->closed = true;
}

static void lose(End *end, RgConnectionHandler *handle, void *user) {
    disconnect(&end->base);
    if (end->known) handle(user, &(RgConnectionEvent){RG_CONNECTION_LOST, &end->base, .cause = RG_CAUSE_TIMEOUT});
}

static void deliver(End *end, const Packet *packet, RgDelivery delivery, RgConnectionHandler *handle, void *user) {
    RgMemoryNetwork *network = network_of(end);
    if (delivery == RG_RELIABLE) end->silence_s = 0;
    if (packet->kind == CONNECT) send_reliably(end, ACCEPT, NULL, 0);
    if (packet->kind == CONNECT || packet->kind == ACCEPT) {
        end->known = true;
        handle(user, &(RgConnectionEvent){RG_CONNECTION_OPENED, &end->base});
    } else if (packet->kind == PING) {
        double there_s = draw_delay(network), back_s = draw_delay(network);
        end->round_trip_s += (there_s + back_s - end->round_trip_s) / 8;
    } else if (packet->kind == DISCONNECT) {
        lose(end, handle, user);
    } else if (end->known) {
        handle(user, &(RgConnectionEvent){RG_CONNECTION_PACKET, &end->base, delivery, packet->bytes.items,
                                          packet->bytes.count});
    }
}

static void poll_end(End *end, double passed_s, RgConnectionHandler *handle, void *user) {
    RgMemoryNetwork *network = network_of(end);
    double now_s = network->now_s + rounding_s;
    if (end->seeking) seek_listener(end);
    end->silence_s += passed_s;
    for (Packet *packet = end->reliable.first; packet; packet = packet->next)
        while (packet->lost && packet->due_s <= now_s) attempt(network, packet);
    while (!end->closed) {
        const Packet *sure = end->reliable.first, *loose = end->unreliable.first;
        if (sure && (sure->lost || sure->due_s > now_s)) sure = NULL;
        if (loose && loose->due_s > now_s) loose = NULL;
        if (!sure && !loose) break;
        bool reliable = sure && (!loose || sure->due_s <= loose->due_s);
        deliver(end, reliable ? sure : loose, reliable ? RG_RELIABLE : RG_UNRELIABLE, handle, user);
        discard_first(network, reliable ? &end->reliable : &end->unreliable);
    }
    if (!end->closed && end->silence_s > RG_SILENCE_LIMIT_S) lose(end, handle, user);
    if (end->known && now_s >= end->next_ping_s) {
        end->next_ping_s = now_s + ping_interval_s;
        send_reliably(end, PING, NULL, 0);
    }
}

static void free_end(End *end) {
    while (end->reliable.first) discard_first(network_of(end), &end->reliable);
    while (end->unreliable.first) discard_first(network_of(end), &end->unreliable);
    free(end);
}

static void poll_station(RgTransport *transport, double now_s, RgConnectionHandler *handle, void *user) {
    Station *station = (Station *)transport;
    station->network->now_s = fmax(station->network->now_s, now_s);
    // Both ends are in one thread, so when it stalls neither has been silent.
    double passed_s = fmin(now_s - station->polled_s, 1);
    station->polled_s = now_s;
    RG_EACH (end, station->ends)
        if (!(*end)->closed) poll_end(*end, passed_s, handle, user);
    uint32_t kept = 0;
    RG_EACH (end, station->ends) {
        if ((*end)->closed) free_end(*end);
        else station->ends.items[kept++] = *end;
    }
    station->ends.count = kept;
}

static void flush(RgTransport *transport) {
    (void)transport; // Each packet left when it was sent.
}

static void close_station(RgTransport *transport) {
    Station *station = (Station *)transport;
    RG_EACH (end, station->ends) {
        disconnect(&(*end)->base);
        free_end(*end);
    }
    if (station->network->listener == station) station->network->listener = NULL;
    free(station->ends.items);
    free(station);
}

static double round_trip(const RgConnection *connection) {
    return ((const End *)connection)->round_trip_s;
}

RgTransport *rg_memory_open(RgMemoryNetwork *network) {
    static const RgTransportCalls calls = {connect_to,  poll_station, flush,     close_station,
                                           send_packet, disconnect,   round_trip};
    Station *station = RG_NEW(Station, 1);
    *station = (Station){.base.calls = &calls, .network = network, .polled_s = network->now_s};
    return &station->base;
}

RgTransport *rg_memory_listen(RgMemoryNetwork *network) {
    assert(!network->listener);
    network->listener = (Station *)rg_memory_open(network);
    return &network->listener->base;
}

RgMemoryNetwork *rg_memory_network_create(const RgNetworkConditions *conditions) {
    RgMemoryNetwork *network = RG_NEW(RgMemoryNetwork, 1);
    rg_memory_network_set(network, conditions);
    network->random = rg_random_start(network->conditions.seed);
    return network;
}

void rg_memory_network_set(RgMemoryNetwork *network, const RgNetworkConditions *conditions) {
    network->conditions = conditions ? *conditions : (RgNetworkConditions){0};
    network->conditions.delay_s = fmax(network->conditions.delay_s, 0);
    network->conditions.jitter_s = fmax(network->conditions.jitter_s, 0);
}

void rg_memory_network_destroy(RgMemoryNetwork *network) {
    if (!network) return;
    for (Packet *packet = network->spare, *next; packet; packet = next) {
        next = packet->next;
        free(packet->bytes.items);
        free(packet);
    }
    free(network);
}
