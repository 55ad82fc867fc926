// What a server and a client take from each other once the link has opened it, in tests/net/arena. The input is a list
// of packets, each after a byte for its way and two for its size.
#include "fuzz.h"
#include "game/network/client.h"
#include "game/network/common.h"
#include "game/network/server.h"
#include "net/replication/packets.h"

typedef enum { TO_SERVER_RELIABLY, TO_SERVER, TO_CLIENT_RELIABLY, TO_CLIENT, WAY_COUNT } Way;
enum { MOST_PACKETS = 64, STEPS_TO_JOIN = 8, LAST_AUTHORED_ID = 5 };

// One real end, and a bare link as the other.
typedef struct {
    RgMemoryNetwork *network;
    RgLink *link;
    RgPeer peer;
    bool joined;
} Feeder;

// All are kept from one input to the next, since starting Ruby takes far longer than reading packets.
static RgGame *game;
static RgServer *server;
static RgSim *client_sim;
static RgClient *client;
static Feeder to_server, to_client;
static RgSnapshot heard;
static double now;

static void listen(Feeder *feeder) {
    rg_link_flush(feeder->link);
    rg_link_update(feeder->link, now);
    for (RgLinkEvent event; rg_link_next_event(feeder->link, &event);) {
        if (event.kind == RG_LINK_JOINED) feeder->peer = event.peer;
        if (event.kind != RG_LINK_MESSAGE) feeder->joined = event.kind == RG_LINK_JOINED;
        else if (event.data[0] == RG_PACKET_SNAPSHOT && !rg_snapshot_decode((RgBlob){event.data, event.size}, &heard))
            abort();
    }
}

static void step(void) {
    now += RG_STEP_SECONDS;
    listen(&to_server);
    listen(&to_client);
    rg_server_step(server, now);
    if (client) rg_client_step(client, &(RgInput){.view_width = 64, .view_height = 64}, now);
}

static void clean_up(void) {
    rg_sim_destroy(client_sim);
    rg_client_destroy(client);
    rg_server_destroy(server);
    rg_link_close(to_server.link);
    rg_link_close(to_client.link);
    rg_memory_network_destroy(to_server.network);
    rg_memory_network_destroy(to_client.network);
    rg_game_close(game);
    rg_report_free(fuzz_report());
}

static void begin(void) {
    RgError err;
    game = rg_game_open(RG_SOURCE_FOLDER "/tests/net/arena", fuzz_report());
    to_server.network = rg_memory_network_create(NULL);
    to_client.network = rg_memory_network_create(NULL);
    RgServerSetup setup = {rg_memory_listen(to_server.network), NULL, rg_store_open_memory(), rg_identity_from_seed(0)};
    server = rg_server_create(game, &setup, fuzz_report(), &err);
    client_sim = rg_sim_create(game, &(RgSimOptions){.view_width = 64, .view_height = 64}, fuzz_report(), &err);
    if (!server || !client_sim || atexit(clean_up) != 0) abort();
    to_server.link = rg_link_open(rg_memory_open(to_server.network));
    to_client.link =
        rg_link_serve(rg_memory_listen(to_client.network), &(RgServerOptions){rg_game_protocol(game), setup.identity});
}

static void connect_afresh(void) {
    RgError err;
    rg_link_connect(to_server.link, &(RgConnectOptions){rg_game_protocol(game), rg_identity_from_seed(1)}, &err);
    rg_client_destroy(client);
    client = rg_client_create(client_sim, &(RgClientSetup){rg_memory_open(to_client.network), rg_identity_from_seed(1)},
                              &err);
    for (int i = 0; i < STEPS_TO_JOIN; i++) step();
    if (!to_server.joined || !to_client.joined) abort(); // No earlier packet may have cost a newcomer anything.
}

// The player's object has a new address each time, which no seed can know.
static RgBlob readdressed(RgBlob packet, RgWriter *writer) {
    RgMessage message;
    if (!rg_message_decode(packet, true, &message) || message.address != LAST_AUTHORED_ID + 1) return packet;
    message.address = heard.head.own.id;
    rg_message_encode(writer, &message);
    return rg_writer_blob(writer);
}

typedef struct {
    Way way;
    RgBlob packet;
} Entry;

static bool is_well_formed(Entry entry) {
    static RgSnapshot snapshot;
    uint8_t *exact = malloc(entry.packet.size ? entry.packet.size : 1); // So that reading past its end is seen.
    if (!exact) abort();
    RgBlob packet = {memcpy(exact, entry.packet.bytes, entry.packet.size), entry.packet.size};
    bool good;
    if (entry.way == TO_SERVER) good = rg_input_packet_decode(packet, &(RgInputPacket){0});
    else if (entry.way == TO_SERVER_RELIABLY) good = rg_message_decode(packet, true, &(RgMessage){0});
    else
        good = rg_snapshot_decode(packet, &snapshot) || rg_level_notice_decode(packet, &(RgLevelNotice){0}) ||
               rg_message_decode(packet, false, &(RgMessage){0}) || (packet.size && exact[0] == RG_PACKET_ROSTER);
    free(exact);
    return good;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Entry entries[MOST_PACKETS];
    int count = 0;
    for (; size >= 3 && count < MOST_PACKETS; count++) {
        size_t length = data[1] | (size_t)data[2] << 8;
        entries[count] = (Entry){data[0] % WAY_COUNT, {data + 3, length < size - 3 ? length : size - 3}};
        data += 3 + entries[count].packet.size;
        size -= 3 + entries[count].packet.size;
        if (!is_well_formed(entries[count])) return 0; // It would only end the connection, and playing is slow.
    }
    if (!game) begin();
    connect_afresh();
    for (int i = 0; i < count; i++) {
        Way way = entries[i].way;
        RgBlob packet = entries[i].packet;
        uint8_t bytes[RG_LONGEST_REQUEST + 32];
        if (way == TO_SERVER_RELIABLY) packet = readdressed(packet, &(RgWriter){bytes, sizeof bytes});
        const Feeder *feeder = way < TO_CLIENT_RELIABLY ? &to_server : &to_client;
        rg_link_send(feeder->link, feeder->peer, way % 2 ? RG_UNRELIABLE : RG_RELIABLE, packet.bytes, packet.size);
        if (i % 2 || i + 1 == count) step();
    }
    fuzz_report();
    return 0;
}
